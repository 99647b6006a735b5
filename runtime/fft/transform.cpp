#include "runtime/fft/transform.h"

#include "runtime/core/library.h"

#include <bit>
#include <deque>

extern "C" const char culantroFftImage[];

namespace culantro::fft {
namespace {

/// The radices of a length's passes; none if it has a prime factor that has no kernel.
std::vector<unsigned> radicesOf(unsigned length) {
  std::vector<unsigned> radices;
#define LISTED(radix) radix##U,
  for (const unsigned radix : {CULANTRO_FFT_RADICES(LISTED)})
    for (; length % radix == 0; length /= radix) radices.push_back(radix);
#undef LISTED
  return length == 1 ? radices : std::vector<unsigned>();
}

/// Whether the passes can work on the array where it lies.
bool isWorkable(const Array& array, const Box& box) {
  const Array wanted = packed(box, array, nullptr);
  for (int axis = 0; axis < kRank; axis++)
    if (box.sizes[axis] > 1 && array.strides[axis] != wanted.strides[axis]) return false;
  const size_t complexBytes = elementBytes(array) * (array.complex ? 1 : 2);
  return (box.batch == 1 || array.distance == wanted.distance) && complexBytes >= 8 &&
         reinterpret_cast<uintptr_t>(array.data) % complexBytes == 0;
}

void requireIndexable(Index elements) {
  core::require(elements <= UINT32_MAX, core::Status::NotSupported,
                "the transforms need an array of 2^32 elements or more");
}

/// A packed complex array on its way through the kernels, and the scratch memory that it uses.
class Signal {
public:
  Signal(core::StreamHandle stream, bool doubles, Index elements, void* start = nullptr)
      : stream_(stream), doubles_(doubles), elements_(elements), data_(start) {
    requireIndexable(elements);
  }

  [[nodiscard]] void* data() const { return data_; }

  /// Moves on to scratch memory other than that which holds the data now, or to `target`.
  void* advance(void* target = nullptr) {
    if (target) return data_ = target;
    for (const core::Scratch& scratch : scratch_)
      if (scratch.get() != data_) return data_ = scratch.get();
    return data_ = scratch_.emplace_back(elements_ * (doubles_ ? 16 : 8), stream_).get();
  }

  template <typename Arguments>
  void launch(const std::string& name, Index threads, const Arguments& arguments) const {
    static const core::ModuleHandle module = core::registerModule(culantroFftImage);
    const auto blocks = static_cast<uint32_t>((threads + kThreads - 1) / kThreads);
    core::launchWith(core::findKernel(module, name + (doubles_ ? 'Z' : 'C')),
                     {{blocks}, {kThreads}}, stream_, arguments);
  }

  /// Leaves the result in `target`, if there is one. That may be where the data lies now.
  void transformAxis(const Axis& axis, bool inverse, void* target = nullptr) {
    const std::vector<unsigned> radices = radicesOf(axis.length);
    if (radices.empty()) {
      convolve(axis, inverse, target);
      return;
    }
    unsigned done = 1;
    for (const unsigned radix : radices) {
      // In the last pass each thread writes the elements that it has read, so it works in place.
      const void* from = data_;
      void* to = advance(done * radix == axis.length ? target : nullptr);
      launch("pass" + std::to_string(radix), axis.elements() / radix,
             PassArguments{from, to, axis, done, inverse});
      done *= radix;
    }
  }

private:
  /// Bluestein's algorithm: a transform of any length is a convolution of a longer one.
  void convolve(const Axis& axis, bool inverse, void* target) {
    requireIndexable(4 * Index{axis.length});
    const Axis padded{axis.outer, std::bit_ceil(2 * axis.length - 1), axis.inner};
    const Axis line{1, padded.length, 1};
    const auto chirp = [&](ChirpStep step, const void* from, void* to, const Axis& shape) {
      launch("chirp", shape.elements(),
             ChirpArguments{step, from, to, shape, axis.length, padded.length, inverse});
    };
    Signal filter(stream_, doubles_, line.elements()), wide(stream_, doubles_, padded.elements());
    chirp(ChirpStep::MakeFilter, nullptr, filter.advance(), line);
    filter.transformAxis(line, false);
    chirp(ChirpStep::Modulate, data_, wide.advance(), padded);
    wide.transformAxis(padded, false);
    chirp(ChirpStep::Filter, filter.data(), wide.data(), padded);
    wide.transformAxis(padded, true);
    chirp(ChirpStep::Demodulate, wide.data(), advance(target), axis);
  }

  core::StreamHandle stream_;
  bool doubles_;
  Index elements_;
  void* data_;
  std::deque<core::Scratch> scratch_;
};

/// Those that are longer than 1.
std::vector<Axis> axesOf(const Box& box) {
  std::vector<Axis> axes;
  auto outer = static_cast<unsigned>(box.elements());
  unsigned inner = 1;
  for (int axis = kRank - 1; axis >= 0; inner *= box.sizes[axis--]) {
    outer /= box.sizes[axis];
    if (box.sizes[axis] > 1) axes.push_back({outer, box.sizes[axis], inner});
  }
  return axes;
}

} // namespace

size_t elementBytes(const Array& array) {
  const size_t part = array.partType == CUDA_R_64F ? 8 : array.partType == CUDA_R_32F ? 4 : 2;
  return array.complex ? 2 * part : part;
}

Array packed(const Box& box, Array like, void* data) {
  like.data = data;
  like.distance = 1;
  for (int axis = kRank - 1; axis >= 0; axis--) {
    like.strides[axis] = like.distance;
    like.distance *= box.sizes[axis];
  }
  return like;
}

Box halfSpectrum(Box box) {
  box.sizes[kRank - 1] = box.sizes[kRank - 1] / 2 + 1;
  return box;
}

void transform(core::StreamHandle stream, const Box& box, const Array& input, const Array& output,
               bool inverse) {
  const bool doubles = input.partType == CUDA_R_64F, real = !input.complex || !output.complex;
  const bool paired = real && box.sizes[kRank - 1] % 2 == 0;
  Box work = box;
  if (paired) work.sizes[kRank - 1] /= 2;
  const Box outputBox = input.complex ? work : halfSpectrum(box);
  requireIndexable(outputBox.elements());

  Move load = Move::Copy, store = Move::Copy;
  if (!input.complex && paired) load = Move::Pair, store = Move::Untangle;
  if (!output.complex) load = paired ? Move::Tangle : Move::Mirror;
  if (!output.complex && paired) store = Move::Unpair;
  const std::vector<Axis> axes = axesOf(work);
  const bool readsDirectly =
      !axes.empty() && (!real || load == Move::Pair) && isWorkable(input, box);
  const bool writesDirectly =
      !axes.empty() && (!real || store == Move::Unpair) && isWorkable(output, box);

  Signal signal(stream, doubles, work.elements(), readsDirectly ? input.data : nullptr);
  const auto view = [&](void* data) {
    return packed(work, {.partType = doubles ? CUDA_R_64F : CUDA_R_32F, .complex = true}, data);
  };
  if (!readsDirectly)
    signal.launch("move", work.elements(),
                  MoveArguments{load, input, view(signal.advance()), work});
  for (const Axis& axis : axes)
    signal.transformAxis(axis, inverse,
                         writesDirectly && &axis == &axes.back() ? output.data : nullptr);
  if (!writesDirectly)
    signal.launch("move", outputBox.elements(),
                  MoveArguments{store, view(signal.data()), output, outputBox});
}

} // namespace culantro::fft

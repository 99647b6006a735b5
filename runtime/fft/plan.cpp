#include "runtime/fft/plan.h"

#include "runtime/core/library.h"

#include <algorithm>

namespace culantro::fft {
namespace {

Type partOf(Type type) {
  switch (type) {
  case CUDA_R_16F:
  case CUDA_C_16F: return CUDA_R_16F;
  case CUDA_R_16BF:
  case CUDA_C_16BF: return CUDA_R_16BF;
  case CUDA_R_32F:
  case CUDA_C_32F: return CUDA_R_32F;
  case CUDA_R_64F:
  case CUDA_C_64F: return CUDA_R_64F;
  default: throw Refusal(CUFFT_INVALID_TYPE, "no transform takes this type");
  }
}

bool isComplex(Type type) { return partOf(type) != type; }

Index product(Index a, Index b) {
  Index result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && result < Index{1} << 56, CUFFT_INVALID_SIZE,
          "an array is too large");
  return result;
}

/// One of a transform's two arrays.
struct Side {
  Array array;
  Box box;

  Side(const Layout& layout, Type type, bool otherIsReal, const Box& logical, bool inPlace,
       void* data)
      : array{.partType = partOf(type), .complex = isComplex(type)},
        box(otherIsReal ? halfSpectrum(logical) : logical) {
    Box stored = box;
    // Each row of reals then has room for its spectrum.
    if (inPlace && !array.complex) stored.sizes[kRank - 1] = 2 * (box.sizes[kRank - 1] / 2 + 1);
    array = packed(stored, array, data);
    if (layout.extents.empty()) return;
    array.distance = layout.distance;
    Index stride = layout.stride;
    for (size_t fromLast = 1; fromLast <= layout.extents.size(); fromLast++) {
      array.strides[kRank - fromLast] = stride;
      if (fromLast < layout.extents.size())
        stride = product(stride, layout.extents.end()[-fromLast]);
    }
  }

  [[nodiscard]] size_t bytes() const {
    Index last = product(box.batch - 1, array.distance);
    for (int axis = 0; axis < kRank; axis++)
      last += product(box.sizes[axis] - 1, array.strides[axis]);
    return (last + 1) * elementBytes(array);
  }
};

void run(const Callback& callback, const Side& side, void* packedData, core::StreamHandle stream) {
  require(callback.launch({callback.function, callback.userData, side.array, packedData, side.box},
                          stream),
          CUFFT_EXEC_FAILED, "the callback's kernel could not be launched");
}

} // namespace

Types typesOf(cufftType type) {
  switch (type) {
  case CUFFT_C2C: return {CUDA_C_32F, CUDA_C_32F};
  case CUFFT_R2C: return {CUDA_R_32F, CUDA_C_32F};
  case CUFFT_C2R: return {CUDA_C_32F, CUDA_R_32F};
  case CUFFT_Z2Z: return {CUDA_C_64F, CUDA_C_64F};
  case CUFFT_D2Z: return {CUDA_R_64F, CUDA_C_64F};
  case CUFFT_Z2D: return {CUDA_C_64F, CUDA_R_64F};
  }
  throw Refusal(CUFFT_INVALID_TYPE, "unknown type of transform");
}

void check(const Problem& problem) {
  const auto [input, output] = problem.types;
  require(partOf(input) == partOf(output) && (isComplex(input) || isComplex(output)),
          CUFFT_INVALID_TYPE, "the input's and the output's types do not go together");
  require(problem.batch > 0, CUFFT_INVALID_SIZE, "the batch is empty");
  Index elements = problem.batch;
  for (const Index size : problem.sizes) {
    require(size > 0, CUFFT_INVALID_SIZE, "a size is not positive");
    elements = product(elements, size);
  }
  require(elements < UINT32_MAX - 1, CUFFT_NOT_SUPPORTED, "the batch has 2^32 elements or more");
  for (const Layout* layout : {&problem.input, &problem.output})
    // The first extent is never used, and callers leave it 0.
    require(layout->extents.empty() ||
                (layout->stride > 0 && layout->distance >= 0 &&
                 std::all_of(layout->extents.begin() + 1, layout->extents.end(),
                             [](Index extent) { return extent > 0; })),
            CUFFT_INVALID_VALUE, "a stride, distance or extent is out of range");
}

void execute(const Plan& plan, void* input, void* output, int direction) {
  if (!plan.problem) throw Refusal(CUFFT_INVALID_PLAN, "the plan has not been made");
  const Problem& problem = *plan.problem;
  const bool fromReal = !isComplex(problem.types.input), toReal = !isComplex(problem.types.output);
  if (fromReal || toReal) direction = fromReal ? CUFFT_FORWARD : CUFFT_INVERSE;
  require(input && output && (direction == CUFFT_FORWARD || direction == CUFFT_INVERSE),
          CUFFT_INVALID_VALUE, "an array is null, or the direction is unknown");

  Box box{static_cast<unsigned>(problem.batch), {1, 1, 1}};
  std::ranges::copy_backward(problem.sizes, std::end(box.sizes));
  const Side from(problem.input, problem.types.input, toReal, box, input == output, input);
  const Side to(problem.output, problem.types.output, fromReal, box, input == output, output);

  std::optional<core::Scratch> loaded, unstored;
  const auto reached = [&](const Side& side, const Callback& callback,
                           std::optional<core::Scratch>& scratch) {
    if (!callback.launch) {
      core::checkRange(plan.stream, {side.array.data, side.bytes(), &side == &to});
      return side.array;
    }
    scratch.emplace(side.box.elements() * elementBytes(side.array), plan.stream);
    return packed(side.box, side.array, scratch->get());
  };
  const Array source = reached(from, plan.load, loaded), target = reached(to, plan.store, unstored);
  if (loaded) run(plan.load, from, source.data, plan.stream);
  transform(plan.stream, box, source, target, direction == CUFFT_INVERSE);
  if (unstored) run(plan.store, to, target.data, plan.stream);
}

} // namespace culantro::fft

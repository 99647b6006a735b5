// How the tiled GEMM kernels bring an operand into shared memory.
#pragma once

#include "epilogue.cuh"
#include "quads.cuh"

namespace culantro::blas {

/// Four elements in registers. Narrow ones stay packed, since unpacking would wait for the load.
template <class T, bool Narrow = (sizeof(T) < 4)>
struct HeldQuad {
  DEVICE void load(const T* from) { quad = *reinterpret_cast<const QuadVector<T>*>(from); }
  DEVICE void set(int i, T value) { quad[i] = value; }
  DEVICE T get(int i) const { return quad[i]; }

  /// Were these scalars, the optimiser would merge a quad's one load with the four of its elements.
  QuadVector<T> quad;
};

template <class R>
struct HeldQuad<Complex<R>, false> {
  DEVICE void load(const Complex<R>* from) { quad = loadQuad(from); }
  DEVICE void set(int i, Complex<R> value) { quad.at[i] = value; }
  DEVICE Complex<R> get(int i) const { return quad.at[i]; }

  Quad<Complex<R>> quad;
};

template <class T>
struct HeldQuad<T, true> {
  static constexpr int kBits = 8 * sizeof(T), kPerWord = 32 / kBits;

  DEVICE void load(const T* from) {
    using Words = unsigned __attribute__((ext_vector_type(4 / kPerWord)));
    const Words loaded = *reinterpret_cast<const Words*>(from);
    for (int i = 0; i < 4 / kPerWord; i++) words[i] = loaded[i];
  }
  /// In rising order of i.
  DEVICE void set(int i, T value) {
    const unsigned bits = (unsigned(value) & ((1u << kBits) - 1)) << i % kPerWord * kBits;
    words[i / kPerWord] = i % kPerWord == 0 ? bits : words[i / kPerWord] | bits;
  }
  DEVICE T get(int i) const { return T(words[i / kPerWord] >> i % kPerWord * kBits); }

  unsigned words[4 / kPerWord];
};

/// Moves the Extent x Depth panels of an operand into shared memory, in quads. There a panel is
/// always contiguous along its extent.
///
/// Only the first fetch tests any bound: it takes the panel that k leaves incomplete. Rows beyond
/// the operand's edge repeat its last, and their sums are never stored.
template <class T, class Stored, int Extent, int Depth, int Threads>
class PanelMover {
public:
  /// Where a column starts. The skew spreads a warp's transposing store over all banks.
  static constexpr DEVICE int start(int depth) {
    return depth * Extent + depth / 4 * (128 / Depth);
  }
  static constexpr int kSize = Extent * Depth + kPanelPadding;

  /// `rows` is how many of the operand's rows remain from `row` on.
  DEVICE PanelMover(const Matrix& matrix, const Assignment& work, int row, int rows)
      : conjugate_(matrix.conjugate), type_(matrix.type), depthStride_(matrix.columnStride) {
    const Stored* origin =
        static_cast<const Stored*>(matrix.data) + matrix.offset(row, work.begin, work.batch);
    const bool adjacentRows = matrix.rowStride == 1;
    aligned_ = startsQuad(origin) &&
               (adjacentRows ? depthStride_ % 4 == 0 && (rows % 4 == 0 || rows >= Extent)
                             : depthStride_ == 1 && matrix.rowStride % 4 == 0);
    alongRows_ = aligned_ && adjacentRows;
    // Whichever way quads lie, neighbouring threads read neighbouring memory.
    constexpr unsigned kBand = Threads / kQuadsDeep < Extent ? Threads / kQuadsDeep : Extent;
    const Position banded{int(threadIdx.x % kBand), int(threadIdx.x / kBand * 4)};
    first_ = adjacentRows && !aligned_ ? banded : position(threadIdx.x);
#pragma unroll
    for (int quad = 0; quad < kQuads; quad++) {
      const Position step = position(quad * Threads);
      next_[quad] =
          origin + matrix.offset(lesser(first_.row + step.row, rows - (alongRows_ ? 4 : 1)),
                                 first_.depth + step.depth);
    }
  }

  /// Reads the first of the panels that make up `depth` columns.
  DEVICE void fetchFirst(unsigned depth) {
    const int last = depth % Depth;
    if (last == 0 && depth > 0) return fetch();
#pragma unroll
    for (int quad = 0; quad < kQuads; quad++) {
      const Stored* from = next_[quad] + (depth - last) * depthStride_;
      const int left = exists(quad) ? last - first_.depth - position(quad * Threads).depth : 0;
#pragma unroll
      for (int i = 0; i < 4; i++)
        held_[quad].set(i, (alongRows_ ? 0 : i) < left ? from[alongRows_ ? i : i * depthStride_]
                                                       : Stored(0));
    }
  }

  DEVICE void fetch() {
    if (aligned_) {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++)
        if (exists(quad)) held_[quad].load(next_[quad]);
    } else {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++)
#pragma unroll
        for (int i = 0; i < 4; i++)
          if (exists(quad)) held_[quad].set(i, next_[quad][i * depthStride_]);
    }
#pragma unroll
    for (int quad = 0; quad < kQuads; quad++) next_[quad] += Depth * depthStride_;
  }

  DEVICE void stash(T* panel) const {
    panel += start(first_.depth) + first_.row;
    if (alongRows_) {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++)
        if (exists(quad))
          storeQuad(panel + start(rowwise(quad * Threads).depth),
                    {{element(quad, 0), element(quad, 1), element(quad, 2), element(quad, 3)}});
    } else {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++)
#pragma unroll
        for (int i = 0; i < 4; i++)
          if (exists(quad)) panel[start(i) + depthwise(quad * Threads).row] = element(quad, i);
    }
  }

private:
  static constexpr int kQuadsDeep = Depth / 4, kAllQuads = Extent * kQuadsDeep;
  static constexpr int kQuads = (kAllQuads + Threads - 1) / Threads;
  static_assert(Threads % Extent == 0 && Depth <= 32);

  struct Position {
    int row, depth;
  };
  // With sizes that are powers of two, the position of a sum of indices is the sum of theirs.
  static DEVICE Position rowwise(unsigned index) {
    return {int(index % (Extent / 4) * 4), int(index / (Extent / 4))};
  }
  static DEVICE Position depthwise(unsigned index) {
    return {int(index / kQuadsDeep), int(index % kQuadsDeep * 4)};
  }
  DEVICE Position position(unsigned index) const {
    return alongRows_ ? rowwise(index) : depthwise(index);
  }
  static DEVICE bool exists(int quad) {
    return kAllQuads % Threads == 0 || quad * Threads + threadIdx.x < kAllQuads;
  }
  DEVICE T element(int quad, int i) const {
    return conjugated(widen<T>(held_[quad].get(i), type_), conjugate_);
  }

  bool conjugate_;
  bool aligned_;   ///< A quad is one load.
  bool alongRows_; ///< Otherwise a quad is four columns of one row.
  Type type_;
  Index depthStride_;
  Position first_;
  const Stored* next_[kQuads];
  HeldQuad<Stored> held_[kQuads] = {};
};

} // namespace culantro::blas

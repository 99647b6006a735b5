// GEMM for GPUs. A block walks along k through panels of A and B in shared memory, fetching the
// next panels into registers while it multiplies. Operands are read where they lie, in either
// layout, and each thread keeps its part of the tile in registers.
#pragma once

#include "epilogue.cuh"

namespace culantro::blas {

template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Quad {
  T at[4];
};

template <class T>
using QuadVector __attribute__((aligned(alignof(Quad<T>)))) = T __attribute__((ext_vector_type(4)));

/// As a vector, a quad stays one access; the optimiser would take a struct apart.
template <class T>
DEVICE Quad<T> loadQuad(const T* from) {
  if constexpr (kComplex<T>) {
    return *reinterpret_cast<const Quad<T>*>(from);
  } else {
    const QuadVector<T> quad = *reinterpret_cast<const QuadVector<T>*>(from);
    return {{quad.x, quad.y, quad.z, quad.w}};
  }
}

template <class T>
DEVICE void storeQuad(T* to, const Quad<T>& quad) {
  if constexpr (kComplex<T>)
    *reinterpret_cast<Quad<T>*>(to) = quad;
  else
    *reinterpret_cast<QuadVector<T>*>(to) = {quad.at[0], quad.at[1], quad.at[2], quad.at[3]};
}

/// Four elements in registers. Narrow ones stay packed, since unpacking would wait for the load.
template <class T, bool Narrow = (sizeof(T) < 4)>
struct HeldQuad {
  DEVICE void load(const T* from) { quad = loadQuad(from); }
  DEVICE void set(int i, T value) { quad.at[i] = value; }
  DEVICE T get(int i) const { return quad.at[i]; }

  Quad<T> quad;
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

/// Moves successive Extent x Depth panels of an operand into shared memory, four adjacent elements
/// at a time. There the panel is always contiguous along its extent.
template <class T, class Stored, int Extent, int Depth, int Threads>
class PanelMover {
public:
  /// The padding spreads a transposing store over all banks.
  static constexpr int kPitch = Extent + 4;
  static constexpr int kSize = kPitch * Depth;

  /// `rows` is how many of the operand's rows remain from `row` on.
  DEVICE PanelMover(const Matrix& matrix, const Assignment& work, int row, int rows)
      : alongDepth_(matrix.rowStride != 1), conjugate_(matrix.conjugate), type_(matrix.type),
        rows_(rows) {
    const Stored* origin =
        static_cast<const Stored*>(matrix.data) + matrix.offset(row, work.begin, work.batch);
    const Index leading = alongDepth_ ? matrix.rowStride : matrix.columnStride;
    whole_ = rows >= Extent && leading % 4 == 0 &&
             reinterpret_cast<unsigned long long>(origin) % alignof(Quad<Stored>) == 0;
    first_ = position(threadIdx.x);
    next_ = origin + matrix.offset(first_.row, first_.depth);
    rowStride_ = matrix.rowStride;
    depthStride_ = matrix.columnStride;
  }

  /// Reads the next panel, of which `depth` columns exist.
  DEVICE void fetch(int depth) {
    if (whole_ && depth >= Depth) {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++)
        if (exists(quad)) held_[quad].load(source(quad));
    } else {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++) {
        const Position step = position(quad * Threads);
        const int rowsLeft = rows_ - first_.row - step.row;
        const int depthLeft = depth - first_.depth - step.depth;
        const bool any = exists(quad) && rowsLeft > 0 && depthLeft > 0;
        const int count = !any ? 0 : alongDepth_ ? depthLeft : rowsLeft;
#pragma unroll
        for (int i = 0; i < 4; i++) held_[quad].set(i, i < count ? source(quad)[i] : Stored(0));
      }
    }
    next_ += Depth * depthStride_;
  }

  DEVICE void stash(T* panel) const {
    panel += first_.depth * kPitch + first_.row;
    if (alongDepth_) {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++) {
        const Position step = depthwise(quad * Threads);
#pragma unroll
        for (int i = 0; i < 4; i++)
          if (exists(quad)) panel[(step.depth + i) * kPitch + step.row] = element(quad, i);
      }
    } else {
#pragma unroll
      for (int quad = 0; quad < kQuads; quad++) {
        const Position step = rowwise(quad * Threads);
        if (exists(quad))
          storeQuad(panel + step.depth * kPitch + step.row,
                    {{element(quad, 0), element(quad, 1), element(quad, 2), element(quad, 3)}});
      }
    }
  }

private:
  static constexpr int kAllQuads = Extent * Depth / 4;
  static constexpr int kQuads = (kAllQuads + Threads - 1) / Threads;

  struct Position {
    int row, depth;
  };
  // With sizes that are powers of two, the position of a sum of indices is the sum of theirs.
  static DEVICE Position rowwise(unsigned index) {
    return {int(index % (Extent / 4) * 4), int(index / (Extent / 4))};
  }
  static DEVICE Position depthwise(unsigned index) {
    return {int(index / 2 % Extent), int(index / 2 / Extent * 8 + index % 2 * 4)};
  }
  DEVICE Position position(unsigned index) const {
    return alongDepth_ ? depthwise(index) : rowwise(index);
  }
  static DEVICE bool exists(int quad) {
    return kAllQuads % Threads == 0 || quad * Threads + threadIdx.x < kAllQuads;
  }
  DEVICE const Stored* source(int quad) const {
    const Position step = position(quad * Threads);
    return next_ + (step.row * rowStride_ + step.depth * depthStride_);
  }
  DEVICE T element(int quad, int i) const {
    return conjugated(widen<T>(held_[quad].get(i), type_), conjugate_);
  }

  bool alongDepth_, conjugate_, whole_;
  Type type_;
  int rows_;
  Position first_;
  const Stored* next_;
  Index rowStride_, depthStride_;
  HeldQuad<Stored> held_[kQuads];
};

/// One thread's elements of a tile: groups of four rows and four columns, spread evenly over it.
template <class T, Tile Shape>
class TilePart {
public:
  static constexpr int kRows = Shape.threadRows, kColumns = Shape.threadColumns;
  static constexpr int kSliceThreads = Shape.threads() / Shape.slices;

  /// A warp covers 8 x 4 parts, in an order that lets neighbouring lanes share their reads.
  DEVICE TilePart() {
    constexpr unsigned kWarpsDown = Shape.rows / kRows / 8;
    const unsigned lane = threadIdx.x % 32, warp = threadIdx.x % kSliceThreads / 32;
    row_ = (warp % kWarpsDown * 8 + lane / 2 % 8) * 4;
    column_ = (warp / kWarpsDown * 4 + lane / 16 * 2 + lane % 2) * 4;
    slice_ = Shape.slices == 1 ? 0 : threadIdx.x / kSliceThreads;
#pragma unroll
    for (int i = 0; i < kRows * kColumns; i++) sums_[i] = T(0);
  }

  template <int PitchA, int PitchB>
  DEVICE void accumulate(const T* panelA, const T* panelB) {
    constexpr int kSteps = Shape.depth / Shape.slices;
    panelA += slice_ * kSteps * PitchA + row_;
    panelB += slice_ * kSteps * PitchB + column_;
#pragma unroll
    for (int step = 0; step < kSteps; step++) {
      Quad<T> a[kRows / 4], b[kColumns / 4];
#pragma unroll
      for (int i = 0; i < kRows; i += 4) a[i / 4] = loadQuad(panelA + step * PitchA + rowOf(i));
#pragma unroll
      for (int j = 0; j < kColumns; j += 4)
        b[j / 4] = loadQuad(panelB + step * PitchB + columnOf(j));
#pragma unroll
      for (int j = 0; j < kColumns; j++)
#pragma unroll
        for (int i = 0; i < kRows; i++) {
          T& sum = sums_[j * kRows + i];
          sum = multiplyAdd(a[i / 4].at[i % 4], b[j / 4].at[j % 4], sum);
        }
    }
  }

  /// Adds the other slices' sums to those of slice 0, through room for one tile.
  DEVICE void mergeSlices(T* shared) {
    T* mine = shared + threadIdx.x % kSliceThreads * 4;
    for (int slice = 1; slice < Shape.slices; slice++) {
      if (slice_ == slice)
#pragma unroll
        for (int i = 0; i < kRows * kColumns; i += 4)
          storeQuad(mine + i * kSliceThreads,
                    {{sums_[i], sums_[i + 1], sums_[i + 2], sums_[i + 3]}});
      __syncthreads();
      if (slice_ == 0)
#pragma unroll
        for (int i = 0; i < kRows * kColumns; i += 4) {
          const Quad<T> theirs = loadQuad(mine + i * kSliceThreads);
#pragma unroll
          for (int e = 0; e < 4; e++) sums_[i + e] = sums_[i + e] + theirs.at[e];
        }
      __syncthreads();
    }
  }

  /// The tile has kColumns / 4 bands of adjacent columns. Writes this part of one, column-major.
  DEVICE void spill(int band, T* to, int pitch) const {
    if (slice_ != 0) return;
#pragma unroll
    for (int j = 0; j < 4; j++)
#pragma unroll
      for (int i = 0; i < kRows; i += 4) {
        const T* sums = sums_ + (4 * band + j) * kRows + i;
        storeQuad(to + (column_ + j) * pitch + row_ + rowOf(i),
                  {{sums[0], sums[1], sums[2], sums[3]}});
      }
  }

  DEVICE void finish(const GemmArguments& arguments, const Assignment& work) const {
    if (slice_ != 0) return;
    const Epilogue& epilogue = arguments.epilogue;
    const T alpha = valueOf<T>(epilogue.alpha), beta = valueOf<T>(epilogue.beta);
    const int row = work.row + row_, column = work.column + column_;
    const int rows = arguments.m - row, columns = arguments.n - column;
    if constexpr (!kComplex<T>) {
      if (arguments.plain && alpha != 0) {
        const Matrix &c = epilogue.c, &d = epilogue.d;
        storePlain(alpha, beta, static_cast<const T*>(c.data) + c.offset(row, column, work.output),
                   c.columnStride, static_cast<T*>(d.data) + d.offset(row, column, work.output),
                   d.columnStride, rows, columns);
        return;
      }
    }
    // A loop over a copy in memory holds one instance of the long epilogue instead of dozens.
    T copy[kRows * kColumns];
#pragma unroll
    for (int i = 0; i < kRows * kColumns; i++) copy[i] = sums_[i];
#pragma unroll 1
    for (unsigned e = 0; e < kRows * kColumns; e++) {
      const int i = rowOf(e % kRows), j = columnOf(e / kRows);
      if (i < rows && j < columns)
        finishElement(epilogue, alpha, beta, copy[e], row + i, column + j, work.output);
    }
  }

private:
  static DEVICE int rowOf(unsigned i) { return i / 4 * (Shape.rows / (kRows / 4)) + i % 4; }
  static DEVICE int columnOf(unsigned j) {
    return j / 4 * (Shape.columns / (kColumns / 4)) + j % 4;
  }

  DEVICE void storePlain(T alpha, T beta, const T* c, Index ldc, T* d, Index ldd, int rows,
                         int columns) const {
#pragma unroll
    for (int j = 0; j < kColumns; j++)
#pragma unroll
      for (int i = 0; i < kRows; i += 4) {
        if (rowOf(i) >= rows || columnOf(j) >= columns) continue;
        Quad<T> quad{};
        if (beta != 0) quad = loadQuad(c + columnOf(j) * ldc + rowOf(i));
#pragma unroll
        for (int e = 0; e < 4; e++)
          quad.at[e] = alpha * sums_[j * kRows + i + e] + beta * quad.at[e];
        storeQuad(d + columnOf(j) * ldd + rowOf(i), quad);
      }
  }

  int row_, column_, slice_;
  T sums_[kRows * kColumns];
};

/// Blocks per multiprocessor, if a thread gets 128 registers, or all it can for more than 64 sums.
template <class T, class Stored, Tile Shape>
inline constexpr int kBlocksToFit =
    (Shape.threadRows * Shape.threadColumns * sizeof(T) > 256 || sizeof(T) > 8 ? 256 : 512) /
    Shape.threads();

template <class T, class Stored, Tile Shape, bool Listed = false>
DEVICE void tiledGemm(GemmArguments arguments) {
  using MoverA = PanelMover<T, Stored, Shape.rows, Shape.depth, Shape.threads()>;
  using MoverB = PanelMover<T, Stored, Shape.columns, Shape.depth, Shape.threads()>;
  constexpr int kStage = MoverA::kSize + MoverB::kSize;
  static_assert(Shape.slices == 1 || 2 * kStage >= Shape.rows * Shape.columns);
  __shared__ Quad<T> storage[2 * kStage / 4];
  T* const shared = storage[0].at;

  const Assignment work = assignment(arguments, Shape.rows, Shape.columns);
  if constexpr (Listed) selectListed<T, Stored>(arguments, work);
  MoverA a(arguments.a, work, work.row, arguments.m - work.row);
  MoverB b(arguments.b, work, work.column, arguments.n - work.column);
  TilePart<T, Shape> part;

  int depth = work.end - work.begin, stage = 0;
  a.fetch(depth), b.fetch(depth);
  while (depth > 0) {
    T* const panels = shared + stage;
    a.stash(panels), b.stash(panels + MoverA::kSize);
    __syncthreads();
    depth -= Shape.depth;
    a.fetch(depth), b.fetch(depth);
    part.template accumulate<MoverA::kPitch, MoverB::kPitch>(panels, panels + MoverA::kSize);
    stage = kStage - stage;
  }
  if constexpr (Shape.slices > 1) {
    __syncthreads();
    part.mergeSlices(shared);
  }
  part.finish(arguments, work);
}

} // namespace culantro::blas

// GEMM for GPUs. A block walks along k through panels of A and B in shared memory, fetching the
// next panels into registers while it multiplies. Operands are read where they lie, in either
// layout, and each thread keeps its part of the tile in registers.
#pragma once

#include "panels.cuh"

namespace culantro::blas {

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

  /// This thread's elements of one column of each panel.
  struct Factors {
    Quad<T> a[kRows / 4], b[kColumns / 4];
  };
  static constexpr int kSteps = Shape.depth / Shape.slices;
  static_assert(kSteps % 4 == 0);

  /// A and B say where the panels' columns start.
  template <class A, class B>
  DEVICE Factors factorsAt(const T* panels, int step) const {
    const T* a = panels + slice_ * A::start(kSteps) + row_ + A::start(step);
    const T* b = panels + A::kSize + slice_ * B::start(kSteps) + column_ + B::start(step);
    Factors factors;
#pragma unroll
    for (int i = 0; i < kRows; i += 4) factors.a[i / 4] = loadQuad(a + rowOf(i));
#pragma unroll
    for (int j = 0; j < kColumns; j += 4) factors.b[j / 4] = loadQuad(b + columnOf(j));
    return factors;
  }

  DEVICE void add(const Factors& factors) {
#pragma unroll
    for (int j = 0; j < kColumns; j++)
#pragma unroll
      for (int i = 0; i < kRows; i++) {
        T& sum = sums_[j * kRows + i];
        sum = multiplyAdd(factors.a[i / 4].at[i % 4], factors.b[j / 4].at[j % 4], sum);
      }
  }

  template <class A, class B>
  DEVICE void accumulate(const T* panels) {
#pragma unroll
    for (int step = 0; step < kSteps; step++) add(factorsAt<A, B>(panels, step));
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

  /// C may be D, so the compiler moves no load past a store. Loads in groups still overlap.
  DEVICE void storePlain(T alpha, T beta, const T* c, Index ldc, T* d, Index ldd, int rows,
                         int columns) const {
    constexpr int kDown = kRows / 4, kGroup = kDown * kColumns < 8 ? kDown * kColumns : 8;
    const auto row = [](int quad) { return rowOf(quad % kDown * 4); };
    const auto column = [](int quad) { return columnOf(quad / kDown); };
    if (rows <= 0 || columns <= 0) return;
#pragma unroll
    for (int first = 0; first < kDown * kColumns; first += kGroup) {
      Quad<T> held[kGroup] = {};
      if (beta != 0)
#pragma unroll
        for (int quad = first; quad < first + kGroup; quad++)
          held[quad - first] =
              loadQuad(c + lesser(column(quad), columns - 1) * ldc + lesser(row(quad), rows - 4));
#pragma unroll
      for (int quad = first; quad < first + kGroup; quad++) {
        Quad<T>& value = held[quad - first];
#pragma unroll
        for (int e = 0; e < 4; e++) value.at[e] = alpha * sums_[4 * quad + e] + beta * value.at[e];
        if (row(quad) < rows && column(quad) < columns)
          storeQuad(d + column(quad) * ldd + row(quad), value);
      }
    }
  }

  int row_, column_, slice_;
  T sums_[kRows * kColumns];
};

template <class T, class Stored, Tile Shape>
inline constexpr int kBlocksToFit = Shape.blocksToFit(sizeof(T));

template <class T, class Stored, Tile Shape, bool Listed = false>
DEVICE void tiledGemm(GemmArguments arguments) {
  using MoverA = PanelMover<T, Stored, Shape.rows, Shape.depth, Shape.threads()>;
  using MoverB = PanelMover<T, Stored, Shape.columns, Shape.depth, Shape.threads()>;
  constexpr int kStage = MoverA::kSize + MoverB::kSize;
  __shared__ Quad<T> storage[Shape.sharedElements() / 4];
  T* const shared = storage[0].at;

  const Assignment work = assignment(arguments, Shape.rows, Shape.columns);
  if constexpr (Listed) selectListed<T, Stored>(arguments, work);
  MoverA a(arguments.a, work, work.row, arguments.m - work.row);
  MoverB b(arguments.b, work, work.column, arguments.n - work.column);
  TilePart<T, Shape> part;

  const unsigned depth = work.end - work.begin;
  int panels = (depth + Shape.depth - 1) / Shape.depth, stage = 0;
  const auto stash = [&] {
    a.stash(shared + stage), b.stash(shared + stage + MoverA::kSize);
    __syncthreads();
  };
  a.fetchFirst(depth), b.fetchFirst(depth);
  if constexpr (Shape.readsAhead) {
    stash();
    auto factors = part.template factorsAt<MoverA, MoverB>(shared, 0);
#pragma unroll 1
    for (; panels > 0; panels--) {
      if (panels > 1) a.fetch(), b.fetch();
#pragma unroll
      for (int step = 1; step <= part.kSteps; step++) {
        if (step == part.kSteps) stage = kStage - stage, stash();
        const auto next =
            part.template factorsAt<MoverA, MoverB>(shared + stage, step % part.kSteps);
        part.add(factors);
        factors = next;
      }
    }
  } else {
#pragma unroll 1
    for (; panels > 0; panels--) {
      stash();
      if (panels > 1) a.fetch(), b.fetch();
      part.template accumulate<MoverA, MoverB>(shared + stage);
      stage = kStage - stage;
    }
  }
  if constexpr (Shape.slices > 1) {
    __syncthreads();
    part.mergeSlices(shared);
  }
  part.finish(arguments, work);
}

} // namespace culantro::blas

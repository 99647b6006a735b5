// Sums and copies of matrices, element by element.
#pragma once

#include "gemm_arguments.h"
#include "numbers.cuh"

namespace culantro::blas {

template <class T>
DEVICE void combine(const CombineArguments& arguments) {
  const auto [row, column, batch, inside] = placeIn(arguments.sweep);
  if (!inside || !arguments.resultPattern.stores(row, column)) return;
  const T alpha = valueOf<T>(arguments.alpha), beta = valueOf<T>(arguments.beta);
  const Matrix &b = arguments.b, &result = arguments.result;
  T value = 0;
  if (!(alpha == T(0)))
    value = scaled(alpha, read<T>(arguments.a, arguments.pattern, row, column, batch));
  if (!(beta == T(0))) {
    const T other =
        conjugated(loadAny<T>(b.data, b.offset(row, column, batch), b.type), b.conjugate);
    value = arguments.multiply ? value * other : value + scaled(beta, other);
  }
  storeAny(result.data,
           result.offset(row, column, batch) + arguments.resultPattern.packingOffset(row, column),
           result.type, value);
}

/// A block's square of a dense matrix, of which a thread has kCount elements of one row.
template <class T>
struct Square {
  static constexpr int kStep = kThreads / kSquareSide, kCount = kSquareSide / kStep;
  using Shared = T[kSquareSide][kSquareSide + 1];

  /// Reads along the matrix's contiguous side. Beyond its edges, it reads the edges again.
  DEVICE void read(const Matrix& matrix, const Sweep& sweep, const Place& corner) {
    const bool turned = matrix.rowStride != 1;
    const T* data = static_cast<const T*>(matrix.data);
#pragma unroll
    for (int i = 0; i < kCount; i++) {
      const Index row = corner.row + (turned ? across(i) : down());
      const Index column = corner.column + (turned ? down() : across(i));
      values[i] = conjugated(data[matrix.offset(lesser(row, sweep.rows - 1),
                                                lesser(column, sweep.columns - 1), corner.batch)],
                             matrix.conjugate);
    }
  }

  /// Gives each thread its own elements, after a barrier between the two.
  DEVICE void offer(const Matrix& matrix, Shared& shared) const {
#pragma unroll
    for (int i = 0; i < kCount; i++)
      if (matrix.rowStride != 1) shared[down()][across(i)] = values[i];
  }
  DEVICE T take(const Matrix& matrix, const Shared& shared, int i) const {
    return matrix.rowStride != 1 ? shared[across(i)][down()] : values[i];
  }

  static DEVICE int down() { return threadIdx.x % kSquareSide; }
  static DEVICE int across(int i) { return threadIdx.x / kSquareSide + i * kStep; }

  T values[kCount] = {};
};

/// `combine` for large dense matrices of the type T, with a column-major result.
template <class T>
DEVICE void combineSquares(const CombineArguments& arguments) {
  __shared__ typename Square<T>::Shared sharedA, sharedB;
  const Sweep& sweep = arguments.sweep;
  const unsigned rest = blockIdx.x / sweep.rowBlocks;
  const Place corner{Index{blockIdx.x % sweep.rowBlocks} * kSquareSide,
                     Index{rest % sweep.columnBlocks} * kSquareSide, rest / sweep.columnBlocks};
  const T alpha = valueOf<T>(arguments.alpha), beta = valueOf<T>(arguments.beta);
  Square<T> a, b;
  if (!(alpha == T(0))) a.read(arguments.a, sweep, corner);
  if (!(beta == T(0))) b.read(arguments.b, sweep, corner);
  a.offer(arguments.a, sharedA), b.offer(arguments.b, sharedB);
  __syncthreads();
  const Matrix& result = arguments.result;
#pragma unroll
  for (int i = 0; i < a.kCount; i++) {
    const Index row = corner.row + a.down(), column = corner.column + a.across(i);
    T value = scaled(alpha, a.take(arguments.a, sharedA, i));
    if (!(beta == T(0))) value = value + scaled(beta, b.take(arguments.b, sharedB, i));
    if (row < sweep.rows && column < sweep.columns)
      static_cast<T*>(result.data)[result.offset(row, column, corner.batch)] = value;
  }
}

} // namespace culantro::blas

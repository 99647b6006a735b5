// Factorisations of batches of small, column-major matrices, one block each, in LAPACK's formats.
#pragma once

#include "numbers.cuh"
#include "routine_arguments.h"

namespace culantro::blas {

template <class T>
struct BatchMember {
  DEVICE BatchMember(const Matrix& matrix, Index batch)
      : data(static_cast<T*>(matrix.data) + batch * matrix.batchStride),
        leading(matrix.columnStride) {}
  DEVICE T& operator()(int row, int column) const { return data[row + column * leading]; }
  DEVICE void swapRows(int first, int second, int column) const {
    const T held = (*this)(first, column);
    (*this)(first, column) = (*this)(second, column);
    (*this)(second, column) = held;
  }

  T* data;
  Index leading;
};

template <class T>
DEVICE void factorLu(const FactorArguments& arguments) {
  __shared__ Real<T> sizes[kThreads];
  __shared__ int candidates[kThreads];
  const BatchMember<T> a(arguments.a, blockIdx.x);
  const int n = arguments.rows, width = arguments.columns, thread = threadIdx.x,
            threads = blockDim.x;
  for (int j = 0; j < width; j++) {
    Real<T> largest = -1;
    int pivot = j;
    for (int i = j + thread; i < n; i += threads)
      if (magnitude(a(i, j)) > largest) largest = magnitude(a(i, j)), pivot = i;
    sizes[thread] = largest, candidates[thread] = pivot;
    __syncthreads();
    if (arguments.pivots) {
      largest = -1, pivot = j;
      for (int t = 0; t < lesser(threads, n - j); t++)
        if (sizes[t] > largest || (sizes[t] == largest && candidates[t] < pivot))
          largest = sizes[t], pivot = candidates[t];
      if (thread == 0) arguments.pivots[Index{blockIdx.x} * n + j] = arguments.firstRow + pivot + 1;
      for (int column = thread; column < width; column += threads) a.swapRows(j, pivot, column);
    }
    __syncthreads();
    for (int i = j + 1 + thread; i < n && !(a(j, j) == T(0)); i += threads) {
      const T factor = a(i, j) = a(i, j) / a(j, j);
      for (int column = j + 1; column < width; column++)
        a(i, column) = a(i, column) - factor * a(j, column);
    }
    __syncthreads();
  }
}

/// The Householder reflection I - tau v v' that leaves only `head` of a column. v is 1, followed by
/// the rest of the column over `divisor`.
template <class T>
struct Reflection {
  T tau, head, divisor;
};

template <class T>
DEVICE Reflection<T> reflectionOf(const T* column, int length) {
  using R = Real<T>;
  R scale = fabs(imaginaryOf(column[0]));
  for (int i = 1; i < length; i++) scale = fmax(scale, magnitude(column[i]));
  if (scale == 0) return {0, column[0], 1};
  scale = fmax(scale, magnitude(column[0]));
  R squares = 0;
  for (int i = 0; i < length; i++) {
    const R re = realOf(column[i]) / scale, im = imaginaryOf(column[i]) / scale;
    squares += re * re + im * im;
  }
  const T head = -copysign(scale * sqrt(squares), realOf(column[0]));
  return {(head - column[0]) / head, head, column[0] - head};
}

template <class T>
DEVICE void factorQr(const FactorArguments& arguments) {
  const BatchMember<T> a(arguments.a, blockIdx.x);
  const int rows = arguments.rows, thread = threadIdx.x, threads = blockDim.x;
  for (int j = 0; j < arguments.steps; j++) {
    const Reflection<T> reflection = reflectionOf(&a(j, j), rows - j);
    __syncthreads();
    for (int i = j + thread; i < rows; i += threads)
      a(i, j) = i == j ? reflection.head : a(i, j) / reflection.divisor;
    if (thread == 0) write(arguments.tau, j, 0, blockIdx.x, reflection.tau);
    __syncthreads();
    for (int column = j + 1 + thread; column < arguments.columns; column += threads) {
      T weight = a(j, column);
      for (int i = j + 1; i < rows; i++) weight = weight + conjugated(a(i, j)) * a(i, column);
      weight = conjugated(reflection.tau) * weight;
      a(j, column) = a(j, column) - weight;
      for (int i = j + 1; i < rows; i++) a(i, column) = a(i, column) - a(i, j) * weight;
    }
    __syncthreads();
  }
}

template <class T>
DEVICE void applyPivots(const PivotArguments& arguments) {
  const auto [column, batch, unused, inside] = placeIn(arguments.sweep);
  if (!inside) return;
  const BatchMember<T> b(arguments.b, batch);
  for (int step = 0; step < arguments.end - arguments.first; step++) {
    const int row = arguments.backward ? arguments.end - 1 - step : arguments.first + step;
    const int other = arguments.pivots[batch * arguments.rows + row] - 1;
    if (other >= 0 && other < arguments.rows) b.swapRows(row, other, column);
  }
}

template <class T>
DEVICE void findSingular(const SingularArguments& arguments) {
  const Place place = placeIn(arguments.sweep);
  if (!place.inside) return;
  const BatchMember<T> a(arguments.a, place.row);
  int first = 0;
  for (int i = arguments.order; i > 0; i--)
    if (a(i - 1, i - 1) == T(0)) first = i;
  arguments.info[place.row] = first;
}

DEVICE void gather(const GatherArguments& arguments) {
  const auto [row, column, batch, inside] = placeIn(arguments.sweep);
  if (!inside) return;
  const int words = arguments.elementWords;
  unsigned* listed = static_cast<unsigned* const*>(arguments.listed.data)[batch] +
                     arguments.listed.offset(row, column, 1) * words;
  unsigned* strided = static_cast<unsigned*>(arguments.strided.data) +
                      arguments.strided.offset(row, column, batch) * words;
  for (int word = 0; word < words; word++) {
    if (arguments.scatter)
      listed[word] = strided[word];
    else
      strided[word] = listed[word];
  }
}

} // namespace culantro::blas

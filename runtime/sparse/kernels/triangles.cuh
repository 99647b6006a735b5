// Triangular solves and incomplete factorisations, level by level.
#pragma once

#include "entries.cuh"

namespace culantro::sparse {

/// Calls work(row, column of the unknowns) for the rows of each level in turn.
template <class Work>
DEVICE void forEachRow(const LevelArguments& arguments, Work work) {
  const Triangle& triangle = arguments.triangle;
  const Index width = arguments.width;
  for (int level = arguments.firstLevel; level < arguments.endLevel; level++) {
    const Index end = triangle.levelStarts[level + 1] * width;
    for (Index item = triangle.levelStarts[level] * width + threadIndex(); item < end;
         item += Index{gridDim.x} * kThreads)
      work(triangle.rows[item / width], item % width);
    __syncthreads();
  }
}

template <class T>
DEVICE void substitute(const LevelArguments& arguments) {
  const Triangle& triangle = arguments.triangle;
  const Matrix &values = arguments.matrix.values, &x = arguments.unknowns;
  forEachRow(arguments, [&](int row, Index column) {
    T value = read<T>(x, row, column);
    for (int entry = triangle.offsets[row]; entry < triangle.offsets[row + 1]; entry++)
      value = value - read<T>(values, triangle.sources[entry], 0) *
                          read<T>(x, triangle.columns[entry], column);
    const int diagonal = triangle.diagonals[row];
    if (!arguments.unitDiagonal)
      value = value / (diagonal < 0 ? T(0) : read<T>(values, diagonal, 0));
    write(x, row, column, 0, value);
  });
}

/// Calls work(i, j) for the entries i and j of two sorted ranges that are in the same column.
template <class Work>
DEVICE void forEachMatch(const Sparse& a, Index i, Index iEnd, Index j, Index jEnd, Work work) {
  while (i < iEnd && j < jEnd) {
    const Index first = placeOf(a, i), second = placeOf(a, j);
    if (first == second) work(i, j);
    i += first <= second;
    j += second <= first;
  }
}

template <class T>
DEVICE void factorRows(const LevelArguments& arguments) {
  const Triangle& triangle = arguments.triangle;
  const Sparse& a = arguments.matrix;
  T* const values = static_cast<T*>(a.values.data);
  forEachRow(arguments, [&](int row, Index) {
    const Index start = startOf(a, row), end = startOf(a, row + 1);
    blas::Real<T> squares = 0;
    for (Index entry = start; entry < end && placeOf(a, entry) < row; entry++) {
      const Index k = placeOf(a, entry), pivot = triangle.diagonals[k];
      if (pivot < 0) continue;
      T value = values[entry];
      if (arguments.cholesky)
        forEachMatch(a, start, entry, startOf(a, k), pivot,
                     [&](Index i, Index j) { value = value - values[i] * conjugated(values[j]); });
      values[entry] = value = value / values[pivot];
      squares += blas::realOf(value * conjugated(value));
      if (!arguments.cholesky)
        forEachMatch(a, entry + 1, end, pivot + 1, startOf(a, k + 1),
                     [&](Index i, Index j) { values[i] = values[i] - value * values[j]; });
    }
    const int diagonal = triangle.diagonals[row];
    if (diagonal < 0) return;
    if (arguments.cholesky)
      values[diagonal] = sqrt(fmax(blas::realOf(values[diagonal]) - squares, blas::Real<T>(0)));
    if (values[diagonal] == T(0)) atomicMin(triangle.zeroPivot, row);
  });
}

} // namespace culantro::sparse

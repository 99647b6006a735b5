// Products, updates and solves with banded, packed, symmetric and triangular matrices.
#pragma once

#include "numbers.cuh"
#include "routine_arguments.h"

namespace culantro::blas {

template <class T>
DEVICE void patternProduct(const PatternProductArguments& arguments) {
  __shared__ T shared[kPanelLanes][kPanelRows];
  const int i = threadIdx.x % kPanelRows, lane = threadIdx.x / kPanelRows;
  const Index row = Index{blockIdx.x} * kPanelRows + i;
  const T alpha = valueOf<T>(arguments.alpha), beta = valueOf<T>(arguments.beta);
  const Pattern& pattern = arguments.pattern;
  const bool mirrored = pattern.mirror != Mirror::None;
  const Index left = pattern.below + (mirrored ? pattern.above : 0);
  const Index right = pattern.above + (mirrored ? pattern.below : 0);
  T sum = 0;
  if (row < arguments.rows && !(alpha == T(0))) {
    const Index end = lesser(arguments.columns, row + right + 1);
    for (Index j = row - lesser(row, left) + lane; j < end; j += kPanelLanes)
      sum = multiplyAdd(read<T>(arguments.a, pattern, row, j), read<T>(arguments.x, j, 0), sum);
  }
  shared[lane][i] = sum;
  __syncthreads();
  if (lane != 0 || row >= arguments.rows) return;
  for (int other = 1; other < kPanelLanes; other++) sum = sum + shared[other][i];
  sum = scaled(alpha, sum);
  if (!(beta == T(0))) sum = sum + scaled(beta, read<T>(arguments.y, row, 0));
  write(arguments.y, row, 0, 0, sum);
}

template <class T>
DEVICE void rankUpdate(const RankUpdateArguments& arguments) {
  const auto [row, column, batch, inside] = placeIn(arguments.sweep);
  const Pattern& pattern = arguments.pattern;
  const T alpha = valueOf<T>(arguments.alpha);
  if (!inside || !pattern.stores(row, column) || alpha == T(0)) return;
  const auto term = [&](Index i, Index j) {
    return read<T>(arguments.x, i, 0) * scaled(alpha, read<T>(arguments.y, j, 0));
  };
  const bool hermitian = pattern.mirror == Mirror::Hermitian;
  T& element = static_cast<T*>(
      arguments.a.data)[arguments.a.offset(row, column) + pattern.packingOffset(row, column)];
  T value = element + term(row, column);
  if (arguments.twice) value = value + conjugated(term(column, row), hermitian);
  element = hermitian && row == column ? T(realOf(value)) : value;
}

/// Substitution, with a thread per element of B. An upper triangle is walked in reverse.
template <class T>
DEVICE void solve(const SolveArguments& arguments) {
  __shared__ T triangle[kPanelRows][kPanelRows], solved[kPanelLanes][kPanelRows];
  const int i = threadIdx.x % kPanelRows, lane = threadIdx.x / kPanelRows, rows = arguments.rows;
  const unsigned batch = blockIdx.x / arguments.columnBlocks;
  const Index column = Index{blockIdx.x % arguments.columnBlocks} * kPanelLanes + lane;
  const auto place = [&](int step) { return arguments.lower ? step : rows - 1 - step; };
  const bool active = i < rows && column < arguments.columns;
  if (i < rows)
    for (int j = lane; j <= i; j += kPanelLanes)
      triangle[j][i] = read<T>(arguments.a, arguments.pattern, place(i), place(j), batch);
  T value = active ? read<T>(arguments.b, place(i), column, batch) : T(0);
  __syncthreads();
#pragma unroll 1
  for (int step = 0; step < rows; step++) {
    if (i == step) solved[lane][i] = value = value / triangle[i][i];
    __syncthreads();
    if (i > step && active) value = value - triangle[step][i] * solved[lane][step];
  }
  if (active) write(arguments.b, place(i), column, batch, value);
}

} // namespace culantro::blas

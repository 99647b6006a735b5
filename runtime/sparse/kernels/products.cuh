// Work on a sparse matrix together with dense ones.
#pragma once

#include "entries.cuh"

namespace culantro::sparse {

/// right = alpha * sparse * left + beta * right, in a fixed order.
template <class T>
DEVICE void multiplyLines(const ProductArguments& arguments) {
  __shared__ T sums[kThreads];
  const Sparse& a = arguments.sparse;
  const int lanes = 1 << arguments.laneShift, lane = threadIdx.x & (lanes - 1);
  Index line = threadIndex() >> arguments.laneShift, column = 0, batch = 0;
  if (arguments.width > 1) column = line % arguments.width, line /= arguments.width;
  if (line >= a.lineCount) batch = line / a.lineCount, line %= a.lineCount;
  const bool inside = batch < arguments.batch;

  T sum = 0;
  if (inside) {
    const Index end = startOf(a, line + 1, batch);
    for (Index entry = startOf(a, line, batch) + lane; entry < end; entry += lanes)
      sum = multiplyAdd(read<T>(a.values, entry, 0, batch),
                        read<T>(arguments.left, placeOf(a, entry, batch), column, batch), sum);
  }
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (!inside || lane > 0) return;
  for (int other = 1; other < lanes; other++) sum = sum + sums[threadIdx.x + other];
  sum = valueOf<T>(arguments.alpha) * sum;
  const T beta = valueOf<T>(arguments.beta);
  if (!(beta == T(0))) sum = multiplyAdd(beta, read<T>(arguments.right, line, column, batch), sum);
  write(arguments.right, line, column, batch, sum);
}

/// right += sparse * left, where `right` has the type T. With Transposed, lines are columns.
template <class T, bool Transposed>
DEVICE void addEntries(const ProductArguments& arguments) {
  const Sparse& a = arguments.sparse;
  const Index column = threadIndex() % arguments.width, rest = threadIndex() / arguments.width;
  const Index entry = rest % a.entries, batch = rest / a.entries;
  if (batch >= arguments.batch) return;
  const Index line = lineOf(a, entry, batch), place = placeOf(a, entry, batch);
  const T term = read<T>(a.values, entry, 0, batch) *
                 read<T>(arguments.left, Transposed ? line : place, column, batch);
  auto* parts = reinterpret_cast<blas::Real<T>*>(
      static_cast<T*>(arguments.right.data) +
      arguments.right.offset(Transposed ? place : line, column, batch));
  atomicAdd(parts, blas::realOf(term));
  if constexpr (blas::kComplex<T>) atomicAdd(parts + 1, term.im);
}

template <class T>
DEVICE void addByLine(const ProductArguments& arguments) {
  addEntries<T, false>(arguments);
}

template <class T>
DEVICE void addByPlace(const ProductArguments& arguments) {
  addEntries<T, true>(arguments);
}

/// sparse = alpha * left * right + beta * sparse, at its entries.
template <class T>
DEVICE void sampleProduct(const ProductArguments& arguments) {
  const Sparse& c = arguments.sparse;
  const Index entry = threadIndex() % c.entries, batch = threadIndex() / c.entries;
  if (batch >= arguments.batch) return;
  const Index line = lineOf(c, entry, batch), place = placeOf(c, entry, batch);
  T sum = 0;
  for (Index k = 0; k < arguments.width; k++)
    sum = multiplyAdd(read<T>(arguments.left, line, k, batch),
                      read<T>(arguments.right, k, place, batch), sum);
  sum = valueOf<T>(arguments.alpha) * sum;
  const T beta = valueOf<T>(arguments.beta);
  if (!(beta == T(0))) sum = multiplyAdd(beta, read<T>(c.values, entry, 0, batch), sum);
  write(c.values, entry, 0, batch, sum);
}

template <class T>
DEVICE void exchange(const ExchangeArguments& arguments) {
  const Sparse& sparse = arguments.sparse;
  const Index entry = threadIndex();
  if (entry >= sparse.entries) return;
  const Index line = lineOf(sparse, entry), place = placeOf(sparse, entry);
  if (arguments.exchange == Exchange::Gather) {
    write(sparse.values, entry, 0, 0, read<T>(arguments.dense, line, place));
    return;
  }
  T value = read<T>(sparse.values, entry, 0);
  if (arguments.exchange == Exchange::AddScaled)
    value = multiplyAdd(valueOf<T>(arguments.alpha), value, read<T>(arguments.dense, line, place));
  write(arguments.dense, line, place, 0, value);
}

template <class T>
DEVICE void findNonzeros(const NonzeroArguments& arguments) {
  const Index chunks = (arguments.columns + kChunk - 1) / kChunk, chunk = threadIndex();
  const Index row = chunk / chunks, first = chunk % chunks * kChunk;
  if (row >= arguments.rows) return;
  const Keys& keys = arguments.keys;
  Index found = keys.data ? arguments.counts[chunk] : 0;
  for (Index column = first; column < lesser(first + kChunk, arguments.columns); column++) {
    if (read<T>(arguments.dense, row, column) == T(0)) continue;
    if (keys.data) keys.data[found] = row << keys.shift | column;
    found++;
  }
  if (!keys.data) arguments.counts[chunk] = found;
}

} // namespace culantro::sparse

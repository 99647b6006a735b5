// Work on a sparse matrix together with dense ones.
#pragma once

#include "entries.cuh"

namespace culantro::sparse {

/// The element of a product that a thread of this block works on, and its line's entries.
struct LineTask {
  DEVICE LineTask(const ProductArguments& arguments, unsigned thread)
      : line((Index{blockIdx.x} * kThreads + thread) >> arguments.laneShift) {
    const Sparse& a = arguments.sparse;
    if (arguments.width > 1) column = line % arguments.width, line /= arguments.width;
    if (line >= a.lineCount) batch = line / a.lineCount, line %= a.lineCount;
    if (batch < arguments.batch) begin = startOf(a, line, batch), end = startOf(a, line + 1, batch);
  }

  /// The terms that fall to one of `lanes` threads.
  template <class T, int Ahead = 4>
  DEVICE T share(const ProductArguments& arguments, int lane, int lanes) const {
    const Sparse& a = arguments.sparse;
    T sum = 0;
#pragma unroll 1
    for (Index at = begin + lane; at < end; at += Ahead * lanes) {
      const Steps<Ahead> entries(at, lanes, end);
      Index places[Ahead];
      T values[Ahead], factors[Ahead];
      getEach(places, a.places, entries.at, batch * a.values.batchStride);
      readRows(values, a.values, entries.at, 0, batch);
      readRows(factors, arguments.left, places, column, batch);
#pragma unroll
      for (int i = 0; i < Ahead; i++)
        if (entries.has(i)) sum = multiplyAdd(values[i], factors[i], sum);
    }
    return sum;
  }

  template <class T>
  DEVICE void finish(const ProductArguments& arguments, T sum) const {
    if (batch >= arguments.batch) return;
    sum = valueOf<T>(arguments.alpha) * sum;
    const T beta = valueOf<T>(arguments.beta);
    if (!(beta == T(0)))
      sum = multiplyAdd(beta, read<T>(arguments.right, line, column, batch), sum);
    write(arguments.right, line, column, batch, sum);
  }

  DEVICE Index length() const { return end - begin; }

  Index line, column = 0, batch = 0, begin = 0, end = 0;
};

template <class T>
DEVICE T sumOf(const T* values, int count) {
  T sum = 0;
  for (int i = 0; i < count; i++) sum = sum + values[i];
  return sum;
}

/// right = alpha * sparse * left + beta * right, in a fixed order. A few lanes take each line, but
/// the whole block takes one that would hold it up.
template <class T>
DEVICE void multiplyLines(const ProductArguments& arguments) {
  __shared__ T shares[kThreads];
  __shared__ unsigned longCount, takenCount, takenOwners[kThreads];
  const int lanes = 1 << arguments.laneShift, lane = threadIdx.x & (lanes - 1);
  if (threadIdx.x == 0) longCount = takenCount = 0;
  __syncthreads();
  const LineTask mine(arguments, threadIdx.x);
  const bool isLong = mine.length() > arguments.longLength;
  if (isLong && lane == 0) atomicAdd(&longCount, 1u);
  __syncthreads();
  // The block takes them one by one, so the more there are, the longer one must be to gain.
  const bool isTaken = isLong && mine.length() > 8 * longCount * lanes;
  if (isTaken && lane == 0) takenOwners[atomicAdd(&takenCount, 1u)] = threadIdx.x;
  shares[threadIdx.x] = isTaken ? T(0) : mine.share<T>(arguments, lane, lanes);
  __syncthreads();
  T sum = lane == 0 ? sumOf(shares + threadIdx.x, lanes) : T(0);
#pragma unroll 1
  for (unsigned i = 0; i < takenCount; i++) {
    const T share = LineTask(arguments, takenOwners[i]).share<T>(arguments, threadIdx.x, kThreads);
    __syncthreads();
    shares[threadIdx.x] = share;
    __syncthreads();
    if (threadIdx.x == takenOwners[i]) sum = sumOf(shares, kThreads);
  }
  if (lane == 0) mine.finish(arguments, sum);
}

/// The same for CPUs, where a thread has a line to itself.
template <class T>
DEVICE void multiplyLinesAlone(const ProductArguments& arguments) {
  const LineTask mine(arguments, threadIdx.x);
  mine.finish(arguments, mine.share<T, 1>(arguments, 0, 1));
}

template <int Count>
DEVICE void findLines(Index (&lines)[Count], const Sparse& a, const Index (&entries)[Count],
                      Index batch) {
  if (!a.compressed) return getEach(lines, a.lines, entries, batch * a.lineBatchStride);
  Index line = 0, end = 0;
#pragma unroll
  for (int i = 0; i < Count; i++) {
    if (entries[i] >= end) line = lineOf(a, entries[i], batch), end = startOf(a, line + 1, batch);
    lines[i] = line;
  }
}

/// right += sparse * left, where `right` has the type T. With Transposed, lines are columns.
/// A thread takes kRun adjacent entries, and first adds up those that go to the same element.
template <class T, bool Transposed>
DEVICE void addEntries(const ProductArguments& arguments) {
  const Sparse& a = arguments.sparse;
  const Index runs = (a.entries + kRun - 1) / kRun;
  const Index column = threadIndex() % arguments.width, rest = threadIndex() / arguments.width;
  const Index batch = rest / runs;
  if (batch >= arguments.batch) return;
  const Steps<kRun> entries(rest % runs * kRun, 1, a.entries);
  Index lines[kRun], places[kRun];
  T values[kRun], factors[kRun];
  findLines(lines, a, entries.at, batch);
  getEach(places, a.places, entries.at, batch * a.values.batchStride);
  readRows(values, a.values, entries.at, 0, batch);
  readRows(factors, arguments.left, Transposed ? lines : places, column, batch);

  const auto& rows = Transposed ? places : lines;
  T sum = 0;
#pragma unroll
  for (int i = 0; i < kRun; i++) {
    if (!entries.has(i)) return;
    sum = multiplyAdd(values[i], factors[i], sum);
    if (i + 1 < kRun && entries.has(i + 1) && rows[i + 1] == rows[i]) continue;
    auto* parts = reinterpret_cast<blas::Real<T>*>(static_cast<T*>(arguments.right.data) +
                                                   arguments.right.offset(rows[i], column, batch));
    atomicAdd(parts, blas::realOf(sum));
    if constexpr (blas::kComplex<T>) atomicAdd(parts + 1, sum.im);
    sum = 0;
  }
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

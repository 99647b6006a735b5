// Scans, and the passes of a stable radix sort.
#pragma once

#include "entries.cuh"

namespace culantro::sparse {

/// The sum of the values of the block's earlier threads. The whole block calls it, once.
DEVICE Index sumBefore(Index value) {
  constexpr unsigned kGroup = 16;
  __shared__ Index values[kThreads], groupSums[kThreads / kGroup];
  const unsigned group = threadIdx.x / kGroup, member = threadIdx.x % kGroup;
  values[threadIdx.x] = value;
  __syncthreads();
  Index sum = 0;
  for (unsigned other = 0; other < member; other++) sum += values[group * kGroup + other];
  if (member == kGroup - 1) groupSums[group] = sum + value;
  __syncthreads();
  for (unsigned other = 0; other < group; other++) sum += groupSums[other];
  return sum;
}

DEVICE void scanChunks(const ScanArguments& arguments) {
  const Index chunk = blockIdx.x * arguments.chunkLength;
  const Index share = (arguments.chunkLength + blockDim.x - 1) / blockDim.x;
  const Index first = chunk + threadIdx.x * share;
  const Index end = lesser(first + share, lesser(chunk + arguments.chunkLength, arguments.count));
  Index mine = 0;
  for (Index at = first; at < end; at++) mine += arguments.values[at];
  Index sum = sumBefore(mine);
  if (arguments.totals && threadIdx.x == blockDim.x - 1) arguments.totals[blockIdx.x] = sum + mine;
  if (!arguments.spread) return;
  if (arguments.bases) sum += arguments.bases[blockIdx.x];
  for (Index at = first; at < end; at++) {
    const Index value = arguments.values[at];
    arguments.values[at] = sum;
    sum += value;
  }
}

DEVICE unsigned digitOf(const SortArguments& arguments, Index key) {
  return key >> arguments.bit & (kThreads - 1);
}

DEVICE Index& countOfMyDigit(const SortArguments& arguments) {
  return arguments.counts[Index{threadIdx.x} * gridDim.x + blockIdx.x];
}

DEVICE void countDigits(const SortArguments& arguments) {
  __shared__ unsigned counts[kThreads];
  counts[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll
  for (int done = 0; done < kSortedPerBlock; done += kThreads) {
    const Index at = Index{blockIdx.x} * kSortedPerBlock + done + threadIdx.x;
    if (at < arguments.count) atomicAdd(&counts[digitOf(arguments, arguments.keys[at])], 1u);
  }
  __syncthreads();
  countOfMyDigit(arguments) = counts[threadIdx.x];
}

/// In each round a thread takes a key, and sets its own bit in the mask of that key's digit. The
/// bits below its own then say how many equal digits go before it.
DEVICE void moveByDigit(const SortArguments& arguments) {
  constexpr unsigned kWords = kThreads / 32;
  __shared__ unsigned masks[kWords][kThreads];
  __shared__ Index starts[kThreads];
  const unsigned myWord = threadIdx.x / 32, myBit = 1u << threadIdx.x % 32;
  Index start = countOfMyDigit(arguments) + sumBefore(arguments.totals[threadIdx.x]);
#pragma unroll 1
  for (int done = 0; done < kSortedPerBlock; done += kThreads) {
    const Index at = Index{blockIdx.x} * kSortedPerBlock + done + threadIdx.x;
    const bool inside = at < arguments.count;
    const Index key = inside ? arguments.keys[at] : 0,
                origin = inside ? get(arguments.order, at) : 0;
    const unsigned digit = digitOf(arguments, key);
    starts[threadIdx.x] = start;
    for (unsigned word = 0; word < kWords; word++) masks[word][threadIdx.x] = 0;
    __syncthreads();
    if (inside) atomicOr(&masks[myWord][digit], myBit);
    __syncthreads();
    Index to = starts[digit] + __popc(masks[myWord][digit] & (myBit - 1));
    for (unsigned word = 0; word < kWords; word++) {
      if (word < myWord) to += __popc(masks[word][digit]);
      start += __popc(masks[word][threadIdx.x]);
    }
    if (inside) arguments.newKeys[to] = key, arguments.newOrder[to] = origin;
    __syncthreads();
  }
}

} // namespace culantro::sparse

#pragma once

#include "runtime/self_test/support.h"

namespace culantro::self_test {

__global__ void rotateAmongTheRest(int* out, int staying, int rounds) {
  __shared__ int ring[128];
  const int i = threadIdx.x;
  if (i >= staying) return;
  int value = i;
  for (int round = 0; round < rounds; ++round) {
    ring[i] = value;
    __syncthreads();
    value = ring[(i + 37) % staying];
    __syncthreads();
  }
  out[(blockIdx.x * blockDim.x) + i] = value + 1;
}

inline void testBarriers() {
  int* out = zeros<int>(2 * 128);
  rotateAmongTheRest<<<2, 128>>>(out, 75, 3);
  finishLaunch();
  expect("barriers", out, 2 * 128,
         [](int i) { return i % 128 < 75 ? (((i % 128) + (3 * 37)) % 75) + 1 : 0; });
}

__device__ inline int warpSum(int value) {
  for (int step = 16; step != 0; step /= 2) value += __shfl_xor_sync(~0U, value, step);
  return value;
}

/// Writes four rows: a shuffle, a vote, each warp's sum and, in its first warp, the block's.
__global__ void exchange(int* out) {
  __shared__ int sums[32];
  const int i = threadIdx.x, threads = blockDim.x;
  out[i] = __shfl_sync(~0U, 3 * i, (7 * i) % 32);
  out[threads + i] = static_cast<int>(__ballot_sync(~0U, i % 5 == 0));
  const int sum = warpSum(i);
  out[(2 * threads) + i] = sum;
  if (i % 32 == 0) sums[i / 32] = sum;
  __syncthreads();
  // One warp shuffles while the others do not, which is where drivers have gone wrong.
  if (i < 32) out[(3 * threads) + i] = warpSum(i < threads / 32 ? sums[i] : 0);
}

inline void testExchange(int threads) {
  int* out = zeros<int>(4 * threads);
  exchange<<<1, threads>>>(out);
  finishLaunch();
  expect("a shuffle", out, threads, [](int i) { return 3 * ((i & ~31) + (7 * i % 32)); });
  expect("a ballot", out + threads, threads, [](int i) {
    unsigned votes = 0;
    for (int lane = 0; lane < 32; ++lane) votes |= unsigned{((i & ~31) + lane) % 5 == 0} << lane;
    return static_cast<int>(votes);
  });
  expect("a warp's sum", out + (2 * threads), threads,
         [](int i) { return (32 * (i & ~31)) + 496; });
  expect("a block's sum", out + (3 * threads), threads,
         [&](int i) { return i < 32 ? threads * (threads - 1) / 2 : 0; });
}

inline void testWarps() { testExchange(128); }
inline void testLargeBlocks() { testExchange(1024); }

__global__ void reverse(int* out, int count) {
  extern __shared__ int staged[];
  const int first = blockIdx.x * count;
  for (int i = threadIdx.x; i < count; i += blockDim.x) staged[i] = first + i;
  __syncthreads();
  for (int i = threadIdx.x; i < count; i += blockDim.x) out[first + i] = staged[count - 1 - i];
}

inline void testLargeShared() {
  check(cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 << 10),
        "asking for 96 KiB");
  for (const int bytes : {48 << 10, 96 << 10}) {
    const int count = bytes / static_cast<int>(sizeof(int));
    int* out = zeros<int>(2 * count);
    reverse<<<2, 128, bytes>>>(out, count);
    finishLaunch();
    expect("shared memory", out, 2 * count,
           [&](int i) { return (i / count * count) + count - 1 - (i % count); });
  }
}

} // namespace culantro::self_test

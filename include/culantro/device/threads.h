// A thread's place in its launch, and the block's barriers. __syncthreads is Clang's own.
#pragma once

#include "base.h"

// The translator defines these.
extern "C" {
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
}
constexpr int warpSize = 32;

namespace __culantro {
__CULANTRO_DEVICE unsigned threadRank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__CULANTRO_DEVICE unsigned blockThreads() { return blockDim.x * blockDim.y * blockDim.z; }
} // namespace __culantro

__CULANTRO_DEVICE int __syncthreads_count(int predicate) {
  return (int)__culantro_sync_count(predicate != 0);
}
__CULANTRO_DEVICE int __syncthreads_or(int predicate) {
  return __syncthreads_count(predicate) != 0;
}
/// Threads that have exited take no part.
__CULANTRO_DEVICE int __syncthreads_and(int predicate) { return !__syncthreads_or(!predicate); }

__CULANTRO_DEVICE void __barrier_sync(unsigned id) {
  asm volatile("bar.sync %0;" ::"r"(id) : "memory");
}
/// Fails unless `threads` is the whole block or a constant 32.
__CULANTRO_DEVICE void __barrier_sync_count(unsigned id, unsigned threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

/// CUDA promises a sleep of anything from no time to twice the time. Programs call this while
/// they poll memory, so it makes them read again.
__CULANTRO_DEVICE void __nanosleep(unsigned) { __culantro_fence_block(); }

// A thread's place in its launch, and the block's barriers. __syncthreads is Clang's own.
#pragma once

#include "base.h"

#define __CULANTRO_COORDINATE(name, axis)                                                          \
  __declspec(property(get = get_##axis)) unsigned axis;                                            \
  static __CULANTRO_DEVICE unsigned get_##axis() { return __nvvm_read_ptx_sreg_##name##_##axis(); }
#define __CULANTRO_COORDINATES(variable, name)                                                     \
  struct __culantro_##variable {                                                                   \
    __CULANTRO_COORDINATE(name, x)                                                                 \
    __CULANTRO_COORDINATE(name, y)                                                                 \
    __CULANTRO_COORDINATE(name, z)                                                                 \
    __CULANTRO_DEVICE operator uint3() const { return {x, y, z}; }                                 \
    __CULANTRO_DEVICE operator dim3() const { return dim3(x, y, z); }                              \
  };                                                                                               \
  static constexpr __culantro_##variable variable = {};
__CULANTRO_COORDINATES(threadIdx, tid)
__CULANTRO_COORDINATES(blockIdx, ctaid)
__CULANTRO_COORDINATES(blockDim, ntid)
__CULANTRO_COORDINATES(gridDim, nctaid)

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

/// CUDA promises a sleep of anything from no time to twice the time. Programs call this while
/// they poll memory, so it makes them read again.
__CULANTRO_DEVICE void __nanosleep(unsigned) { __culantro_fence_block(); }

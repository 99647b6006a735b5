// The runtime functions that kernels may call. Those that launch or copy are not among ours.
#pragma once

#include "driver_types.h"
#include "host_defines.h"
#include "vector_types.h"

#if defined(__CUDACC__)

// A kernel starts only once the one before it in its stream has ended, so these have nothing to do.
static __device__ __forceinline__ void cudaGridDependencySynchronize() {}
static __device__ __forceinline__ void cudaTriggerProgrammaticLaunchCompletion() {}

// Thrust and CUB mention these in code that only a kernel could reach. Reaching them is an error.
extern "C" {
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block,
                                        unsigned sharedBytes, cudaStream_t stream);
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
}

#endif

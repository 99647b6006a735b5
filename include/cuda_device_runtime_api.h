// The runtime functions that kernels may call. Those that launch or copy are not among ours.
#pragma once

#include "host_defines.h"

#if defined(__CUDACC__)

// A kernel starts only once the one before it in its stream has ended, so these have nothing to do.
static __device__ __forceinline__ void cudaGridDependencySynchronize() {}
static __device__ __forceinline__ void cudaTriggerProgrammaticLaunchCompletion() {}

#endif

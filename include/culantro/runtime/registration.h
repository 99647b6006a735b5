// The calls that the compiler makes for kernel<<<...>>>. Programs do not make them themselves.
#pragma once

#include "launch_types.h"

extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                     cudaStream_t stream = 0)
    __CULANTRO_PTSZ(__cudaPushCallConfiguration);
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, void* stream);

/// Clang looks this name up when it is given -fgpu-default-stream=per-thread.
cudaError_t cudaLaunchKernel_ptsz(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                  size_t sharedBytes, cudaStream_t stream);
}

// Names for the runtime API's objects, which nothing reads.
#pragma once

#include "../driver_types.h"
#include "nvToolsExt.h"

__CULANTRO_NVTX_NAMER(nvtxNameCudaDevice, int)
__CULANTRO_NVTX_NAMER(nvtxNameCudaStream, cudaStream_t)
__CULANTRO_NVTX_NAMER(nvtxNameCudaEvent, cudaEvent_t)

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

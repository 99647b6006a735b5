// Names for the driver API's objects, which nothing reads.
#pragma once

#include "../culantro/driver/launch_types.h"
#include "nvToolsExt.h"

__CULANTRO_NVTX_NAMER(nvtxNameCuDevice, CUdevice)
__CULANTRO_NVTX_NAMER(nvtxNameCuContext, CUcontext)
__CULANTRO_NVTX_NAMER(nvtxNameCuStream, CUstream)
__CULANTRO_NVTX_NAMER(nvtxNameCuEvent, CUevent)

#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA

// Marks for NVIDIA's profilers. They succeed and do nothing.
#pragma once

#include "culantro/driver/error_types.h"

#if defined(__cplusplus)
extern "C" {
#endif

CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);

#if defined(__cplusplus)
}
#endif

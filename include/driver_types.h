// The runtime API's types and constants, by topic.
#pragma once
#define __DRIVER_TYPES_H__

#include "culantro/runtime/array_types.h"
#include "culantro/runtime/device_types.h"
#include "culantro/runtime/error_types.h"
#include "culantro/runtime/graph_types.h"
#include "culantro/runtime/interop_types.h"
#include "culantro/runtime/launch_types.h"
#include "culantro/runtime/memory_types.h"

#if !defined(__CUDACC_RTC__)
#include <limits.h>
#endif

// The runtime API with its C++ conveniences and, under nvcc, the device language's library. nvcc
// includes it before every .cu file.
#pragma once
#define __CUDA_RUNTIME_H__
#if defined(__CUDACC__)
#pragma clang system_header
#endif

#include "builtin_types.h"
#include "host_config.h"
#include "library_types.h"
#include "vector_functions.h"

#if !defined(__CUDACC_RTC__)
#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#if defined(__cplusplus)
#include "culantro/runtime/overloads.h"
#endif
#endif

#if defined(__CUDACC__)
#include "cuda_device_runtime_api.h"
#include "culantro/runtime/registration.h"

#include "culantro/device.h"
#endif

// Programs count on this for std::move and std::initializer_list. It must follow the device
// library.
#if defined(__cplusplus) && !defined(__CUDACC_RTC__)
extern "C++" {
#include <utility>
}
#endif

// IEEE half precision, for host and device code. C and C++03 see only the raw bits.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "host_defines.h"

typedef struct __align__(2) __half_raw {
  unsigned short x;
} __half_raw;
typedef struct __align__(4) __half2_raw {
  unsigned short x, y;
} __half2_raw;

#if defined(__cplusplus) && __cplusplus >= 201103L
// C++ linkage, because C libraries' headers are often included inside extern "C".
extern "C++" {

#include "culantro/device/float16_formats.h"

#define __CULANTRO_ONE __half
#define __CULANTRO_TWO __half2
#define __CULANTRO_ONE_RAW __half_raw
#define __CULANTRO_TWO_RAW __half2_raw
#define __CULANTRO_OTHER __nv_bfloat16
#define __CULANTRO_FORMAT __culantro::Half
#define __CULANTRO_NAME(before, after) before##half##after
#define __CULANTRO_NAME_TWICE(a, b, c) a##half##b##half##c
#define __CULANTRO_PRELUDE(after) __culantro_f16##after
#if defined(__CUDA_NO_HALF_CONVERSIONS__)
#define __CULANTRO_CONVERSIONS 0
#else
#define __CULANTRO_CONVERSIONS 1
#endif
#if defined(__CUDA_NO_HALF_OPERATORS__)
#define __CULANTRO_OPERATORS 0
#else
#define __CULANTRO_OPERATORS 1
#endif
#if defined(__CUDA_NO_HALF2_OPERATORS__)
#define __CULANTRO_PAIR_OPERATORS 0
#else
#define __CULANTRO_PAIR_OPERATORS 1
#endif

#include "culantro/device/float16_types.h"

#include "culantro/device/float16_arithmetic.h"

typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
typedef __half nv_half;
typedef __half2 nv_half2;
#if !defined(CUDA_NO_HALF)
typedef __half half;
typedef __half2 half2;
#endif
}

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#elif defined(__cplusplus)
// The libraries' headers take pointers to it.
struct __half;
#endif

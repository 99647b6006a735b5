// bfloat16, for host and device code. C and C++03 see only the raw bits.
#pragma once
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

typedef struct __align__(2) __nv_bfloat16_raw {
  unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) __nv_bfloat162_raw {
  unsigned short x, y;
} __nv_bfloat162_raw;

#if defined(__cplusplus) && __cplusplus >= 201103L
// C++ linkage, because C libraries' headers are often included inside extern "C".
extern "C++" {

#include "culantro/device/float16_formats.h"

#define __CULANTRO_ONE __nv_bfloat16
#define __CULANTRO_TWO __nv_bfloat162
#define __CULANTRO_ONE_RAW __nv_bfloat16_raw
#define __CULANTRO_TWO_RAW __nv_bfloat162_raw
#define __CULANTRO_OTHER __half
#define __CULANTRO_FORMAT __culantro::Bfloat16
#define __CULANTRO_NAME(before, after) before##bfloat16##after
#define __CULANTRO_NAME_TWICE(a, b, c) a##bfloat16##b##bfloat16##c
#define __CULANTRO_PRELUDE(after) __culantro_bf16##after
#if defined(__CUDA_NO_BFLOAT16_CONVERSIONS__)
#define __CULANTRO_CONVERSIONS 0
#else
#define __CULANTRO_CONVERSIONS 1
#endif
#if defined(__CUDA_NO_BFLOAT16_OPERATORS__)
#define __CULANTRO_OPERATORS 0
#else
#define __CULANTRO_OPERATORS 1
#endif
#if defined(__CUDA_NO_BFLOAT162_OPERATORS__)
#define __CULANTRO_PAIR_OPERATORS 0
#else
#define __CULANTRO_PAIR_OPERATORS 1
#endif

#include "culantro/device/float16_types.h"

#include "culantro/device/float16_arithmetic.h"

#if !defined(__CUDA_NO_HALF_CONVERSIONS__)
__CULANTRO_HOST_DEVICE __half::__half(__nv_bfloat16 other)
    : __half(__float2half(__bfloat162float(other))) {}
#endif
#if !defined(__CUDA_NO_BFLOAT16_CONVERSIONS__)
__CULANTRO_HOST_DEVICE __nv_bfloat16::__nv_bfloat16(__half other)
    : __nv_bfloat16(__half2float(other)) {}
#endif

#if !defined(CUDA_NO_BFLOAT16)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
}

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#elif defined(__cplusplus)
struct __nv_bfloat16;
#endif

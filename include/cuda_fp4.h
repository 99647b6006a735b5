// The 4-bit floating format e2m1, for host and device code.
#pragma once
#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__

#include "cuda_fp8.h"

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {

namespace __culantro {

/// Has no infinity or NaN: both become the largest value.
struct E2m1 {
  typedef NarrowFormat<2, 1, 7> Narrow;
  enum : int { kBits = 4 };
  template <class Real>
  static __CULANTRO_HOST_DEVICE unsigned encode(Real x, cudaRoundMode mode = cudaRoundNearest) {
    return Narrow::fromReal(x, (Rounding)mode, true);
  }
  static __CULANTRO_HOST_DEVICE float decode(unsigned code) { return Narrow::finiteValue(code); }
};

} // namespace __culantro

#define __CULANTRO_TO_FP4(source, One, Two, read)                                                  \
  __CULANTRO_HOST_DEVICE __nv_fp4_storage_t __nv_cvt_##source##_to_fp4(                            \
      One x, __nv_fp4_interpretation_t, cudaRoundMode mode) {                                      \
    return (__nv_fp4_storage_t)__culantro::E2m1::encode(read, mode);                               \
  }                                                                                                \
  __CULANTRO_HOST_DEVICE __nv_fp4x2_storage_t __nv_cvt_##source##2_to_fp4x2(                       \
      Two a, __nv_fp4_interpretation_t format, cudaRoundMode mode) {                               \
    const One low = {a.x}, high = {a.y};                                                           \
    return (__nv_fp4x2_storage_t)(__nv_cvt_##source##_to_fp4(low, format, mode) |                  \
                                  __nv_cvt_##source##_to_fp4(high, format, mode) << 4);            \
  }
__CULANTRO_TO_FP4(float, float, float2, x)
__CULANTRO_TO_FP4(double, double, double2, x)
__CULANTRO_TO_FP4(halfraw, __half_raw, __half2_raw, __half2float(x))
__CULANTRO_TO_FP4(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __bfloat162float(x))
#undef __CULANTRO_TO_FP4

__CULANTRO_HOST_DEVICE __half_raw __nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t x,
                                                          __nv_fp4_interpretation_t) {
  return __float2half(__culantro::E2m1::decode(x));
}
__CULANTRO_HOST_DEVICE __half2_raw __nv_cvt_fp4x2_to_halfraw2(__nv_fp4x2_storage_t x,
                                                              __nv_fp4_interpretation_t) {
  return __floats2half2_rn(__culantro::E2m1::decode(x), __culantro::E2m1::decode(x >> 4u));
}

__CULANTRO_SMALL_FLOATS(__nv_fp4, e2m1, __culantro::E2m1)
}
#endif

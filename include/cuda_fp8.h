// The 8-bit floating formats e4m3, e5m2 and e8m0, for host and device code.
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "device_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {

#include "culantro/device/small_float_types.h"

namespace __culantro {

template <class Narrow>
struct Fp8Codec {
  enum : int { kBits = 8 };
  template <class Real>
  static __CULANTRO_HOST_DEVICE unsigned encode(Real x, bool saturate = true) {
    return Narrow::fromReal(x, kNearest, saturate);
  }
};

/// Has no infinity, and one NaN of each sign.
struct E4m3 : Fp8Codec<NarrowFormat<4, 3, 0x7e>> {
  static __CULANTRO_HOST_DEVICE float decode(unsigned code) {
    if ((code & 0x7f) == 0x7f) return bitCast<float>(0x7fffffffu);
    return Half::toFloat((unsigned short)((code & 0x80) << 8 | (code & 0x7f) << 7)) * 256;
  }
};

/// The upper byte of a half.
struct E5m2 : Fp8Codec<NarrowFormat<5, 2, 0x7b>> {
  static __CULANTRO_HOST_DEVICE float decode(unsigned code) {
    return Half::toFloat((unsigned short)(code << 8));
  }
};

/// The powers of two from 2^-127 to 2^127, and a NaN.
struct E8m0 {
  enum : int { kBits = 8 };
  template <class Real>
  static __CULANTRO_HOST_DEVICE unsigned encode(Real x, bool saturate = true, bool up = true) {
    if (x != x) return 0xff;
    // With one fraction bit, code 1 is 2^-127 and code 2 * n is 2^(n - 127).
    const unsigned fine = NarrowFormat<8, 1, 0x1fd>::fromReal(x < 0 ? -x : x, up ? kUp : kToZero);
    const unsigned code = (fine & 0x1ff) <= 1 ? 0 : (fine + up) >> 1;
    return saturate && code == 0xff ? 0xfe : code;
  }
  static __CULANTRO_HOST_DEVICE float decode(unsigned code) {
    return bitCast<float>(code == 0 ? 0x400000u : code == 0xff ? 0x7fffffffu : code << 23);
  }
};

template <class Real>
__CULANTRO_HOST_DEVICE unsigned toFp8(Real x, __nv_saturation_t saturation,
                                      __nv_fp8_interpretation_t format) {
  const bool saturate = saturation == __NV_SATFINITE;
  return format == __NV_E4M3 ? E4m3::encode(x, saturate) : E5m2::encode(x, saturate);
}
template <class Real>
__CULANTRO_HOST_DEVICE unsigned toFp8(Real x, __nv_saturation_t saturation, cudaRoundMode mode) {
  return E8m0::encode(x, saturation == __NV_SATFINITE, mode == cudaRoundPosInf);
}

} // namespace __culantro

/// `how` is an interpretation, or for e8m0 a rounding mode.
#define __CULANTRO_TO_FP8(one, two, One, Two, How, read)                                           \
  __CULANTRO_HOST_DEVICE __nv_fp8_storage_t one(One x, __nv_saturation_t saturation, How how) {    \
    return (__nv_fp8_storage_t)__culantro::toFp8(read, saturation, how);                           \
  }                                                                                                \
  __CULANTRO_HOST_DEVICE __nv_fp8x2_storage_t two(Two a, __nv_saturation_t saturation, How how) {  \
    const One low = {a.x}, high = {a.y};                                                           \
    return (__nv_fp8x2_storage_t)(one(low, saturation, how) | one(high, saturation, how) << 8);    \
  }
__CULANTRO_TO_FP8(__nv_cvt_float_to_fp8, __nv_cvt_float2_to_fp8x2, float, float2,
                  __nv_fp8_interpretation_t, x)
__CULANTRO_TO_FP8(__nv_cvt_double_to_fp8, __nv_cvt_double2_to_fp8x2, double, double2,
                  __nv_fp8_interpretation_t, x)
__CULANTRO_TO_FP8(__nv_cvt_halfraw_to_fp8, __nv_cvt_halfraw2_to_fp8x2, __half_raw, __half2_raw,
                  __nv_fp8_interpretation_t, __half2float(x))
__CULANTRO_TO_FP8(__nv_cvt_bfloat16raw_to_fp8, __nv_cvt_bfloat16raw2_to_fp8x2, __nv_bfloat16_raw,
                  __nv_bfloat162_raw, __nv_fp8_interpretation_t, __bfloat162float(x))
__CULANTRO_TO_FP8(__nv_cvt_float_to_e8m0, __nv_cvt_float2_to_e8m0x2, float, float2, cudaRoundMode,
                  x)
__CULANTRO_TO_FP8(__nv_cvt_double_to_e8m0, __nv_cvt_double2_to_e8m0x2, double, double2,
                  cudaRoundMode, x)
__CULANTRO_TO_FP8(__nv_cvt_bfloat16raw_to_e8m0, __nv_cvt_bfloat162raw_to_e8m0x2, __nv_bfloat16_raw,
                  __nv_bfloat162_raw, cudaRoundMode, __bfloat162float(x))
#undef __CULANTRO_TO_FP8

__CULANTRO_HOST_DEVICE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                          __nv_fp8_interpretation_t format) {
  return __float2half(format == __NV_E4M3 ? __culantro::E4m3::decode(x)
                                          : __culantro::E5m2::decode(x));
}
__CULANTRO_HOST_DEVICE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                              __nv_fp8_interpretation_t format) {
  return {__nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)x, format).x,
          __nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)(x >> 8), format).x};
}
__CULANTRO_HOST_DEVICE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return {(unsigned short)(__culantro::bitsOf(__culantro::E8m0::decode(x)) >> 16)};
}
__CULANTRO_HOST_DEVICE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return {__nv_cvt_e8m0_to_bf16raw((__nv_fp8_storage_t)x).x,
          __nv_cvt_e8m0_to_bf16raw((__nv_fp8_storage_t)(x >> 8)).x};
}

__CULANTRO_SMALL_FLOATS(__nv_fp8, e4m3, __culantro::E4m3)
__CULANTRO_SMALL_FLOATS(__nv_fp8, e5m2, __culantro::E5m2)
__CULANTRO_SMALL_FLOATS(__nv_fp8, e8m0, __culantro::E8m0)
}
#endif

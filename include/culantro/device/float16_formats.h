// half and bfloat16 on their bits: through the prelude on the device, and in C++ on the host.
#pragma once

#include "../../vector_functions.h"
#include "narrow_float.h"

#if defined(__CUDACC__)
#define __CULANTRO_FLOAT16_PRELUDE(type)                                                           \
  __CULANTRO_PURE_BUILTIN unsigned short __culantro_##type##_from_f32(float);                      \
  __CULANTRO_PURE_BUILTIN unsigned short __culantro_##type##_add(unsigned short, unsigned short);  \
  __CULANTRO_PURE_BUILTIN unsigned short __culantro_##type##_mul(unsigned short, unsigned short);  \
  __CULANTRO_PURE_BUILTIN unsigned short __culantro_##type##_fma(unsigned short, unsigned short,   \
                                                                 unsigned short);                  \
  __CULANTRO_PURE_BUILTIN unsigned __culantro_##type##x2_add(unsigned, unsigned);                  \
  __CULANTRO_PURE_BUILTIN unsigned __culantro_##type##x2_mul(unsigned, unsigned);                  \
  __CULANTRO_PURE_BUILTIN unsigned __culantro_##type##x2_fma(unsigned, unsigned, unsigned);
__CULANTRO_FLOAT16_PRELUDE(f16)
__CULANTRO_FLOAT16_PRELUDE(bf16)
#undef __CULANTRO_FLOAT16_PRELUDE
// texture_sampler.h has declared __culantro_f16_to_f32; NVRTC's -default-device forbids a repeat.
#endif

#if defined(__CUDACC__) && defined(__CUDA_ARCH__)
#define __CULANTRO_DEVICE_OR_HOST(device, host) device
#else
#define __CULANTRO_DEVICE_OR_HOST(device, host) host
#endif

namespace __culantro {

struct Half : NarrowFormat<5, 10, 0x7bff> {
  static __CULANTRO_HOST_DEVICE unsigned fromFloat(float x) {
    return __CULANTRO_DEVICE_OR_HOST(__culantro_f16_from_f32(x), nearest(x));
  }
  static __CULANTRO_HOST_DEVICE float toFloat(unsigned short code) {
    return __CULANTRO_DEVICE_OR_HOST(__culantro_f16_to_f32(code), decode(code));
  }
  static __CULANTRO_HOST_DEVICE float decode(unsigned code) {
    if ((code & 0x7fff) <= kLargest) return finiteValue(code);
    return bitCast<float>(code & 0x3ff ? 0x7fffffffu : code << 16 | 0x7f800000u);
  }
};

struct Bfloat16 : NarrowFormat<8, 7, 0x7f7f> {
  static __CULANTRO_HOST_DEVICE unsigned fromFloat(float x) {
    return __CULANTRO_DEVICE_OR_HOST(__culantro_bf16_from_f32(x), nearest(x));
  }
  static __CULANTRO_HOST_DEVICE float toFloat(unsigned short code) {
    return bitCast<float>((unsigned)code << 16);
  }
};

/// An integer that a float holds exactly takes the quick way.
template <class Narrow, class Bits, class Integer>
__CULANTRO_HOST_DEVICE unsigned narrowInteger(Integer x, Rounding rounding) {
  // What a float would round lies beyond half's range.
  const bool exact = sizeof(Integer) <= 2 || Narrow::kBias < 24;
  return exact && rounding == kNearest ? Narrow::fromFloat((float)x)
                                       : Narrow::template fromInteger<Bits>(x, rounding);
}

} // namespace __culantro

struct __half;
struct __nv_bfloat16;

// Arithmetic and conversions that name their rounding, and reinterpretation of bits.
#pragma once

#include "float_parts.h"

#define __CULANTRO_CAST(name, To, From)                                                            \
  __CULANTRO_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
__CULANTRO_CAST(__float_as_int, int, float)
__CULANTRO_CAST(__float_as_uint, unsigned, float)
__CULANTRO_CAST(__int_as_float, float, int)
__CULANTRO_CAST(__uint_as_float, float, unsigned)
__CULANTRO_CAST(__double_as_longlong, long long, double)
__CULANTRO_CAST(__longlong_as_double, double, long long)
#undef __CULANTRO_CAST

__CULANTRO_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__CULANTRO_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }
__CULANTRO_DEVICE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, (unsigned long long)high << 32 | (unsigned)low);
}

// `letter` is f or d, and `type` the prelude's f32 or f64.
#define __CULANTRO_DERIVED_ARITHMETIC(Real, letter, suffix)                                        \
  __CULANTRO_DEVICE Real __##letter##sub_##suffix(Real x, Real y) {                                \
    return __##letter##add_##suffix(x, -y);                                                        \
  }                                                                                                \
  __CULANTRO_DEVICE Real __##letter##rcp_##suffix(Real x) { return __##letter##div_##suffix(1, x); }
#define __CULANTRO_FORWARD(Result, name, part, parameters, arguments)                              \
  __CULANTRO_PURE_BUILTIN Result __culantro_##part parameters;                                     \
  __CULANTRO_DEVICE Result name parameters { return __culantro_##part arguments; }

#define __CULANTRO_NEAREST_ARITHMETIC(Real, letter, type, fmaName, word)                           \
  __CULANTRO_DEVICE Real __##letter##add_rn(Real x, Real y) {                                      \
    _Pragma("clang fp contract(off)") return x + y;                                                \
  }                                                                                                \
  __CULANTRO_DEVICE Real __##letter##mul_rn(Real x, Real y) {                                      \
    _Pragma("clang fp contract(off)") return x * y;                                                \
  }                                                                                                \
  __CULANTRO_DEVICE Real fmaName##_rn(Real x, Real y, Real z) {                                    \
    return __culantro::fused(x, y, z);                                                             \
  }                                                                                                \
  __CULANTRO_FORWARD(Real, __##letter##div_rn, type##_div, (Real x, Real y), (x, y))               \
  __CULANTRO_FORWARD(Real, __##letter##sqrt_rn, type##_sqrt, (Real x), (x))                        \
  __CULANTRO_DERIVED_ARITHMETIC(Real, letter, rn)                                                  \
  __CULANTRO_DEVICE Real __ll2##word##_rn(long long x) { return (Real)x; }                         \
  __CULANTRO_DEVICE Real __ull2##word##_rn(unsigned long long x) { return (Real)x; }

#define __CULANTRO_DIRECTED_ARITHMETIC(Real, letter, type, fmaName, suffix)                        \
  __CULANTRO_FORWARD(Real, __##letter##add_##suffix, type##_add_##suffix, (Real x, Real y),        \
                     (x, y))                                                                       \
  __CULANTRO_FORWARD(Real, __##letter##mul_##suffix, type##_mul_##suffix, (Real x, Real y),        \
                     (x, y))                                                                       \
  __CULANTRO_FORWARD(Real, __##letter##div_##suffix, type##_div_##suffix, (Real x, Real y),        \
                     (x, y))                                                                       \
  __CULANTRO_FORWARD(Real, __##letter##sqrt_##suffix, type##_sqrt_##suffix, (Real x), (x))         \
  __CULANTRO_FORWARD(Real, fmaName##_##suffix, type##_fma_##suffix, (Real x, Real y, Real z),      \
                     (x, y, z))                                                                    \
  __CULANTRO_DERIVED_ARITHMETIC(Real, letter, suffix)                                              \
  __CULANTRO_FORWARD(Real, __ll2##Real##_##suffix, type##_from_i64_##suffix, (long long x), (x))   \
  __CULANTRO_FORWARD(Real, __ull2##Real##_##suffix, type##_from_u64_##suffix,                      \
                     (unsigned long long x), (x))

#define __CULANTRO_DIRECTED(suffix)                                                                \
  __CULANTRO_DIRECTED_ARITHMETIC(float, f, f32, __fmaf, suffix)                                    \
  __CULANTRO_DIRECTED_ARITHMETIC(double, d, f64, __fma, suffix)                                    \
  __CULANTRO_FORWARD(float, __double2float_##suffix, f64_to_f32_##suffix, (double x), (x))         \
  __CULANTRO_DEVICE float __int2float_##suffix(int x) { return __ll2float_##suffix(x); }           \
  __CULANTRO_DEVICE float __uint2float_##suffix(unsigned x) { return __ull2float_##suffix(x); }

#define __CULANTRO_TO_INTEGER(Real, type, word, Integer, integerType, suffix, round)               \
  __CULANTRO_DEVICE Integer __##Real##2##word##_##suffix(Real x) {                                 \
    return __culantro_##type##_to_##integerType(round(x));                                         \
  }
#define __CULANTRO_TO_INTEGERS(Real, type, suffix, round)                                          \
  __CULANTRO_TO_INTEGER(Real, type, int, int, i32, suffix, round)                                  \
  __CULANTRO_TO_INTEGER(Real, type, uint, unsigned, u32, suffix, round)                            \
  __CULANTRO_TO_INTEGER(Real, type, ll, long long, i64, suffix, round)                             \
  __CULANTRO_TO_INTEGER(Real, type, ull, unsigned long long, u64, suffix, round)
#define __CULANTRO_EVERY_DIRECTION(suffix, round)                                                  \
  __CULANTRO_TO_INTEGERS(float, f32, suffix, round)                                                \
  __CULANTRO_TO_INTEGERS(double, f64, suffix, round)                                               \
  __CULANTRO_DEVICE float __fmaf_ieee_##suffix(float x, float y, float z) {                        \
    return __fmaf_##suffix(x, y, z);                                                               \
  }

__CULANTRO_NEAREST_ARITHMETIC(float, f, f32, __fmaf, float)
__CULANTRO_NEAREST_ARITHMETIC(double, d, f64, __fma, double)
__CULANTRO_DIRECTED(rz)
__CULANTRO_DIRECTED(ru)
__CULANTRO_DIRECTED(rd)
__CULANTRO_EVERY_DIRECTION(rn, __builtin_elementwise_rint)
__CULANTRO_EVERY_DIRECTION(rz, )
__CULANTRO_EVERY_DIRECTION(ru, __builtin_elementwise_ceil)
__CULANTRO_EVERY_DIRECTION(rd, __builtin_elementwise_floor)

__CULANTRO_DEVICE float __double2float_rn(double x) { return (float)x; }
__CULANTRO_DEVICE float __int2float_rn(int x) { return (float)x; }
__CULANTRO_DEVICE float __uint2float_rn(unsigned x) { return (float)x; }
__CULANTRO_DEVICE double __int2double_rn(int x) { return x; }
__CULANTRO_DEVICE double __uint2double_rn(unsigned x) { return x; }

/// Correctly rounded: an estimate is moved until both midpoints beside it bracket the root.
__CULANTRO_DEVICE float __frsqrt_rn(float x) {
  if (!(x > 0) || __builtin_isinf(x)) return rsqrtf(x);
  const int halfExponent = __culantro::exponentOf(x) >> 1;
  const float reduced = __culantro::scale(x, -2 * halfExponent);
  const unsigned long long scaled = (unsigned)(reduced * 8388608.0f);
  // The root is `root` / 2^24. A midpoint m / 2^25 lies below it if m^2 * scaled < 2^73.
  unsigned root = (unsigned)(rsqrtf(reduced) * 16777216.0f) - 4;
#pragma unroll
  for (unsigned step = 4; step != 0; step >>= 1) {
    const unsigned long long midpoint = 2 * (root + step) - 1;
    if ((long long)(midpoint * midpoint * scaled) < 0) root += step;
  }
  return __culantro::scale((float)root, -24 - halfExponent);
}

// The math library's names: for each function `name(double)`, `namef(float)` and `name(float)`.
#pragma once

#include "elementary.h"
#include "fast_math.h"

// libstdc++'s templates call __builtin_NAME. Where LLVM has no intrinsic, that is a call of the C
// function, so these have C linkage. The others are static, since their meaning depends on flags.
#define __CULANTRO_C_FUNCTION extern "C" __CULANTRO_DEVICE
#define __CULANTRO_LOCAL static __CULANTRO_DEVICE

#define __CULANTRO_MATH1(linkage, Result, name, single, wide)                                      \
  linkage Result(double) name(double x) { return wide(x); }                                        \
  linkage Result(float) name##f(float x) { return single(x); }                                     \
  __CULANTRO_LOCAL Result(float) name(float x) { return single(x); }
#define __CULANTRO_MATH2(linkage, Second, name, single, wide)                                      \
  linkage double name(double x, Second(double) y) { return wide(x, y); }                           \
  linkage float name##f(float x, Second(float) y) { return single(x, y); }                         \
  __CULANTRO_LOCAL float name(float x, Second(float) y) { return single(x, y); }

// Ways to derive a result's or a parameter's type from the floating type.
#define __CULANTRO_SAME(Real) Real
#define __CULANTRO_POINTER(Real) Real*
#define __CULANTRO_INT(Real) int
#define __CULANTRO_INT_POINTER(Real) int*
#define __CULANTRO_LONG(Real) long
#define __CULANTRO_LONG_LONG(Real) long long

// Functions that are LLVM intrinsics, and so fold.
#define __CULANTRO_LLVM1(name)                                                                     \
  __CULANTRO_MATH1(__CULANTRO_LOCAL, __CULANTRO_SAME, name, __builtin_##name##f, __builtin_##name)
#define __CULANTRO_LLVM2(name)                                                                     \
  __CULANTRO_MATH2(__CULANTRO_LOCAL, __CULANTRO_SAME, name, __builtin_##name##f, __builtin_##name)
#if defined(__CULANTRO_FAST_MATH__)
#define __CULANTRO_OR_FAST(name) __##name
#else
#define __CULANTRO_OR_FAST(name) __builtin_##name
#endif
#define __CULANTRO_LLVM_OR_FAST(name)                                                              \
  __CULANTRO_MATH1(__CULANTRO_LOCAL, __CULANTRO_SAME, name, __CULANTRO_OR_FAST(name##f),           \
                   __builtin_##name)

// Functions of the OpenCL prelude.
#define __CULANTRO_PRELUDE1(name)                                                                  \
  __CULANTRO_PURE_BUILTIN float __culantro_f32_##name(float);                                      \
  __CULANTRO_PURE_BUILTIN double __culantro_f64_##name(double);                                    \
  __CULANTRO_MATH1(__CULANTRO_C_FUNCTION, __CULANTRO_SAME, name, __culantro_f32_##name,            \
                   __culantro_f64_##name)
#define __CULANTRO_PRELUDE2(name)                                                                  \
  __CULANTRO_PURE_BUILTIN float __culantro_f32_##name(float, float);                               \
  __CULANTRO_PURE_BUILTIN double __culantro_f64_##name(double, double);                            \
  __CULANTRO_MATH2(__CULANTRO_C_FUNCTION, __CULANTRO_SAME, name, __culantro_f32_##name,            \
                   __culantro_f64_##name)

// Functions written in these headers.
#define __CULANTRO_OWN1(Result, name, own)                                                         \
  __CULANTRO_MATH1(__CULANTRO_C_FUNCTION, Result, name, __culantro::own, __culantro::own)
#define __CULANTRO_OWN2(Second, name, own)                                                         \
  __CULANTRO_MATH2(__CULANTRO_C_FUNCTION, Second, name, __culantro::own, __culantro::own)

// clang-format off
__CULANTRO_LLVM1(acos) __CULANTRO_LLVM1(asin) __CULANTRO_LLVM1(atan)
__CULANTRO_LLVM1(cosh) __CULANTRO_LLVM1(sinh) __CULANTRO_LLVM1(exp2) __CULANTRO_LLVM1(sqrt)
__CULANTRO_LLVM1(ceil) __CULANTRO_LLVM1(floor) __CULANTRO_LLVM1(trunc) __CULANTRO_LLVM1(round)
__CULANTRO_LLVM1(rint) __CULANTRO_LLVM2(fmod) __CULANTRO_LLVM2_SINCE_20(atan2)

__CULANTRO_LLVM_OR_FAST(sin) __CULANTRO_LLVM_OR_FAST(cos) __CULANTRO_LLVM_OR_FAST(tan)
__CULANTRO_LLVM_OR_FAST(exp) __CULANTRO_LLVM_OR_FAST(exp10) __CULANTRO_LLVM_OR_FAST(tanh)
__CULANTRO_LLVM_OR_FAST(log) __CULANTRO_LLVM_OR_FAST(log2) __CULANTRO_LLVM_OR_FAST(log10)
__CULANTRO_MATH2(__CULANTRO_LOCAL, __CULANTRO_SAME, pow, __CULANTRO_OR_FAST(powf), __builtin_pow)

__CULANTRO_MATH1(__CULANTRO_LOCAL constexpr, __CULANTRO_SAME, fabs, __builtin_fabsf, __builtin_fabs)
__CULANTRO_MATH2(__CULANTRO_LOCAL constexpr, __CULANTRO_SAME, fmin, __builtin_fminf, __builtin_fmin)
__CULANTRO_MATH2(__CULANTRO_LOCAL constexpr, __CULANTRO_SAME, fmax, __builtin_fmaxf, __builtin_fmax)
__CULANTRO_MATH2(__CULANTRO_LOCAL constexpr, __CULANTRO_SAME, copysign, __builtin_copysignf,
                 __builtin_copysign)
__CULANTRO_MATH1(__CULANTRO_LOCAL, __CULANTRO_SAME, nearbyint, rintf, rint)
__CULANTRO_MATH2(__CULANTRO_LOCAL, __CULANTRO_INT, ldexp, __builtin_ldexpf, __builtin_ldexp)

__CULANTRO_PRELUDE1(acosh) __CULANTRO_PRELUDE1(asinh) __CULANTRO_PRELUDE1(atanh)
__CULANTRO_PRELUDE1(expm1) __CULANTRO_PRELUDE1(log1p)
__CULANTRO_PRELUDE1(erf) __CULANTRO_PRELUDE1(erfc) __CULANTRO_PRELUDE1(lgamma)
__CULANTRO_PRELUDE1(tgamma)
__CULANTRO_PRELUDE1(rsqrt) __CULANTRO_PRELUDE2(hypot) __CULANTRO_PRELUDE2(remainder)

__CULANTRO_OWN1(__CULANTRO_SAME, cbrt, cubeRoot)
__CULANTRO_OWN1(__CULANTRO_SAME, sinpi, sinePi)
__CULANTRO_OWN1(__CULANTRO_SAME, cospi, cosinePi)
__CULANTRO_OWN1(__CULANTRO_INT, ilogb, integerExponent)
__CULANTRO_OWN1(__CULANTRO_SAME, logb, realExponent)
__CULANTRO_OWN1(__CULANTRO_LONG, lrint, nearestEvenInteger)
__CULANTRO_OWN1(__CULANTRO_LONG_LONG, llrint, nearestEvenInteger)
__CULANTRO_OWN1(__CULANTRO_LONG, lround, nearestInteger)
__CULANTRO_OWN1(__CULANTRO_LONG_LONG, llround, nearestInteger)
__CULANTRO_OWN2(__CULANTRO_SAME, fdim, positiveDifference)
__CULANTRO_OWN2(__CULANTRO_SAME, nextafter, nextToward)
__CULANTRO_OWN2(__CULANTRO_INT, scalbn, scale)
__CULANTRO_OWN2(__CULANTRO_LONG, scalbln, scale)
__CULANTRO_OWN2(__CULANTRO_INT_POINTER, frexp, splitExponent)
__CULANTRO_OWN2(__CULANTRO_POINTER, modf, splitFraction)

#define __CULANTRO_OTHER_SHAPES(Real, f)                                                           \
  __CULANTRO_LOCAL Real fma##f(Real x, Real y, Real z) { return __culantro::fused(x, y, z); }      \
  __CULANTRO_LOCAL Real remquo##f(Real x, Real y, int* quotient) {                                 \
    Real rest = remainder(x, y);                                                                   \
    *quotient = __culantro::lowQuotientBits(x, y, rest);                                           \
    return rest;                                                                                   \
  }                                                                                                \
  __CULANTRO_LOCAL void sincos##f(Real x, Real* sine, Real* cosine) {                              \
    *sine = sin(x);                                                                                \
    *cosine = cos(x);                                                                              \
  }                                                                                                \
  __CULANTRO_LOCAL void sincospi##f(Real x, Real* sine, Real* cosine) {                            \
    *sine = sinpi(x);                                                                              \
    *cosine = cospi(x);                                                                            \
  }
__CULANTRO_OTHER_SHAPES(double, )
__CULANTRO_OTHER_SHAPES(float, f)
__CULANTRO_OTHER_SHAPES(float, )

__CULANTRO_LOCAL constexpr double nan(const char*) { return __builtin_nan(""); }
// clang-format on
__CULANTRO_LOCAL constexpr float nanf(const char*) { return __builtin_nanf(""); }
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE float powif(float x, int n) {
  return __builtin_powif(x, n);
}
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE double powi(double x, int n) {
  return __builtin_powi(x, n);
}
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE float saturate(float x) { return __saturatef(x); }
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE double fdivide(double x, double y) { return x / y; }
__CULANTRO_LOCAL float fdividef(float x, float y) {
#if defined(__CULANTRO_FAST_MATH__)
  return __fdividef(x, y);
#else
  return x / y;
#endif
}

// glibc's names for the classification functions.
#define __CULANTRO_CLASSIFY(name, builtin)                                                         \
  __CULANTRO_LOCAL int name(double x) { return builtin(x) != 0; }                                  \
  __CULANTRO_LOCAL int name##f(float x) { return builtin(x) != 0; }
// clang-format off
__CULANTRO_CLASSIFY(__isnan, __builtin_isnan)
__CULANTRO_CLASSIFY(__isinf, __builtin_isinf)
__CULANTRO_CLASSIFY(__finite, __builtin_isfinite)
__CULANTRO_CLASSIFY(__signbit, __builtin_signbit)
// clang-format on

// The math functions that CUDA adds to C's. As with nvcc, host code may call some of them.
#pragma once

#include "bessel.h"
#include "error_functions.h"
#include "math.h"

namespace __culantro {

template <class Real>
__CULANTRO_HOST_DEVICE Real reciprocalCubeRoot(Real x) {
  const Real rough = 1 / ::cbrt(x);
  if (!isRegular(x)) return rough;
  return rough + rough * (Real)(1.0 / 3) * fused(-(x * rough), rough * rough, 1);
}

/// The Euclidean length or its reciprocal, without overflow on the way.
template <bool Reciprocal, class Real>
__CULANTRO_DEVICE Real length(int count, const Real* values) {
  Real largest = 0;
  for (int i = 0; i < count; ++i) largest = maximum(largest, magnitude(values[i]));
  if (__builtin_isinf(largest)) return Reciprocal ? 0 : largest;
  const int exponent =
      min(max(exponentOf(largest), 1 - Format<Real>::kBias), Format<Real>::kBias - 1);
  const Real factor = bitCast<Real>((typename Format<Real>::Bits)(Format<Real>::kBias - exponent)
                                    << Format<Real>::kFractionBits);
  Real sum = 0, lost = 0;
  for (int i = 0; i < count; ++i) {
    const auto square = Extended<Real>::product(values[i] * factor, values[i] * factor);
    const auto total = Extended<Real>::sum(sum, square.high);
    sum = total.high;
    lost += square.low + total.low;
  }
  // Only double's bounds are tight enough to need what rounding lost.
  const bool careful = sizeof(Real) == 8;
  Real root = Reciprocal ? ::rsqrt(sum) : __builtin_elementwise_sqrt(careful ? sum + lost : sum);
  if (careful && Reciprocal && sum > 0)
    root += root / 2 * (Extended<Real>(1) - Extended<Real>(sum, lost) * root * root).high;
  return scale(root, Reciprocal ? -exponent : exponent);
}

} // namespace __culantro

// Templates, so that a program compiles only the ones it calls.
#define __CULANTRO_SPECIAL(where, name, expression)                                                \
  template <class Real = double>                                                                   \
  where double name(double value) {                                                                \
    const Real x = value;                                                                          \
    return expression;                                                                             \
  }                                                                                                \
  template <class Real = float>                                                                    \
  where float name##f(float value) {                                                               \
    const Real x = value;                                                                          \
    return (float)expression;                                                                      \
  }                                                                                                \
  template <class Real = float>                                                                    \
  where float name(float x) {                                                                      \
    return name##f<Real>(x);                                                                       \
  }
__CULANTRO_SPECIAL(__CULANTRO_HOST_DEVICE, rcbrt, __culantro::reciprocalCubeRoot(x))
__CULANTRO_SPECIAL(__CULANTRO_HOST_DEVICE, erfcx, __culantro::scaledComplementaryError(x))
__CULANTRO_SPECIAL(__CULANTRO_HOST_DEVICE, erfinv, __culantro::inverseError(x))
__CULANTRO_SPECIAL(__CULANTRO_HOST_DEVICE, erfcinv, __culantro::inverseComplementaryError(x))
__CULANTRO_SPECIAL(__CULANTRO_HOST_DEVICE, normcdf, __culantro::normalDistribution(x))
__CULANTRO_SPECIAL(__CULANTRO_HOST_DEVICE, normcdfinv, __culantro::inverseNormalDistribution(x))

// Plain functions, since the C library has host functions of most of these names.
#define __CULANTRO_BESSEL(name, Kind, order)                                                       \
  __CULANTRO_LOCAL double name(double x) {                                                         \
    return __culantro::bessel<__culantro::Kind>(order, x);                                         \
  }                                                                                                \
  __CULANTRO_LOCAL float name##f(float x) {                                                        \
    return __culantro::bessel<__culantro::Kind>(order, x);                                         \
  }                                                                                                \
  __CULANTRO_LOCAL float name(float x) { return name##f(x); }
#define __CULANTRO_BESSEL_OF_ORDER(name, Kind)                                                     \
  __CULANTRO_LOCAL double name(int order, double x) {                                              \
    return __culantro::besselOfOrder<__culantro::Kind>(order, x);                                  \
  }                                                                                                \
  __CULANTRO_LOCAL float name##f(int order, float x) {                                             \
    return __culantro::besselOfOrder<__culantro::Kind>(order, x);                                  \
  }                                                                                                \
  __CULANTRO_LOCAL float name(int order, float x) { return name##f(order, x); }
__CULANTRO_BESSEL(j0, kBesselJ, 0)
__CULANTRO_BESSEL(j1, kBesselJ, 1)
__CULANTRO_BESSEL(y0, kBesselY, 0)
__CULANTRO_BESSEL(y1, kBesselY, 1)
__CULANTRO_BESSEL(cyl_bessel_i0, kBesselI, 0)
__CULANTRO_BESSEL(cyl_bessel_i1, kBesselI, 1)
__CULANTRO_BESSEL_OF_ORDER(jn, kBesselJ)
__CULANTRO_BESSEL_OF_ORDER(yn, kBesselY)

#define __CULANTRO_LENGTH(Real, name, reciprocal, parameters, ...)                                 \
  template <class Value = Real>                                                                    \
  __CULANTRO_DEVICE Real name parameters {                                                         \
    const Value values[] = {__VA_ARGS__};                                                          \
    return __culantro::length<reciprocal>(sizeof values / sizeof(Real), values);                   \
  }
#define __CULANTRO_LENGTHS(Real, f, r, reciprocal)                                                 \
  __CULANTRO_LENGTH(Real, r##norm3d##f, reciprocal, (Real x, Real y, Real z), x, y, z)             \
  __CULANTRO_LENGTH(Real, r##norm4d##f, reciprocal, (Real x, Real y, Real z, Real w), x, y, z, w)  \
  template <class Value = Real>                                                                    \
  __CULANTRO_DEVICE Real r##norm##f(int count, const Real* values) {                               \
    return __culantro::length<reciprocal, Value>(count, values);                                   \
  }
__CULANTRO_LENGTHS(double, , , false)
__CULANTRO_LENGTHS(double, , r, true)
__CULANTRO_LENGTHS(float, f, , false)
__CULANTRO_LENGTHS(float, f, r, true)
__CULANTRO_LENGTH(double, rhypot, true, (double x, double y), x, y)
__CULANTRO_LENGTH(float, rhypotf, true, (float x, float y), x, y)

#if !defined(__CUDACC_RTC__)
// Host twins of device functions. Newer glibc has some of them.
#define __CULANTRO_HOST_MATH(name, expression)                                                     \
  static inline double name(double x) { return (double)(expression); }                             \
  static inline float name##f(float x) { return (float)name((double)x); }

#if __GLIBC__ * 100 + __GLIBC_MINOR__ < 242
__CULANTRO_HOST_MATH(rsqrt, 1 / sqrt(x))
#endif
#if __GLIBC__ * 100 + __GLIBC_MINOR__ < 241
__CULANTRO_HOST_MATH(sinpi, __culantro::sinePi(x))
__CULANTRO_HOST_MATH(cospi, __culantro::cosinePi(x))
#endif
static inline float rsqrt(float x) { return rsqrtf(x); }
static inline float sinpi(float x) { return sinpif(x); }
static inline float cospi(float x) { return cospif(x); }

#define __CULANTRO_HOST_SINCOSPI(name, Real)                                                       \
  static inline void name(Real x, Real* sine, Real* cosine) {                                      \
    *sine = sinpi(x);                                                                              \
    *cosine = cospi(x);                                                                            \
  }
__CULANTRO_HOST_SINCOSPI(sincospi, double)
__CULANTRO_HOST_SINCOSPI(sincospi, float)
__CULANTRO_HOST_SINCOSPI(sincospif, float)
static inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
#endif

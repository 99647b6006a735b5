// Exact operations on the parts of a float or a double, written once for both.
#pragma once

#include "base.h"

namespace __culantro {

template <class Real>
__CULANTRO_HOST_DEVICE Real magnitude(Real x) {
  return __builtin_elementwise_abs(x);
}
template <class Real>
__CULANTRO_HOST_DEVICE Real withSign(Real x, Real sign) {
  return __builtin_elementwise_copysign(x, sign);
}
template <class Real>
__CULANTRO_HOST_DEVICE Real fused(Real x, Exactly<Real> y, Exactly<Real> z) {
  return __builtin_elementwise_fma(x, y, z);
}

/// Takes its coefficients from the constant up.
template <class Real>
__CULANTRO_HOST_DEVICE Real polynomial(Real, Real constant) {
  return constant;
}
template <class Real, class... Higher>
__CULANTRO_HOST_DEVICE Real polynomial(Real x, Real constant, Real linear, Higher... higher) {
  return polynomial(x, linear, higher...) * x + constant;
}

/// Finite and not zero.
template <class Real>
__CULANTRO_HOST_DEVICE bool isRegular(Real x) {
  return x != 0 && __builtin_isfinite(x);
}

__CULANTRO_HOST_DEVICE float scale(float x, int count) { return __builtin_ldexpf(x, count); }
__CULANTRO_HOST_DEVICE double scale(double x, int count) { return __builtin_ldexp(x, count); }
template <class Real>
__CULANTRO_HOST_DEVICE Real scale(Real x, long count) {
  return scale(x, count < -9999 ? -9999 : count > 9999 ? 9999 : (int)count);
}

/// floor(log2 |x|) of a regular number.
template <class Real>
__CULANTRO_HOST_DEVICE int exponentOf(Real x) {
  const auto bits = bitsOf(magnitude(x));
  const int field = (int)(bits >> Format<Real>::kFractionBits);
  const int leadingBit = (int)sizeof bits * 8 - 1 - __builtin_clzg(bits, 0);
  return (field ? field : 1 + leadingBit - Format<Real>::kFractionBits) - Format<Real>::kBias;
}

template <class Real>
__CULANTRO_DEVICE int integerExponent(Real x) {
  return isRegular(x) ? exponentOf(x) : __builtin_isinf(x) ? __INT_MAX__ : -__INT_MAX__ - 1;
}
template <class Real>
__CULANTRO_DEVICE Real realExponent(Real x) {
  return isRegular(x) ? (Real)exponentOf(x) : x == 0 ? -(Real)__builtin_inff() : x * x;
}

template <class Real>
__CULANTRO_DEVICE Real splitExponent(Real x, int* exponent) {
  *exponent = isRegular(x) ? exponentOf(x) + 1 : 0;
  return scale(x, -*exponent);
}
template <class Real>
__CULANTRO_DEVICE Real splitFraction(Real x, Real* whole) {
  *whole = __builtin_elementwise_trunc(x);
  return withSign(__builtin_isinf(x) ? (Real)0 : x - *whole, x);
}

template <class Real>
__CULANTRO_DEVICE Real nextToward(Real x, Real target) {
  if (__builtin_isunordered(x, target)) return x + target;
  if (x == target) return target;
  if (x == 0) return withSign(bitCast<Real>((typename Format<Real>::Bits)1), target);
  return bitCast<Real>((x < target) == (x > 0) ? bitsOf(x) + 1 : bitsOf(x) - 1);
}

template <class Real>
__CULANTRO_DEVICE Real positiveDifference(Real x, Real y) {
  return x <= y ? 0 : x - y;
}

/// The sign and low three bits of the quotient that left `rest` as the IEEE remainder.
template <class Real>
__CULANTRO_DEVICE int lowQuotientBits(Real x, Real y, Real rest) {
  if (!isRegular(y) || !isRegular(x)) return 0;
  const Real divisor = magnitude(y);
  const Real reduced = __builtin_elementwise_fmod(magnitude(x), 8 * divisor);
  const Real quotient = reduced / divisor - (x < 0 ? -rest : rest) / divisor;
  const int bits = (int)(quotient + (Real)0.5f) & 7;
  return (x < 0) != (y < 0) ? -bits : bits;
}

} // namespace __culantro

#define __CULANTRO_TO_INTEGERS(Real, type)                                                         \
  __CULANTRO_PURE_BUILTIN int __culantro_##type##_to_i32(Real);                                    \
  __CULANTRO_PURE_BUILTIN unsigned __culantro_##type##_to_u32(Real);                               \
  __CULANTRO_PURE_BUILTIN long long __culantro_##type##_to_i64(Real);                              \
  __CULANTRO_PURE_BUILTIN unsigned long long __culantro_##type##_to_u64(Real);
__CULANTRO_TO_INTEGERS(float, f32)
__CULANTRO_TO_INTEGERS(double, f64)
#undef __CULANTRO_TO_INTEGERS

namespace __culantro {

__CULANTRO_DEVICE long long saturated(float x) { return __culantro_f32_to_i64(x); }
__CULANTRO_DEVICE long long saturated(double x) { return __culantro_f64_to_i64(x); }

template <class Real>
__CULANTRO_DEVICE long long nearestInteger(Real x) {
  return saturated(__builtin_elementwise_round(x));
}
template <class Real>
__CULANTRO_DEVICE long long nearestEvenInteger(Real x) {
  return saturated(__builtin_elementwise_rint(x));
}

} // namespace __culantro

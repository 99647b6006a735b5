// The relatives of erf that C lacks, and the normal distribution.
#pragma once

#include "extended.h"
#include "fitted_polynomials.h"

namespace __culantro {

template <class Real>
__CULANTRO_HOST_DEVICE Real scaledComplementaryError(Real x) {
  const Real size = magnitude(x), bounded = minimum(size, (Real)1e30f), half = 0.5f;
  // The polynomial is steep at -1, so the quotient's error is put back.
  const Real rough = (bounded - 3) / (bounded + 3);
  const Real rest = fused(-rough, bounded, fused(rough + 1, -3, bounded));
  const Real positive = (half * scaledErfcx(rough + rest / (bounded + 3)) + half) / (size + half);
  if (!(x < 0)) return positive;
  const Extended<Real> square = Extended<Real>::product(x, x);
  const Real growth = 2 * __builtin_elementwise_exp(square.high);
  return __builtin_isinf(growth) ? growth : (growth * square.low - positive) + growth;
}

/// erfinv(x), given 1 - x^2.
template <class Real>
__CULANTRO_HOST_DEVICE Real inverseError(Real x, Real complement) {
  if (complement == 0) return x * (Real)__builtin_inff();
  const Real w = -__builtin_elementwise_log(complement);
  if (!(w > 4)) return x * erfinvCentre(w);
  const Real root = __builtin_elementwise_sqrt(w), inverse = 1 / root;
  return x * (root + (w < 25 ? erfinvNearTail(inverse - (Real)0.375f)
                             : erfinvFarTail(inverse - (Real)0.125f)));
}
template <class Real>
__CULANTRO_HOST_DEVICE Real inverseError(Real x) {
  return inverseError(x, fused(-x, x, 1));
}
template <class Real>
__CULANTRO_HOST_DEVICE Real inverseComplementaryError(Real y) {
  return inverseError(1 - y, y * (2 - y));
}

template <class Real>
__CULANTRO_HOST_DEVICE Real normalDistribution(Real x) {
  const Real rootHalf = (Real)0.70710678118654757;
  const Real rootHalfRest =
      sizeof(Real) == 4 ? (Real)1.21016175e-8f : (Real)-4.8336466567264567e-17;
  const Extended<Real> z = Extended<Real>::product(-x, rootHalf);
  const Real value = ::erfc(z.high) / 2;
  // In the lower tail erfc magnifies its argument's rounding by 2z.
  return x < -1 && x > -40 ? value - value * (2 * z.high * (z.low - x * rootHalfRest)) : value;
}
template <class Real>
__CULANTRO_HOST_DEVICE Real inverseNormalDistribution(Real p) {
  return (Real)1.4142135623730951 * inverseError(2 * p - 1, 2 * p * (2 - 2 * p));
}

} // namespace __culantro

// Bessel functions. Small arguments sum the power series in twice the precision, which survives
// its cancellation; for the others Hankel's expansion converges.
#pragma once

#include "extended.h"

namespace __culantro {

enum BesselKind { kBesselJ, kBesselY, kBesselI };

template <class Real>
__CULANTRO_DEVICE Extended<Real> extendedConstant(double high, double low) {
  return {(Real)high, (Real)(high - (Real)high + low)};
}

/// log(x / 2) plus Euler's constant.
template <class Real>
__CULANTRO_DEVICE Extended<Real> besselLogarithm(Real x) {
  typedef Extended<Real> Wide;
  const int exponent = exponentOf(x * (Real)1.41421356f);
  const Real reduced = scale(x, -exponent);
  const Wide z = Wide(reduced - 1) / Wide::sum(reduced, 1), square = z * z;
  Wide series = 0;
#pragma nounroll
  for (int k = sizeof(Real) == 4 ? 19 : 41; k > 0; k -= 2)
    series = series * square + Wide(2) / (Real)k;
  return z * series +
         extendedConstant<Real>(0.6931471805599453, 2.3190468138462996e-17) * (Real)(exponent - 1) +
         extendedConstant<Real>(0.5772156649015329, -4.942915152430645e-18);
}

template <BesselKind Kind, class Real>
__CULANTRO_DEVICE Real besselSeries(int order, Real x) {
  typedef Extended<Real> Wide;
  const Wide step = Wide::product(x / 2, Kind == kBesselI ? x / 2 : -x / 2);
  Wide term = order ? x / 2 : 1, sum = term;
  Wide harmonics = (Real)order, weighted = term * harmonics;
#pragma nounroll
  for (int k = 1; magnitude(term.high) > (Real)(sizeof(Real) == 4 ? 1e-15 : 1e-33); ++k) {
    const Real divisor = k * (k + order);
    term = term * step / divisor;
    sum = sum + term;
    if (Kind != kBesselY) continue;
    harmonics = harmonics + Wide(2 * k + order) / divisor;
    weighted = weighted + term * harmonics;
  }
  if (Kind != kBesselY) return sum.high;
  const Wide twoOverPi = extendedConstant<Real>(0.6366197723675814, -3.935735335036497e-17);
  if (order && x < (Real)1e-30f) return -twoOverPi.high / x;
  return (twoOverPi * (besselLogarithm(x) * sum - weighted * 0.5f - Wide(order) / x)).high;
}

template <BesselKind Kind, class Real>
__CULANTRO_DEVICE Real besselExpansion(int order, Real x) {
  if (__builtin_isinf(x)) return Kind == kBesselI ? x : 0;
  Real term = 1, even = 0, odd = 0;
#pragma nounroll
  for (int k = 1; magnitude(term) > (Real)(sizeof(Real) == 4 ? 1e-8 : 1e-17); ++k) {
    term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
    const Real signedTerm = Kind != kBesselI && k & 2 ? -term : term;
    even += k & 1 ? 0 : signedTerm;
    odd += k & 1 ? signedTerm : 0;
  }
  const Real root = __builtin_elementwise_sqrt(x);
  if (Kind == kBesselI) {
    const Real growth = __builtin_elementwise_exp(x / 2);
    return (1 + (even - odd)) * (Real)0.3989422804014327 / root * growth * growth;
  }
  const Real plus = __builtin_elementwise_sin(x) + __builtin_elementwise_cos(x),
             minus = __builtin_elementwise_sin(x) - __builtin_elementwise_cos(x);
  const Real cosine = order ? minus : plus, sine = order ? -plus : minus;
  return (Real)0.5641895835477563 / root *
         (Kind == kBesselJ ? (1 + even) * cosine - odd * sine : (1 + even) * sine + odd * cosine);
}

/// Twice a float's precision is too little right beside a zero, where two Taylor terms are enough.
template <BesselKind Kind>
__CULANTRO_DEVICE float besideZeros(int order, float x, float value) {
  const auto beside = [&](float zero, float zeroRest, float slope) {
    const float distance = (x - zero) - zeroRest;
    if (magnitude(distance) < 2e-4f) value = slope * distance * (1 - distance * (0.5f / zero));
  };
  if (Kind == kBesselJ && order == 0) beside(2.40482545f, 1.08705905e-07f, -0.519147497f);
  if (Kind == kBesselJ && order == 0) beside(5.52007818f, -7.19341483e-08f, 0.340264807f);
  if (Kind == kBesselJ && order == 1) beside(3.83170605f, -7.68505932e-08f, -0.402759396f);
  if (Kind == kBesselJ && order == 1) beside(7.01558685f, -1.83211725e-07f, 0.300115753f);
  if (Kind == kBesselY && order == 0) beside(0.89357698f, -1.33579785e-08f, 0.879420802f);
  if (Kind == kBesselY && order == 0) beside(3.95767832f, 1.01291176e-07f, -0.402542672f);
  if (Kind == kBesselY && order == 0) beside(7.08605099f, 7.30581204e-08f, 0.300097615f);
  if (Kind == kBesselY && order == 1) beside(2.19714141f, -8.28892711e-08f, 0.520786412f);
  if (Kind == kBesselY && order == 1) beside(5.42968082f, 2.16514350e-07f, -0.340318046f);
  return value;
}
template <BesselKind>
__CULANTRO_DEVICE double besideZeros(int, double, double value) {
  return value;
}

/// Of order 0 or 1.
template <BesselKind Kind, class Real>
__CULANTRO_DEVICE Real bessel(int order, Real x) {
  if (Kind == kBesselY && x <= 0) return x == 0 ? -__builtin_inff() : __builtin_nanf("");
  const Real size = magnitude(x);
  const Real value = size < (sizeof(Real) == 4 ? 10 : 20)
                         ? besideZeros<Kind>(order, size, besselSeries<Kind>(order, size))
                         : besselExpansion<Kind>(order, size);
  return Kind != kBesselY && order && __builtin_signbit(x) ? -value : value;
}

template <BesselKind Kind, class Real>
__CULANTRO_DEVICE Real besselOfOrder(int order, Real x) {
  if (order < 0) return __builtin_nanf("");
  // Recurring upward is stable for Y, and for J while the order is below |x|.
  const int stable = Kind == kBesselJ && magnitude(x) < order ? (int)magnitude(x) : order;
  Real previous = 0, value = 0;
#pragma nounroll
  for (int k = 0; k <= stable && !__builtin_isinf(value); ++k) {
    const Real next = k < 2 ? bessel<Kind>(k, x) : 2 * (Real)(k - 1) / x * value - previous;
    previous = value;
    value = next;
  }
  if (stable == order) return value;
  // The rest is a product of ratios J(k) / J(k - 1), a continued fraction from far above.
  Real ratio = 0;
#pragma nounroll
  for (long k = order + 20L + (long)__builtin_sqrtf(60.0f * (float)order); k > stable; --k) {
    ratio = x / (2 * (Real)k - x * ratio);
    if (k <= order) value *= ratio;
  }
  return value;
}

} // namespace __culantro

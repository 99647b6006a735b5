// What Clang calls to multiply and divide _Complex numbers, on which std::complex is built.
#pragma once

#include "float_parts.h"

namespace __culantro {

template <class Real>
__CULANTRO_DEVICE bool isInfinite(Real real, Real imaginary) {
  return __builtin_isinf(real) || __builtin_isinf(imaginary);
}

/// Keeps only the direction of a complex infinity, and drops a NaN that stands beside one.
template <class Real>
__CULANTRO_DEVICE void keepDirection(Real& real, Real& imaginary) {
  const bool infinite = isInfinite(real, imaginary);
  if (infinite || real != real) real = withSign((Real)__builtin_isinf(real), real);
  if (infinite || imaginary != imaginary)
    imaginary = withSign((Real)__builtin_isinf(imaginary), imaginary);
}

/// (a + bi)(c + di). An infinity times anything but zero is an infinity.
template <class Complex, class Real>
__CULANTRO_DEVICE Complex complexProduct(Real a, Real b, Real c, Real d) {
  const Real real = a * c - b * d, imaginary = a * d + b * c;
  if (real == real || imaginary == imaginary || !(isInfinite(a, b) || isInfinite(c, d)))
    return __builtin_complex(real, imaginary);
  keepDirection(a, b);
  keepDirection(c, d);
  const Real infinity = __builtin_inff();
  return __builtin_complex(infinity * (a * c - b * d), infinity * (a * d + b * c));
}

/// (a + bi) / (c + di), scaled so that the divisor's square stays in range.
template <class Complex, class Real>
__CULANTRO_DEVICE Complex complexQuotient(Real a, Real b, Real c, Real d) {
  const Real infinity = __builtin_inff(), largest = maximum(magnitude(c), magnitude(d));
  if (c == 0 && d == 0) return __builtin_complex(a / c, b / c);
  const int exponent = isRegular(largest) ? exponentOf(largest) : 0;
  c = scale(c, -exponent);
  d = scale(d, -exponent);
  Real norm = c * c + d * d;
  if (isInfinite(a, b) != isInfinite(c, d)) {
    norm = isInfinite(a, b) ? 0 * norm : infinity;
    isInfinite(a, b) ? keepDirection(a, b) : keepDirection(c, d);
  }
  return __builtin_complex(scale((a * c + b * d) / norm, -exponent),
                           scale((b * c - a * d) / norm, -exponent));
}

} // namespace __culantro

#define __CULANTRO_COMPLEX(name, Real, function)                                                   \
  extern "C" __CULANTRO_DEVICE _Complex Real name(Real a, Real b, Real c, Real d) {                \
    return __culantro::function<_Complex Real>(a, b, c, d);                                        \
  }
__CULANTRO_COMPLEX(__mulsc3, float, complexProduct)
__CULANTRO_COMPLEX(__muldc3, double, complexProduct)
__CULANTRO_COMPLEX(__divsc3, float, complexQuotient)
__CULANTRO_COMPLEX(__divdc3, double, complexQuotient)
#undef __CULANTRO_COMPLEX

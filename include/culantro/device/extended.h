// Numbers of twice the precision, as unevaluated sums of two.
#pragma once

#include "float_parts.h"

namespace __culantro {

template <class Real>
struct Extended {
  Real high, low;

  __CULANTRO_HOST_DEVICE Extended(Real large, Real small = 0) : high(large), low(small) {}

  static __CULANTRO_HOST_DEVICE Extended sum(Real x, Real y) {
#pragma clang fp contract(off)
    const Real rounded = x + y, share = rounded - x;
    return {rounded, (x - (rounded - share)) + (y - share)};
  }
  static __CULANTRO_HOST_DEVICE Extended product(Real x, Real y) {
#pragma clang fp contract(off)
    return {x * y, fused(x, y, -(x * y))};
  }

  __CULANTRO_HOST_DEVICE Extended operator-() const { return {-high, -low}; }
  __CULANTRO_HOST_DEVICE Extended operator-(Extended other) const { return *this + -other; }
  __CULANTRO_HOST_DEVICE Extended operator+(Extended other) const {
    const Extended leading = sum(high, other.high);
    return sum(leading.high, leading.low + (low + other.low));
  }
  __CULANTRO_HOST_DEVICE Extended operator*(Extended other) const {
    const Extended leading = product(high, other.high);
    return sum(leading.high, leading.low + (high * other.low + low * other.high));
  }
  __CULANTRO_HOST_DEVICE Extended operator/(Extended other) const {
    const Real quotient = high / other.high;
    const Real rest = fused(-quotient, other.high, high) + (low - quotient * other.low);
    return sum(quotient, rest / other.high);
  }
};

} // namespace __culantro

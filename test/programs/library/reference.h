// The math functions that the C library lacks, in long double.
#pragma once

#include <cmath>

namespace reference {

typedef long double Wide;
const Wide kPi = 3.14159265358979323846264338328L;

inline Wide sinpi(Wide x) {
  const Wide rest = remainderl(x, 1);
  return rest == 0 ? rest : sinl(kPi * rest) * (fabsl(remainderl(x, 2)) > 0.5L ? -1 : 1);
}
inline Wide cospi(Wide x) { return sinl(kPi * (0.5L - fabsl(remainderl(x, 2)))); }

inline Wide erfcx(Wide x) {
  if (x < -30) return INFINITY;
  if (x < 100 || x != x) return expl(x * x) * (1 + fmal(x, x, -(x * x))) * erfcl(x);
  const Wide t = 0.5L / (x * x);
  return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) / (x * sqrtl(kPi));
}

/// Solves an increasing function by bisection, on the exponent while that is unknown.
template <class Function>
Wide solve(Function function, Wide value) {
  Wide low = 1e-13L, high = 30;
  for (int i = 0; i < 80; ++i) {
    const Wide middle = high > 2 * low ? sqrtl(low * high) : (low + high) / 2;
    (function(middle) < value ? low : high) = middle;
  }
  return low;
}
inline Wide erfcinv(Wide y);
inline Wide erfinv(Wide x) {
  if (fabsl(x) > 0.5L) return copysignl(erfcinv(1 - fabsl(x)), x);
  return !(fabsl(x) > 1e-12L) ? x * sqrtl(kPi) / 2
                              : copysignl(solve([](Wide z) { return erfl(z); }, fabsl(x)), x);
}
inline Wide erfcinv(Wide y) {
  if (!(y > 0)) return y == 0 ? INFINITY : NAN;
  return y >= 0.5L ? erfinv(1 - y) : solve([](Wide z) { return -erfcl(z); }, -y);
}
inline Wide normcdf(Wide x) {
  const Wide high = sqrtl(0.5L), z = -x * high;
  const Wide rest = fmal(-x, high, -z) - x * (fmal(-high, high, 0.5L) / (2 * high));
  return erfcl(z) / 2 * (x < -1 && x > -40 ? 1 - 2 * z * rest : 1);
}

inline Wide besselI(int order, Wide x) {
  if (!(fabsl(x) < 800)) return (order ? x : fabsl(x)) * INFINITY;
  Wide term = order ? x / 2 : 1, sum = term;
  for (int k = 1; k < 1000; ++k) sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

} // namespace reference

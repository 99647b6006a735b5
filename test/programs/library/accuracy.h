// Checks the math library in one precision against long double, at the bounds that CUDA documents.
#pragma once

#include "family.h"

#include <algorithm>
#include <limits>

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

// Each row: the device's expression, the reference, the bounds in ulp for float and double, and the
// interval to sample. F(name) is the function of the precision under test.
#define ELEMENTARY_FUNCTIONS(ROW)                                                                  \
  ROW(F(sqrt)(x), std::sqrt(Real(x)), 0, 0, 0, 9)                                                  \
  ROW(F(rsqrt)(x), 1 / sqrtl(x), 2, 1, 0, 9)                                                       \
  ROW(F(cbrt)(x), cbrtl(x), 1, 1, -9, 9)                                                           \
  ROW(F(hypot)(x, y), hypotl(x, y), 3, 2, -9, 9)                                                   \
  ROW(F(exp)(x), expl(x), 2, 1, -105, 89)                                                          \
  ROW(F(exp2)(x), exp2l(x), 2, 1, -150, 128)                                                       \
  ROW(F(exp10)(x), exp10l(x), 2, 1, -45, 39)                                                       \
  ROW(F(expm1)(x), expm1l(x), 1, 1, -3, 3)                                                         \
  ROW(F(log)(x), logl(x), 1, 1, 0, 3)                                                              \
  ROW(F(log2)(x), log2l(x), 1, 1, 0, 3)                                                            \
  ROW(F(log10)(x), log10l(x), 2, 1, 0, 3)                                                          \
  ROW(F(log1p)(x), log1pl(x), 1, 1, -1, 3)                                                         \
  ROW(F(pow)(x, y), powl(x, y), 4, 2, 0, 20)                                                       \
  ROW(F(sin)(x), sinl(x), 2, 2, -20, 20)                                                           \
  ROW(F(cos)(x), cosl(x), 2, 2, -20, 20)                                                           \
  ROW(F(tan)(x), tanl(x), 4, 2, -20, 20)                                                           \
  ROW(F(sinpi)(x), reference::sinpi(x), 1, 2, -5, 5)                                               \
  ROW(F(cospi)(x), reference::cospi(x), 1, 2, -5, 5)                                               \
  ROW(F(asin)(x), asinl(x), 2, 2, -1, 1)                                                           \
  ROW(F(acos)(x), acosl(x), 2, 2, -1, 1)                                                           \
  ROW(F(atan)(x), atanl(x), 2, 2, -5, 5)                                                           \
  ROW(F(atan2)(x, y), atan2l(x, y), 3, 2, -5, 5)                                                   \
  ROW(F(sinh)(x), sinhl(x), 3, 2, -10, 10)                                                         \
  ROW(F(cosh)(x), coshl(x), 2, 1, -10, 10)                                                         \
  ROW(F(tanh)(x), tanhl(x), 2, 1, -4, 4)                                                           \
  ROW(F(asinh)(x), asinhl(x), 3, 3, -5, 5)                                                         \
  ROW(F(acosh)(x), acoshl(x), 4, 3, 1, 5)                                                          \
  ROW(F(atanh)(x), atanhl(x), 3, 2, -1, 1)                                                         \
  ROW(F(erf)(x), erfl(x), 2, 2, -4, 4)                                                             \
  ROW(F(erfc)(x), erfcl(x), 4, 5, -3, 11)                                                          \
  ROW(F(tgamma)(x < -999 ? 1 : x), tgammal(x < -999 ? 1 : x), 5, 10, -20, 36)                      \
  ROW(F(lgamma)(x < -2 && x > -24 ? -x : x), lgammal(x<-2 && x> - 24 ? -x : x), 6, 4, -2, 12)

#define SPECIAL_FUNCTIONS(ROW)                                                                     \
  ROW(F(rcbrt)(x), 1 / cbrtl(x), 1, 1, -9, 9)                                                      \
  ROW(F(rhypot)(x, y), 1 / hypotl(x, y), 2, 1, -9, 9)                                              \
  ROW(F(norm3d)(x, y, x), hypotl(x, hypotl(x, y)), 3, 2, -9, 9)                                    \
  ROW(F(rnorm4d)(x, y, y, x), 1 / hypotl(hypotl(x, y), hypotl(x, y)), 2, 1, -9, 9)                 \
  ROW(F(erfcx)(x), reference::erfcx(x), 4, 4, -9, 12)                                              \
  ROW(F(erfinv)(x), reference::erfinv(x), 2, 5, -1, 1)                                             \
  ROW(F(erfcinv)(x), reference::erfcinv(x), 4, 6, 0, 2)                                            \
  ROW(F(normcdf)(x), reference::normcdf(x), 5, 5, -14, 5)                                          \
  ROW(F(normcdfinv)(x), 0 - sqrtl(2) * reference::erfcinv(2 * x), 5, 8, 0, 1)

// CUDA's own jn gives NaN at and beside zero.
#define AWAY_FROM_ZERO(x) (x > -0x1p-10f && x < 0x1p-10f ? 1 : x)

// Beyond 8, and for higher orders, CUDA bounds only the absolute error of J and Y.
#define BESSEL_FUNCTIONS(ROW)                                                                      \
  ROW(F(j0)(x), j0l(x), -9, -7, -25, 25)                                                           \
  ROW(F(j1)(x), j1l(x), -9, -7, -25, 25)                                                           \
  ROW(F(y0)(x), y0l(x), -9, -7, 0, 25)                                                             \
  ROW(F(y1)(x), y1l(x), -9, -7, 0, 25)                                                             \
  ROW(F(jn)(9, AWAY_FROM_ZERO(x)), jnl(9, AWAY_FROM_ZERO(x)), -99, -99, -25, 25)                   \
  ROW(F(yn)(3, x + 0), ynl(3, x + 0), -99, -99, 0, 25)                                             \
  ROW(F(cyl_bessel_i0)(x), reference::besselI(0, x), 6, 6, -30, 30)                                \
  ROW(F(cyl_bessel_i1)(x), reference::besselI(1, x), 6, 6, -30, 30)

template <class Real>
struct Operands {
  Real x, y;
};

/// Special values, then in turn the interval and every magnitude.
template <class Real>
void addSamples(std::vector<Operands<Real>>& inputs, int count, double low, double high) {
  typedef std::numeric_limits<Real> Limits;
  const Real special[] = {0,
                          1,
                          2,
                          0.5,
                          3,
                          Limits::infinity(),
                          Limits::denorm_min(),
                          Limits::min(),
                          Limits::max(),
                          1 - Limits::epsilon(),
                          Limits::quiet_NaN()};
  const auto pick = [&](int i) { return i % 2 ? -special[i / 2] : special[i / 2]; };
  const Real besselZeros[] = {2.40482556, 5.52007811, 3.83170597, 7.01558667, 0.893576966,
                              3.95767842, 7.08605106, 2.19714133, 5.42968104};
  for (int i = 0; i < count; ++i)
    if (i >= 66 && i < 84)
      inputs.push_back({besselZeros[i % 9] + Real(sizeof(Real) == 4 ? i % 2 * 1e-4 : 1e-2), 1});
    else if (i < 66)
      inputs.push_back({pick(i % 22), pick(i < 22 ? (i * 7 + 3) % 22 : randomBits() % 22)});
    else if (i % 4 == 0)
      inputs.push_back({reinterpret<Real>(randomBits()), Real(randomIn(-2, 2))});
    else if (i % 4 == 1)
      inputs.push_back({Real(std::exp(randomIn(-30, 7))), Real(randomIn(-2, 2))});
    else
      inputs.push_back({Real(randomIn(low, high)), Real(randomIn(low, high))});
}

/// The sign of a zero counts where the result is exactly zero.
template <class Real>
double ulpsBetween(Real got, long double exact) {
  if (std::isnan(got) || std::isnan(exact))
    return std::isnan(got) == std::isnan(exact) ? 0 : INFINITY;
  const uint64_t a = reinterpret<uint64_t>(std::fabs(got));
  const uint64_t b = reinterpret<uint64_t>(std::fabs(Real(exact)));
  if (std::signbit(got) != std::signbit(exact)) return exact == 0 ? INFINITY : double(a + b);
  return double(std::max(a, b) - std::min(a, b));
}

/// A negative bound marks a Bessel function.
template <class Real, class Reference>
void checkRow(const char* name, int bound, const Operands<Real>* inputs, const Real* got, int count,
              Reference reference) {
  double worst = 0;
  for (int i = 0; i < count; ++i) {
    const long double exact = reference(inputs[i].x, inputs[i].y);
    const Real x = inputs[i].x, want = Real(exact);
    const bool absolute = bound < 0 && (bound == -99 || std::fabs(x) >= 8);
    if (absolute && std::fabs(got[i] - want) <= (sizeof x == 4 ? 2.2e-6 : 5e-12)) continue;
    const double error = ulpsBetween(got[i], exact);
    worst = std::max(worst, error);
    if (error > std::abs(bound))
      fail(name, "(%a, %a) gave %a, not %a: %g ulp", x, inputs[i].y, got[i], want, error);
  }
  if (std::getenv("SAMPLE_FACTOR")) std::printf("%s: %g ulp of %d\n", name, worst, std::abs(bound));
}

#define COMPUTE_ROW(device, ...)                                                                   \
  if (blockIdx.y == row++) out[i] = device;
#define SAMPLE_ROW(device, host, floatBound, doubleBound, low, high)                               \
  addSamples(inputs, count, low, high);
#define CHECK_ROW(device, host, floatBound, doubleBound, low, high)                                \
  checkRow(#device, sizeof(Real) == 4 ? floatBound : doubleBound, &inputs[first], &got[first],     \
           count, [](long double x, [[maybe_unused]] long double y) { return host; });             \
  first += count;

#define ACCURACY_FAMILY(name, ROWS)                                                                \
  __global__ void name##Kernel(const Operands<Real>* inputs, Real* out) {                          \
    const int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;                \
    [[maybe_unused]] const Real x = inputs[i].x, y = inputs[i].y;                                  \
    unsigned row = 0;                                                                              \
    ROWS(COMPUTE_ROW)                                                                              \
  }                                                                                                \
  void name(int count) {                                                                           \
    std::vector<Operands<Real>> inputs;                                                            \
    ROWS(SAMPLE_ROW)                                                                               \
    const DeviceArray<Operands<Real>> in(inputs);                                                  \
    const DeviceArray<Real> out(inputs.size());                                                    \
    name##Kernel<<<dim3(count / 32, inputs.size() / count), 32>>>(in, out);                        \
    const std::vector<Real> got = out.read();                                                      \
    size_t first = 0;                                                                              \
    ROWS(CHECK_ROW)                                                                                \
  }

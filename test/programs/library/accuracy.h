// Checks the math library in one precision against long double, at the bounds that CUDA documents.
#pragma once

#include "family.h"
#include "reference.h"

#include <algorithm>
#include <limits>

/// A result must lie within `ulps` of the correctly rounded one, or within `absolute` of the exact.
struct Bound {
  Bound(double inUlps, double distance = 0) : ulps(inUlps), absolute(distance) {}
  double ulps, absolute;
};
const Bound kUnbounded = INFINITY;
/// Far below zero tgamma underflows, and CUDA does not say to which zero.
const double kEitherZero = std::numeric_limits<double>::denorm_min();

// Each row: the device's expression, the reference, the Bounds for float and double, and the
// interval to sample. F(name) is the function of the precision under test. CUDA states no bound
// for powi, norm and rnorm, so theirs are ours.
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
  ROW(F(tgamma)(x), tgammal(x), Bound(5, kEitherZero), Bound(10, kEitherZero), -20, 36)            \
  ROW(F(lgamma)(x), lgammal(x), x > -10.001 && x < -2.264 ? kUnbounded : 6,                        \
      x > -23.0001 && x < -2.2637 ? kUnbounded : 4, -30, 12)                                       \
  ROW((F(sincos)(x, &sine, &cosine), y < 0 ? sine : cosine), y < 0 ? sinl(x) : cosl(x), 2, 2, -9,  \
      9)                                                                                           \
  ROW((F(sincospi)(x, &sine, &cosine), y < 0 ? sine : cosine),                                     \
      y < 0 ? reference::sinpi(x) : reference::cospi(x), 1, 2, -5, 5)                              \
  ROW(F(fdivide)(x, y), Real(x) / Real(y), 0, 0, -9, 9)                                            \
  ROW(F(powi)(x, y < 0 ? -3 : 5), powl(x, y < 0 ? -3 : 5), 4, 4, -9, 9)

#define SPECIAL_FUNCTIONS(ROW)                                                                     \
  ROW(F(rcbrt)(x), 1 / cbrtl(x), 1, 1, -9, 9)                                                      \
  ROW(F(rhypot)(x, y), 1 / hypotl(x, y), 2, 1, -9, 9)                                              \
  ROW(F(norm3d)(x, y, x), hypotl(x, hypotl(x, y)), 3, 2, -9, 9)                                    \
  ROW(F(rnorm3d)(y, y, x), 1 / hypotl(y, hypotl(x, y)), 2, 1, -9, 9)                               \
  ROW(F(norm4d)(x, x, x, y), hypotl(hypotl(x, x), hypotl(x, y)), 3, 2, -9, 9)                      \
  ROW(F(rnorm4d)(x, y, y, x), 1 / hypotl(hypotl(x, y), hypotl(x, y)), 2, 1, -9, 9)                 \
  ROW(F(norm)(2, both), hypotl(x, y), 3, 2, -9, 9)                                                 \
  ROW(F(rnorm)(2, both), 1 / hypotl(x, y), 2, 1, -9, 9)                                            \
  ROW(F(erfcx)(x), reference::erfcx(x), 4, 4, -9, 12)                                              \
  ROW(F(erfinv)(x), reference::erfinv(x), 2, 5, -1, 1)                                             \
  ROW(F(erfcinv)(x), reference::erfcinv(x), 4, 6, 0, 2)                                            \
  ROW(F(normcdf)(x), reference::normcdf(x), 5, 5, -14, 5)                                          \
  ROW(F(normcdfinv)(x), 0 - sqrtl(2) * reference::erfcinv(2 * x), 5, 8, 0, 1)

// CUDA's own jn gives NaN at and beside zero.
#define AWAY_FROM_ZERO(x) (x > -0x1p-10f && x < 0x1p-10f ? 1 : x)
// From `limit` on, CUDA bounds only the absolute error of J and Y.
#define FLOAT_BESSEL(ulps, limit) Bound(ulps, fabsl(x) < limit ? 0 : 2.2e-6)
#define DOUBLE_BESSEL(ulps, limit) Bound(ulps, fabsl(x) < limit ? 0 : 5e-12)

#define BESSEL_FUNCTIONS(ROW)                                                                      \
  ROW(F(j0)(x), j0l(x), FLOAT_BESSEL(9, 8), DOUBLE_BESSEL(7, 8), -25, 25)                          \
  ROW(F(j1)(x), j1l(x), FLOAT_BESSEL(9, 8), DOUBLE_BESSEL(7, 8), -25, 25)                          \
  ROW(F(y0)(x), y0l(x), FLOAT_BESSEL(9, 8), DOUBLE_BESSEL(7, 8), 0, 25)                            \
  ROW(F(y1)(x), y1l(x), FLOAT_BESSEL(9, 8), DOUBLE_BESSEL(7, 8), 0, 25)                            \
  ROW(F(jn)(y < 0 ? 9 : 128, AWAY_FROM_ZERO(x)), jnl(y < 0 ? 9 : 128, AWAY_FROM_ZERO(x)),          \
      FLOAT_BESSEL(0, 0), DOUBLE_BESSEL(0, 0), -200, 200)                                          \
  ROW(F(yn)(3, x + 0), ynl(3, x + 0), FLOAT_BESSEL(10, 3), DOUBLE_BESSEL(10, 3), 0, 25)            \
  ROW(F(cyl_bessel_i0)(x), reference::besselI(0, x), 6, 6, -30, 30)                                \
  ROW(F(cyl_bessel_i1)(x), reference::besselI(1, x), 6, 6, -30, 30)

template <class Real>
struct Operands {
  Real x, y;
  unsigned row;
};

/// Special values, then in turn the interval, every magnitude, moderate ones, and the neighbours of
/// small integers. Each row fills whole blocks.
template <class Real>
void addSamples(std::vector<Operands<Real>>& inputs, const char* expression, int count, double low,
                double high) {
  typedef std::numeric_limits<Real> Limits;
  const unsigned row = inputs.empty() ? 0 : inputs.back().row + 1;
  const auto add = [&](double x, double y) { inputs.push_back({Real(x), Real(y), row}); };
  std::vector<Real> special = {0,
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
  for (size_t i = special.size(); i-- > 0;) special.push_back(-special[i]);
  const bool isBinary = std::strstr(expression, "x, y)");
  for (const Real x : special)
    for (const Real y : isBinary ? special : std::vector<Real>{-1, 1}) add(x, y);
  for (const double besselZero : {2.40482556, 5.52007811, 3.83170597, 7.01558667, 0.893576966,
                                  3.95767842, 7.08605106, 2.19714133, 5.42968104}) {
    add(besselZero + (sizeof(Real) == 4 ? 1e-4 : 1e-2), 1);
    if (sizeof(Real) == 4) add(besselZero, 1);
  }

  const auto anyNumber = [] { return reinterpret<Real>(randomBits()); };
  const auto signedPower = [](double lowest, double highest) {
    return std::exp(randomIn(lowest, highest)) * (randomBits() % 2 ? 1 : -1);
  };
  for (int i = 0; i < count || inputs.size() % 32 != 0; ++i) {
    switch (i % 8) {
    case 0: add(anyNumber(), randomIn(-2, 2)); break;
    case 1: add(anyNumber(), anyNumber()); break;
    case 2: add(signedPower(-30, 2), std::rint(randomIn(-9, 9))); break;
    case 3: add(signedPower(2, 7), randomIn(-2, 2)); break;
    case 4: add(std::rint(randomIn(-2, 2)) + signedPower(-20, -1), signedPower(0, 12)); break;
    default: add(randomIn(low, high), randomIn(low, high));
    }
  }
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

template <class Real, class Reference, class BoundAt>
void checkRow(const char* name, unsigned row, const std::vector<Operands<Real>>& inputs,
              const std::vector<Real>& got, Reference reference, BoundAt boundAt) {
  double worst = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].row != row) continue;
    const Real x = inputs[i].x, y = inputs[i].y;
    const long double exact = reference(x, y);
    const Bound bound = boundAt(x, y);
    if (std::isinf(bound.ulps) || fabsl(got[i] - exact) < bound.absolute) continue;
    const double error = ulpsBetween(got[i], exact);
    worst = std::max(worst, error);
    if (!(error <= bound.ulps))
      fail(name, "(%a, %a) gave %a, not %a: %g ulp", x, y, got[i], Real(exact), error);
  }
  if (std::getenv("SAMPLE_FACTOR")) std::printf("%s: %g ulp\n", name, worst);
}

#define COMPUTE_ROW(device, ...)                                                                   \
  if (chosen == row++) out[i] = device;
#define SAMPLE_ROW(device, host, floatBound, doubleBound, low, high)                               \
  addSamples(inputs, #device, count, low, high);
#define CHECK_ROW(device, host, floatBound, doubleBound, low, high)                                \
  checkRow(                                                                                        \
      #device, row++, inputs, got, [](long double x, long double y) { return host; },              \
      [](long double x, long double y) {                                                           \
        return sizeof(Real) == 4 ? Bound(floatBound) : Bound(doubleBound);                         \
      });

#define ACCURACY_FAMILY(name, ROWS)                                                                \
  __global__ void name##Kernel(const Operands<Real>* inputs, Real* out) {                          \
    const int i = blockIdx.x * blockDim.x + threadIdx.x;                                           \
    [[maybe_unused]] Real x = inputs[i].x, y = inputs[i].y, both[] = {x, y}, sine, cosine;         \
    const unsigned chosen = inputs[blockIdx.x * blockDim.x].row;                                   \
    unsigned row = 0;                                                                              \
    ROWS(COMPUTE_ROW)                                                                              \
  }                                                                                                \
  void name(int count) {                                                                           \
    std::vector<Operands<Real>> inputs;                                                            \
    ROWS(SAMPLE_ROW)                                                                               \
    const DeviceArray<Operands<Real>> in(inputs);                                                  \
    const DeviceArray<Real> out(inputs.size());                                                    \
    name##Kernel<<<inputs.size() / 32, 32>>>(in, out);                                             \
    CUDA_OK(cudaGetLastError());                                                                   \
    const std::vector<Real> got = out.read();                                                      \
    unsigned row = 0;                                                                              \
    ROWS(CHECK_ROW)                                                                                \
  }

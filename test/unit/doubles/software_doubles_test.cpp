// Compares the software doubles with the host's hardware, and the math functions with long double.
// Set SAMPLES in the environment for a longer run.
#include "test/unit/doubles/host_prelude.h"

#include <gtest/gtest.h>

#include <cfenv>
#include <functional>
#include <random>

namespace prelude {
namespace {

double real(f64 bits) { return std::bit_cast<double>(bits); }
f64 bitsOf(double x) { return std::bit_cast<f64>(x); }

struct Case {
  f64 x, y, z;
};

std::vector<f64> edges() {
  std::vector<f64> values;
  for (const double x :
       {0.0, 0x1p-1074, 0x1p-1022, 0x1p-537, 0x1p-149, 0x1p-53, 0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0,
        23.0, 171.0, 710.0, 1024.0, 1075.0, 0x1p31, 0x1p32, 0x1p52, 0x1p53, 0x1p63, 0x1p64, 0x1p128,
        0x1p1023, M_PI, M_PI / 2, HUGE_VAL,
        // The double nearest to a multiple of pi / 2.
        0x1.6ac5b262ca1ffp+849})
    for (const f64 near : {bitsOf(x) - 1, bitsOf(x), bitsOf(x) + 1})
      for (const f64 sign : {0UL, SOFT_SIGN})
        values.push_back((std::isnan(real(near)) ? SOFT_NAN : near) ^ sign);
  return values;
}

/// Favours moderate sizes, numbers near 1, and runs of equal bits, which make ties and cancel.
f64 randomDouble(std::mt19937_64& random) {
  f64 bits = random();
  if (random() % 4 == 0) bits &= ~0UL << (random() % 53);
  if (random() % 8 == 0) bits |= (1UL << (random() % 53)) - 1;
  if (random() % 8 == 0) return SOFT_ONE + (static_cast<long>(bits) >> (12 + (random() % 52)));
  const ulong spread = std::array{3UL, 11UL, 11UL, 64UL, 1023UL}[random() % 5];
  const ulong field = 1023 - spread + (random() % ((2 * spread) + 1));
  return (bits & ~SOFT_INFINITY) | field << 52;
}

std::vector<Case> makeCases() {
  std::mt19937_64 random(
      1); // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): repeatable
  const std::vector<f64> special = edges();
  std::vector<Case> all;
  for (const f64 x : special)
    for (const f64 y : special) all.push_back({x, y, special[random() % special.size()]});
  const char* samples = std::getenv("SAMPLES");
  for (long left = samples != nullptr ? std::stol(samples) : 30000; left > 0; --left) {
    Case next{randomDouble(random), randomDouble(random), randomDouble(random)};
    if (left % 4 == 0) next.z = bitsOf(-real(next.x) * real(next.y));
    // A power that is nearly out of range.
    if (left % 4 == 1) next.y = bitsOf(std::fmod(real(next.y), 1070) / std::log2(real(next.x)));
    all.push_back(next);
  }
  return all;
}

const std::vector<Case>& cases() {
  static const std::vector<Case> all = makeCases();
  return all;
}

using Software = std::function<f64(f64, f64, f64)>;
using Reference = std::function<long double(double, double, double)>;

/// In units of the last place. Zeros, infinities and NaNs must match.
double errorOf(double got, long double exact) {
  const auto rounded = static_cast<double>(exact);
  if (std::isnan(got) || std::isnan(rounded))
    return std::isnan(got) == std::isnan(rounded) ? 0 : HUGE_VAL;
  if (std::isinf(got) || std::isinf(rounded) || exact == 0 ||
      std::signbit(got) != std::signbit(rounded))
    return bitsOf(got) == bitsOf(rounded) ? 0 : HUGE_VAL;
  return static_cast<double>(
      std::ldexp(std::abs(got - exact), 52 - std::max(std::ilogb(exact), -1022)));
}

void check(const char* name, double bound, const Software& software, const Reference& reference,
           int rounding = FE_TONEAREST) {
  double worst = 0;
  Case worstCase{};
  for (const Case& in : cases()) {
    std::fesetround(rounding);
    const long double exact = reference(real(in.x), real(in.y), real(in.z));
    std::fesetround(FE_TONEAREST);
    const double error = errorOf(real(software(in.x, in.y, in.z)), exact);
    if (error > worst) std::tie(worst, worstCase) = std::pair(error, in);
  }
  if (bound > 0) std::printf("%s: %.3f ulp\n", name, worst);
  EXPECT_LE(worst, bound) << name << std::hexfloat << " at " << real(worstCase.x) << ", "
                          << real(worstCase.y) << ", " << real(worstCase.z);
}

#define OF_XYZ(Type, Result, ...)                                                                  \
  []([[maybe_unused]] Type x, [[maybe_unused]] Type y, [[maybe_unused]] Type z) -> Result {        \
    return __VA_ARGS__;                                                                            \
  }
#define WITHIN(bound, software, reference, ...)                                                    \
  check(#software, bound, OF_XYZ(f64, f64, software),                                              \
        OF_XYZ(double, long double, reference) __VA_OPT__(, ) __VA_ARGS__)
#define EXACT(...) WITHIN(0, __VA_ARGS__)
#define IN_EVERY_DIRECTION(name, reference, ...)                                                   \
  EXACT(asF64(name(__VA_ARGS__)), reference);                                                      \
  EXACT(asF64(name##_rz(__VA_ARGS__)), reference, FE_TOWARDZERO);                                  \
  EXACT(asF64(name##_ru(__VA_ARGS__)), reference, FE_UPWARD);                                      \
  EXACT(asF64(name##_rd(__VA_ARGS__)), reference, FE_DOWNWARD)

f64 asF64(f64 x) { return x; }
f64 asF64(float x) { return bitsOf(x); }

TEST(SoftwareDoubles, ArithmeticIsExact) {
  IN_EVERY_DIRECTION(f64_add, x + y, x, y);
  IN_EVERY_DIRECTION(f64_mul, x * y, x, y);
  IN_EVERY_DIRECTION(f64_div, x / y, x, y);
  IN_EVERY_DIRECTION(f64_sqrt, std::sqrt(x), x);
  IN_EVERY_DIRECTION(f64_fma, std::fma(x, y, z), x, y, z);
  EXACT(f64_sub(x, f64_neg(y)), x + y);
  EXACT(f64_fmod(x, y), std::fmod(x, y));
  // Some C libraries give an exact remainder the wrong sign of zero.
  EXACT(f64_remainder(x, y),
        std::remainder(x, y) == 0 ? std::copysign(0.0, x) : std::remainder(x, y));
}

TEST(SoftwareDoubles, ComparisonsAreExact) {
  EXACT(bitsOf(f64_eq(x, y)), x == y);
  EXACT(bitsOf(f64_lt(x, y)), x < y);
  EXACT(bitsOf(f64_le(x, y)), x <= y);
  EXACT(bitsOf(f64_unordered(x, y)), std::isunordered(x, y));
  EXACT(f64_fmin(x, y), x == y ? real(bitsOf(x) | bitsOf(y)) : std::fmin(x, y));
  EXACT(f64_fmax(x, y), x == y ? real(bitsOf(x) & bitsOf(y)) : std::fmax(x, y));
}

template <typename Integer>
double saturated(double x) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(x))
    return static_cast<double>(static_cast<Integer>(1UL << (8 * sizeof(Integer) - 1)));
  return static_cast<double>(
      static_cast<Integer>(std::clamp<long double>(x, Limits::min(), Limits::max())));
}

/// Integers of every length.
long integerFrom(f64 x, f64 y) { return static_cast<long>(std::rotl(x, 12)) >> (y & 63); }

TEST(SoftwareDoubles, ConversionsAreExact) {
  IN_EVERY_DIRECTION(f64_to_f32, static_cast<float>(x), x);
  IN_EVERY_DIRECTION(f64_from_i64, static_cast<double>(integerFrom(bitsOf(x), bitsOf(y))),
                     integerFrom(x, y));
  IN_EVERY_DIRECTION(f64_from_u64, static_cast<double>(bitsOf(x) | 1), x | 1);
  EXACT(f64_from_i32(x), static_cast<int>(bitsOf(x)));
  EXACT(f64_from_u32(x), static_cast<uint>(bitsOf(x)));
  EXACT(f64_from_f32(static_cast<float>(real(x))), static_cast<float>(x));
  EXACT(f64_from_i32(f64_to_i32(x)), saturated<int>(x));
  EXACT(f64_from_u32(f64_to_u32(x)), saturated<uint>(x));
  EXACT(f64_from_i64(f64_to_i64(x)), saturated<long>(x));
  EXACT(f64_from_u64(f64_to_u64(x)), saturated<ulong>(x));
}

TEST(SoftwareDoubles, RoundingAndExponentsAreExact) {
  EXACT(f64_floor(x), std::floor(x));
  EXACT(f64_ceil(x), std::ceil(x));
  EXACT(f64_trunc(x), std::trunc(x));
  EXACT(f64_rint(x), std::rint(x));
  EXACT(f64_round(x), std::round(x));
  EXACT(f64_copysign(f64_fabs(x), y), std::copysign(x, y));
  EXACT(f64_ldexp(x, f64_to_i32(y)), std::ldexp(x, static_cast<int>(saturated<int>(y))));
}

/// CUDA promises no relative accuracy near the zeros between -10 and -2.
bool nearNegativeZeros(double x) { return x > -10.001 && x < -2.2; }

TEST(SoftwareDoubles, MathFunctionsAreAccurate) {
#define UNARY(bound, name) WITHIN(bound, f64_##name(x), name##l(x))
  UNARY(0.7, exp);
  UNARY(0.7, exp2);
  UNARY(0.7, exp10);
  UNARY(0.7, expm1);
  UNARY(0.7, log);
  UNARY(0.7, log2);
  UNARY(0.7, log10);
  UNARY(0.7, log1p);
  UNARY(0.7, cbrt);
  UNARY(0.7, sin);
  UNARY(0.7, cos);
  UNARY(0.7, tan);
  UNARY(0.7, asin);
  UNARY(0.7, acos);
  UNARY(0.7, atan);
  UNARY(0.7, sinh);
  UNARY(0.7, cosh);
  UNARY(0.7, tanh);
  UNARY(0.7, asinh);
  UNARY(0.7, acosh);
  UNARY(0.7, atanh);
  UNARY(0.7, erf);
  UNARY(3, erfc);
  UNARY(1, tgamma);
  // The x87 powl takes 2^63 for odd.
  WITHIN(1, f64_pow(x, y), std::isnormal(std::pow(x, y)) ? powl(x, y) : std::pow(x, y));
  WITHIN(1, f64_pown(x, f64_to_i32(y)), powl(x, saturated<int>(y)));
  WITHIN(0.7, f64_atan2(x, y), atan2l(x, y));
  WITHIN(0.7, f64_hypot(x, y), hypotl(x, y));
  WITHIN(0.7, f64_rsqrt(x), 1 / sqrtl(x));
  WITHIN(1, nearNegativeZeros(real(x)) ? 0 : f64_lgamma(x), nearNegativeZeros(x) ? 0 : lgammal(x));
  WITHIN(1.5, f64_add(f64_fabs(f64_lgamma(x)), SOFT_ONE), fabsl(lgammal(x)) + 1);
}

TEST(SoftwareDoubles, RepresentableResultsAreExact) {
  double factorial = 1;
  double power = 1;
  for (int n = 1; n <= 22; ++n) {
    factorial *= n;
    power *= 10;
    EXPECT_EQ(real(f64_tgamma(bitsOf(n + 1))), factorial);
    EXPECT_EQ(real(f64_pow(bitsOf(10), bitsOf(n))), power);
    EXPECT_EQ(real(f64_exp10(bitsOf(n))), power);
    EXPECT_EQ(real(f64_log10(bitsOf(power))), n);
    EXPECT_EQ(real(f64_cbrt(bitsOf(n * n * n))), n);
    EXPECT_EQ(real(f64_log2(f64_exp2(bitsOf(n * -48)))), n * -48);
  }
}

} // namespace
} // namespace prelude

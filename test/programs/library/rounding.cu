// Intrinsics that name their rounding, and the math functions with exact results, give the bits
// that IEEE 754 prescribes, in float and double.
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <cfenv>
#include <climits>
#include <limits>

template <class Real>
struct Operands {
  Real x, y, z;
  long long n;
};

template <class Result, class Function, class... Values>
__attribute__((noinline)) Result rounded(int mode, Function function, Values... values) {
  std::fesetround(mode);
  const volatile Result result = [&](volatile Values... held) {
    return function(held...);
  }(values...);
  std::fesetround(FE_TONEAREST);
  return result;
}
#define ROUNDED(Result, mode, expression)                                                          \
  rounded<Result>(                                                                                 \
      mode, [](auto x, auto y, auto z, long long n) { return Result(expression); }, x, y, z, n)

template <class Integer, class Real>
Integer saturated(Real x) {
  typedef std::numeric_limits<Integer> Limits;
  if (std::isnan(x))
    return sizeof(Integer) == 4 && sizeof(Real) == 4 ? 0
                                                     : Integer(1ull << (8 * sizeof(Integer) - 1));
  return x >= Real(Limits::max())   ? Limits::max()
         : x <= Real(Limits::min()) ? Limits::min()
                                    : Integer(x);
}

#define IN_ONE_MODE(CASE, Real, letter, fused, suffix, mode, round)                                \
  CASE(__##letter##add_##suffix(x, y), ROUNDED(Real, mode, x + y))                                 \
  CASE(__##letter##sub_##suffix(x, y), ROUNDED(Real, mode, x - y))                                 \
  CASE(__##letter##mul_##suffix(x, y), ROUNDED(Real, mode, x* y))                                  \
  CASE(__##letter##div_##suffix(x, y), ROUNDED(Real, mode, x / y))                                 \
  CASE(__##letter##sqrt_##suffix(x), ROUNDED(Real, mode, std::sqrt(x)))                            \
  CASE(fused##_##suffix(x, y, z), ROUNDED(Real, mode, std::fma(x, y, z)))                          \
  CASE(__ll2##Real##_##suffix(n), ROUNDED(Real, mode, n))                                          \
  CASE(__ull2##Real##_##suffix(n), ROUNDED(Real, mode, (long double)(unsigned long long)n))        \
  CASE(__##Real##2int_##suffix(x), saturated<int>(round(x)))                                       \
  CASE(__##Real##2uint_##suffix(x), saturated<unsigned>(round(x)))                                 \
  CASE(__##Real##2ll_##suffix(x), saturated<long long>(round(x)))                                  \
  CASE(__##Real##2ull_##suffix(x), saturated<unsigned long long>(round(x)))

template <class Real>
__host__ __device__ int frexpExponent(Real x) {
  int exponent;
  frexp(x, &exponent);
  return isfinite(x) ? exponent : 0;
}
template <class Real>
__host__ __device__ int remquoBits(Real x, Real y) {
  int quotient = 0;
  return isnan(remquo(x, y, &quotient)) ? 0 : quotient % 8;
}
/// A zero remainder has the sign of x, which glibc misses for some subnormal divisors.
template <class Real>
Real zeroLike(Real x, Real rest) {
  return rest == 0 ? std::copysign(rest, x) : rest;
}

#define SAME(CASE, ...) CASE((__VA_ARGS__), __VA_ARGS__)

#define IN_BOTH_TYPES(CASE, Real, letter, fused)                                                   \
  IN_ONE_MODE(CASE, Real, letter, fused, rn, FE_TONEAREST, std::rint)                              \
  IN_ONE_MODE(CASE, Real, letter, fused, rz, FE_TOWARDZERO, std::trunc)                            \
  IN_ONE_MODE(CASE, Real, letter, fused, ru, FE_UPWARD, std::ceil)                                 \
  IN_ONE_MODE(CASE, Real, letter, fused, rd, FE_DOWNWARD, std::floor)                              \
  CASE(__##letter##rcp_ru(x), ROUNDED(Real, FE_UPWARD, 1 / x))                                     \
  CASE(__##letter##add_rn(__##letter##mul_rn(x, y), z), ROUNDED(Real, FE_TONEAREST, x* y) + z)     \
  CASE(__##letter##mul_rn(x, y) + z, ROUNDED(Real, FE_TONEAREST, x * y) + z)                       \
  CASE(llround(x), saturated<long long>(std::round(x)))                                            \
  CASE(lrint(x), saturated<long>(std::rint(x)))                                                    \
  CASE(ilogb(x), std::isnan(x) ? INT_MIN : std::ilogb(x))                                          \
  SAME(CASE, x / y)                                                                                \
  SAME(CASE, round(x))                                                                             \
  SAME(CASE, nearbyint(x))                                                                         \
  SAME(CASE, floor(x))                                                                             \
  SAME(CASE, ceil(x))                                                                              \
  SAME(CASE, trunc(x))                                                                             \
  SAME(CASE, logb(x))                                                                              \
  SAME(CASE, fmod(x, y))                                                                           \
  CASE(remainder(x, y), zeroLike(x, std::remainder(x, y)))                                         \
  SAME(CASE, remquoBits(x, y))                                                                     \
  SAME(CASE, fdim(x, y))                                                                           \
  SAME(CASE, nextafter(x, y))                                                                      \
  SAME(CASE, ldexp(x, int(n % 300)))                                                               \
  SAME(CASE, scalbln(x, long(n)))                                                                  \
  SAME(CASE, frexp(x, &exponent))                                                                  \
  SAME(CASE, frexpExponent(x))                                                                     \
  SAME(CASE, modf(x, &whole))                                                                      \
  SAME(CASE, isinf(x) + 2 * signbit(y == y ? y : 0))

#define FLOAT_CASES(CASE)                                                                          \
  IN_BOTH_TYPES(CASE, float, f, __fmaf)                                                            \
  CASE(__frsqrt_rn(x), float(1 / sqrtl(x)))                                                        \
  CASE(__saturatef(x), x > 0 ? std::fmin(x, 1.0f) : 0.0f)                                          \
  CASE(__int2float_rd(int(n)), ROUNDED(float, FE_DOWNWARD, int(n)))                                \
  CASE(__uint2float_ru(unsigned(n)), ROUNDED(float, FE_UPWARD, unsigned(n)))
#define DOUBLE_CASES(CASE)                                                                         \
  IN_BOTH_TYPES(CASE, double, d, __fma)                                                            \
  CASE(__double2float_rz(x), ROUNDED(float, FE_TOWARDZERO, x))                                     \
  CASE(__double2float_ru(x), ROUNDED(float, FE_UPWARD, x))                                         \
  CASE(__double2float_rd(x), ROUNDED(float, FE_DOWNWARD, x))                                       \
  CASE(__hiloint2double(__double2hiint(x), __double2loint(x)), x)

#define OPERANDS(input)                                                                            \
  auto x = input.x, y = input.y, z = input.z, whole = x;                                           \
  const long long n = input.n;                                                                     \
  int exponent
EXACT_FAMILY(floats, Operands<float>, OPERANDS, FLOAT_CASES)
EXACT_FAMILY(doubles, Operands<double>, OPERANDS, DOUBLE_CASES)

template <class Real>
Real awkwardNumber() {
  typedef std::numeric_limits<Real> Limits;
  const Real special[] = {0,
                          1,
                          Limits::infinity(),
                          Limits::quiet_NaN(),
                          Limits::max(),
                          Limits::min(),
                          Limits::denorm_min(),
                          0x1p31,
                          0x1p32,
                          0x1p63,
                          0.5};
  const Real sign = randomBits() % 2 ? 1 : -1;
  switch (randomBits() % 6) {
  case 0: return sign * special[randomBits() % std::size(special)];
  case 1:
    return sign * std::ldexp(Real(randomIn(1, 2)),
                             int(randomBits() % (2 * Limits::max_exponent)) - Limits::max_exponent);
  case 2: return sign * Real(randomIn(0, 3)) * Limits::min();
  case 3: return sign * Real(randomBits() % 64) / 4;
  default: return sign * std::ldexp(Real(randomIn(1, 2)), int(randomBits() % 48) - 12);
  }
}

template <class Real>
std::vector<Operands<Real>> inputs() {
  std::vector<Operands<Real>> all(samples(512));
  for (Operands<Real>& one : all) {
    one = {awkwardNumber<Real>(), awkwardNumber<Real>(), awkwardNumber<Real>(),
           (long long)randomBits() >> randomBits() % 64};
    if (randomBits() % 4 == 0) one.z = -one.x * one.y;
    if (randomBits() % 16 == 0) one.y = -one.x;
  }
  return all;
}

int main() {
  floats(inputs<float>());
  doubles(inputs<double>());
  return finish();
}

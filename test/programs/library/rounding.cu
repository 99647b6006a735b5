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
  CASE(__##letter##rcp_##suffix(x), ROUNDED(Real, mode, 1 / x))                                    \
  CASE(fused##_##suffix(x, y, z), ROUNDED(Real, mode, std::fma(x, y, z)))                          \
  CASE(__ll2##Real##_##suffix(n), ROUNDED(Real, mode, n))                                          \
  CASE(__ull2##Real##_##suffix(n), ROUNDED(Real, mode, (long double)(unsigned long long)n))        \
  CASE(__##Real##2int_##suffix(x), saturated<int>(round(x)))                                       \
  CASE(__##Real##2uint_##suffix(x), saturated<unsigned>(round(x)))                                 \
  CASE(__##Real##2ll_##suffix(x), saturated<long long>(round(x)))                                  \
  CASE(__##Real##2ull_##suffix(x), saturated<unsigned long long>(round(x)))

/// A zero remainder has the sign of x, which glibc misses for some subnormal divisors.
template <class Real>
Real zeroLike(Real x, Real rest) {
  return rest == 0 ? std::copysign(rest, x) : rest;
}

#define SAME(CASE, ...) CASE((__VA_ARGS__), __VA_ARGS__)

/// `f` ends the names of the type's C functions. C leaves the order of two zeros open.
#define IN_BOTH_TYPES(CASE, Real, letter, fused, f)                                                \
  IN_ONE_MODE(CASE, Real, letter, fused, rn, FE_TONEAREST, std::rint)                              \
  IN_ONE_MODE(CASE, Real, letter, fused, rz, FE_TOWARDZERO, std::trunc)                            \
  IN_ONE_MODE(CASE, Real, letter, fused, ru, FE_UPWARD, std::ceil)                                 \
  IN_ONE_MODE(CASE, Real, letter, fused, rd, FE_DOWNWARD, std::floor)                              \
  CASE(__##letter##add_rn(__##letter##mul_rn(x, y), z), ROUNDED(Real, FE_TONEAREST, x* y) + z)     \
  CASE(__##letter##mul_rn(x, y) + z, ROUNDED(Real, FE_TONEAREST, x * y) + z)                       \
  CASE(lround##f(x), saturated<long>(std::round(x)))                                               \
  CASE(llround##f(x), saturated<long long>(std::round(x)))                                         \
  CASE(lrint##f(x), saturated<long>(std::rint(x)))                                                 \
  CASE(llrint##f(x), saturated<long long>(std::rint(x)))                                           \
  CASE(ilogb##f(x), std::isnan(x) ? INT_MIN : std::ilogb(x))                                       \
  SAME(CASE, x / y)                                                                                \
  SAME(CASE, fma##f(x, y, z))                                                                      \
  SAME(CASE, round##f(x))                                                                          \
  SAME(CASE, rint##f(x))                                                                           \
  SAME(CASE, nearbyint##f(x))                                                                      \
  SAME(CASE, floor##f(x))                                                                          \
  SAME(CASE, ceil##f(x))                                                                           \
  SAME(CASE, trunc##f(x))                                                                          \
  SAME(CASE, fabs##f(x))                                                                           \
  SAME(CASE, copysign##f(x, y == y ? y : 0))                                                       \
  SAME(CASE, x == y ? x : fmin##f(x, y))                                                           \
  SAME(CASE, x == y ? x : fmax##f(x, y))                                                           \
  SAME(CASE, logb##f(x))                                                                           \
  SAME(CASE, fmod##f(x, y))                                                                        \
  CASE(remainder##f(x, y), zeroLike(x, std::remainder(x, y)))                                      \
  SAME(CASE, isnan(remquo##f(x, y, &integer)) ? 0 : integer % 8)                                   \
  SAME(CASE, fdim##f(x, y))                                                                        \
  SAME(CASE, nextafter##f(x, y))                                                                   \
  SAME(CASE, ldexp##f(x, int(n % 300)))                                                            \
  SAME(CASE, scalbn##f(x, int(n)))                                                                 \
  SAME(CASE, scalbln##f(x, long(n)))                                                               \
  SAME(CASE, frexp##f(x, &integer))                                                                \
  SAME(CASE, isfinite(x) ? integer : 0)                                                            \
  SAME(CASE, modf##f(x, &whole))                                                                   \
  SAME(CASE, whole)                                                                                \
  SAME(CASE, nan##f(""))                                                                           \
  SAME(CASE, isinf(x) + 2 * signbit(y == y ? y : 0))                                               \
  CASE(!!__isnan##f(x) + 2 * !!__isinf##f(x) + 4 * !!__finite##f(x),                               \
       std::isnan(x) + 2 * std::isinf(x) + 4 * std::isfinite(x))                                   \
  CASE(x == x && __signbit##f(x), x == x && std::signbit(x))

#define EACH_MODE(CASES, CASE)                                                                     \
  CASES(CASE, rn, FE_TONEAREST)                                                                    \
  CASES(CASE, rz, FE_TOWARDZERO) CASES(CASE, ru, FE_UPWARD) CASES(CASE, rd, FE_DOWNWARD)
#define FLOAT_IN_ONE_MODE(CASE, suffix, mode)                                                      \
  CASE(__fmaf_ieee_##suffix(x, y, z), ROUNDED(float, mode, std::fma(x, y, z)))                     \
  CASE(__int2float_##suffix(int(n)), ROUNDED(float, mode, int(n)))                                 \
  CASE(__uint2float_##suffix(unsigned(n)), ROUNDED(float, mode, unsigned(n)))
#define FLOAT_CASES(CASE)                                                                          \
  IN_BOTH_TYPES(CASE, float, f, __fmaf, f)                                                         \
  EACH_MODE(FLOAT_IN_ONE_MODE, CASE)                                                               \
  CASE(__frsqrt_rn(x), float(1 / sqrtl(x)))                                                        \
  CASE(__saturatef(x), x > 0 ? std::fmin(x, 1.0f) : 0.0f)                                          \
  CASE(saturate(x), x > 0 ? std::fmin(x, 1.0f) : 0.0f)                                             \
  CASE(__float_as_int(x), reinterpret<int>(x))                                                     \
  CASE(__float_as_uint(x), reinterpret<unsigned>(x))                                               \
  CASE(__int_as_float(int(n)), reinterpret<float>(n))                                              \
  CASE(__uint_as_float(unsigned(n)), reinterpret<float>(n))
#define DOUBLE_IN_ONE_MODE(CASE, suffix, mode)                                                     \
  CASE(__double2float_##suffix(x), ROUNDED(float, mode, x))
#define DOUBLE_CASES(CASE)                                                                         \
  IN_BOTH_TYPES(CASE, double, d, __fma, )                                                          \
  EACH_MODE(DOUBLE_IN_ONE_MODE, CASE)                                                              \
  CASE(__int2double_rn(int(n)), double(int(n)))                                                    \
  CASE(__uint2double_rn(unsigned(n)), double(unsigned(n)))                                         \
  CASE(__double_as_longlong(x), reinterpret<long long>(x))                                         \
  CASE(__longlong_as_double(n), reinterpret<double>(n))                                            \
  CASE(__hiloint2double(__double2hiint(x), __double2loint(x)), x)

#define OPERANDS(input)                                                                            \
  auto x = input.x, y = input.y, z = input.z, whole = x;                                           \
  const long long n = input.n;                                                                     \
  int integer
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

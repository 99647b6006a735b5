// half, bfloat16 and fp8 round every conversion and operation correctly, on the device and the
// host.
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>

typedef long double Wide;
enum Mode { rn, rz, ru, rd };

struct Format {
  int digits, finest;
  Wide largest;

  Wide unit(Wide x) const { return ldexpl(1, std::max(ilogbl(x) - digits + 1, finest)); }
  float operator()(Wide x, Mode mode = rn) const {
    if (x == 0 || !std::isfinite(x)) return float(x);
    const Wide units = x / unit(x);
    const Wide result = unit(x) * (mode == rn   ? rintl(units)
                                   : mode == rz ? truncl(units)
                                   : mode == ru ? ceill(units)
                                                : floorl(units));
    if (fabsl(result) <= largest) return float(result);
    return float(copysignl(mode == rn || mode == (x > 0 ? ru : rd) ? INFINITY : largest, x));
  }
  float saturating(Wide x) const { return (*this)(std::clamp(x, -largest, largest)); }
  /// A long double may lose the smaller term, which then only breaks a tie.
  float fused(Wide a, Wide b, Wide c) const {
    const Wide sum = a * b + c,
               lost = fabsl(c) > fabsl(a * b) ? a * b - (sum - c) : c - (sum - a * b);
    return (*this)(std::isfinite(sum) && lost != 0 && sum == double(sum)
                       ? nextafterl(sum, lost * INFINITY)
                       : sum);
  }
};
const Format asHalf = {11, -24, 65504}, asBfloat = {8, -133, 0x1.fep127L};
const Format asE4m3 = {4, -9, 448}, asE5m2 = {3, -16, 57344}, asE2m1 = {2, -1, 6};

struct Operands {
  float x, y, z;
  double wide;
  long long n;
};

float unitRange(float x) { return x > 0 ? std::fmin(x, 1.0f) : 0; }
float larger(float x, float y) { return x == y ? (std::signbit(x) ? y : x) : std::fmax(x, y); }
long long clampedInteger(float x, Wide low, Wide high) {
  return std::isnan(x) ? 0 : (long long)std::clamp<Wide>(x, low, high);
}

// `round` is the type's Format. a, b and c are x, y and z rounded to it; p, q and r their values.
#define IN_ONE_MODE(CASE, name, round, mode, toInteger)                                            \
  CASE(float(__float2##name##_##mode(x)), round(x, mode))                                          \
  CASE(float(__int2##name##_##mode(int(n))), round(int(n), mode))                                  \
  CASE(float(__ull2##name##_##mode(n)), round((unsigned long long)n, mode))                        \
  CASE(__##name##2int_##mode(a), int(clampedInteger(toInteger(p), INT_MIN, INT_MAX)))              \
  CASE(__##name##2ushort_##mode(a), clampedInteger(toInteger(p), 0, 65535))
#define IN_BOTH_TYPES(CASE, name, round)                                                           \
  IN_ONE_MODE(CASE, name, round, rn, std::rint)                                                    \
  IN_ONE_MODE(CASE, name, round, rz, std::trunc)                                                   \
  IN_ONE_MODE(CASE, name, round, ru, std::ceil)                                                    \
  IN_ONE_MODE(CASE, name, round, rd, std::floor)                                                   \
  CASE(float(__double2##name(wide)), round(wide))                                                  \
  CASE(float(a + b), round(Wide(p) + q))                                                           \
  CASE(float(a - b), round(Wide(p) - q))                                                           \
  CASE(float(a * b), round(Wide(p) * q))                                                           \
  CASE(float(a / b), round(Wide(p) / q))                                                           \
  CASE(float(__hfma(a, b, c)), round.fused(p, q, r))                                               \
  CASE(float(__hadd_sat(a, b)) + 0, unitRange(round(Wide(p) + q)))                                 \
  CASE(float(__hmax(a, b)), larger(p, q))                                                          \
  CASE(float(__hmin_nan(a, b)), std::isunordered(p, q) ? NAN : -larger(-p, -q))                    \
  CASE(float(hsqrt(a)), round(sqrtl(p)))                                                           \
  CASE(float(hfloor(a)), std::floor(p))                                                            \
  CASE(__hisinf(a), std::isinf(p) ? (p < 0 ? -1 : 1) : 0)                                          \
  CASE(a < b, p < q)                                                                               \
  CASE(a != b, p != q)                                                                             \
  CASE(__hne(a, b), std::islessgreater(p, q))                                                      \
  CASE(__hgeu2_mask(ab, bc), (p < q ? 0 : 0xffff) | (q < r ? 0 : 0xffff0000))                      \
  CASE(__high2float(__hle2(ab, bc)), float(q <= r))                                                \
  CASE(__hbgt2(ab, bc), p > q && q > r)                                                            \
  CASE(__low2float(__hmul2(ab, bc)), round(Wide(p) * q))                                           \
  CASE(__high2float(__hsub2(ab, bc)), round(Wide(q) - r))                                          \
  CASE(__high2float(__hfma2(ab, bc, __lowhigh2highlow(ab))), round.fused(q, r, p))                 \
  CASE(__##name##22float2(__highs2##name##2(ab, bc)).y, r)
#define HALF_CASES(CASE)                                                                           \
  IN_BOTH_TYPES(CASE, half, asHalf)                                                                \
  CASE(float(__nv_fp8_e4m3(x)), asE4m3.saturating(x))                                              \
  CASE(float(__nv_fp8_e5m2(wide)), asE5m2.saturating(wide))                                        \
  CASE(float4(__nv_fp8x4_e4m3(make_float4(x, y, x, z))).w, asE4m3.saturating(z))                   \
  CASE(float(__half(                                                                               \
           __nv_cvt_fp8_to_halfraw(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E5M2), __NV_E5M2))),  \
       asE5m2(x))                                                                                  \
  CASE(float(__nv_fp4_e2m1(x)), std::isnan(x) ? 6 : asE2m1.saturating(x))                          \
  CASE(float(__nv_fp8_e8m0(x)),                                                                    \
       std::isnan(x) ? x : float(std::clamp(exp2l(ceill(log2l(fabsl(x)))), 0x1p-127L, 0x1p127L)))
#define BFLOAT_CASES(CASE) IN_BOTH_TYPES(CASE, bfloat16, asBfloat)

#define OPERANDS(input, name)                                                                      \
  const float x = input.x, y = input.y, z = input.z;                                               \
  const double wide = input.wide;                                                                  \
  const long long n = input.n;                                                                     \
  [[maybe_unused]] const auto a = __float2##name(x), b = __float2##name(y), c = __float2##name(z); \
  [[maybe_unused]] const auto ab = __floats2##name##2_rn(x, y), bc = __halves2##name##2(b, c);     \
  [[maybe_unused]] const float p = a, q = b, r = c
#define HALF_OPERANDS(input) OPERANDS(input, half)
#define BFLOAT_OPERANDS(input) OPERANDS(input, bfloat16)
EXACT_FAMILY(halves, Operands, HALF_OPERANDS, HALF_CASES)
EXACT_FAMILY(bfloats, Operands, BFLOAT_OPERANDS, BFLOAT_CASES)

/// Often a tie, or one bit beside one.
float awkwardNumber(int range) {
  const float special[] = {0,   INFINITY, NAN,         65520,    65504,
                           464, 1,        0x1.ffp127f, 0x1p-25f, 0x1p-134f};
  const float sign = randomBits() % 2 ? 1 : -1;
  if (randomBits() % 8 == 0) return sign * special[randomBits() % std::size(special)];
  const int bits = 1 + randomBits() % 13,
            exponent = randomBits() % 2 ? randomBits() % 9 : randomBits() % (2 * range) - range;
  const float value = std::ldexp(float(randomBits() % (1 << bits)), exponent - bits);
  return sign * (randomBits() % 3 ? value : std::nextafter(value, float(randomBits() % 2) * 1e38f));
}

std::vector<Operands> inputs(int range) {
  std::vector<Operands> all(samples(384));
  for (Operands& one : all) {
    one = {awkwardNumber(range), awkwardNumber(range), awkwardNumber(range),
           awkwardNumber(range) * (1 + (int(randomBits() % 3) - 1) * 0x1p-40),
           (long long)randomBits() >> randomBits() % 64};
  }
  return all;
}

int main() {
  const std::vector<Operands> small = inputs(27), large = inputs(140);
  for (const Operands& one : large) {
    const __half h = one.x, g = one.y;
    EXPECT(resultBits(float(h)) == resultBits(asHalf(one.x)));
    EXPECT(resultBits(float(h * g)) == resultBits(asHalf(Wide(float(h)) * float(g))));
    EXPECT(resultBits(float(__nv_bfloat16(one.wide))) == resultBits(asBfloat(one.wide)));
    EXPECT(resultBits(float(__nv_fp8_e4m3(one.x))) == resultBits(asE4m3.saturating(one.x)));
  }
  halves(small);
  bfloats(large);
  return finish();
}

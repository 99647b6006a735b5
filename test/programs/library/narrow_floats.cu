// half, bfloat16 and fp8 round every conversion and operation correctly, on the device and the
// host.
// ONLY: pocl oclgrind rusticl
#include "narrow_formats.h"

// `round` is the type's Format.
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

EXACT_FAMILY(halves, Operands, HALF_OPERANDS, HALF_CASES)
EXACT_FAMILY(bfloats, Operands, BFLOAT_OPERANDS, BFLOAT_CASES)

int main() {
  const std::vector<Operands> small = inputs(27, 384), large = inputs(140, 384);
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

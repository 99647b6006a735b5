// The other spellings of what narrow_floats.cu checks: each integer type, comparison and pair form.
// They are plain C++ on the same primitives, so one device that compiles quickly is enough.
// ONLY: oclgrind
#include "narrow_formats.h"

#include <limits>

template <class Integer>
Integer converted(float x) {
  typedef std::numeric_limits<Integer> Limits;
  if (std::isnan(x)) return Integer(1ull << 63);
  return Integer(std::clamp<Wide>(x, Limits::min(), Limits::max()));
}
float smaller(float x, float y) { return -larger(-x, -y); }
float orNan(float value, float x, float y) { return std::isunordered(x, y) ? NAN : value; }
float rectified(float x) { return x != x || x > 0 ? x : 0; }
float powerOfTwo(Wide x, Wide (*round)(Wide)) {
  return std::isnan(x) ? x : std::clamp(exp2l(round(log2l(fabsl(x)))), 0x1p-127L, 0x1p127L);
}
float asFp4(Wide x, Mode mode) {
  return std::isnan(x) ? 6 : asE2m1(std::clamp<Wide>(x, -6, 6), mode);
}

template <class Pair>
__device__ uint64_t lanes(Pair pair) {
  return uint32_t(resultBits(float(pair.x))) | resultBits(float(pair.y)) << 32;
}
uint64_t lanes(float low, float high) { return uint32_t(resultBits(low)) | resultBits(high) << 32; }

#define INTEGER_IN_ONE_MODE(CASE, name, round, word, Integer, mode, toInteger)                     \
  CASE(float(__##word##2##name##_##mode((Integer)n)), round((Integer)n, mode))                     \
  CASE(__##name##2##word##_##mode(a), converted<Integer>(toInteger(p)))
#define INTEGER(CASE, ...)                                                                         \
  INTEGER_IN_ONE_MODE(CASE, __VA_ARGS__, rn, std::rint)                                            \
  INTEGER_IN_ONE_MODE(CASE, __VA_ARGS__, rz, std::trunc)                                           \
  INTEGER_IN_ONE_MODE(CASE, __VA_ARGS__, ru, std::ceil)                                            \
  INTEGER_IN_ONE_MODE(CASE, __VA_ARGS__, rd, std::floor)

/// `host` is a function of two floats.
#define SCALAR_AND_PAIR(CASE, scalar, pair, host)                                                  \
  CASE(float(scalar(a, b)), float(host(p, q)))                                                     \
  CASE(lanes(pair(ab, bc)), lanes(host(p, q), host(q, r)))
#define OF_TWO(expression) [](Wide u, Wide v) { return expression; }
#define ARITHMETIC(CASE, round, name, operation)                                                   \
  SCALAR_AND_PAIR(CASE, __h##name, __h##name##2, OF_TWO(round(u operation v)))                     \
  SCALAR_AND_PAIR(CASE, __h##name##_rn, __h##name##2_rn, OF_TWO(round(u operation v)))             \
  SCALAR_AND_PAIR(CASE, __h##name##_sat, __h##name##2_sat, OF_TWO(unitRange(round(u operation v))))
#define COMPARISON(CASE, name, expression)                                                         \
  SCALAR_AND_PAIR(CASE, __h##name, __h##name##2, OF_TWO(expression))                               \
  CASE(__h##name##2_mask(ab, bc),                                                                  \
       OF_TWO(expression)(p, q) * 0xffffu + OF_TWO(expression)(q, r) * 0xffff0000u)                \
  CASE(__hb##name##2(ab, bc), OF_TWO(expression)(p, q) && OF_TWO(expression)(q, r))

#define IN_BOTH_TYPES(CASE, name, round)                                                           \
  INTEGER(CASE, name, round, short, short)                                                         \
  INTEGER(CASE, name, round, ushort, unsigned short)                                               \
  INTEGER(CASE, name, round, uint, unsigned)                                                       \
  INTEGER(CASE, name, round, ll, long long)                                                        \
  INTEGER(CASE, name, round, ull, unsigned long long)                                              \
  CASE(__##name##2char_rz(a), converted<signed char>(p))                                           \
  CASE(__##name##2uchar_rz(a), converted<unsigned char>(p))                                        \
  CASE(__##name##2float(a), round(x))                                                              \
  CASE(__##name##_as_short(__ushort_as_##name(n)), short(n))                                       \
  CASE(__##name##_as_ushort(__short_as_##name(n)), (unsigned short)n)                              \
  ARITHMETIC(CASE, round, add, +)                                                                  \
  ARITHMETIC(CASE, round, sub, -)                                                                  \
  ARITHMETIC(CASE, round, mul, *)                                                                  \
  SCALAR_AND_PAIR(CASE, __hdiv, __h2div, OF_TWO(round(u / v)))                                     \
  SCALAR_AND_PAIR(CASE, __hmax, __hmax2, larger)                                                   \
  SCALAR_AND_PAIR(CASE, __hmin, __hmin2, smaller)                                                  \
  SCALAR_AND_PAIR(CASE, __hmax_nan, __hmax2_nan, OF_TWO(orNan(larger(u, v), u, v)))                \
  SCALAR_AND_PAIR(CASE, __hmin_nan, __hmin2_nan, OF_TWO(orNan(smaller(u, v), u, v)))               \
  COMPARISON(CASE, eq, u == v)                                                                     \
  COMPARISON(CASE, ne, std::islessgreater(u, v))                                                   \
  COMPARISON(CASE, lt, u < v)                                                                      \
  COMPARISON(CASE, le, u <= v)                                                                     \
  COMPARISON(CASE, gt, u > v)                                                                      \
  COMPARISON(CASE, ge, u >= v)                                                                     \
  COMPARISON(CASE, equ, std::isunordered(u, v) || u == v)                                          \
  COMPARISON(CASE, neu, u != v)                                                                    \
  COMPARISON(CASE, ltu, std::isunordered(u, v) || u < v)                                           \
  COMPARISON(CASE, leu, std::isunordered(u, v) || u <= v)                                          \
  COMPARISON(CASE, gtu, std::isunordered(u, v) || u > v)                                           \
  COMPARISON(CASE, geu, std::isunordered(u, v) || u >= v)                                          \
  CASE(__hisnan(a), std::isnan(p))                                                                 \
  CASE(lanes(__hisnan2(ab)), lanes(std::isnan(p), std::isnan(q)))                                  \
  CASE(lanes(make_##name##2(__hneg(a), __habs(b))), lanes(-p, std::fabs(q)))                       \
  CASE(lanes(__hneg2(ab)), lanes(-p, -q))                                                          \
  CASE(lanes(__habs2(ab)), lanes(std::fabs(p), std::fabs(q)))                                      \
  CASE(float(__hfma_sat(a, b, c)), unitRange(round.fused(p, q, r)))                                \
  CASE(float(__hfma_relu(a, b, c)), rectified(round.fused(p, q, r)))                               \
  CASE(lanes(__hfma2_sat(ab, bc, ab)),                                                             \
       lanes(unitRange(round.fused(p, q, p)), unitRange(round.fused(q, r, q))))                    \
  CASE(lanes(__hfma2_relu(ab, bc, ab)),                                                            \
       lanes(rectified(round.fused(p, q, p)), rectified(round.fused(q, r, q))))                    \
  CASE(lanes(__hcmadd(ab, bc, ab)),                                                                \
       lanes(round.fused(-q, r, round.fused(p, q, p)), round.fused(q, q, round.fused(p, r, q))))   \
  CASE(lanes(__float2##name##2_rn(x)), lanes(p, p))                                                \
  CASE(lanes(__float22##name##2_rn(make_float2(x, y))), lanes(p, q))                               \
  CASE(lanes(__##name##2##name##2(a)), lanes(p, p))                                                \
  CASE(lanes(__low2##name##2(ab)), lanes(p, p))                                                    \
  CASE(lanes(__high2##name##2(ab)), lanes(q, q))                                                   \
  CASE(lanes(__lows2##name##2(ab, bc)), lanes(p, q))                                               \
  CASE(lanes(make_##name##2(__high2##name(ab), __low2##name(ab))), lanes(q, p))

// Conversions to the smaller formats, of `one` and `two` whose values are `low` and `high`.
#define TO_FP8(CASE, scalar, pair, one, two, low, high)                                            \
  CASE(float(__half(__nv_cvt_fp8_to_halfraw(scalar(one, __NV_SATFINITE, __NV_E4M3), __NV_E4M3))),  \
       asE4m3.saturating(low))                                                                     \
  CASE(lanes(__half2(__nv_cvt_fp8x2_to_halfraw2(pair(two, __NV_NOSAT, __NV_E5M2), __NV_E5M2))),    \
       lanes(asE5m2(low), asE5m2(high)))
#define TO_FP4(CASE, scalar, pair, one, two, low, high)                                            \
  CASE(                                                                                            \
      float(__half(__nv_cvt_fp4_to_halfraw(scalar(one, __NV_E2M1, cudaRoundNearest), __NV_E2M1))), \
      asFp4(low, rn))                                                                              \
  CASE(lanes(__half2(__nv_cvt_fp4x2_to_halfraw2(pair(two, __NV_E2M1, cudaRoundZero), __NV_E2M1))), \
       lanes(asFp4(low, rz), asFp4(high, rz)))
#define TO_E8M0(CASE, scalar, pair, one, two, low, high)                                           \
  CASE(float(                                                                                      \
           __nv_bfloat16(__nv_cvt_e8m0_to_bf16raw(scalar(one, __NV_SATFINITE, cudaRoundPosInf)))), \
       powerOfTwo(low, ceill))                                                                     \
  CASE(lanes(                                                                                      \
           __nv_bfloat162(__nv_cvt_e8m0x2_to_bf162raw(pair(two, __NV_SATFINITE, cudaRoundZero)))), \
       lanes(powerOfTwo(low, floorl), powerOfTwo(high, floorl)))
#define TO_SMALLER(CASE, source, ...)                                                              \
  TO_FP8(CASE, __nv_cvt_##source##_to_fp8, __nv_cvt_##source##2_to_fp8x2, __VA_ARGS__)             \
  TO_FP4(CASE, __nv_cvt_##source##_to_fp4, __nv_cvt_##source##2_to_fp4x2, __VA_ARGS__)

#define HALF_CASES(CASE)                                                                           \
  IN_BOTH_TYPES(CASE, half, asHalf)                                                                \
  TO_SMALLER(CASE, halfraw, a, ab, p, q)                                                           \
  TO_SMALLER(CASE, float, x, make_float2(x, y), x, y)                                              \
  TO_SMALLER(CASE, double, wide, make_double2(wide, y), wide, y)
#define BFLOAT_CASES(CASE)                                                                         \
  IN_BOTH_TYPES(CASE, bfloat16, asBfloat)                                                          \
  TO_SMALLER(CASE, bfloat16raw, a, ab, p, q)                                                       \
  TO_E8M0(CASE, __nv_cvt_bfloat16raw_to_e8m0, __nv_cvt_bfloat162raw_to_e8m0x2, a, ab, p, q)        \
  TO_E8M0(CASE, __nv_cvt_float_to_e8m0, __nv_cvt_float2_to_e8m0x2, x, make_float2(x, y), x, y)     \
  TO_E8M0(CASE, __nv_cvt_double_to_e8m0, __nv_cvt_double2_to_e8m0x2, wide, make_double2(wide, y),  \
          wide, y)
EXACT_FAMILY(halves, Operands, HALF_OPERANDS, HALF_CASES)
EXACT_FAMILY(bfloats, Operands, BFLOAT_OPERANDS, BFLOAT_CASES)

int main() {
  halves(inputs(27, 128));
  bfloats(inputs(140, 128));
  return finish();
}

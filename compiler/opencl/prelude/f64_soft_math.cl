// The kernels of the software math functions, on finite numbers.
//
// A Soft has 11 more digits than a double and a far wider range, so textbook formulas need no
// scaling or compensation, and a result is rounded only once.

//: soft_int soft_scale soft_negate soft_plus soft_nearest
#if !CULANTRO_FP64
static Soft soft_int(int n) { return soft_from_long(n); }
static Soft soft_scale(Soft x, int n) { return soft_make(x.digits, x.exponent + n, x.negative); }
static Soft soft_negate(Soft x, int negate) {
  return soft_make(x.digits, x.exponent, x.negative ^ negate);
}
static Soft soft_plus(Soft x, int n) { return soft_sum(x, soft_int(n)); }
static ulong soft_nearest(Soft x) { return soft_pack(x, SOFT_NEAREST); }
#endif

//: soft_minus
#if !CULANTRO_FP64
static Soft soft_minus(Soft x, Soft y) { return soft_sum(x, soft_negate(y, 1)); }
#endif

//: soft_reciprocal soft_quotient
#if !CULANTRO_FP64
static Soft soft_reciprocal(Soft x) {
  return soft_normalise(soft_invert(x.digits), -x.exponent, x.negative);
}
static Soft soft_quotient(Soft x, Soft y) { return soft_product(x, soft_reciprocal(y)); }
#endif

//: soft_reciprocal_root soft_root
#if !CULANTRO_FP64
static Soft soft_reciprocal_root(Soft x) {
  return soft_normalise(soft_inverse_root(soft_radicand(x)), -(x.exponent >> 1), 0);
}
static Soft soft_root(Soft x) {
  return x.digits != 0 ? soft_product(x, soft_reciprocal_root(x)) : x;
}
#endif

//: soft_fraction
#if !CULANTRO_FP64
// x * 2^64, the argument of a series; |x| is at most a half.
static long soft_fraction(Soft x) {
  long magnitude = (long)min(soft_shift(x.digits, max(-1 - x.exponent, 0)), (ulong)LONG_MAX);
  return x.negative ? -magnitude : magnitude;
}
#endif

//: soft_fixed_product
#if !CULANTRO_FP64
// x * y with 64 bits after the point. Beyond 2^14 it is only kept large.
static SoftPair soft_fixed_product(Soft x, Soft y) {
  SoftPair product = soft_pair(mul_hi(x.digits, y.digits), x.digits * y.digits);
  return soft_pair_negate(soft_pair_shift(product, 62 - min(x.exponent + y.exponent, 14)),
                          x.negative ^ y.negative);
}
#endif

//: soft_exp2
#if !CULANTRO_FP64
// Of a number with 64 bits after the point.
static Soft soft_exp2(SoftPair x) {
  return soft_scale(soft_exp2_series((long)x.low), (int)(x.high + (x.low >> 63)));
}
#endif

//: soft_exp
#if !CULANTRO_FP64
static Soft soft_exp(Soft x) { return soft_exp2(soft_fixed_product(x, SOFT_LOG2_E)); }
#endif

//: soft_expm1
#if !CULANTRO_FP64
static Soft soft_expm1(Soft x) {
  if (x.exponent < -1) return soft_product(x, soft_expm1_series(soft_fraction(x)));
  return soft_plus(soft_exp(x), -1);
}
#endif

//: SoftLog soft_split_log
#if !CULANTRO_FP64
// With x = 2^whole * m and s = (m - 1) / (m + 1), log2(m) = 2 log2(e) (s + s^3 / 3 + ...).
typedef struct {
  Soft whole, below, above, inverse;
  // The series' first term, and what the others add to it, as a ratio.
  Soft first, rest;
} SoftLog;

// `excess` is x - 1, which the caller may know better.
static SoftLog soft_split_log(Soft x, Soft excess) {
  int whole = x.exponent + (x.digits > SOFT_SQRT_2.digits);
  Soft m = soft_scale(x, -whole);
  SoftLog parts;
  parts.whole = soft_int(whole);
  parts.below = excess;
  if (whole != 0) parts.below = soft_plus(m, -1);
  parts.above = soft_plus(m, 1);
  parts.inverse = soft_reciprocal(parts.above);
  Soft s = soft_product(parts.below, parts.inverse), square = soft_product(s, s);
  parts.first = soft_product(s, soft_scale(SOFT_LOG2_E, 1));
  parts.rest = soft_product(square, soft_atanh_series(soft_fraction(square)));
  return parts;
}
#endif

//: soft_log2 soft_log soft_log1p
#if !CULANTRO_FP64
static Soft soft_log2(Soft x, Soft excess) {
  SoftLog parts = soft_split_log(x, excess);
  return soft_sum(parts.whole, soft_sum(parts.first, soft_product(parts.first, parts.rest)));
}
static Soft soft_log(Soft x) { return soft_product(soft_log2(x, soft_plus(x, -1)), SOFT_LN_2); }
static Soft soft_log1p(Soft x) { return soft_product(soft_log2(soft_plus(x, 1), x), SOFT_LN_2); }
#endif

//: soft_scaled_log2
#if !CULANTRO_FP64
// y * log2(x) with 64 bits after the point. A power needs more of the logarithm than a Soft holds,
// so the first term's rounding errors are recovered, and the pieces are multiplied separately.
static SoftPair soft_scaled_log2(Soft x, Soft y) {
  SoftLog parts = soft_split_log(x, soft_plus(x, -1));
  int scale = 8 - parts.below.exponent;
  SoftPair exact = soft_fixed_product(soft_scale(parts.below, scale + 1), SOFT_LOG2_E);
  SoftPair rounded = soft_fixed_product(soft_scale(parts.first, scale), parts.above);
  Soft lost = soft_scale(soft_from_long((long)(exact.low - rounded.low)), -64 - scale);
  Soft tail = soft_sum(soft_product(parts.first, soft_sum(parts.rest, SOFT_LOG2_E_ERROR)),
                       soft_product(lost, parts.inverse));
  // Far out of range, the largest piece alone decides the direction.
  Soft lead = parts.whole.digits != 0 ? parts.whole : parts.first;
  if (lead.exponent + y.exponent > 12) return soft_fixed_product(lead, y);
  SoftPair sum = soft_pair_add(soft_fixed_product(parts.first, y), soft_fixed_product(tail, y));
  return soft_pair_add(soft_fixed_product(parts.whole, y), sum);
}
#endif

//: SoftAngle soft_angle soft_sine
#if !CULANTRO_FP64
// quadrant + rest right angles, where |rest| is at most a half.
typedef struct {
  Soft rest;
  uint quadrant;
} SoftAngle;

// From right angles modulo 4, with 126 bits after the point.
static SoftAngle soft_angle(SoftPair turn) {
  SoftAngle angle;
  angle.quadrant = (uint)((turn.high + (1UL << 61)) >> 62);
  turn.high -= (ulong)angle.quadrant << 62;
  int negative = (int)(turn.high >> 63);
  angle.rest = soft_from_pair(soft_pair_negate(turn, negative), 1, negative);
  return angle;
}

// The sine, `ahead` right angles further on.
static Soft soft_sine(SoftAngle angle, uint ahead) {
  uint quadrant = angle.quadrant + ahead;
  long square = soft_fraction(soft_product(angle.rest, angle.rest));
  Soft value = quadrant & 1 ? soft_cos_series(square)
                            : soft_product(angle.rest, soft_sin_series(square));
  return soft_negate(value, (int)(quadrant >> 1 & 1));
}
#endif

//: soft_radians
#if !CULANTRO_FP64
// Payne and Hanek's reduction of |x|: only 192 bits of 2 / pi matter, whatever its size.
static SoftAngle soft_radians(ulong x) {
  Soft a = soft_unpack(soft_abs(x));
  if (a.exponent < -1) {
    SoftAngle angle = {soft_product(a, SOFT_2_OVER_PI), 0};
    return angle;
  }
  int word = (a.exponent + 63) >> 6, bit = (a.exponent + 63) & 63;
  ulong high = soft_2_over_pi[word] << bit | soft_2_over_pi[word + 1] >> 1 >> (63 - bit);
  ulong middle = soft_2_over_pi[word + 1] << bit | soft_2_over_pi[word + 2] >> 1 >> (63 - bit);
  ulong low = soft_2_over_pi[word + 2] << bit | soft_2_over_pi[word + 3] >> 1 >> (63 - bit);
  return soft_angle(soft_pair_add(soft_pair(mul_hi(a.digits, middle), a.digits * middle),
                                  soft_pair(a.digits * high, mul_hi(a.digits, low))));
}
#endif

//: soft_half_turns
#if !CULANTRO_FP64
// The angle pi * |x|.
static SoftAngle soft_half_turns(ulong x) {
  Soft a = soft_unpack(soft_abs(x));
  if (a.exponent < -2) {
    SoftAngle angle = {soft_scale(a, 1), 0};
    return angle;
  }
  ulong turn = a.exponent < 0 ? a.digits >> -a.exponent : a.digits << min(a.exponent, 63);
  return soft_angle(soft_pair(turn, 0));
}
#endif

//: soft_atan2
#if !CULANTRO_FP64
static Soft soft_atan2(Soft y, Soft x) {
  bool steep = y.exponent != x.exponent ? y.exponent > x.exponent : y.digits > x.digits;
  Soft rise = steep ? x : y, run = steep ? y : x;
  rise.negative = run.negative = 0;
  // Past an eighth of a half turn, measure from the diagonal.
  bool diagonal = soft_minus(soft_product(run, SOFT_TAN_PI_8), rise).negative && rise.digits != 0;
  Soft slope = rise;
  if (rise.digits != 0)
    slope = soft_quotient(diagonal ? soft_minus(rise, run) : rise,
                          diagonal ? soft_sum(rise, run) : run);
  Soft angle = soft_product(slope, soft_atan_series(soft_fraction(soft_product(slope, slope))));
  int eighths = diagonal ? 1 : steep ? 2 : 0;
  if (x.negative) eighths = 4 - eighths;
  angle = soft_sum(soft_product(soft_int(eighths), soft_scale(SOFT_PI, -2)),
                   soft_negate(angle, (int)steep ^ x.negative));
  angle.negative = y.negative;
  return angle;
}
#endif

//: soft_other_leg
#if !CULANTRO_FP64
// sqrt(|1 - x^2|).
static Soft soft_other_leg(Soft x) {
  Soft square = soft_product(soft_plus(x, 1), soft_plus(x, -1));
  square.negative = 0;
  return soft_root(square);
}
#endif

//: soft_erfc
#if !CULANTRO_FP64
// Of |x|.
static Soft soft_erfc(ulong x) {
  Soft a = soft_unpack(min(soft_abs(x), 0x403c000000000000UL)); // From 28 on, it rounds to 0.
  Soft mapped = soft_scale(soft_quotient(soft_plus(a, -4), soft_plus(a, 4)), -1);
  Soft gaussian = soft_exp2(soft_fixed_product(soft_product(a, SOFT_LOG2_E), soft_negate(a, 1)));
  return soft_quotient(soft_product(gaussian, soft_erfc_series(soft_fraction(mapped))),
                       soft_plus(soft_scale(a, 1), 1));
}
#endif

//: SOFT_STIRLING_FROM soft_small_gamma soft_stirling soft_less_half soft_reflection
#if !CULANTRO_FP64
#define SOFT_STIRLING_FROM 0x4004000000000000UL // 2.5

// Below that, gamma(x) = exp(result) / *divisor.
static Soft soft_small_gamma(Soft x, Soft* divisor) {
  int steps = x.exponent < -1 ? 2 : x.exponent < 0 || (x.exponent == 0 && x.digits >> 62 == 2);
  Soft offset = steps == 2 ? x : soft_plus(x, steps - 2);
  *divisor = steps == 0 ? soft_int(1) : steps == 1 ? x : soft_product(x, soft_plus(x, 1));
  return soft_product(offset, soft_lgamma_series(soft_fraction(offset)));
}

// From there on, log(gamma(x)) = (x - 1/2) log(x) - x + result.
static Soft soft_stirling(Soft x) {
  return soft_stirling_series(soft_fraction(soft_reciprocal(x)));
}
static Soft soft_less_half(Soft x) { return soft_sum(x, soft_make(SOFT_SIGN, -1, 1)); }

// gamma(x) * gamma(-x) for a negative x; 0 stands for a pole.
static Soft soft_reflection(ulong x) {
  Soft product = soft_product(soft_unpack(x), soft_sine(soft_half_turns(x), 0));
  return product.digits != 0 ? soft_quotient(SOFT_PI, product) : product;
}
#endif

// IEEE 754 doubles on integers: all of them without fp64, and directed rounding everywhere.
// Nothing here loops, since rusticl limits a work-item's iterations.

//: SOFT_NEAREST SOFT_TO_ZERO SOFT_UP SOFT_DOWN SOFT_SIGN SOFT_ONE SOFT_INFINITY SOFT_NAN
#define SOFT_NEAREST 0
#define SOFT_TO_ZERO 1
#define SOFT_UP 2
#define SOFT_DOWN 3
#define SOFT_SIGN 0x8000000000000000UL
#define SOFT_ONE 0x3ff0000000000000UL
#define SOFT_INFINITY 0x7ff0000000000000UL
#define SOFT_NAN 0xfff8000000000000UL

//: soft_abs soft_is_nan soft_is_finite soft_is_regular soft_invalid
static ulong soft_abs(ulong x) { return x & ~SOFT_SIGN; }
static bool soft_is_nan(ulong x) { return soft_abs(x) > SOFT_INFINITY; }
static bool soft_is_finite(ulong x) { return soft_abs(x) < SOFT_INFINITY; }
// Finite and not zero.
static bool soft_is_regular(ulong x) { return soft_abs(x) - 1 < SOFT_INFINITY - 1; }
static ulong soft_invalid(ulong x, ulong y) {
  return (soft_is_nan(x) ? x : soft_is_nan(y) ? y : SOFT_NAN) | 1UL << 51;
}

//: Soft soft_make soft_normalise
// digits * 2^(exponent - 63), with the top bit of digits set. Zero has a very low exponent.
typedef struct {
  ulong digits;
  int exponent;
  int negative;
} Soft;

static Soft soft_make(ulong digits, int exponent, int negative) {
  Soft x = {digits, exponent, negative};
  return x;
}

static Soft soft_normalise(ulong digits, int exponent, int negative) {
  int zeros = (int)clz(digits);
  return soft_make(digits << (zeros & 63), digits != 0 ? exponent - zeros : -100000, negative);
}

//: soft_decode soft_unpack
// An infinity counts as the power of two after the largest number.
static Soft soft_decode(ulong magnitude, int negative, int fractionBits, int bias) {
  int field = max((int)(magnitude >> fractionBits), 1);
  return soft_normalise(magnitude - ((ulong)(field - 1) << fractionBits),
                        field - bias + 63 - fractionBits, negative);
}

static Soft soft_unpack(ulong x) { return soft_decode(soft_abs(x), (int)(x >> 63), 52, 1023); }

//: soft_shift
// Shifts right; the lowest bit records whether anything was lost.
static ulong soft_shift(ulong digits, int count) {
  count = min(count, 63);
  return digits >> count | (ulong)((digits & ((1UL << count) - 1)) != 0);
}

//: soft_encode soft_pack
static ulong soft_encode(Soft x, int mode, int fractionBits, int bias) {
  bool away = mode == (x.negative ? SOFT_DOWN : SOFT_UP);
  int field = x.exponent + bias;
  if (field > 2 * bias)
    return ((ulong)(2 * bias + 1) << fractionBits) - (away || mode == SOFT_NEAREST ? 0 : 1);
  ulong guarded = soft_shift(x.digits, 61 - fractionBits + max(1 - field, 0));
  guarded += mode == SOFT_NEAREST ? 1 + (guarded >> 2 & 1) : away ? 3 : 0;
  return ((ulong)max(field - 1, 0) << fractionBits) + (guarded >> 2);
}

static ulong soft_pack(Soft x, int mode) {
  return (ulong)x.negative << 63 | soft_encode(x, mode, 52, 1023);
}

//: soft_sum
static Soft soft_sum(Soft x, Soft y) {
  int exponent = max(x.exponent, y.exponent) + 1;
  ulong a = soft_shift(x.digits, exponent - x.exponent);
  ulong b = soft_shift(y.digits, exponent - y.exponent);
  ulong digits = x.negative == y.negative ? a + b : a > b ? a - b : b - a;
  return soft_normalise(digits, exponent, a > b ? x.negative : y.negative);
}

//: soft_product
static Soft soft_product(Soft x, Soft y) {
  ulong high = mul_hi(x.digits, y.digits), low = x.digits * y.digits;
  int carry = (int)(high >> 63);
  ulong digits = carry ? high : high << 1 | low >> 63;
  return soft_make(digits | (ulong)(low << (1 - carry) != 0), x.exponent + y.exponent + carry,
                   x.negative ^ y.negative);
}

//: SoftPair soft_pair soft_pair_add soft_pair_negate soft_pair_shift
// A 128-bit integer.
typedef struct {
  ulong high, low;
} SoftPair;

static SoftPair soft_pair(ulong high, ulong low) {
  SoftPair x = {high, low};
  return x;
}

static SoftPair soft_pair_add(SoftPair x, SoftPair y) {
  return soft_pair(x.high + y.high + (ulong)(x.low + y.low < x.low), x.low + y.low);
}

static SoftPair soft_pair_negate(SoftPair x, int negate) {
  return soft_pair(negate ? ~x.high + (ulong)(x.low == 0) : x.high, negate ? -x.low : x.low);
}

static SoftPair soft_pair_shift(SoftPair x, int count) {
  if (count >= 64) return soft_pair(0, soft_shift(x.high, count - 64) | (ulong)(x.low != 0));
  return soft_pair(x.high >> count, x.high << 1 << (63 - count) | soft_shift(x.low, count));
}

//: soft_from_pair
// x * 2^(exponent - 127).
static Soft soft_from_pair(SoftPair x, int exponent, int negative) {
  ulong high = x.high != 0 ? x.high : x.low, low = x.high != 0 ? x.low : 0;
  Soft result = soft_normalise(high, x.high != 0 ? exponent : exponent - 64, negative);
  int zeros = (int)clz(high) & 63;
  result.digits |= low >> 1 >> (63 - zeros) | (ulong)(low << zeros != 0);
  return result;
}

//: soft_add
static ulong soft_add(ulong x, ulong y, int mode) {
  if (!soft_is_finite(x) || !soft_is_finite(y)) {
    if (soft_is_nan(x) || soft_is_nan(y) || (x ^ y) == SOFT_SIGN) return soft_invalid(x, y);
    return soft_is_finite(x) ? y : x;
  }
  if ((x ^ y) == SOFT_SIGN) return mode == SOFT_DOWN ? SOFT_SIGN : 0;
  return soft_pack(soft_sum(soft_unpack(x), soft_unpack(y)), mode);
}

//: soft_special_product
// The product when a factor is zero, infinite or a NaN.
static ulong soft_special_product(ulong x, ulong y) {
  ulong larger = max(soft_abs(x), soft_abs(y)), smaller = min(soft_abs(x), soft_abs(y));
  if (larger > SOFT_INFINITY || (larger == SOFT_INFINITY && smaller == 0))
    return soft_invalid(x, y);
  return ((x ^ y) & SOFT_SIGN) | (smaller == 0 ? 0 : SOFT_INFINITY);
}

//: soft_mul
static ulong soft_mul(ulong x, ulong y, int mode) {
  if (!soft_is_regular(x) || !soft_is_regular(y)) return soft_special_product(x, y);
  return soft_pack(soft_product(soft_unpack(x), soft_unpack(y)), mode);
}

//: soft_fma
static ulong soft_fma(ulong x, ulong y, ulong z, int mode) {
  ulong cancelled = mode == SOFT_DOWN ? SOFT_SIGN : 0;
  if (!soft_is_regular(x) || !soft_is_regular(y)) {
    ulong special = soft_special_product(x, y);
    if (soft_is_nan(special) || soft_is_nan(z)) return soft_invalid(special, z);
    if (soft_abs(special) == 0) return (special ^ z) == SOFT_SIGN ? cancelled : z;
    return (special ^ z) == SOFT_SIGN ? SOFT_NAN : special;
  }
  if (!soft_is_finite(z)) return z;
  Soft a = soft_unpack(x), b = soft_unpack(y), c = soft_unpack(z);
  // Two spare bits on top hold the carry and the sign.
  int exponent = max(a.exponent + b.exponent + 1, c.exponent) + 2;
  int negative = a.negative ^ b.negative;
  SoftPair product = soft_pair_shift(soft_pair(mul_hi(a.digits, b.digits), a.digits * b.digits),
                                     exponent - a.exponent - b.exponent - 1);
  SoftPair addend = soft_pair_shift(soft_pair(c.digits, 0), exponent - c.exponent);
  SoftPair sum = soft_pair_add(product, soft_pair_negate(addend, negative ^ c.negative));
  if ((sum.high | sum.low) == 0) return cancelled;
  int flipped = (int)(sum.high >> 63);
  sum = soft_pair_negate(sum, flipped);
  return soft_pack(soft_from_pair(sum, exponent, negative ^ flipped), mode);
}

//: soft_refine
// x + x * error / 2^64, for a Newton step.
static ulong soft_refine(ulong x, ulong error) {
  return x + ((ulong)mul_hi((long)(x >> 1), (long)error) << 1);
}

//: soft_invert
// 2^126 / digits, within a few units.
static ulong soft_invert(ulong digits) {
  ulong inverse = (ulong)(uint)(0x1p53f / (float)(uint)(digits >> 40)) << 33;
  inverse = soft_refine(inverse, -mul_hi(digits, inverse) << 2);
  return soft_refine(inverse, -mul_hi(digits, inverse) << 2);
}

//: soft_divide_step
// Divides *remainder * 2^count by a 53-bit divisor. The remainder has 53 bits; count is at most 55.
static ulong soft_divide_step(ulong* remainder, ulong divisor, ulong inverse, int count) {
  ulong quotient = mul_hi(*remainder << 11, inverse) >> (62 - count);
  long rest = (long)((*remainder << count) - quotient * divisor);
  long fix = rest < 0 ? -1 : rest >= (long)divisor ? 1 : 0;
  *remainder = (ulong)(rest - fix * (long)divisor);
  return quotient + (ulong)fix;
}

//: soft_div
static ulong soft_div(ulong x, ulong y, int mode) {
  if (!soft_is_regular(x) || !soft_is_regular(y)) {
    bool swaps = soft_abs(y) == 0 || soft_abs(y) == SOFT_INFINITY;
    return soft_special_product(x, swaps ? y ^ SOFT_INFINITY : y);
  }
  Soft a = soft_unpack(x), b = soft_unpack(y);
  ulong remainder = a.digits >> 11;
  ulong quotient = soft_divide_step(&remainder, b.digits >> 11, soft_invert(b.digits), 55);
  ulong digits = quotient << 1 | (ulong)(remainder != 0);
  int exponent = a.exponent - b.exponent + 7;
  return soft_pack(soft_normalise(digits, exponent, a.negative ^ b.negative), mode);
}

//: soft_radicand soft_inverse_root
// The digits of x times a power of four, in [1, 4) with 62 bits after the point.
static ulong soft_radicand(Soft x) { return x.digits >> (~x.exponent & 1); }

// 1 / sqrt(radicand) with 63 bits after the point, within a few units.
static ulong soft_inverse_root(ulong radicand) {
  ulong root = (ulong)(uint)(0x1p41f * rsqrt((float)(uint)(radicand >> 40))) << 33;
  root = soft_refine(root, (long)(-mul_hi(mul_hi(radicand, root) << 1, root) << 3) >> 1);
  return soft_refine(root, (long)(-mul_hi(mul_hi(radicand, root) << 1, root) << 3) >> 1);
}

//: soft_sqrt
static ulong soft_sqrt(ulong x, int mode) {
  if (soft_abs(x) == 0 || x == SOFT_INFINITY) return x;
  if (x > SOFT_INFINITY) return soft_invalid(x, x);
  Soft a = soft_unpack(x);
  ulong radicand = soft_radicand(a);
  ulong root = mul_hi(radicand, soft_inverse_root(radicand)) >> 6;
  long rest = (long)((radicand << 48) - root * root);
  root += (ulong)(rest < 0 ? -1L : rest > (long)(2 * root) ? 1L : 0L);
  ulong digits = root << 1 | (ulong)(root * root != radicand << 48);
  return soft_pack(soft_normalise(digits, (a.exponent >> 1) + 7, 0), mode);
}

//: soft_from_long
// Mesa 22.3 finds `n < 0` false for a long that was extended from an int.
static Soft soft_from_long(long n) {
  ulong sign = (ulong)(n >> 63);
  return soft_normalise(((ulong)n ^ sign) - sign, 63, (int)(sign & 1));
}

//: soft_to_float
static float soft_to_float(ulong x, int mode) {
  uint magnitude = (uint)soft_encode(soft_unpack(x), mode, 23, 127);
  if (!soft_is_finite(x)) magnitude = soft_is_nan(x) ? (uint)(x >> 29) | 0x7fc00000u : 0x7f800000u;
  return as_float((uint)(x >> 63) << 31 | (magnitude & 0x7fffffffu));
}

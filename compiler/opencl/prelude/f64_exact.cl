// The double functions whose results are exact: signs, rounding, exponents and remainders.

//: f64_fabs
#if CULANTRO_FP64
#define f64_fabs(x) fabs((f64)(x))
#else
#define f64_fabs(x) soft_abs(x)
#endif

//: f64_copysign
#if CULANTRO_FP64
#define f64_copysign(x, y) copysign((f64)(x), y)
#else
#define f64_copysign(x, y) (soft_abs(x) | ((y) & SOFT_SIGN))
#endif

//: f64_fmin
#if CULANTRO_FP64
#define f64_fmin(x, y) fmin((f64)(x), y)
#else
static f64 f64_fmin(f64 x, f64 y) {
  return soft_is_nan(x) || f64_lt(y, x) || (x == 0 && y == SOFT_SIGN) ? y : x;
}
#endif

//: f64_fmax
#if CULANTRO_FP64
#define f64_fmax(x, y) fmax((f64)(x), y)
#else
static f64 f64_fmax(f64 x, f64 y) {
  return soft_is_nan(x) || f64_lt(x, y) || (x == SOFT_SIGN && y == 0) ? y : x;
}
#endif

//: SOFT_HALF_AWAY soft_integral
#if !CULANTRO_FP64
#define SOFT_HALF_AWAY 4
static ulong soft_integral(ulong x, int mode) {
  int exponent = (int)(soft_abs(x) >> 52) - 1023;
  if (exponent >= 52) return x;
  bool away = mode == (x >> 63 ? SOFT_DOWN : SOFT_UP);
  if (exponent < 0) {
    ulong oneHalf = SOFT_ONE - (1UL << 52);
    ulong lastZero = away ? 0 : mode == SOFT_NEAREST ? oneHalf : SOFT_ONE;
    if (mode == SOFT_HALF_AWAY) lastZero = oneHalf - 1;
    return (x & SOFT_SIGN) | (soft_abs(x) > lastZero ? SOFT_ONE : 0);
  }
  ulong unit = 1UL << (52 - exponent);
  if (mode == SOFT_NEAREST) x += unit / 2 - (ulong)((x & unit) == 0);
  if (mode == SOFT_HALF_AWAY) x += unit / 2;
  return (away ? x + unit - 1 : x) & -unit;
}
#endif

//: f64_floor
#if CULANTRO_FP64
#define f64_floor(x) floor((f64)(x))
#else
#define f64_floor(x) soft_integral(x, SOFT_DOWN)
#endif

//: f64_ceil
#if CULANTRO_FP64
#define f64_ceil(x) ceil((f64)(x))
#else
#define f64_ceil(x) soft_integral(x, SOFT_UP)
#endif

//: f64_trunc
#if CULANTRO_FP64
#define f64_trunc(x) trunc((f64)(x))
#else
#define f64_trunc(x) soft_integral(x, SOFT_TO_ZERO)
#endif

//: f64_rint
#if CULANTRO_FP64
#define f64_rint(x) rint((f64)(x))
#else
#define f64_rint(x) soft_integral(x, SOFT_NEAREST)
#endif

//: f64_round
#if CULANTRO_FP64
#define f64_round(x) round((f64)(x))
#else
#define f64_round(x) soft_integral(x, SOFT_HALF_AWAY)
#endif

//: f64_ldexp
#if CULANTRO_FP64
#define f64_ldexp(x, n) ldexp((f64)(x), (int)(n))
#else
static f64 f64_ldexp(f64 x, uint n) {
  Soft a = soft_unpack(x);
  a.exponent += max(min((int)n, 4096), -4096);
  return soft_is_regular(x) ? soft_pack(a, SOFT_NEAREST) : x;
}
#endif

//: soft_modulo
#if !CULANTRO_FP64
// x - n * y, with n = x / y rounded to nearest or toward zero. The loop takes 55 bits of n a turn.
static ulong soft_modulo(ulong x, ulong y, bool toNearest) {
  if (!soft_is_finite(x) || soft_is_nan(y) || soft_abs(y) == 0) return soft_invalid(x, y);
  Soft a = soft_unpack(x), b = soft_unpack(y);
  int gap = a.exponent - b.exponent;
  if (!soft_is_finite(y) || gap < -1) return x;
  ulong rest = a.digits >> 11, divisor = b.digits >> 11, inverse = soft_invert(b.digits);
  ulong quotient = 0;
  for (int left = gap; left >= 0; left -= 55) {
    quotient = soft_divide_step(&rest, divisor, inverse, min(left, 55));
    if (left == 55) break;
  }
  // From here on the rest counts halves of y's last place.
  if (gap >= 0) rest *= 2;
  bool over = toNearest && rest + (quotient & 1) > divisor;
  if (over) rest = 2 * divisor - rest;
  return soft_pack(soft_normalise(rest, b.exponent + 10, a.negative ^ over), SOFT_NEAREST);
}
#endif

//: f64_fmod
#if CULANTRO_FP64
#define f64_fmod(x, y) fmod((f64)(x), y)
#else
#define f64_fmod(x, y) soft_modulo(x, y, false)
#endif

//: f64_remainder
#if CULANTRO_FP64
#define f64_remainder(x, y) remainder((f64)(x), y)
#else
#define f64_remainder(x, y) soft_modulo(x, y, true)
#endif

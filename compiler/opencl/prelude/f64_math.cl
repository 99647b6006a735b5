// The double math functions: the device's own, or special cases around a software kernel.

//: f64_exp
#if CULANTRO_FP64
#define f64_exp(x) exp((f64)(x))
#else
static f64 f64_exp(f64 x) { return soft_is_nan(x) ? x : soft_nearest(soft_exp(soft_unpack(x))); }
#endif

//: f64_exp2
#if CULANTRO_FP64
#define f64_exp2(x) exp2((f64)(x))
#else
static f64 f64_exp2(f64 x) {
  if (soft_is_nan(x)) return x;
  return soft_nearest(soft_exp2(soft_fixed_product(soft_unpack(x), soft_int(1))));
}
#endif

//: f64_exp10
#if CULANTRO_FP64
#define f64_exp10(x) exp10((f64)(x))
#else
static f64 f64_exp10(f64 x) {
  if (soft_is_nan(x)) return x;
  return soft_nearest(soft_exp2(soft_fixed_product(soft_unpack(x), SOFT_LOG2_10)));
}
#endif

//: f64_expm1
#if CULANTRO_FP64
#define f64_expm1(x) expm1((f64)(x))
#else
static f64 f64_expm1(f64 x) {
  return soft_is_nan(x) ? x : soft_nearest(soft_expm1(soft_unpack(x)));
}
#endif

//: soft_logarithm
#if !CULANTRO_FP64
static ulong soft_logarithm(ulong x, Soft ofTwo) {
  if (soft_abs(x) == 0) return SOFT_SIGN | SOFT_INFINITY;
  if (x >= SOFT_INFINITY) return x == SOFT_INFINITY ? x : soft_invalid(x, x);
  Soft a = soft_unpack(x);
  return x == SOFT_ONE ? 0 : soft_nearest(soft_product(soft_log2(a, soft_plus(a, -1)), ofTwo));
}
#endif

//: f64_log
#if CULANTRO_FP64
#define f64_log(x) log((f64)(x))
#else
#define f64_log(x) soft_logarithm(x, SOFT_LN_2)
#endif

//: f64_log2
#if CULANTRO_FP64
#define f64_log2(x) log2((f64)(x))
#else
#define f64_log2(x) soft_logarithm(x, soft_int(1))
#endif

//: f64_log10
#if CULANTRO_FP64
#define f64_log10(x) log10((f64)(x))
#else
#define f64_log10(x) soft_logarithm(x, SOFT_LOG10_2)
#endif

//: f64_log1p
#if CULANTRO_FP64
#define f64_log1p(x) log1p((f64)(x))
#else
static f64 f64_log1p(f64 x) {
  if (x == (SOFT_SIGN | SOFT_ONE)) return SOFT_SIGN | SOFT_INFINITY;
  if (x > (SOFT_SIGN | SOFT_ONE)) return soft_invalid(x, x);
  return soft_is_regular(x) ? soft_nearest(soft_log1p(soft_unpack(x))) : x;
}
#endif

//: f64_pow
#if CULANTRO_FP64
#define f64_pow(x, y) pow((f64)(x), y)
#else
static f64 f64_pow(f64 x, f64 y) {
  if (x == SOFT_ONE || soft_abs(y) == 0) return SOFT_ONE;
  if (soft_is_nan(x) || soft_is_nan(y)) return soft_invalid(x, y);
  Soft power = soft_unpack(y);
  bool whole = power.exponent >= 0 && power.digits << 1 << min(power.exponent, 63) == 0;
  bool odd = whole && power.exponent < 53 && power.digits << power.exponent != 0;
  ulong sign = odd ? x & SOFT_SIGN : 0, base = soft_abs(x);
  if (x >> 63 && soft_is_regular(x) && !whole) return SOFT_NAN;
  if (base == SOFT_ONE) return sign | SOFT_ONE;
  if (!soft_is_regular(x)) return sign | ((base == 0) == power.negative ? SOFT_INFINITY : 0);
  return sign | soft_nearest(soft_exp2(soft_scaled_log2(soft_unpack(base), power)));
}
#endif

//: f64_pown
#if CULANTRO_FP64
#define f64_pown(x, n) pown((f64)(x), (int)(n))
#else
#define f64_pown(x, n) f64_pow(x, f64_from_i32(n))
#endif

//: f64_rsqrt
#if CULANTRO_FP64
#define f64_rsqrt(x) rsqrt((f64)(x))
#else
static f64 f64_rsqrt(f64 x) {
  if (soft_abs(x) == 0 || x == SOFT_INFINITY) return x ^ SOFT_INFINITY;
  if (x > SOFT_INFINITY) return soft_invalid(x, x);
  return soft_nearest(soft_reciprocal_root(soft_unpack(x)));
}
#endif

//: f64_cbrt
#if CULANTRO_FP64
#define f64_cbrt(x) cbrt((f64)(x))
#else
static f64 f64_cbrt(f64 x) {
  if (!soft_is_regular(x)) return x;
  Soft a = soft_unpack(soft_abs(x));
  int third = a.exponent / 3;
  a.exponent -= 3 * third;
  Soft root = soft_exp2(soft_fixed_product(soft_log2(a, soft_plus(a, -1)), SOFT_ONE_THIRD));
  return (x & SOFT_SIGN) | soft_nearest(soft_scale(root, third));
}
#endif

//: f64_hypot
#if CULANTRO_FP64
#define f64_hypot(x, y) hypot((f64)(x), y)
#else
static f64 f64_hypot(f64 x, f64 y) {
  if (soft_abs(x) == SOFT_INFINITY || soft_abs(y) == SOFT_INFINITY) return SOFT_INFINITY;
  if (soft_is_nan(x) || soft_is_nan(y)) return soft_invalid(x, y);
  Soft a = soft_unpack(x), b = soft_unpack(y);
  return soft_nearest(soft_root(soft_sum(soft_product(a, a), soft_product(b, b))));
}
#endif

//: f64_sin
#if CULANTRO_FP64
#define f64_sin(x) sin((f64)(x))
#else
static f64 f64_sin(f64 x) {
  if (!soft_is_finite(x)) return soft_invalid(x, x);
  return (x & SOFT_SIGN) ^ soft_nearest(soft_sine(soft_radians(x), 0));
}
#endif

//: f64_cos
#if CULANTRO_FP64
#define f64_cos(x) cos((f64)(x))
#else
static f64 f64_cos(f64 x) {
  if (!soft_is_finite(x)) return soft_invalid(x, x);
  return soft_nearest(soft_sine(soft_radians(x), 1));
}
#endif

//: f64_tan
#if CULANTRO_FP64
#define f64_tan(x) tan((f64)(x))
#else
static f64 f64_tan(f64 x) {
  if (!soft_is_finite(x)) return soft_invalid(x, x);
  SoftAngle angle = soft_radians(x);
  return (x & SOFT_SIGN) ^ soft_nearest(soft_quotient(soft_sine(angle, 0), soft_sine(angle, 1)));
}
#endif

//: f64_asin
#if CULANTRO_FP64
#define f64_asin(x) asin((f64)(x))
#else
static f64 f64_asin(f64 x) {
  if (soft_abs(x) > SOFT_ONE) return soft_invalid(x, x);
  Soft a = soft_unpack(x);
  return soft_nearest(soft_atan2(a, soft_other_leg(a)));
}
#endif

//: f64_acos
#if CULANTRO_FP64
#define f64_acos(x) acos((f64)(x))
#else
static f64 f64_acos(f64 x) {
  if (soft_abs(x) > SOFT_ONE) return soft_invalid(x, x);
  Soft a = soft_unpack(x);
  return soft_nearest(soft_atan2(soft_other_leg(a), a));
}
#endif

//: f64_atan
#if CULANTRO_FP64
#define f64_atan(x) atan((f64)(x))
#else
static f64 f64_atan(f64 x) {
  if (soft_is_nan(x)) return x;
  return soft_nearest(soft_atan2(soft_unpack(x), soft_int(1)));
}
#endif

//: f64_atan2
#if CULANTRO_FP64
#define f64_atan2(y, x) atan2((f64)(y), x)
#else
static f64 f64_atan2(f64 y, f64 x) {
  if (soft_is_nan(x) || soft_is_nan(y)) return soft_invalid(x, y);
  // An infinity must dwarf every finite number.
  return soft_nearest(soft_atan2(soft_scale(soft_unpack(y), soft_is_finite(y) ? 0 : 4096),
                                 soft_scale(soft_unpack(x), soft_is_finite(x) ? 0 : 4096)));
}
#endif

//: f64_sinh
#if CULANTRO_FP64
#define f64_sinh(x) sinh((f64)(x))
#else
static f64 f64_sinh(f64 x) {
  if (!soft_is_regular(x)) return x;
  Soft grown = soft_expm1(soft_unpack(soft_abs(x)));
  Soft twice = soft_sum(grown, soft_quotient(grown, soft_plus(grown, 1)));
  return (x & SOFT_SIGN) | soft_nearest(soft_scale(twice, -1));
}
#endif

//: f64_cosh
#if CULANTRO_FP64
#define f64_cosh(x) cosh((f64)(x))
#else
static f64 f64_cosh(f64 x) {
  if (soft_is_nan(x)) return x;
  Soft grown = soft_exp(soft_unpack(soft_abs(x)));
  return soft_nearest(soft_scale(soft_sum(grown, soft_reciprocal(grown)), -1));
}
#endif

//: f64_tanh
#if CULANTRO_FP64
#define f64_tanh(x) tanh((f64)(x))
#else
static f64 f64_tanh(f64 x) {
  if (soft_is_nan(x)) return x;
  Soft grown = soft_expm1(soft_scale(soft_unpack(soft_abs(x)), 1));
  return (x & SOFT_SIGN) | soft_nearest(soft_quotient(grown, soft_plus(grown, 2)));
}
#endif

//: f64_asinh
#if CULANTRO_FP64
#define f64_asinh(x) asinh((f64)(x))
#else
static f64 f64_asinh(f64 x) {
  if (!soft_is_regular(x)) return x;
  Soft a = soft_unpack(soft_abs(x)), square = soft_product(a, a);
  Soft excess = soft_sum(a, soft_quotient(square, soft_plus(soft_root(soft_plus(square, 1)), 1)));
  return (x & SOFT_SIGN) | soft_nearest(soft_log1p(excess));
}
#endif

//: f64_acosh
#if CULANTRO_FP64
#define f64_acosh(x) acosh((f64)(x))
#else
static f64 f64_acosh(f64 x) {
  if (x < SOFT_ONE || x > SOFT_INFINITY) return soft_invalid(x, x);
  if (x == SOFT_ONE || x == SOFT_INFINITY) return x == SOFT_ONE ? 0 : x;
  Soft a = soft_unpack(x);
  return soft_nearest(soft_log1p(soft_sum(soft_plus(a, -1), soft_other_leg(a))));
}
#endif

//: f64_atanh
#if CULANTRO_FP64
#define f64_atanh(x) atanh((f64)(x))
#else
static f64 f64_atanh(f64 x) {
  if (soft_abs(x) > SOFT_ONE) return soft_invalid(x, x);
  if (soft_abs(x) == SOFT_ONE || soft_abs(x) == 0) return soft_abs(x) == 0 ? x : x | SOFT_INFINITY;
  Soft a = soft_unpack(soft_abs(x));
  Soft excess = soft_quotient(soft_scale(a, 1), soft_plus(soft_negate(a, 1), 1));
  return (x & SOFT_SIGN) | soft_nearest(soft_scale(soft_log1p(excess), -1));
}
#endif

//: f64_erf
#if CULANTRO_FP64
#define f64_erf(x) erf((f64)(x))
#else
static f64 f64_erf(f64 x) {
  if (soft_is_nan(x)) return x;
  if (soft_abs(x) >= SOFT_ONE)
    return (x & SOFT_SIGN) | soft_nearest(soft_plus(soft_negate(soft_erfc(x), 1), 1));
  Soft a = soft_unpack(x);
  long halfSquare = soft_fraction(soft_scale(soft_product(a, a), -1));
  return soft_nearest(soft_product(a, soft_erf_series(halfSquare)));
}
#endif

//: f64_erfc
#if CULANTRO_FP64
#define f64_erfc(x) erfc((f64)(x))
#else
static f64 f64_erfc(f64 x) {
  if (soft_is_nan(x)) return x;
  Soft tail = soft_erfc(x);
  return soft_nearest(x >> 63 ? soft_plus(soft_negate(tail, 1), 2) : tail);
}
#endif

//: f64_tgamma
#if CULANTRO_FP64
#define f64_tgamma(x) tgamma((f64)(x))
#else
static f64 f64_tgamma(f64 x) {
  if (soft_abs(x) == 0) return x | SOFT_INFINITY;
  if (!soft_is_finite(x)) return x == SOFT_INFINITY ? x : soft_invalid(x, x);
  Soft a = soft_unpack(min(soft_abs(x), 0x4070000000000000UL)); // 256 is out of range both ways.
  Soft divisor = soft_int(1);
  bool small = soft_abs(x) < SOFT_STIRLING_FROM;
  Soft series = small ? soft_small_gamma(a, &divisor) : soft_stirling(a);
  SoftPair exponent = soft_fixed_product(series, SOFT_LOG2_E);
  if (!small) {
    exponent = soft_pair_add(exponent, soft_fixed_product(soft_negate(a, 1), SOFT_LOG2_E));
    exponent = soft_pair_add(exponent, soft_scaled_log2(a, soft_less_half(a)));
  }
  Soft power = soft_exp2(exponent);
  if (x >> 63 == 0) return soft_nearest(soft_quotient(power, divisor));
  Soft reflection = soft_reflection(x);
  if (reflection.digits == 0) return SOFT_NAN;
  return soft_nearest(soft_quotient(soft_product(reflection, divisor), power));
}
#endif

//: f64_lgamma
#if CULANTRO_FP64
#define f64_lgamma(x) lgamma((f64)(x))
#else
static f64 f64_lgamma(f64 x) {
  if (!soft_is_regular(x)) return soft_is_nan(x) ? x : SOFT_INFINITY;
  if (x == SOFT_ONE || x == SOFT_ONE + (1UL << 52)) return 0;
  Soft a = soft_unpack(soft_abs(x)), base = a;
  bool small = soft_abs(x) < SOFT_STIRLING_FROM;
  Soft result = small ? soft_small_gamma(a, &base) : soft_minus(soft_stirling(a), a);
  result = soft_sum(result, soft_product(soft_log(base), small ? soft_int(-1) : soft_less_half(a)));
  if (x >> 63 == 0) return soft_nearest(result);
  Soft reflection = soft_reflection(x);
  if (reflection.digits == 0) return SOFT_INFINITY;
  return soft_nearest(soft_minus(soft_log(soft_negate(reflection, reflection.negative)), result));
}
#endif

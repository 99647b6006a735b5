// Single-precision functions that we compute ourselves where `fma` is fast, leaving rare arguments
// to the builtin. Drivers' sin and cos cannot share their work, and their pow and erfc are slow or
// loose.

//: F32_OWN_SERIES
#define F32_OWN_SERIES (CULANTRO_FAST_FMA && !CULANTRO_BUILTINS_FLUSH)

//: f32_turned_sine
#if F32_OWN_SERIES
// sin(x + turns * pi / 2), for |x| up to 2^16. It has no branch, so that compilers merge all but the
// last two lines of calls with one x.
float f32_turned_sine(float x, uint turns) {
  float shifted = fma(x, 0x1.45f306p-1f, 0x1.8p23f), quarters = shifted - 0x1.8p23f;
  // Each part of pi / 2 is rounded down, which keeps the sign of a zero.
  float r = fma(quarters, -0x1.921fb4p0f, x);
  r = fma(quarters, -0x1.4442d0p-24f, r);
  r = fma(quarters, -0x1.846988p-48f, r);
  float square = r * r;
  float odd = fma(fma(-0x1.9aae86p-13f, square, 0x1.110bf6p-7f), square, -0x1.555552p-3f);
  float even = fma(fma(0x1.9bc2d4p-16f, square, -0x1.6c12aap-10f), square, 0x1.555554p-5f);
  float sine = fma(fma(square, r, 0.0f), odd, r);
  float cosine = fma(fma(even, square, -0.5f), square, 1.0f);
  uint quadrant = as_uint(shifted) + turns;
  return as_float(as_uint((quadrant & 1) != 0 ? cosine : sine) ^ (quadrant << 30 & 0x80000000u));
}
#endif

//: f32_sin
#if F32_OWN_SERIES
float f32_sin(float x) {
  float result = f32_turned_sine(x, 0);
  if (fabs(x) > 0x1p16f) result = sin(x);
  return result;
}
#else
#define f32_sin(x) sin(x)
#endif

//: f32_cos
#if F32_OWN_SERIES
float f32_cos(float x) {
  float result = f32_turned_sine(x, 1);
  if (fabs(x) > 0x1p16f) result = cos(x);
  return result;
}
#else
#define f32_cos(x) cos(x)
#endif

//: f32_pow
#if F32_OWN_SERIES
float f32_pow(float x, float y) {
  // |x| = 2^exponent * (1 + rest), with 1 + rest between the roots of 1/2 and 2.
  uint scale = (as_uint(fabs(x)) - 0x3f3504f3u) & 0xff800000u;
  float rest = as_float(as_uint(fabs(x)) - scale) - 1.0f, exponent = (float)as_int(scale) * 0x1p-23f;
  // ln(1 + rest) = 2 atanh(u / 2). From here on, a value's low part holds its rounding error.
  float inverse = f32_rcp_fast(rest + 2.0f), u = 2.0f * rest * inverse, square = u * u;
  float uLow = fma(-u, rest, 2.0f * (rest - u)) * inverse;
  float series = fma(fma(0x1.58aff4p-11f, square, 0x1.a5c93ep-9f), square, 0x1.277700p-6f);
  series = fma(series, square, 0x1.ec709ep-4f) * square;
  float head = fma(u, 0x1.715476p0f, exponent), tail = fma(u, 0x1.715476p0f, exponent - head);
  tail = fma(u, 0x1.4ae0c0p-26f, tail);
  tail = fma(u, series, fma(uLow, fma(series, 3.0f, 0x1.715476p0f), tail));
  float logarithm = head + tail, logarithmLow = tail - (logarithm - head);
  float power = logarithm * y, powerLow = fma(logarithmLow, y, fma(logarithm, y, -power));
  float shifted = power + 0x1.8p23f, f = power - (shifted - 0x1.8p23f) + powerLow;
  float sum = fma(fma(fma(0x1.4413e6p-13f, f, 0x1.5f08bap-10f), f, 0x1.3b2a52p-7f), f, 0x1.c6af6cp-5f);
  sum = fma(fma(fma(sum, f, 0x1.ebfbe0p-3f), f, 0x1.62e430p-1f), f, 1.0f);
  // While y is small, this has its nearest integer in its last bits.
  float whole = y + 0x1.8p23f;
  uint sign = as_uint(x) & as_uint(whole) << 31;
  float result = as_float((as_uint(sum) + (as_uint(shifted) << 23)) | sign);
  bool isNormal = as_uint(fabs(x)) - 0x00800000u < 0x7f000000u && fabs(power) < 125.0f;
  if (!isNormal || (x < 0.0f && (fabs(y) >= 0x1p22f || whole - 0x1.8p23f != y))) result = pow(x, y);
  return result;
}
#else
#define f32_pow(x, y) pow(x, y)
#endif

//: f32_erfc
#if F32_OWN_SERIES
// erfc(a) = exp(-a^2) (1 + P(t)) / (1 + 2a), for t = (a - 2) / (a + 2). Each quotient is an estimate
// that its remainder corrects.
float f32_erfc(float x) {
  float a = fmin(fabs(x), 10.25f), inverse = f32_rcp_fast(a + 2.0f), t = (a - 2.0f) * inverse;
  t = fma(fma(-t, a, fma(t + 1.0f, -2.0f, a)), inverse, t);
  float p = fma(fma(fma(-4.04005958e-4f, t, -1.23225746e-3f), t, 1.31830259e-3f), t, 8.63390975e-3f);
  p = fma(fma(fma(p, t, -8.06229468e-3f), t, -5.42047322e-2f), t, 1.64055854e-1f);
  p = fma(fma(fma(p, t, -1.66031480e-1f), t, -9.27640125e-2f), t, 2.76978403e-1f);
  inverse = f32_rcp_fast(fma(a, 2.0f, 1.0f));
  float scaled = fma(p, inverse, inverse);
  scaled = fma(fma(-2.0f * a, scaled, 1.0f) + (p - scaled), inverse, scaled);
  // exp(-a^2) = 2^n exp(r), where r has the square's rounding error too.
  float square = a * a, shifted = fma(square, -0x1.715476p0f, 0x1.8p23f), n = shifted - 0x1.8p23f;
  float r = fma(n, -0x1.62e4p-1f, -square) + fma(n, -0x1.7f7d1cp-20f, fma(-a, a, square));
  float curve = fma(fma(0x1.a01a02p-13f, r, 0x1.6c16c2p-10f), r, 0x1.111112p-7f);
  curve = fma(fma(fma(curve, r, 0x1.555556p-5f), r, 0x1.555556p-3f), r, 0.5f);
  // Two factors, since 2^n may be subnormal.
  float tail = fma(scaled, fma(r * r, curve, r), scaled) * as_float((as_uint(shifted) + 191) << 23);
  tail *= 0x1p-64f;
  return x < 0.0f ? 2.0f - tail : x == x ? tail : x;
}
#elif CULANTRO_BUILTINS_FLUSH
// Mesa's loses bits unless the argument is short, so the rest of it is integrated here. Near
// underflow this takes the asymptotic series instead. The square of `high` is exact.
float f32_erfc(float x) {
  bool own = x > 1.25f && x < 11.0f;
  float high = own ? as_float(as_uint(x) & 0xffffc000u) : x, rest = x - high;
  float density = exp(32.0f - high * high), decay = expm1(-rest * (high + x));
  if (own && x > 9.0f) {
    float t = 0.5f / (x * x);
    float shortfall = t * (1.0f - t * (3.0f - t * (15.0f - t * 105.0f)));
    return (density + density * (decay - shortfall - decay * shortfall)) / x * 7.14499029e-15f;
  }
  return erfc(high) + (own ? density * 1.42899806e-14f * decay / (high + x) *
                                 (1.0f + rest * rest * (1.0f / 6.0f))
                           : 0.0f);
}
#else
#define f32_erfc(x) erfc(x)
#endif

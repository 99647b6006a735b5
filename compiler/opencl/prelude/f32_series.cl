// Single-precision functions that we compute ourselves where `fma` is fast, leaving rare arguments
// to the builtin. Drivers' sin and cos cannot share their work, and their pow is slow or loose.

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

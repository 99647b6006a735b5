// Correctly rounded single precision in all four directions. OpenCL has no directed arithmetic and
// makes exact division optional, so these work on integer significands where the device cannot.

//: F32_NEAREST F32_TO_ZERO F32_UP F32_DOWN
#define F32_NEAREST 0
#define F32_TO_ZERO 1
#define F32_UP 2
#define F32_DOWN 3

//: f32_is_regular
// Finite and not zero.
bool f32_is_regular(float x) { return (as_uint(x) & 0x7fffffffu) - 1u < 0x7f7fffffu; }

//: f32_class_of
// Replaces a regular number by 1 of its sign, so that hardware settles the special cases.
float f32_class_of(float x) {
  return f32_is_regular(x) ? as_float((as_uint(x) & 0x80000000u) | 0x3f800000u) : x;
}

//: f32_unpack
// |x| = result * 2^*exponent, with the result in [2^23, 2^24).
uint f32_unpack(float x, int* exponent) {
  uint bits = as_uint(x) & 0x7fffffffu;
  int field = max((int)(bits >> 23), 1);
  uint significand = bits - ((uint)(field - 1) << 23);
  int shift = (int)clz(significand) - 8;
  *exponent = field - 150 - shift;
  return significand << shift;
}

//: f32_pack
// Rounds significand * 2^exponent. The significand is not 0; its last bit may stand for more.
float f32_pack(uint sign, uint significand, int exponent, int mode) {
  int lead = (int)clz(significand);
  significand <<= lead;
  int field = exponent - lead + 158;
  bool away = mode == (sign ? F32_DOWN : F32_UP);
  if (field > 254) return as_float(sign | (away || mode == F32_NEAREST ? 0x7f800000u : 0x7f7fffffu));
  int dropped = 8 + max(1 - field, 0);
  uint kept = dropped < 32 ? significand >> dropped : 0u;
  uint rest = dropped <= 32 ? significand << (32 - dropped) : 1u;
  kept += mode == F32_NEAREST ? (rest | (kept & 1u)) > 0x80000000u : away && rest != 0u;
  return as_float(sign | (((uint)max(field - 1, 0) << 23) + kept));
}

//: f32_shift_sticky
ulong f32_shift_sticky(ulong value, int count) {
  count = min(count, 63);
  return value >> count | (ulong)((value & ((1UL << count) - 1UL)) != 0UL);
}

//: f32_pack_wide
float f32_pack_wide(uint sign, ulong significand, int exponent, int mode) {
  if (significand == 0UL) return as_float(sign);
  int shift = 32 - (int)clz((uint)(significand >> 32));
  return f32_pack(sign, (uint)f32_shift_sticky(significand, shift), exponent + shift, mode);
}

//: f32_fma_soft
float f32_fma_soft(float x, float y, float z, int mode) {
  uint sign = (as_uint(x) ^ as_uint(y)) & 0x80000000u, addendSign = as_uint(z) & 0x80000000u;
  uint cancelled = mode == F32_DOWN ? 0x80000000u : 0u;
  if (!f32_is_regular(x) || !f32_is_regular(y) || !isfinite(z)) {
    float product = f32_class_of(x) * f32_class_of(y);
    if (product != 0.0f || !isfinite(z)) return product + z;
    return f32_is_regular(z) || sign == addendSign ? z : as_float(cancelled);
  }
  int xExponent, yExponent, zExponent;
  ulong product = (ulong)f32_unpack(x, &xExponent) * f32_unpack(y, &yExponent) << 14;
  int productExponent = xExponent + yExponent - 14;
  if (!f32_is_regular(z)) return f32_pack_wide(sign, product, productExponent, mode);
  ulong addend = (ulong)f32_unpack(z, &zExponent) << 38;
  int exponent = max(productExponent, zExponent - 38);
  product = f32_shift_sticky(product, exponent - productExponent);
  addend = f32_shift_sticky(addend, exponent - zExponent + 38);
  ulong sum = sign == addendSign ? product + addend : max(product, addend) - min(product, addend);
  sign = sum == 0UL ? cancelled : product > addend ? sign : addendSign;
  return f32_pack_wide(sign, sum, exponent, mode);
}

//: f32_mul_soft
// Adds the zero that leaves the sign of every product alone.
float f32_mul_soft(float x, float y, int mode) {
  return f32_fma_soft(x, y, as_float(mode == F32_DOWN ? 0u : 0x80000000u), mode);
}

//: f32_div_soft
// The device's quotient is good to a few units, so the remainder fits 32 bits and corrects it.
float f32_div_soft(float x, float y, int mode) {
  if (!f32_is_regular(x) || !f32_is_regular(y)) return f32_class_of(x) / f32_class_of(y);
  int xExponent, yExponent;
  uint top = f32_unpack(x, &xExponent);
  int bottom = (int)f32_unpack(y, &yExponent);
  int shift = top < (uint)bottom ? 25 : 24;
  float inverse = 1.0f / (float)bottom;
  uint quotient = (uint)((float)top * inverse * (float)(1 << shift));
  int rest = (int)((top << shift) - quotient * (uint)bottom);
  int correction = (int)floor((float)rest * inverse + 0.5f);
  rest -= correction * bottom;
  quotient += (uint)(correction - (rest < 0));
  return f32_pack((as_uint(x) ^ as_uint(y)) & 0x80000000u, quotient << 1 | (uint)(rest != 0),
                  xExponent - yExponent - shift - 1, mode);
}

//: f32_sqrt_soft
float f32_sqrt_soft(float x, int mode) {
  if (!f32_is_regular(x) || as_int(x) < 0) return sqrt(f32_class_of(x));
  int exponent;
  uint significand = f32_unpack(x, &exponent);
  int shift = 26 - (exponent & 1);
  uint root = (uint)sqrt((float)significand * (float)(1 << shift));
  int rest = (int)((significand << shift) - root * root);
  root += (uint)(int)floor((float)rest / (float)(2u * root) + 0.5f);
  rest = (int)((significand << shift) - root * root);
  root -= (uint)(rest < 0);
  return f32_pack(0u, root << 1 | (uint)(rest != 0), (exponent - shift) / 2 - 1, mode);
}

//: f32_div
#if CULANTRO_EXACT_DIVIDE
#define f32_div(x, y) ((x) / (y))
#else
#define f32_div(x, y) f32_div_soft(x, y, F32_NEAREST)
#endif

//: f32_sqrt
#if CULANTRO_EXACT_DIVIDE
#define f32_sqrt(x) sqrt(x)
#else
#define f32_sqrt(x) f32_sqrt_soft(x, F32_NEAREST)
#endif

//: f32_fma
#if CULANTRO_BUILTINS_FLUSH
#define f32_fma(x, y, z) f32_fma_soft(x, y, z, F32_NEAREST)
#else
#define f32_fma(x, y, z) fma(x, y, z)
#endif

//: f32_mad
#if CULANTRO_FAST_FMA && !CULANTRO_BUILTINS_FLUSH
#define f32_mad(x, y, z) fma(x, y, z)
#else
#define f32_mad(x, y, z) ((x) * (y) + (z))
#endif

//: f32_ldexp
float f32_ldexp(float x, uint count) {
#if CULANTRO_BUILTINS_FLUSH
  if (!f32_is_regular(x)) return x;
  int exponent;
  uint significand = f32_unpack(x, &exponent);
  return f32_pack(as_uint(x) & 0x80000000u, significand, exponent + clamp((int)count, -400, 400),
                  F32_NEAREST);
#else
  return ldexp(x, clamp((int)count, -400, 400));
#endif
}

//: f32_fmod
#if CULANTRO_BUILTINS_FLUSH
float f32_fmod(float x, float y) {
  if (!isfinite(x) || y != y || y == 0.0f) return NAN;
  if (fabs(x) < fabs(y)) return x;
  int xExponent, yExponent;
  uint divisor = f32_unpack(y, &yExponent), rest = f32_unpack(x, &xExponent) % divisor;
  for (int shift = xExponent - yExponent; shift > 0; shift -= 8)
    rest = (rest << min(shift, 8)) % divisor;
  return f32_pack_wide(as_uint(x) & 0x80000000u, rest, yExponent, F32_NEAREST);
}
#else
#define f32_fmod(x, y) fmod(x, y)
#endif

//: f32_remainder
#if CULANTRO_BUILTINS_FLUSH
float f32_remainder(float x, float y) {
  float divisor = fabs(y), rest = f32_fmod(fabs(x), 2.0f * divisor);
  if (2.0f * rest > divisor) {
    rest -= divisor;
    if (2.0f * rest >= divisor) rest -= divisor;
  }
  return as_float(as_uint(rest) ^ (as_uint(x) & 0x80000000u));
}
#else
#define f32_remainder(x, y) remainder(x, y)
#endif

//: F32_DIRECTED
// Defines a function as one PTX instruction on `operands`, or else as the expression `soft`.
#if CULANTRO_PTX
#define F32_DIRECTED(signature, soft, ptx, operands) \
  float signature { \
    float result; \
    __asm__(ptx : "=f"(result) : operands); \
    return result; \
  }
#define F32_XY "f"(x), "f"(y)
#define F32_XYZ "f"(x), "f"(y), "f"(z)
#else
#define F32_DIRECTED(signature, soft, ptx, operands) \
  float signature { return soft; }
#endif

//: F32_DEFINE_ADD
#define F32_DEFINE_ADD(name, suffix, mode) \
  F32_DIRECTED(name(float x, float y), f32_fma_soft(x, 1.0f, y, mode), \
               "add." suffix ".f32 %0, %1, %2;", F32_XY)
//: f32_add_rz
F32_DEFINE_ADD(f32_add_rz, "rz", F32_TO_ZERO)
//: f32_add_ru
F32_DEFINE_ADD(f32_add_ru, "rp", F32_UP)
//: f32_add_rd
F32_DEFINE_ADD(f32_add_rd, "rm", F32_DOWN)

//: F32_DEFINE_MUL
#define F32_DEFINE_MUL(name, suffix, mode) \
  F32_DIRECTED(name(float x, float y), f32_mul_soft(x, y, mode), \
               "mul." suffix ".f32 %0, %1, %2;", F32_XY)
//: f32_mul_rz
F32_DEFINE_MUL(f32_mul_rz, "rz", F32_TO_ZERO)
//: f32_mul_ru
F32_DEFINE_MUL(f32_mul_ru, "rp", F32_UP)
//: f32_mul_rd
F32_DEFINE_MUL(f32_mul_rd, "rm", F32_DOWN)

//: F32_DEFINE_DIV
#define F32_DEFINE_DIV(name, suffix, mode) \
  F32_DIRECTED(name(float x, float y), f32_div_soft(x, y, mode), \
               "div." suffix ".f32 %0, %1, %2;", F32_XY)
//: f32_div_rz
F32_DEFINE_DIV(f32_div_rz, "rz", F32_TO_ZERO)
//: f32_div_ru
F32_DEFINE_DIV(f32_div_ru, "rp", F32_UP)
//: f32_div_rd
F32_DEFINE_DIV(f32_div_rd, "rm", F32_DOWN)

//: F32_DEFINE_SQRT
#define F32_DEFINE_SQRT(name, suffix, mode) \
  F32_DIRECTED(name(float x), f32_sqrt_soft(x, mode), \
               "sqrt." suffix ".f32 %0, %1;", "f"(x))
//: f32_sqrt_rz
F32_DEFINE_SQRT(f32_sqrt_rz, "rz", F32_TO_ZERO)
//: f32_sqrt_ru
F32_DEFINE_SQRT(f32_sqrt_ru, "rp", F32_UP)
//: f32_sqrt_rd
F32_DEFINE_SQRT(f32_sqrt_rd, "rm", F32_DOWN)

//: F32_DEFINE_FMA
#define F32_DEFINE_FMA(name, suffix, mode) \
  F32_DIRECTED(name(float x, float y, float z), f32_fma_soft(x, y, z, mode), \
               "fma." suffix ".f32 %0, %1, %2, %3;", F32_XYZ)
//: f32_fma_rz
F32_DEFINE_FMA(f32_fma_rz, "rz", F32_TO_ZERO)
//: f32_fma_ru
F32_DEFINE_FMA(f32_fma_ru, "rp", F32_UP)
//: f32_fma_rd
F32_DEFINE_FMA(f32_fma_rd, "rm", F32_DOWN)

//: f32_from_signed
float f32_from_signed(ulong bits, int mode) {
  ulong sign = (ulong)((long)bits >> 63);
  return f32_pack_wide((uint)sign & 0x80000000u, (bits ^ sign) - sign, 0, mode);
}
//: f32_from_i64_rz
#define f32_from_i64_rz(x) f32_from_signed(x, F32_TO_ZERO)
//: f32_from_i64_ru
#define f32_from_i64_ru(x) f32_from_signed(x, F32_UP)
//: f32_from_i64_rd
#define f32_from_i64_rd(x) f32_from_signed(x, F32_DOWN)
//: f32_from_u64_rz
#define f32_from_u64_rz(x) f32_pack_wide(0u, x, 0, F32_TO_ZERO)
//: f32_from_u64_ru
#define f32_from_u64_ru(x) f32_pack_wide(0u, x, 0, F32_UP)
//: f32_from_u64_rd
#define f32_from_u64_rd(x) f32_pack_wide(0u, x, 0, F32_DOWN)

// half and bfloat16, held as their bits; an x2 name works on two of them in a uint. Results are
// rounded to nearest even, and a NaN becomes 0x7fff.

//: f16_to_f32
float f16_to_f32(ushort bits) {
#if CULANTRO_PTX
  float result;
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(bits));
  return result;
#else
  return vload_half(0, (const half*)&bits);
#endif
}

//: f16_from_f32
ushort f16_from_f32(float x) {
  ushort bits;
#if CULANTRO_PTX
  __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
#else
  vstore_half_rte(x, 0, (half*)&bits);
  return x != x ? (ushort)0x7fff : bits;
#endif
}

//: bf16_to_f32
#define bf16_to_f32(bits) as_float((uint)(bits) << 16)

//: bf16_from_f32
ushort bf16_from_f32(float x) {
#if CULANTRO_PTX >= 80
  ushort bits;
  __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
#else
  uint bits = as_uint(x);
  return (ushort)(x != x ? 0x7fffu : (bits + 0x7fffu + (bits >> 16 & 1u)) >> 16);
#endif
}

//: f32_sum_to_odd
// `sum` is x + y rounded to nearest. Making an inexact one odd lets it be rounded again, to a
// narrower type, as if only once.
float f32_sum_to_odd(float sum, float x, float y) {
  float share = sum - x;
  float error = (x - (sum - share)) + (y - share);
  uint bits = as_uint(sum);
  if (!(fabs(error) > 0.0f) || !isfinite(error)) return sum;
  return as_float((bits - ((as_uint(error) ^ bits) >> 31)) | 1u);
}

//: HALF_PTX2 HALF_PTX3
#define HALF_PTX2(Type, constraint, ptx) \
  Type result; \
  __asm__(ptx " %0, %1, %2;" : "=" constraint(result) : constraint(x), constraint(y)); \
  return result
#define HALF_PTX3(Type, constraint, ptx) \
  Type result; \
  __asm__(ptx " %0, %1, %2, %3;" \
          : "=" constraint(result) \
          : constraint(x), constraint(y), constraint(z)); \
  return result

//: HALF_EACH2 HALF_EACH3
#define HALF_EACH2(f) (f((ushort)x, (ushort)y) | (uint)f((ushort)(x >> 16), (ushort)(y >> 16)) << 16)
#define HALF_EACH3(f) \
  (f((ushort)x, (ushort)y, (ushort)z) | \
   (uint)f((ushort)(x >> 16), (ushort)(y >> 16), (ushort)(z >> 16)) << 16)

//: f16_add
ushort f16_add(ushort x, ushort y) {
#if CULANTRO_PTX >= 53
  HALF_PTX2(ushort, "h", "add.rn.f16");
#else
  return f16_from_f32(f16_to_f32(x) + f16_to_f32(y));
#endif
}

//: f16x2_add
uint f16x2_add(uint x, uint y) {
#if CULANTRO_PTX >= 53
  HALF_PTX2(uint, "r", "add.rn.f16x2");
#else
  return HALF_EACH2(f16_add);
#endif
}

//: f16_mul
ushort f16_mul(ushort x, ushort y) {
#if CULANTRO_PTX >= 53
  HALF_PTX2(ushort, "h", "mul.rn.f16");
#else
  return f16_from_f32(f16_to_f32(x) * f16_to_f32(y));
#endif
}

//: f16x2_mul
uint f16x2_mul(uint x, uint y) {
#if CULANTRO_PTX >= 53
  HALF_PTX2(uint, "r", "mul.rn.f16x2");
#else
  return HALF_EACH2(f16_mul);
#endif
}

//: f16_fma
ushort f16_fma(ushort x, ushort y, ushort z) {
#if CULANTRO_PTX >= 53
  HALF_PTX3(ushort, "h", "fma.rn.f16");
#else
  float product = f16_to_f32(x) * f16_to_f32(y), addend = f16_to_f32(z);
  return f16_from_f32(f32_sum_to_odd(product + addend, product, addend));
#endif
}

//: f16x2_fma
uint f16x2_fma(uint x, uint y, uint z) {
#if CULANTRO_PTX >= 53
  HALF_PTX3(uint, "r", "fma.rn.f16x2");
#else
  return HALF_EACH3(f16_fma);
#endif
}

//: bf16_add
ushort bf16_add(ushort x, ushort y) {
#if CULANTRO_PTX >= 90
  HALF_PTX2(ushort, "h", "add.rn.bf16");
#else
  return bf16_from_f32(bf16_to_f32(x) + bf16_to_f32(y));
#endif
}

//: bf16x2_add
uint bf16x2_add(uint x, uint y) {
#if CULANTRO_PTX >= 90
  HALF_PTX2(uint, "r", "add.rn.bf16x2");
#else
  return HALF_EACH2(bf16_add);
#endif
}

//: bf16_mul
ushort bf16_mul(ushort x, ushort y) {
#if CULANTRO_PTX >= 90
  HALF_PTX2(ushort, "h", "mul.rn.bf16");
#else
  return bf16_from_f32(bf16_to_f32(x) * bf16_to_f32(y));
#endif
}

//: bf16x2_mul
uint bf16x2_mul(uint x, uint y) {
#if CULANTRO_PTX >= 90
  HALF_PTX2(uint, "r", "mul.rn.bf16x2");
#else
  return HALF_EACH2(bf16_mul);
#endif
}

//: bf16_fma
ushort bf16_fma(ushort x, ushort y, ushort z) {
#if CULANTRO_PTX >= 80
  HALF_PTX3(ushort, "h", "fma.rn.bf16");
#else
  // The product alone may leave float's range.
  float a = bf16_to_f32(x), b = bf16_to_f32(y), c = bf16_to_f32(z);
  return bf16_from_f32(f32_sum_to_odd(f32_fma(a, b, c), a * b, c));
#endif
}

//: bf16x2_fma
uint bf16x2_fma(uint x, uint y, uint z) {
#if CULANTRO_PTX >= 80
  HALF_PTX3(uint, "r", "fma.rn.bf16x2");
#else
  return HALF_EACH3(bf16_fma);
#endif
}

// The type f64 and its exact operations: the device's own, or on integers.

//: f64 f64_from_bits f64_bits
#if CULANTRO_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double f64;
#define f64_from_bits(bits) as_double((ulong)(bits))
#define f64_bits(x) as_ulong((f64)(x))
#else
typedef ulong f64;
#define f64_from_bits(bits) ((f64)(bits))
#define f64_bits(x) ((ulong)(x))
#endif

//: f64_neg
#if CULANTRO_FP64
#define f64_neg(x) (-(x))
#else
#define f64_neg(x) ((x) ^ SOFT_SIGN)
#endif

//: f64_add
#if CULANTRO_FP64
#define f64_add(x, y) ((x) + (y))
#else
#define f64_add(x, y) soft_add(x, y, SOFT_NEAREST)
#endif

//: f64_sub
#if CULANTRO_FP64
#define f64_sub(x, y) ((x) - (y))
#else
#define f64_sub(x, y) soft_add(x, (y) ^ SOFT_SIGN, SOFT_NEAREST)
#endif

//: f64_mul
#if CULANTRO_FP64
#define f64_mul(x, y) ((x) * (y))
#else
#define f64_mul(x, y) soft_mul(x, y, SOFT_NEAREST)
#endif

//: f64_div
#if CULANTRO_FP64
#define f64_div(x, y) ((x) / (y))
#else
#define f64_div(x, y) soft_div(x, y, SOFT_NEAREST)
#endif

//: f64_sqrt
#if CULANTRO_FP64
#define f64_sqrt(x) sqrt((f64)(x))
#else
#define f64_sqrt(x) soft_sqrt(x, SOFT_NEAREST)
#endif

//: f64_fma
#if CULANTRO_FP64
#define f64_fma(x, y, z) fma((f64)(x), y, z)
#else
#define f64_fma(x, y, z) soft_fma(x, y, z, SOFT_NEAREST)
#endif

//: f64_mad
#define f64_mad(x, y, z) f64_fma(x, y, z)

//: f64_unordered
#if CULANTRO_FP64
#define f64_unordered(x, y) isunordered((f64)(x), (f64)(y))
#else
static int f64_unordered(f64 x, f64 y) { return soft_is_nan(x) || soft_is_nan(y); }
#endif

//: soft_rank
#if !CULANTRO_FP64
// An integer that sorts like the number; both zeros give 0.
static long soft_rank(ulong x) { return x >> 63 ? -(long)soft_abs(x) : (long)x; }
#endif

//: f64_eq
#if CULANTRO_FP64
#define f64_eq(x, y) ((x) == (y))
#else
static int f64_eq(f64 x, f64 y) { return !f64_unordered(x, y) && soft_rank(x) == soft_rank(y); }
#endif

//: f64_lt
#if CULANTRO_FP64
#define f64_lt(x, y) ((x) < (y))
#else
static int f64_lt(f64 x, f64 y) { return !f64_unordered(x, y) && soft_rank(x) < soft_rank(y); }
#endif

//: f64_le
#if CULANTRO_FP64
#define f64_le(x, y) ((x) <= (y))
#else
static int f64_le(f64 x, f64 y) { return !f64_unordered(x, y) && soft_rank(x) <= soft_rank(y); }
#endif

//: f64_from_f32
#if CULANTRO_FP64
#define f64_from_f32(x) ((f64)(float)(x))
#else
static f64 f64_from_f32(float x) {
  uint magnitude = as_uint(x) & 0x7fffffffu;
  ulong sign = (ulong)(as_uint(x) >> 31) << 63;
  if (magnitude >= 0x7f800000u) return sign | SOFT_INFINITY | (ulong)magnitude << 29;
  Soft a = soft_decode(magnitude, 0, 23, 127);
  return magnitude == 0 ? sign : sign | (((ulong)(a.exponent + 1022) << 52) + (a.digits >> 11));
}
#endif

//: f64_to_f32
#if CULANTRO_FP64
#define f64_to_f32(x) ((float)(f64)(x))
#else
#define f64_to_f32(x) soft_to_float(x, SOFT_NEAREST)
#endif

//: f64_from_i32
#if CULANTRO_FP64
#define f64_from_i32(n) ((f64)(int)(n))
#else
#define f64_from_i32(n) soft_pack(soft_from_long((int)(n)), SOFT_NEAREST)
#endif

//: f64_from_u32
#if CULANTRO_FP64
#define f64_from_u32(n) ((f64)(uint)(n))
#else
#define f64_from_u32(n) soft_pack(soft_from_long((uint)(n)), SOFT_NEAREST)
#endif

//: f64_from_i64
#if CULANTRO_FP64
#define f64_from_i64(n) ((f64)(long)(n))
#else
#define f64_from_i64(n) soft_pack(soft_from_long((long)(n)), SOFT_NEAREST)
#endif

//: f64_from_u64
#if CULANTRO_FP64
#define f64_from_u64(n) ((f64)(ulong)(n))
#else
#define f64_from_u64(n) soft_pack(soft_normalise(n, 63, 0), SOFT_NEAREST)
#endif

//: soft_whole
#if !CULANTRO_FP64
// The whole part of |x|, at most `limit`.
static ulong soft_whole(ulong x, ulong limit) {
  int exponent = (int)(soft_abs(x) >> 52) - 1023;
  if (exponent < 0 || exponent > 63) return exponent < 0 ? 0 : limit;
  return min((x << 11 | SOFT_SIGN) >> (63 - exponent), limit);
}
#endif

//: f64_to_i32
// A NaN gives the value with only the top bit set, as on CUDA.
#if CULANTRO_FP64
static int f64_to_i32(f64 x) { return x > -0x1p31 ? (x < 0x1p31 ? (int)x : INT_MAX) : INT_MIN; }
#else
static int f64_to_i32(f64 x) {
  if (soft_is_nan(x)) return INT_MIN;
  return (int)(x >> 63 ? -soft_whole(x, 1UL << 31) : soft_whole(x, INT_MAX));
}
#endif

//: f64_to_u32
#if CULANTRO_FP64
static uint f64_to_u32(f64 x) {
  return x != x ? 1u << 31 : x >= 0x1p32 ? UINT_MAX : x > 0 ? (uint)x : 0;
}
#else
static uint f64_to_u32(f64 x) {
  return soft_is_nan(x) ? 1u << 31 : x >> 63 ? 0 : (uint)soft_whole(x, UINT_MAX);
}
#endif

//: f64_to_i64
#if CULANTRO_FP64
static long f64_to_i64(f64 x) { return x > -0x1p63 ? (x < 0x1p63 ? (long)x : LONG_MAX) : LONG_MIN; }
#else
static long f64_to_i64(f64 x) {
  if (soft_is_nan(x)) return LONG_MIN;
  return (long)(x >> 63 ? -soft_whole(x, 1UL << 63) : soft_whole(x, LONG_MAX));
}
#endif

//: f64_to_u64
#if CULANTRO_FP64
static ulong f64_to_u64(f64 x) {
  return x != x ? 1UL << 63 : x >= 0x1p64 ? ULONG_MAX : x > 0 ? (ulong)x : 0;
}
#else
static ulong f64_to_u64(f64 x) {
  return soft_is_nan(x) ? 1UL << 63 : x >> 63 ? 0 : soft_whole(x, ULONG_MAX);
}
#endif

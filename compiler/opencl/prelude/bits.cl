// LLVM's integer intrinsics.

//: count_ones32 count_ones64
#define count_ones32 popcount
#define count_ones64 popcount

//: count_leading_zeros32 count_leading_zeros64
#define count_leading_zeros32 clz
#define count_leading_zeros64 clz

//: multiply_high64
#define multiply_high64 mul_hi

//: reverse_bytes32
#define reverse_bytes32(x) as_uint(as_uchar4(x).wzyx)

//: reverse_bits32
static uint reverse_bits32(uint x) {
#if CULANTRO_PTX
  asm("brev.b32 %0, %0;" : "+r"(x));
  return x;
#else
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  return reverse_bytes32(x);
#endif
}

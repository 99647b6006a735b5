// Integer intrinsics that are one instruction on some devices.

//: byte_perm
// PTX's prmt: each nibble of `selector` picks one of eight bytes, or with its top bit, its sign.
uint byte_perm(uint low, uint high, uint selector) {
  uint result = 0u;
#if CULANTRO_PTX
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector));
#else
#pragma unroll
  for (int i = 0; i < 4; ++i, selector >>= 4) {
    uint picked = (selector & 4u ? high : low) >> (selector & 3u) * 8u & 255u;
    result |= (selector & 8u ? (picked >> 7) * 255u : picked) << i * 8;
  }
#endif
  return result;
}

//: dp4a
// The dot product of four bytes with four bytes, plus `sum`. The signedness flags are constants.
uint dp4a(uint x, uint y, uint sum, uint xSigned, uint ySigned) {
#if CULANTRO_PTX >= 61
#define DP4A_PTX(types) __asm__("dp4a." types " %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y))
  if (xSigned && ySigned) DP4A_PTX("s32.s32");
  else if (xSigned) DP4A_PTX("s32.u32");
  else if (ySigned) DP4A_PTX("u32.s32");
  else DP4A_PTX("u32.u32");
  return sum;
#else
  int4 products = (xSigned ? convert_int4(as_char4(x)) : convert_int4(as_uchar4(x))) *
                  (ySigned ? convert_int4(as_char4(y)) : convert_int4(as_uchar4(y)));
  return sum + (uint)(products.x + products.y + products.z + products.w);
#endif
}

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

//: GUARDED_DIVISION
// PTX's division never traps, and gives -1 for a divisor of 0. NVIDIA's OpenCL C uses that one.
#if CULANTRO_PTX
#define GUARDED_DIVISION(Type, a, op, b, overflows) ((Type)(a) op (Type)(b))
#else
#define GUARDED_DIVISION(Type, a, op, b, overflows) \
  (((Type)(a) op (Type)((b) == 0 || (overflows) ? 1 : (b))) | -(Type)((b) == 0))
#endif
//: div_u32
uint div_u32(uint a, uint b) { return GUARDED_DIVISION(uint, a, /, b, 0); }
//: rem_u32
uint rem_u32(uint a, uint b) { return GUARDED_DIVISION(uint, a, %, b, 0); }
//: div_s32
uint div_s32(uint a, uint b) { return GUARDED_DIVISION(int, a, /, b, a == 1u << 31 && b == ~0u); }
//: rem_s32
uint rem_s32(uint a, uint b) { return GUARDED_DIVISION(int, a, %, b, b == ~0u); }
//: div_u64
ulong div_u64(ulong a, ulong b) { return GUARDED_DIVISION(ulong, a, /, b, 0); }
//: rem_u64
ulong rem_u64(ulong a, ulong b) { return GUARDED_DIVISION(ulong, a, %, b, 0); }
//: div_s64
ulong div_s64(ulong a, ulong b) { return GUARDED_DIVISION(long, a, /, b, a == 1UL << 63 && b == ~0UL); }
//: rem_s64
ulong rem_s64(ulong a, ulong b) { return GUARDED_DIVISION(long, a, %, b, b == ~0UL); }

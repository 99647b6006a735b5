// Bit counting, wide and narrow products, permutes, shifts and dot products.
#pragma once

#include "min_max.h"

__CULANTRO_PURE_BUILTIN unsigned __culantro_byte_perm(unsigned low, unsigned high,
                                                      unsigned selector);
__CULANTRO_PURE_BUILTIN unsigned __culantro_dp4a(unsigned x, unsigned y, unsigned sum,
                                                 unsigned xSigned, unsigned ySigned);

__CULANTRO_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
__CULANTRO_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__CULANTRO_DEVICE int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
__CULANTRO_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__CULANTRO_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
__CULANTRO_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
__CULANTRO_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__CULANTRO_DEVICE unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}
__CULANTRO_HOST_DEVICE unsigned short __nv_bswap16(unsigned short x) {
  return __builtin_bswap16(x);
}
__CULANTRO_HOST_DEVICE unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
__CULANTRO_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

namespace __culantro {
/// The position of the set bit that has `rank` set bits below it; there must be one.
__CULANTRO_DEVICE unsigned nthSetBit(unsigned mask, unsigned rank) {
  unsigned position = 0;
#pragma unroll
  for (unsigned step = 16; step != 0; step >>= 1)
    if ((unsigned)__popc(mask & ((1u << (position + step)) - 1)) <= rank) position += step;
  return position;
}
} // namespace __culantro

__CULANTRO_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  base &= 31;
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  const unsigned candidates = offset > 0 ? mask >> base : __brev(mask) >> (31 - base);
  const unsigned rank = offset > 0 ? (unsigned)offset - 1 : ~(unsigned)offset;
  if (rank >= (unsigned)__popc(candidates)) return ~0u;
  const unsigned distance = __culantro::nthSetBit(candidates, rank);
  return offset > 0 ? base + distance : base - distance;
}

__CULANTRO_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  return __culantro_byte_perm(low, high, selector & 0x7777);
}

__CULANTRO_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return __builtin_elementwise_fshl(high, low, count);
}
__CULANTRO_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return __builtin_elementwise_fshr(high, low, count);
}
__CULANTRO_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count) {
  return count < 32 ? __funnelshift_l(low, high, count) : low;
}
__CULANTRO_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count) {
  return count < 32 ? __funnelshift_r(low, high, count) : high;
}

__CULANTRO_DEVICE int __mul24(int x, int y) {
  return (int)((unsigned)((int)((unsigned)x << 8) >> 8) * (unsigned)((int)((unsigned)y << 8) >> 8));
}
__CULANTRO_DEVICE unsigned __umul24(unsigned x, unsigned y) {
  return (x & 0xffffff) * (y & 0xffffff);
}
__CULANTRO_DEVICE int __mulhi(int x, int y) { return (int)((long long)x * y >> 32); }
__CULANTRO_DEVICE unsigned __umulhi(unsigned x, unsigned y) {
  return (unsigned)((unsigned long long)x * y >> 32);
}
__CULANTRO_DEVICE long long __mul64hi(long long x, long long y) {
  return (long long)((__int128_t)x * y >> 64);
}
__CULANTRO_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return (unsigned long long)((__uint128_t)x * y >> 64);
}

// Averages that cannot overflow; the r forms round up.
__CULANTRO_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__CULANTRO_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__CULANTRO_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__CULANTRO_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

__CULANTRO_DEVICE unsigned __sad(int x, int y, unsigned sum) {
  return sum + (unsigned)max(x, y) - (unsigned)min(x, y);
}
__CULANTRO_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) {
  return sum + max(x, y) - min(x, y);
}

#define __CULANTRO_DOT_PRODUCTS(Integer, Shorts, Bytes, isSigned)                                  \
  __CULANTRO_DEVICE Integer __dp4a(Integer x, Integer y, Integer sum) {                            \
    return (Integer)__culantro_dp4a((unsigned)x, (unsigned)y, (unsigned)sum, isSigned, isSigned);  \
  }                                                                                                \
  __CULANTRO_DEVICE Integer __dp4a(Bytes x, Bytes y, Integer sum) {                                \
    return __dp4a(__builtin_bit_cast(Integer, x), __builtin_bit_cast(Integer, y), sum);            \
  }                                                                                                \
  __CULANTRO_DEVICE Integer __dp2a_lo(Shorts x, Bytes y, Integer sum) {                            \
    return (Integer)((unsigned)sum + (unsigned)(x.x * y.x + x.y * y.y));                           \
  }                                                                                                \
  __CULANTRO_DEVICE Integer __dp2a_hi(Shorts x, Bytes y, Integer sum) {                            \
    return (Integer)((unsigned)sum + (unsigned)(x.x * y.z + x.y * y.w));                           \
  }                                                                                                \
  __CULANTRO_DEVICE Integer __dp2a_lo(Integer x, Integer y, Integer sum) {                         \
    return __dp2a_lo(__builtin_bit_cast(Shorts, x), __builtin_bit_cast(Bytes, y), sum);            \
  }                                                                                                \
  __CULANTRO_DEVICE Integer __dp2a_hi(Integer x, Integer y, Integer sum) {                         \
    return __dp2a_hi(__builtin_bit_cast(Shorts, x), __builtin_bit_cast(Bytes, y), sum);            \
  }
__CULANTRO_DOT_PRODUCTS(int, short2, char4, 1)
__CULANTRO_DOT_PRODUCTS(unsigned, ushort2, uchar4, 0)
#undef __CULANTRO_DOT_PRODUCTS

// Intrinsics on four bytes or two 16-bit halves of a word.
#pragma once

#include "integer_intrinsics.h"

namespace __culantro {

/// Lane `index` of a word, extended to an int.
template <class Lane>
__CULANTRO_DEVICE int laneOf(unsigned word, unsigned index) {
  return (Lane)(word >> index * 8 * sizeof(Lane));
}

template <class Lane>
__CULANTRO_DEVICE int clampToLane(int value) {
  const int span = 1 << 8 * sizeof(Lane), lowest = (Lane)-1 < 0 ? -span / 2 : 0;
  return min(max(value, lowest), lowest + span - 1);
}

template <class Lane, class Operation>
__CULANTRO_DEVICE unsigned eachLane(unsigned x, unsigned y, Operation operation) {
  const unsigned bits = 8 * sizeof(Lane);
  unsigned result = 0;
#pragma unroll
  for (unsigned i = 0; i < 32 / bits; ++i) {
    const int lane = operation(laneOf<Lane>(x, i), laneOf<Lane>(y, i));
    result |= ((unsigned)lane & ((1u << bits) - 1)) << i * bits;
  }
  return result;
}

} // namespace __culantro

// Templates, so that only the ones a program calls are compiled. `expression` is of ints a and b.
#define __CULANTRO_SIMD_ONE(name, LaneType, expression)                                            \
  template <class Lane = LaneType>                                                                 \
  __CULANTRO_DEVICE unsigned name(unsigned x, unsigned y) {                                        \
    return __culantro::eachLane<Lane>(x, y, [](int a, int b) -> int { return expression; });       \
  }
#define __CULANTRO_SIMD(name, sign, expression)                                                    \
  __CULANTRO_SIMD_ONE(name##2, sign short, expression)                                             \
  __CULANTRO_SIMD_ONE(name##4, sign char, expression)
#define __CULANTRO_SIMD_BOTH(name, expression)                                                     \
  __CULANTRO_SIMD(name##s, signed, expression)                                                     \
  __CULANTRO_SIMD(name##u, unsigned, expression)
#define __CULANTRO_SIMD_COMPARE(name, comparison)                                                  \
  __CULANTRO_SIMD_BOTH(__vset##name, a comparison b)                                               \
  __CULANTRO_SIMD_BOTH(__vcmp##name, -(a comparison b))

__CULANTRO_SIMD(__vaddss, signed, __culantro::clampToLane<Lane>(a + b))
__CULANTRO_SIMD(__vaddus, unsigned, __culantro::clampToLane<Lane>(a + b))
__CULANTRO_SIMD(__vsubss, signed, __culantro::clampToLane<Lane>(a - b))
__CULANTRO_SIMD(__vsubus, unsigned, __culantro::clampToLane<Lane>(a - b))
__CULANTRO_SIMD(__vhaddu, unsigned, (a + b) >> 1)
__CULANTRO_SIMD_BOTH(__vavg, (a + b + (a + b >= 0)) >> 1)
__CULANTRO_SIMD_BOTH(__vabsdiff, abs(a - b))
__CULANTRO_SIMD_BOTH(__vmax, max(a, b))
__CULANTRO_SIMD_BOTH(__vmin, min(a, b))
__CULANTRO_SIMD_COMPARE(lt, <)
__CULANTRO_SIMD_COMPARE(le, <=)
__CULANTRO_SIMD_COMPARE(gt, >)
__CULANTRO_SIMD_COMPARE(ge, >=)

// These work on all lanes at once. `top` holds each lane's top bit.
#define __CULANTRO_SIMD_WHOLE_WORD(count, top, bits)                                               \
  __CULANTRO_DEVICE unsigned __vadd##count(unsigned x, unsigned y) {                               \
    return ((x & ~top) + (y & ~top)) ^ ((x ^ y) & top);                                            \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __vsub##count(unsigned x, unsigned y) {                               \
    return ((x | top) - (y & ~top)) ^ (~(x ^ y) & top);                                            \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __vsetne##count(unsigned x, unsigned y) {                             \
    return (((((x ^ y) & ~top) + ~top) | (x ^ y)) & top) >> (bits - 1);                            \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __vseteq##count(unsigned x, unsigned y) {                             \
    return __vsetne##count(x, y) ^ top >> (bits - 1);                                              \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __vcmpne##count(unsigned x, unsigned y) {                             \
    return __vsetne##count(x, y) * ((1u << bits) - 1);                                             \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __vcmpeq##count(unsigned x, unsigned y) {                             \
    return ~__vcmpne##count(x, y);                                                                 \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __vneg##count(unsigned x) { return __vsub##count(0, x); }
__CULANTRO_SIMD_WHOLE_WORD(2, 0x80008000u, 16)
__CULANTRO_SIMD_WHOLE_WORD(4, 0x80808080u, 8)

#define __CULANTRO_SIMD_DERIVED(count, LaneType)                                                   \
  template <class Lane = LaneType>                                                                 \
  __CULANTRO_DEVICE unsigned __vnegss##count(unsigned x) {                                         \
    return __vsubss##count<Lane>(0, x);                                                            \
  }                                                                                                \
  template <class Lane = LaneType>                                                                 \
  __CULANTRO_DEVICE unsigned __vabs##count(unsigned x) {                                           \
    return __vabsdiffs##count<Lane>(x, 0);                                                         \
  }                                                                                                \
  template <class Lane = LaneType>                                                                 \
  __CULANTRO_DEVICE unsigned __vabsss##count(unsigned x) {                                         \
    return __vmaxs##count<Lane>(x, __vnegss##count<Lane>(x));                                      \
  }
__CULANTRO_SIMD_DERIVED(2, short)
__CULANTRO_SIMD_DERIVED(4, signed char)

#define __CULANTRO_SIMD_SAD(letter, sign)                                                          \
  template <class Lane = sign short>                                                               \
  __CULANTRO_DEVICE unsigned __vsad##letter##2(unsigned x, unsigned y) {                           \
    const unsigned differences = __vabsdiff##letter##2 < Lane > (x, y);                            \
    return (differences & 0xffff) + (differences >> 16);                                           \
  }                                                                                                \
  template <class Lane = sign char>                                                                \
  __CULANTRO_DEVICE unsigned __vsad##letter##4(unsigned x, unsigned y) {                           \
    return __dp4a(__vabsdiff##letter##4 < Lane > (x, y), 0x01010101u, 0u);                         \
  }
__CULANTRO_SIMD_SAD(s, signed)
__CULANTRO_SIMD_SAD(u, unsigned)

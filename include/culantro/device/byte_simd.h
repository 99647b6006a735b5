// Intrinsics on four bytes or two 16-bit halves of a word, and the three-way min and max family.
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

// The three-way family also runs on the host.
namespace __culantro {

template <class Lane>
struct Pair16 {
  static __CULANTRO_HOST_DEVICE unsigned join(int low, int high) {
    return ((unsigned)low & 0xffff) | (unsigned)high << 16;
  }
  static __CULANTRO_HOST_DEVICE unsigned add(unsigned x, unsigned y) {
    return join((Lane)x + (Lane)y, (Lane)(x >> 16) + (Lane)(y >> 16));
  }
  static __CULANTRO_HOST_DEVICE unsigned pick(bool larger, unsigned x, unsigned y,
                                              bool* high = nullptr, bool* low = nullptr) {
    const bool firstLow = larger ? (Lane)x >= (Lane)y : (Lane)x <= (Lane)y;
    const Lane xHigh = (Lane)(x >> 16), yHigh = (Lane)(y >> 16);
    const bool firstHigh = larger ? xHigh >= yHigh : xHigh <= yHigh;
    if (high) *high = firstHigh;
    if (low) *low = firstLow;
    return join((Lane)(firstLow ? x : y), firstHigh ? xHigh : yHigh);
  }
};

template <class Word>
struct Single32 {
  static __CULANTRO_HOST_DEVICE Word add(Word x, Word y) {
    return (Word)((unsigned)x + (unsigned)y);
  }
  static __CULANTRO_HOST_DEVICE Word pick(bool larger, Word x, Word y, bool* first = nullptr) {
    if (first) *first = larger ? x >= y : x <= y;
    return larger ? max(x, y) : min(x, y);
  }
};

} // namespace __culantro

#define __CULANTRO_THREE_WAY(name, larger, type, Word, Lanes)                                      \
  __CULANTRO_HOST_DEVICE Word __vi##name##3_##type(Word x, Word y, Word z) {                       \
    return __culantro::Lanes::pick(larger, __culantro::Lanes::pick(larger, x, y), z);              \
  }                                                                                                \
  __CULANTRO_HOST_DEVICE Word __viadd##name##_##type(Word x, Word y, Word z) {                     \
    return __culantro::Lanes::pick(larger, __culantro::Lanes::add(x, y), z);                       \
  }
#define __CULANTRO_THREE_WAY_RELU(name, larger, type, Word, Lanes)                                 \
  __CULANTRO_HOST_DEVICE Word __vi##name##_##type##_relu(Word x, Word y) {                         \
    return __culantro::Lanes::pick(true, __culantro::Lanes::pick(larger, x, y), 0);                \
  }                                                                                                \
  __CULANTRO_HOST_DEVICE Word __vi##name##3_##type##_relu(Word x, Word y, Word z) {                \
    return __culantro::Lanes::pick(true, __vi##name##3_##type(x, y, z), 0);                        \
  }                                                                                                \
  __CULANTRO_HOST_DEVICE Word __viadd##name##_##type##_relu(Word x, Word y, Word z) {              \
    return __culantro::Lanes::pick(true, __viadd##name##_##type(x, y, z), 0);                      \
  }
#define __CULANTRO_THREE_WAY_SIGN(name, larger, letter, Word, Lane)                                \
  __CULANTRO_THREE_WAY(name, larger, letter##32, Word, Single32<Word>)                             \
  __CULANTRO_THREE_WAY(name, larger, letter##16x2, unsigned, Pair16<Lane>)                         \
  __CULANTRO_HOST_DEVICE Word __vib##name##_##letter##32(Word x, Word y, bool* first) {            \
    return __culantro::Single32<Word>::pick(larger, x, y, first);                                  \
  }                                                                                                \
  __CULANTRO_HOST_DEVICE unsigned __vib##name##_##letter##16x2(unsigned x, unsigned y, bool* high, \
                                                               bool* low) {                        \
    return __culantro::Pair16<Lane>::pick(larger, x, y, high, low);                                \
  }
#define __CULANTRO_THREE_WAY_ALL(name, larger)                                                     \
  __CULANTRO_THREE_WAY_SIGN(name, larger, s, int, short)                                           \
  __CULANTRO_THREE_WAY_SIGN(name, larger, u, unsigned, unsigned short)                             \
  __CULANTRO_THREE_WAY_RELU(name, larger, s32, int, Single32<int>)                                 \
  __CULANTRO_THREE_WAY_RELU(name, larger, s16x2, unsigned, Pair16<short>)
__CULANTRO_THREE_WAY_ALL(max, true)
__CULANTRO_THREE_WAY_ALL(min, false)

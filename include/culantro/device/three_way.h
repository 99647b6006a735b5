// Minima and maxima fused with a third operand, an addition or ReLU. They also run on the host.
#pragma once

#include "min_max.h"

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

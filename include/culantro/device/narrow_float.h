// Correctly rounded conversion to floating formats of 16 bits and fewer, in integer arithmetic.
#pragma once

#include "base.h"

namespace __culantro {

enum Rounding { kNearest, kToZero, kUp, kDown };

/// `Largest` is the code of the largest finite value; the next one is infinity or NaN, if either.
template <int ExponentBits, int FractionBits, unsigned Largest>
struct NarrowFormat {
  enum : int { kFractionBits = FractionBits, kBias = (1 << (ExponentBits - 1)) - 1 };
  enum : unsigned { kSign = 1u << (ExponentBits + FractionBits), kLargest = Largest };

  /// Rounds significand * 2^exponent.
  template <class Bits>
  static __CULANTRO_HOST_DEVICE unsigned encode(bool negative, Bits significand, int exponent,
                                                Rounding rounding, bool saturate) {
    const unsigned sign = negative ? (unsigned)kSign : 0u;
    if (significand == 0) return sign;
    const int width = 8 * (int)sizeof(Bits);
    const int lead =
        width == 32 ? __builtin_clz((unsigned)significand) : __builtin_clzll(significand);
    significand <<= lead;
    const int field = exponent + width - 1 - lead + kBias;
    const int dropped = width - 1 - kFractionBits + (field < 1 ? 1 - field : 0);
    const Bits rest = dropped <= width ? significand << (width - dropped) : 1;
    unsigned code = dropped < width ? (unsigned)(significand >> dropped) : 0u;
    const bool away = rounding == (negative ? kDown : kUp);
    code += rounding == kNearest ? (rest | (code & 1)) > (Bits)1 << (width - 1) : away && rest != 0;
    code += (unsigned)(field < 1 ? 0 : field - 1) << kFractionBits;
    if (code > kLargest) code = kLargest + (!saturate && (away || rounding == kNearest));
    return sign | code;
  }

  template <class Real>
  static __CULANTRO_HOST_DEVICE unsigned fromReal(Real x, Rounding rounding,
                                                  bool saturate = false) {
    typedef typename Format<Real>::Bits Bits;
    const int fractionBits = Format<Real>::kFractionBits, bias = Format<Real>::kBias;
    const Bits size = bitsOf(x) << 1 >> 1, infinity = (Bits)(2 * bias + 1) << fractionBits;
    if (size > infinity) return kSign - 1;
    const int field = size >> fractionBits ? (int)(size >> fractionBits) : 1;
    return encode(size != bitsOf(x), size - ((Bits)(field - 1) << fractionBits),
                  field - bias - fractionBits, size == infinity ? kNearest : rounding, saturate);
  }

  /// As `fromReal` with `kNearest`, and quicker where the result is a normal number.
  static __CULANTRO_HOST_DEVICE unsigned nearest(float x) {
    const int dropped = 23 - kFractionBits;
    const unsigned bits = bitsOf(x), size = (bits & 0x7fffffffu) - ((127u - kBias) << 23);
    if (size - (1u << 23) > (kLargest << dropped) - (1u << 23)) return fromReal(x, kNearest);
    return bits >> 31 << (ExponentBits + FractionBits) |
           (size + (1u << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped;
  }

  /// `Bits` is the unsigned type of the integer's width, or wider.
  template <class Bits, class Integer>
  static __CULANTRO_HOST_DEVICE unsigned fromInteger(Integer x, Rounding rounding) {
    const bool negative = (Integer)-1 < (Integer)1 && (long long)x < 0;
    return encode(negative, negative ? (Bits)0 - (Bits)x : (Bits)x, 0, rounding, false);
  }

  /// The value of a code of at most `kLargest`, with its sign.
  static __CULANTRO_HOST_DEVICE float finiteValue(unsigned code) {
    const unsigned size = code & (kSign - 1);
    const float smallest = bitCast<float>((unsigned)(128 - kBias - kFractionBits) << 23);
    const float value =
        size >> kFractionBits
            ? bitCast<float>((size << (23 - kFractionBits)) + ((unsigned)(127 - kBias) << 23))
            : (float)size * smallest;
    return code & kSign ? -value : value;
  }
};

/// Rounds to an integer that saturates at [lowest, highest]. A NaN gives what CUDA's cvt gives.
template <class Integer>
__CULANTRO_HOST_DEVICE Integer toInteger(float x, Rounding rounding) {
  const bool isSigned = (Integer)-1 < (Integer)1;
  const Integer highest = (Integer)(~0ull >> (64 - 8 * sizeof(Integer) + isSigned));
  const Integer lowest = (Integer)~highest;
  if (x != x) return (Integer)(1ull << 63);
  x = rounding == kNearest ? __builtin_rintf(x)
      : rounding == kUp    ? __builtin_ceilf(x)
      : rounding == kDown  ? __builtin_floorf(x)
                           : x;
  return x >= (float)highest ? highest : x <= (float)lowest ? lowest : (Integer)x;
}

} // namespace __culantro

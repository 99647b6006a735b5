// Models of the floating formats of 16 bits and fewer, and operands that are hard to round to them.
#pragma once

#include "family.h"

#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>

typedef long double Wide;
enum Mode { rn, rz, ru, rd };

struct Format {
  int digits, finest;
  Wide largest;

  Wide unit(Wide x) const { return ldexpl(1, std::max(ilogbl(x) - digits + 1, finest)); }
  float operator()(Wide x, Mode mode = rn) const {
    if (x == 0 || !std::isfinite(x)) return float(x);
    const Wide units = x / unit(x);
    const Wide result = unit(x) * (mode == rn   ? rintl(units)
                                   : mode == rz ? truncl(units)
                                   : mode == ru ? ceill(units)
                                                : floorl(units));
    if (fabsl(result) <= largest) return float(result);
    return float(copysignl(mode == rn || mode == (x > 0 ? ru : rd) ? INFINITY : largest, x));
  }
  float saturating(Wide x) const { return (*this)(std::clamp(x, -largest, largest)); }
  /// A long double may lose the smaller term, which then only breaks a tie.
  float fused(Wide a, Wide b, Wide c) const {
    const Wide sum = a * b + c,
               lost = fabsl(c) > fabsl(a * b) ? a * b - (sum - c) : c - (sum - a * b);
    return (*this)(std::isfinite(sum) && lost != 0 && sum == double(sum)
                       ? nextafterl(sum, lost * INFINITY)
                       : sum);
  }
};
const Format asHalf = {11, -24, 65504}, asBfloat = {8, -133, 0x1.fep127L};
const Format asE4m3 = {4, -9, 448}, asE5m2 = {3, -16, 57344}, asE2m1 = {2, -1, 6};

struct Operands {
  float x, y, z;
  double wide;
  long long n;
};

inline float unitRange(float x) { return x > 0 ? std::fmin(x, 1.0f) : 0; }
inline float larger(float x, float y) {
  return x == y ? (std::signbit(x) ? y : x) : std::fmax(x, y);
}
inline long long clampedInteger(float x, Wide low, Wide high) {
  return std::isnan(x) ? 0 : (long long)std::clamp<Wide>(x, low, high);
}

// a, b and c are x, y and z rounded to the type; p, q and r are their values.
#define OPERANDS(input, name)                                                                      \
  const float x = input.x, y = input.y, z = input.z;                                               \
  const double wide = input.wide;                                                                  \
  const long long n = input.n;                                                                     \
  [[maybe_unused]] const auto a = __float2##name(x), b = __float2##name(y), c = __float2##name(z); \
  [[maybe_unused]] const auto ab = __floats2##name##2_rn(x, y), bc = __halves2##name##2(b, c);     \
  [[maybe_unused]] const float p = a, q = b, r = c
#define HALF_OPERANDS(input) OPERANDS(input, half)
#define BFLOAT_OPERANDS(input) OPERANDS(input, bfloat16)

/// Often a tie, or one bit beside one.
inline float awkwardNumber(int range) {
  const float special[] = {0,   INFINITY, NAN,         65520,    65504,
                           464, 1,        0x1.ffp127f, 0x1p-25f, 0x1p-134f};
  const float sign = randomBits() % 2 ? 1 : -1;
  if (randomBits() % 8 == 0) return sign * special[randomBits() % std::size(special)];
  const int bits = 1 + randomBits() % 13,
            exponent = randomBits() % 2 ? randomBits() % 9 : randomBits() % (2 * range) - range;
  const float value = std::ldexp(float(randomBits() % (1 << bits)), exponent - bits);
  return sign * (randomBits() % 3 ? value : std::nextafter(value, float(randomBits() % 2) * 1e38f));
}

inline std::vector<Operands> inputs(int range, int count) {
  std::vector<Operands> all(samples(count));
  for (Operands& one : all) {
    one = {awkwardNumber(range), awkwardNumber(range), awkwardNumber(range),
           awkwardNumber(range) * (1 + (int(randomBits() % 3) - 1) * 0x1p-40),
           (long long)randomBits() >> randomBits() % 64};
  }
  return all;
}

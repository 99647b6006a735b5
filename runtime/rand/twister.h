// The Mersenne Twisters of cuRAND's host API: Matsumoto and Nishimura's MT19937, and Saito and
// Matsumoto's MTGP32 with the first of their parameter sets for the exponent 11213.
#pragma once

#include <curand_kernel.h>

#define RANDOM_FUNCTION __host__ __device__ inline

namespace culantro::random {

/// One lane's generator. Its words stay in memory, a lane apart, so that neighbouring threads read
/// neighbouring words. The first is the position in the ring of the others.
struct Twister {
  static constexpr unsigned kMostWords = 1 + 624;
  /// Tells the distributions that normal numbers come in pairs.
  static constexpr int boxmuller_flag = 0; // NOLINT(readability-identifier-naming)

  unsigned* words;
  unsigned lanes;
  bool isMtgp;

  [[nodiscard]] RANDOM_FUNCTION unsigned size() const { return isMtgp ? 351 : 624; }
  [[nodiscard]] RANDOM_FUNCTION unsigned& ahead(unsigned distance) const {
    const unsigned at = words[0] + distance;
    return words[size_t{1 + (at < size() ? at : at - size())} * lanes];
  }

  /// Lanes start at random places in the period, so their sequences never meet.
  RANDOM_FUNCTION void seed(unsigned long long seed, unsigned lane) const {
    const uint2 key = make_uint2(static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32));
    words[0] = 0;
    for (unsigned at = 0; at < size(); at++)
      ahead(at) = curand_Philox4x32_10(make_uint4(at, lane, 0, 0), key).x;
  }
};

/// The exclusive or of the rows that the low four bits select.
RANDOM_FUNCTION unsigned selected(unsigned bits, uint4 rows) {
  return (bits & 1 ? rows.x : 0) ^ (bits & 2 ? rows.y : 0) ^ (bits & 4 ? rows.z : 0) ^
         (bits & 8 ? rows.w : 0);
}

RANDOM_FUNCTION unsigned stepMtgp(const Twister& state) {
  unsigned x = (state.ahead(0) & 0xfff80000) ^ state.ahead(1);
  x ^= x << 19 ^ state.ahead(88) >> 5;
  x ^= selected(x, make_uint4(0xaba4d62c, 0xbb076f87, 0x22000000, 0x000095ba));
  state.ahead(0) = x;
  unsigned tempering = state.ahead(87);
  tempering ^= tempering >> 16;
  tempering ^= tempering >> 8;
  return x ^ selected(tempering, make_uint4(0x06100000, 0x25d80000, 0x282c0000, 0x3302de00));
}

RANDOM_FUNCTION unsigned stepMt19937(const Twister& state) {
  unsigned x = (state.ahead(0) & 0x80000000) | (state.ahead(1) & 0x7fffffff);
  state.ahead(0) = x = state.ahead(397) ^ x >> 1 ^ (x & 1 ? 0x9908b0df : 0);
  x ^= x >> 11;
  x ^= x << 7 & 0x9d2c5680;
  x ^= x << 15 & 0xefc60000;
  return x ^ x >> 18;
}

/// What the distributions call.
RANDOM_FUNCTION unsigned curand(Twister* state) {
  const unsigned result = state->isMtgp ? stepMtgp(*state) : stepMt19937(*state);
  if (++state->words[0] == state->size()) state->words[0] = 0;
  return result;
}

} // namespace culantro::random

// cuRAND's generators. The states have NVIDIA's layouts, and the streams are theirs bit for bit.
#pragma once

#include "../../vector_functions.h"

#define __CURAND_FUNCTION static inline __host__ __device__ __attribute__((always_inline, unused))

// A linear generator jumps n steps by a polynomial in its own step: x^n, modulo the step's
// characteristic polynomial. The tables hold one for each value of each hexadecimal digit of n.
#include <culantro/curand_jumps.h>

/// Box and Muller's method makes two numbers, and a state keeps the second for the next call.
#define __CURAND_SPARE_NORMALS                                                                     \
  int boxmuller_flag;                                                                              \
  int boxmuller_flag_double;                                                                       \
  float boxmuller_extra;                                                                           \
  double boxmuller_extra_double;

typedef struct curandStateXORWOW {
  unsigned int d, v[5];
  __CURAND_SPARE_NORMALS
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStateMRG32k3a {
  unsigned int s1[3], s2[3];
  __CURAND_SPARE_NORMALS
} curandStateMRG32k3a_t;

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr;
  uint4 output;
  uint2 key;
  unsigned int STATE; ///< The next word of `output`.
  __CURAND_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

#undef __CURAND_SPARE_NORMALS

template <class State>
__CURAND_FUNCTION void __curand_drop_spares(State* state) {
  state->boxmuller_flag = state->boxmuller_flag_double = 0;
  state->boxmuller_extra = 0;
  state->boxmuller_extra_double = 0;
}

// Marsaglia's XORWOW: a 160-bit xorshift generator plus a counter.

enum { __curand_weyl_step = 362437 };

__CURAND_FUNCTION void __curand_xorshift(unsigned int (&v)[5]) {
  const unsigned int oldest = v[0] ^ (v[0] >> 2), newest = v[4];
  v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = newest;
  v[4] = newest ^ (newest << 4) ^ oldest ^ (oldest << 1);
}

__CURAND_FUNCTION void __curand_xorshift_jump(unsigned int (&v)[5], unsigned long long n,
                                              const unsigned int* table) {
  for (; n != 0; n >>= 4, table += 15 * 5) {
    if (n % 16 == 0) continue;
    const unsigned int* polynomial = table + (n % 16 - 1) * 5;
    unsigned int sum[5] = {0, 0, 0, 0, 0};
    for (int power = 0; power < 160; power++) {
      const unsigned int mask = 0u - (polynomial[power / 32] >> power % 32 & 1);
      sum[0] ^= v[0] & mask, sum[1] ^= v[1] & mask, sum[2] ^= v[2] & mask;
      sum[3] ^= v[3] & mask, sum[4] ^= v[4] & mask;
      __curand_xorshift(v);
    }
    v[0] = sum[0], v[1] = sum[1], v[2] = sum[2], v[3] = sum[3], v[4] = sum[4];
  }
}

__CURAND_FUNCTION unsigned int curand(curandStateXORWOW_t* state) {
  __curand_xorshift(state->v);
  state->d += __curand_weyl_step;
  return state->v[4] + state->d;
}

__CURAND_FUNCTION void skipahead(unsigned long long n, curandStateXORWOW_t* state) {
  __curand_xorshift_jump(state->v, n, __curand_xorwow_steps());
  state->d += __curand_weyl_step * static_cast<unsigned int>(n);
}

/// Skips n * 2^67 numbers.
__CURAND_FUNCTION void skipahead_sequence(unsigned long long n, curandStateXORWOW_t* state) {
  __curand_xorshift_jump(state->v, n, __curand_xorwow_sequences());
}

__CURAND_FUNCTION void curand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, curandStateXORWOW_t* state) {
  const unsigned int low = (static_cast<unsigned int>(seed) ^ 0xaad26b49u) * 1099087573u;
  const unsigned int high = (static_cast<unsigned int>(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  curandStateXORWOW_t fresh = {
      6615241u + low + high,
      {123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high, 5783321u + low},
      0,
      0,
      0,
      0};
  skipahead_sequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *state = fresh;
}

// L'Ecuyer's MRG32k3a: the difference of two recurrences of order three.

/// x[n] = (A1 x[n-1] + A2 x[n-2] - A3 x[n-3]) mod Modulus.
template <unsigned int Modulus, unsigned int A1, unsigned int A2, unsigned int A3>
struct __curand_recurrence {
  typedef unsigned long long Wide;

  __CURAND_FUNCTION unsigned int times(Wide a, Wide b) {
    return static_cast<unsigned int>(a * b % Modulus);
  }

  __CURAND_FUNCTION unsigned int step(unsigned int (&s)[3]) {
    const Wide next = Wide(A1) * s[2] + Wide(A2) * s[1] + Wide(A3) * (Modulus - s[0]);
    s[0] = s[1], s[1] = s[2];
    return s[2] = static_cast<unsigned int>(next % Modulus);
  }

  __CURAND_FUNCTION void jump(unsigned int (&s)[3], const unsigned int* polynomial) {
    Wide sum[3] = {0, 0, 0};
    for (int power = 0; power < 3; power++, step(s))
      for (int i = 0; i < 3; i++) sum[i] += times(polynomial[power], s[i]);
    for (int i = 0; i < 3; i++) s[i] = times(sum[i], 1);
  }
};
typedef __curand_recurrence<4294967087u, 0, 1403580, 810728> __curand_mrg_first;
typedef __curand_recurrence<4294944443u, 527612, 0, 1370589> __curand_mrg_second;

__CURAND_FUNCTION void __curand_mrg_jump(curandStateMRG32k3a_t* state, unsigned long long n,
                                         const unsigned int* table) {
  for (; n != 0; n >>= 4, table += 15 * 6) {
    if (n % 16 == 0) continue;
    __curand_mrg_first::jump(state->s1, table + (n % 16 - 1) * 6);
    __curand_mrg_second::jump(state->s2, table + (n % 16 - 1) * 6 + 3);
  }
}

/// A whole number from 1 to the first modulus.
__CURAND_FUNCTION double curand_MRG32k3a(curandStateMRG32k3a_t* state) {
  const unsigned int first = __curand_mrg_first::step(state->s1);
  const unsigned int second = __curand_mrg_second::step(state->s2);
  return first - second + (first <= second ? 4294967087u : 0);
}

__CURAND_FUNCTION unsigned int curand(curandStateMRG32k3a_t* state) {
  return static_cast<unsigned int>(curand_MRG32k3a(state) * 1.000000048662);
}

__CURAND_FUNCTION void skipahead(unsigned long long n, curandStateMRG32k3a_t* state) {
  __curand_mrg_jump(state, n, __curand_mrg_steps());
}

/// Skips n * 2^76 numbers.
__CURAND_FUNCTION void skipahead_subsequence(unsigned long long n, curandStateMRG32k3a_t* state) {
  __curand_mrg_jump(state, n, __curand_mrg_subsequences());
}

/// Skips n * 2^127 numbers.
__CURAND_FUNCTION void skipahead_sequence(unsigned long long n, curandStateMRG32k3a_t* state) {
  __curand_mrg_jump(state, n, __curand_mrg_sequences());
}

__CURAND_FUNCTION void curand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, curandStateMRG32k3a_t* state) {
  const unsigned int low = seed == 0 ? 1 : static_cast<unsigned int>(seed) ^ 0x55555555u;
  const unsigned int high = seed == 0 ? 1 : static_cast<unsigned int>(seed >> 32) ^ 0xaaaaaaaau;
  for (int i = 0; i < 3; i++) {
    state->s1[i] = __curand_mrg_first::times(i == 1 ? high : low, 12345);
    state->s2[i] = __curand_mrg_second::times(i == 1 ? low : high, 12345);
  }
  skipahead_subsequence(subsequence, state);
  skipahead(offset, state);
  __curand_drop_spares(state);
}

// Salmon, Moraes, Dror and Shaw's Philox: ten rounds of a cipher on a 128-bit counter.

__CURAND_FUNCTION uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int round = 0; round < 10; round++, key.x += 0x9e3779b9u, key.y += 0xbb67ae85u) {
    const unsigned long long first = 0xd2511f53ull * counter.x, second = 0xcd9e8d57ull * counter.z;
    counter = make_uint4(static_cast<unsigned int>(second >> 32) ^ counter.y ^ key.x,
                         static_cast<unsigned int>(second),
                         static_cast<unsigned int>(first >> 32) ^ counter.w ^ key.y,
                         static_cast<unsigned int>(first));
  }
  return counter;
}

__CURAND_FUNCTION void __curand_philox_advance(curandStatePhilox4_32_10_t* state,
                                               unsigned long long low, unsigned long long high) {
  const uint4 old = state->ctr;
  const unsigned long long sum = (static_cast<unsigned long long>(old.y) << 32 | old.x) + low;
  high += (static_cast<unsigned long long>(old.w) << 32 | old.z) + (sum < low);
  state->ctr = make_uint4(static_cast<unsigned int>(sum), static_cast<unsigned int>(sum >> 32),
                          static_cast<unsigned int>(high), static_cast<unsigned int>(high >> 32));
  state->output = curand_Philox4x32_10(state->ctr, state->key);
}

__CURAND_FUNCTION unsigned int curand(curandStatePhilox4_32_10_t* state) {
  const uint4 words = state->output;
  const unsigned int at = state->STATE;
  state->STATE = (at + 1) % 4;
  if (at == 3) __curand_philox_advance(state, 1, 0);
  return at < 2 ? (at == 0 ? words.x : words.y) : (at == 2 ? words.z : words.w);
}

__CURAND_FUNCTION uint4 curand4(curandStatePhilox4_32_10_t* state) {
  const uint4 old = state->output;
  __curand_philox_advance(state, 1, 0);
  const uint4 next = state->output;
  switch (state->STATE) {
  case 1: return make_uint4(old.y, old.z, old.w, next.x);
  case 2: return make_uint4(old.z, old.w, next.x, next.y);
  case 3: return make_uint4(old.w, next.x, next.y, next.z);
  default: return old;
  }
}

__CURAND_FUNCTION void skipahead(unsigned long long n, curandStatePhilox4_32_10_t* state) {
  const unsigned int word = state->STATE + static_cast<unsigned int>(n % 4);
  state->STATE = word % 4;
  __curand_philox_advance(state, n / 4 + word / 4, 0);
}

/// Skips n * 2^66 numbers.
__CURAND_FUNCTION void skipahead_sequence(unsigned long long n, curandStatePhilox4_32_10_t* state) {
  __curand_philox_advance(state, 0, n);
}

__CURAND_FUNCTION void curand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, curandStatePhilox4_32_10_t* state) {
  state->ctr = make_uint4(0, 0, 0, 0);
  state->key = make_uint2(static_cast<unsigned int>(seed), static_cast<unsigned int>(seed >> 32));
  state->STATE = static_cast<unsigned int>(offset % 4);
  __curand_philox_advance(state, offset / 4, subsequence);
  __curand_drop_spares(state);
}

// Sobol's sequence in Gray-code order: one dimension of it, given by its direction vectors.

template <class Word>
struct __curand_sobol {
  typedef Word Offset;
  Word i; ///< The next point's index,
  Word x; ///< its value,
  Word c; ///< and the scrambling constant.
  Word direction_vectors[8 * sizeof(Word)];
};
typedef struct curandStateSobol32 : __curand_sobol<unsigned int> {
} curandStateSobol32_t;
typedef struct curandStateScrambledSobol32 : __curand_sobol<unsigned int> {
} curandStateScrambledSobol32_t;
typedef struct curandStateSobol64 : __curand_sobol<unsigned long long> {
} curandStateSobol64_t;
typedef struct curandStateScrambledSobol64 : __curand_sobol<unsigned long long> {
} curandStateScrambledSobol64_t;

template <class Word>
__CURAND_FUNCTION Word __curand_sobol_point(const Word* vectors, Word index) {
  Word point = 0;
  for (Word gray = index ^ (index >> 1); gray != 0; gray >>= 1, vectors++)
    if (gray & 1) point ^= *vectors;
  return point;
}

template <class Word>
__CURAND_FUNCTION void skipahead(typename __curand_sobol<Word>::Offset n,
                                 __curand_sobol<Word>* state) {
  state->i += n;
  state->x = state->c ^ __curand_sobol_point<Word>(state->direction_vectors, state->i);
}

template <class Word>
__CURAND_FUNCTION void
curand_init(const Word* vectors, typename __curand_sobol<Word>::Offset scramble,
            typename __curand_sobol<Word>::Offset offset, __curand_sobol<Word>* state) {
  for (unsigned int bit = 0; bit < 8 * sizeof(Word); bit++)
    state->direction_vectors[bit] = vectors[bit];
  state->i = 0;
  state->c = scramble;
  skipahead(offset, state);
}

template <class Word>
__CURAND_FUNCTION void curand_init(const Word* vectors,
                                   typename __curand_sobol<Word>::Offset offset,
                                   __curand_sobol<Word>* state) {
  curand_init(vectors, 0, offset, state);
}

template <class Word>
__CURAND_FUNCTION Word curand(__curand_sobol<Word>* state) {
  const Word point = state->x, topBit = Word(1) << (8 * sizeof(Word) - 1);
  state->x ^= state->direction_vectors[__builtin_ctzll(~state->i++ | topBit)];
  return point;
}

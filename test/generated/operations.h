// What generated kernels are made of. Every operation is defined for all operands, and every
// floating-point result is fixed by IEEE 754, so any two correct compilers agree to the bit.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __CUDACC__
#include <cuda_runtime.h>
#else
#include "host_model.h"
#endif

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;

constexpr int kMostThreads = 320, kBlocks = 2, kOwnWords = 8, kInputWords = 256, kTotals = 4;

__constant__ u32 kPrimes[8] = {2, 3, 251, 257, 65521, 65537, 2147483647, 4294967291};

struct Record {
  u8 tag;
  i16 small;
  float real;
  u64 wide;
  i32 list[3];
  i32 low : 5;
  u32 high : 19;
};

/// Passed by value.
struct Memory {
  const u32* input;
  u32* own;    ///< kOwnWords for each thread.
  u32** links; ///< One for each thread.
  u32* totals; ///< Touched only by atomics whose order does not matter.
  u64* hashes; ///< One for each thread.
  Record record;
  int count;
};

template <class T>
using Unsigned = std::conditional_t<sizeof(T) == 8, u64, u32>;

template <class To, class From>
__device__ To punned(From value) {
  To result;
  memcpy(&result, &value, sizeof result);
  return result;
}

/// Keeps reals clear of NaNs, infinities, denormals and the sign of zero, where devices may differ.
template <class T>
__device__ T tame(T x) {
  const T size = x < 0 ? -x : x;
  return size > T(1e-6) && size < T(1e9) ? x : T(1.5);
}

template <class T>
__device__ T plus(T x, T y) {
  return T(Unsigned<T>(x) + Unsigned<T>(y));
}
template <class T>
__device__ T minus(T x, T y) {
  return T(Unsigned<T>(x) - Unsigned<T>(y));
}
template <class T>
__device__ T times(T x, T y) {
  return T(Unsigned<T>(x) * Unsigned<T>(y));
}
template <class T>
__device__ T over(T x, T y) {
  return y == 0 || y == T(-1) ? x : T(x / y);
}
template <class T>
__device__ T modulo(T x, T y) {
  return y == 0 || y == T(-1) ? x : T(x % y);
}
template <class T>
__device__ T left(T x, T y) {
  return T(Unsigned<T>(x) << (y & (8 * sizeof(T) - 1)));
}
template <class T>
__device__ T right(T x, T y) {
  return T(x >> (y & (8 * sizeof(T) - 1)));
}
template <class T>
__device__ T rotated(T x, T y) {
  using Bits = std::make_unsigned_t<T>;
  return T(left(x, y) | T(right(Bits(x), minus(Bits(0), Bits(y)))));
}
template <class T>
__device__ T least(T x, T y) {
  return x < y ? x : y;
}
template <class T>
__device__ T most(T x, T y) {
  return x > y ? x : y;
}
template <class T>
__device__ T productTop(T x, T y) {
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  return T(Wide(x) * Wide(y) >> (8 * sizeof(T)));
}

__device__ inline void mix(u64& hash, u64 value) { hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 1; }

/// The lowest of `lanes` at or above `from`, going round.
__device__ inline int laneAmong(u32 lanes, u32 from) {
  return (__ffs(int(rotated(lanes, minus(0u, from)))) - 1 + from) % 32;
}

/// A shuffle's result counts only if the lane that it came from took part.
template <class T>
__device__ T ifAmong(u32 lanes, int source, T received, T own) {
  return source >= 0 && source < 32 && (lanes >> source & 1) ? received : own;
}

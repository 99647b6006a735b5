// Helpers for programs that check a whole family of device functions in one kernel.
#pragma once

#include "device_array.h"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

// CUDA 13 lacks these.
#if !defined(__CULANTRO__)
#define __exp2f exp2f
#define powi pow
#define powif powf
#define saturate __saturatef
#endif

template <class To, class From>
__host__ __device__ To reinterpret(From from) {
  To to = {};
  memcpy((void*)&to, (const void*)&from, sizeof from < sizeof to ? sizeof from : sizeof to);
  return to;
}

/// SplitMix64.
inline uint64_t randomBits() {
  static uint64_t state = 0;
  uint64_t z = state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}
inline double randomIn(double low, double high) {
  return low + (high - low) * std::ldexp(double(randomBits() >> 11), -53);
}

/// `count` times the environment's SAMPLE_FACTOR, for a longer run by hand.
inline int samples(int count) {
  const char* factor = std::getenv("SAMPLE_FACTOR");
  return factor ? count * std::atoi(factor) : count;
}

/// The bits of a result, with one code for every NaN.
template <class Value>
__host__ __device__ uint64_t resultBits(Value value) {
  return reinterpret<uint64_t>(value);
}
__host__ __device__ inline uint64_t resultBits(float x) {
  return x != x ? ~0ull : reinterpret<uint64_t>(x);
}
__host__ __device__ inline uint64_t resultBits(double x) {
  return x != x ? ~0ull : reinterpret<uint64_t>(x);
}

inline int failures = 0;

/// Reports the first two failures of each name, and goes on.
template <class... Values>
void fail(const char* name, const char* format, Values... values) {
  static std::vector<const char*> seen;
  ++failures;
  int earlier = 0;
  for (const char* other : seen) earlier += std::strcmp(other, name) == 0;
  if (earlier >= 2) return;
  seen.push_back(name);
  std::printf("%s: ", name);
  std::printf(format, values...);
  std::puts("");
}

inline int finish() {
  std::puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}

/// For a list of `CASE(device expression, host expression)`, whose operands `OPERANDS(input)`
/// declares: runs it on each input, and expects the same bits from both.
#define DEVICE_SIDE(device, ...) *out++ = resultBits(device);
#define COUNT_CASE(...) +1
#define HOST_SIDE(device, ...)                                                                     \
  if (const uint64_t want = resultBits(__VA_ARGS__); *got++ != want)                               \
    fail(#device, "input %llx %llx %llx gave %llx, not %llx", bits[0], bits[1], bits[2],           \
         (unsigned long long)got[-1], (unsigned long long)want);
#define EXACT_FAMILY(name, Input, OPERANDS, CASES)                                                 \
  __global__ void name##Kernel(const Input* inputs, uint64_t* out, int count) {                    \
    const int i = blockIdx.x * blockDim.x + threadIdx.x;                                           \
    if (i >= count) return;                                                                        \
    out += i * (0 CASES(COUNT_CASE));                                                              \
    OPERANDS(inputs[i]);                                                                           \
    CASES(DEVICE_SIDE)                                                                             \
  }                                                                                                \
  void name(const std::vector<Input>& inputs) {                                                    \
    const DeviceArray<Input> in(inputs);                                                           \
    const DeviceArray<uint64_t> out(inputs.size() * (0 CASES(COUNT_CASE)));                        \
    name##Kernel<<<(inputs.size() + 31) / 32, 32>>>(in, out, inputs.size());                       \
    CUDA_OK(cudaGetLastError());                                                                   \
    const std::vector<uint64_t> results = out.read();                                              \
    const uint64_t* got = results.data();                                                          \
    for (const Input& input : inputs) {                                                            \
      const unsigned long long bits[] = {reinterpret<uint64_t>(input.x),                           \
                                         reinterpret<uint64_t>(input.y),                           \
                                         reinterpret<uint64_t>(input.z)};                          \
      OPERANDS(input);                                                                             \
      CASES(HOST_SIDE)                                                                             \
    }                                                                                              \
  }

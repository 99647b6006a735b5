#pragma once

#include "runtime/self_test/support.h"

#include <cmath>

namespace culantro::self_test {

constexpr int kSamples = 2048;

/// Numbers with full significands, from 2^lowest to 2^(lowest + 17).
template <typename Real>
std::vector<Real> samples(unsigned long long seed, int lowest) {
  std::vector<Real> values(kSamples);
  for (Real& value : values) {
    seed = (seed * 6364136223846793005ULL) + 1442695040888963407ULL;
    value = static_cast<Real>(std::ldexp(1 + (static_cast<double>(seed >> 12) * 0x1p-52),
                                         lowest + static_cast<int>((seed >> 40) % 16)));
  }
  return values;
}

template <typename Real>
__global__ void arithmetic(const Real* x, const Real* y, Real* out) {
  const int i = (blockIdx.x * blockDim.x) + threadIdx.x;
  out[i] = x[i] / y[i];
  out[i + kSamples] = sqrt(x[i]);
  out[i + (2 * kSamples)] = x[i] * y[i];
  out[i + (3 * kSamples)] = fma(x[i], y[i], -x[i]);
  out[i + (4 * kSamples)] = ldexp(x[i], -3 - (i % 4));
}

/// IEEE 754 leaves each of these one right result, which the host has too.
template <typename Real>
void testArithmetic(int lowest) {
  const std::vector<Real> x = samples<Real>(1, lowest), y = samples<Real>(2, -8);
  Real* out = zeros<Real>(5 * kSamples);
  arithmetic<<<kSamples / 64, 64>>>(upload(x), upload(y), out);
  finishLaunch();
  expect("division", out, kSamples, [&](int i) { return x[i] / y[i]; });
  expect("sqrt", out + kSamples, kSamples, [&](int i) { return std::sqrt(x[i]); });
  expect("multiplication", out + (2 * kSamples), kSamples, [&](int i) { return x[i] * y[i]; });
  expect("fma", out + (3 * kSamples), kSamples, [&](int i) { return std::fma(x[i], y[i], -x[i]); });
  expect("ldexp", out + (4 * kSamples), kSamples,
         [&](int i) { return std::ldexp(x[i], -3 - (i % 4)); });
}

inline void testRounding() { testArithmetic<float>(-8); }
inline void testDenormals() { testArithmetic<float>(-136); }

__global__ void transcendental(double* values) {
  double& value = values[threadIdx.x];
  value = threadIdx.x % 2 == 0 ? exp(value) : log(value);
}

inline void testDoubles() {
  testArithmetic<double>(-8);
  const std::vector<double> x = samples<double>(3, -8);
  double* out = upload(x);
  transcendental<<<1, 128>>>(out);
  finishLaunch();
  expectAll("exp and log", out, 128, [&](double value, size_t i) {
    const double wanted = i % 2 == 0 ? std::exp(x[i]) : std::log(x[i]);
    return std::abs(value - wanted) <= std::abs(wanted) * 0x1p-50;
  });
}

__host__ __device__ inline unsigned scramble(unsigned value, int rounds) {
  for (int round = 0; round < rounds; ++round) value = (value * 1664525) ^ (value >> 7) ^ round;
  return value;
}

__global__ void iterate(unsigned* values, int rounds) {
  values[threadIdx.x] = scramble(threadIdx.x, rounds);
}

/// Mesa's llvmpipe silently ends a work-item's loops after 65,535 rounds.
inline void testLoops() {
  constexpr int kRounds = 200'000;
  unsigned* out = zeros<unsigned>(2);
  iterate<<<1, 2>>>(out, kRounds);
  finishLaunch();
  expect("the driver may have cut the loop short", out, 2,
         [](int i) { return scramble(i, kRounds); });
}

} // namespace culantro::self_test

// Reductions by shuffles are fused, and every lane must still get what it would get step by step:
// partial sums, the order of rounding, the choice between NaNs and zeros, and 0 from absent lanes.
#include "device_array.h"

#include <cmath>
#include <cstring>

struct Sum {
  __host__ __device__ float operator()(float own, float other) const { return own + other; }
};
struct Greater {
  __host__ __device__ float operator()(float own, float other) const {
    return own < other ? other : own;
  }
};
struct Least {
  __host__ __device__ int operator()(int own, int other) const { return own < other ? own : other; }
};

template <class Value, class Join, bool Down, int Width, bool Rising>
struct Ladder {
  __host__ __device__ static constexpr int distance(int step) {
    return Rising ? step : Width / 2 / step;
  }

  __device__ static int onDevice(unsigned mask, int bits) {
    Value value;
    memcpy(&value, &bits, sizeof bits);
#pragma unroll
    for (int step = 1; step < Width; step *= 2)
      value = Join()(value, Down ? __shfl_down_sync(mask, value, distance(step), Width)
                                 : __shfl_xor_sync(mask, value, distance(step), Width));
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }

  static void check(const int* in, const int* out, const std::vector<bool>& present) {
    const int threads = present.size();
    std::vector<Value> values(threads);
    std::memcpy(values.data(), in, threads * sizeof(Value));
    for (int step = 1; step < Width; step *= 2) {
      const std::vector<Value> before = values;
      for (int thread = 0; thread < threads; ++thread) {
        int source = Down ? thread + distance(step) : thread ^ distance(step);
        if (source / Width != thread / Width) source = thread;
        values[thread] =
            Join()(before[thread], source < threads && present[source] ? before[source] : Value());
      }
    }
    for (int thread = 0; thread < threads; ++thread)
      EXPECT(!present[thread] || std::memcmp(&values[thread], out + thread, sizeof(int)) == 0);
  }
};

using SumAcross = Ladder<float, Sum, false, 32, false>;
using SumDown = Ladder<float, Sum, true, 32, false>;
using GreatestOf16 = Ladder<float, Greater, false, 16, false>;
using LeastOf8 = Ladder<int, Least, true, 8, true>;
constexpr int kMostThreads = 320;

template <bool Leaves>
__global__ void climb(const int* in, int* out, unsigned staying) {
  const unsigned existing = ~0U >> (32 - min(blockDim.x - threadIdx.x / 32 * 32, 32U));
  const unsigned mask = Leaves ? staying & existing : ~0U;
  if ((mask >> threadIdx.x % 32 & 1) == 0) return;
  in += threadIdx.x;
  out += threadIdx.x;
  out[0] = SumAcross::onDevice(mask, in[0]);
  out[kMostThreads] = SumDown::onDevice(mask, in[0]);
  out[2 * kMostThreads] = GreatestOf16::onDevice(mask, in[kMostThreads]);
  out[3 * kMostThreads] = LeastOf8::onDevice(mask, in[0]);
}

int main() {
  std::vector<float> reals;
  for (int i = 0; i < kMostThreads; ++i) reals.push_back(std::sin(i * i) * (1 << i % 11));
  for (int i = 0; i < kMostThreads; ++i)
    reals.push_back(i % 13 == 0 ? NAN : i % 3 == 0 ? -0.0F : i % 5 == 0 ? 0.0F : -1.0F - i % 7);
  std::vector<int> bits(reals.size());
  std::memcpy(bits.data(), reals.data(), bits.size() * sizeof(int));
  const DeviceArray<int> in(bits), out(4 * kMostThreads);

  const auto run = [&](auto kernel, int threads, unsigned staying) {
    kernel<<<1, threads>>>(in, out, staying);
    const std::vector<int> results = out.read();
    std::vector<bool> present;
    for (int thread = 0; thread < threads; ++thread) present.push_back(staying >> thread % 32 & 1);
    SumAcross::check(&bits[0], &results[0], present);
    SumDown::check(&bits[0], &results[kMostThreads], present);
    GreatestOf16::check(&bits[kMostThreads], &results[2 * kMostThreads], present);
    LeastOf8::check(&bits[0], &results[3 * kMostThreads], present);
  };
  run(climb<false>, 64, ~0U);
  for (const unsigned staying : {~0U, 0x000fffffU, 0x9d3b56e1U}) run(climb<true>, 299, staying);
  std::puts("PASS");
}

// Clang's vectors of doubles stay vectors, also where doubles are software.
#include "device_array.h"

#include <cmath>

constexpr int kCount = 2 + 4 + 8 + 16, kRounds = 3;

template <int Size>
__device__ void iterate(const double* in, double* out, int rounds) {
  using Vector = double __attribute__((ext_vector_type(Size)));
  using Unaligned __attribute__((aligned(sizeof(double)))) = Vector;
  const Vector x = *reinterpret_cast<const Unaligned*>(in);
  Vector sum = 0.25;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) sum = sum * x + in[round];
  sum[1] = sum[0];
  *reinterpret_cast<Unaligned*>(out) = -((sum - x) * (sum + x));
}

__global__ void allSizes(const double* in, double* out, int rounds) {
  iterate<2>(in + 1, out, rounds);
  iterate<4>(in + 1, out + 2, rounds);
  iterate<8>(in + 1, out + 6, rounds);
  iterate<16>(in + 1, out + 14, rounds);
}

int main() {
  std::vector<double> values;
  for (int i = 0; i <= 16; ++i) values.push_back(std::sin(i));
  const DeviceArray<double> in(values), out(kCount);
  allSizes<<<1, 1>>>(in, out, kRounds);
  const std::vector<double> results = out.read();
  const double* const x = &values[1];
  for (int size = 2; size <= 16; size *= 2) {
    for (int i = 0; i < size; ++i) {
      double sum = 0.25;
      for (int round = 0; round < kRounds; ++round)
        sum = std::fma(sum, x[i == 1 ? 0 : i], x[round]);
      EXPECT(results[size - 2 + i] == -((sum - x[i]) * (sum + x[i])));
    }
  }
  std::puts("PASS");
}

// 4 KiB of arguments reach a kernel on a device that takes 1 KiB, whether they are indexed at run
// time or read one by one, and each launch keeps its own.
#include "check.h"

constexpr int kNumbers = 880, kRows = 60, kThreads = 64, kLaunches = 40;

struct Large {
  int numbers[kNumbers];
  int* rows[kRows];
};
static_assert(sizeof(Large) == 4000, "nearly all that CUDA allows");

struct Odd {
  char bytes[13];
};

__global__ void indexed(Odd odd, Large large, int launch, int* out) {
  const int t = int(threadIdx.x);
  out[launch * kThreads + t] = large.numbers[t * 13] + *large.rows[t % kRows] + odd.bytes[t % 13];
}

__global__ void oneByOne(Large large, int* out) {
  int sum = 0;
#pragma unroll
  for (int row = 0; row < kRows; ++row) sum += *large.rows[row] * large.numbers[row * 14];
  *out = sum;
}

int main() {
  static Large large;
  for (int row = 0; row < kRows; ++row) {
    const int value = 1000 + row;
    CUDA_OK(cudaMalloc(&large.rows[row], sizeof value));
    CUDA_OK(cudaMemcpy(large.rows[row], &value, sizeof value, cudaMemcpyHostToDevice));
  }
  static int got[kLaunches + 1][kThreads];
  int* out = nullptr;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  const Odd odd = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}};
  for (int launch = 0; launch < kLaunches; ++launch) {
    for (int i = 0; i < kNumbers; ++i) large.numbers[i] = i * launch;
    indexed<<<1, kThreads>>>(odd, large, launch, out);
  }
  oneByOne<<<1, 1>>>(large, out + kLaunches * kThreads);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (int launch = 0; launch < kLaunches; ++launch)
    for (int t = 0; t < kThreads; ++t)
      EXPECT(got[launch][t] == t * 13 * launch + 1000 + t % kRows + t % 13 + 1);
  int sum = 0;
  for (int row = 0; row < kRows; ++row) sum += (1000 + row) * large.numbers[row * 14];
  EXPECT(got[kLaunches][0] == sum);
  std::puts("PASS");
}

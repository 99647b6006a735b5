// Values that go round one loop with shuffles stay apart from those of the next, while threads
// drop out between the loops.
#include "check.h"

constexpr int kThreads = 96, kRounds = 3, kPhases = 3;

__global__ void phases(int rounds, int* out) {
  const int t = int(threadIdx.x);
#pragma unroll
  for (int phase = 0; phase < kPhases; ++phase) {
    int sum = t + phase;
    for (int k = 0; k < rounds + t / 32; ++k) sum += __shfl_xor_sync(~0U, sum, 1) + k;
    const int seed = out[phase * kThreads + t];
    out[phase * kThreads + t] = __shfl_xor_sync(~0U, sum, 2) + seed;
    if (t / 32 == phase) return;
  }
}

int main() {
  int got[kPhases][kThreads], *out = nullptr;
  for (auto& row : got)
    for (int t = 0; t < kThreads; ++t) row[t] = -t;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(out, got, sizeof got, cudaMemcpyHostToDevice));
  phases<<<1, kThreads>>>(kRounds, out);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int phase = 0; phase < kPhases; ++phase) {
    for (int t = 0; t < kThreads; ++t) {
      // After one round, both lanes of a pair hold the same sum.
      int sum = (t ^ 2) + (t ^ 3) + 2 * phase;
      for (int k = 1; k < kRounds + t / 32; ++k) sum += sum + k;
      EXPECT(got[phase][t] == (phase <= t / 32 ? sum : 0) - t);
    }
  }
  std::puts("PASS");
}

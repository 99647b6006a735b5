// Many values go round nested loops with barriers, which some threads leave early.
#include "check.h"

constexpr int kThreads = 48, kSums = 16, kOuter = 3;

__host__ __device__ int roundsOf(int thread) { return 2 + (thread % 5 == 0); }

__global__ void accumulate(float* out, int outer) {
  __shared__ float posted[kThreads];
  const int t = int(threadIdx.x);
  if (t >= kThreads - 8) return;
  float sums[kSums];
#pragma unroll
  for (int i = 0; i < kSums; ++i) sums[i] = float(t + i);
  for (int pass = 0; pass < outer; ++pass) {
    for (int round = 0; round < outer; ++round) {
      posted[t] = float(t * round + pass);
      __syncthreads();
      if (round < roundsOf(t)) {
#pragma unroll
        for (int i = 0; i < kSums; ++i) sums[i] += posted[(t + i) % 32];
      }
      __syncthreads();
    }
    const float first = sums[0];
#pragma unroll
    for (int i = 0; i < kSums; ++i) sums[i] = (i + 1 < kSums ? sums[i + 1] : first) - float(pass);
  }
#pragma unroll
  for (int i = 0; i < kSums; ++i) out[(t * kSums) + i] = sums[i];
}

int main() {
  float got[kThreads][kSums], *out = nullptr;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  accumulate<<<1, kThreads>>>(out, kOuter);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int t = 0; t < kThreads - 8; ++t) {
    for (int last = 0; last < kSums; ++last) {
      int i = (last + kOuter) % kSums, sum = t + i;
      for (int pass = 0; pass < kOuter; ++pass, i = (i + kSums - 1) % kSums) {
        for (int round = 0; round < roundsOf(t); ++round) sum += ((t + i) % 32 * round) + pass;
        sum -= pass;
      }
      EXPECT(got[t][last] == float(sum));
    }
  }
  std::puts("PASS");
}

// A block may have 1024 threads; warp 0 alone can finish its reduction using __syncwarp,
// and after __threadfence the last block to finish sees every other block's result.
#include "check.h"
#include <vector>

constexpr int kBlocks = 3, kThreads = 1024;
struct State {
  int partial[kBlocks];
  unsigned finished;
  int total;
};

__global__ void reduce(const int* in, State* state) {
  __shared__ int sums[kThreads];
  int t = threadIdx.x;
  sums[t] = in[blockIdx.x * kThreads + t];
  __syncthreads();
  for (int step = kThreads / 2; step >= 32; step /= 2) {
    if (t < step) sums[t] += sums[t + step];
    __syncthreads();
  }
  if (t < 32) {
    volatile int* warp = sums;
    for (int step = 16; step > 0; step /= 2) {
      int sum = warp[t] + warp[t ^ step];
      __syncwarp();
      warp[t] = sum;
      __syncwarp();
    }
  }
  if (t == 0) {
    volatile int* partial = state->partial;
    partial[blockIdx.x] = sums[31];
    __threadfence();
    if (atomicAdd(&state->finished, 1) == gridDim.x - 1) {
      __threadfence();
      for (int b = 0; b < kBlocks; ++b) state->total += partial[b];
    }
  }
}

int main() {
  std::vector<int> values(kBlocks * kThreads);
  int want[kBlocks] = {}, *in;
  for (int i = 0; i < kBlocks * kThreads; ++i)
    want[i / kThreads] += values[i] = i * 37 % 1001 - 400;
  State got, *state;
  CUDA_OK(cudaMalloc(&in, values.size() * sizeof(int)));
  CUDA_OK(cudaMalloc(&state, sizeof got));
  CUDA_OK(cudaMemcpy(in, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemset(state, 0, sizeof got));
  reduce<<<kBlocks, kThreads>>>(in, state);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&got, state, sizeof got, cudaMemcpyDeviceToHost));
  for (int b = 0; b < kBlocks; ++b) EXPECT(got.partial[b] == want[b]);
  EXPECT(got.finished == kBlocks && got.total == want[0] + want[1] + want[2]);
  std::puts("PASS");
}

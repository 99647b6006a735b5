// A switch over every value of its operand, between barriers. Its impossible default must not look
// like a way round them.
#include "check.h"

constexpr int kThreads = 64;

__global__ void choose(int* out, int* counts) {
  __shared__ int values[kThreads];
  const int thread = threadIdx.x;
  values[thread] = thread;
  __syncthreads();
  if (thread % 5 == 0) return;
  switch ((thread + 1) & 3) {
  case 0: atomicAdd(counts, 1); break;
  case 1: values[thread] *= 3; [[fallthrough]];
  case 2: atomicMax(counts + 1, thread); break;
  case 3: out[thread + kThreads] = 7; break;
  }
  __syncthreads();
  out[thread] = values[thread ^ 1];
}

int main() {
  int* out;
  CUDA_OK(cudaMallocManaged(&out, (2 * kThreads + 2) * sizeof(int)));
  for (int i = 0; i < 2 * kThreads + 2; ++i) out[i] = 0;
  choose<<<1, kThreads>>>(out, out + 2 * kThreads);
  CUDA_OK(cudaDeviceSynchronize());
  for (int thread = 0; thread < kThreads; ++thread) {
    const int other = thread ^ 1;
    const bool stays = thread % 5 != 0, tripled = other % 5 != 0 && other % 4 == 0;
    EXPECT(out[thread] == (stays ? other * (tripled ? 3 : 1) : 0));
    EXPECT(out[thread + kThreads] == (stays && thread % 4 == 2 ? 7 : 0));
  }
  EXPECT(out[2 * kThreads] == 13 && out[2 * kThreads + 1] == 61);
  std::puts("PASS");
}

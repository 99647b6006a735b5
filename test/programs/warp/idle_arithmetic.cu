// Warps that skip a ladder of shuffles still go on, though they lack the operands of its steps.
#include "check.h"

constexpr int kThreads = 64;

__global__ void permute(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  unsigned x = t;
  if (t < 32) {
    const unsigned y = in[t];
    x = __shfl_xor_sync(~0U, x, 1);
    x = __shfl_xor_sync(~0U, __dp4a(x, y, 0U), 2);
  }
  out[t] = x;
}

int main() {
  unsigned values[kThreads], got[kThreads], *in = nullptr, *out = nullptr;
  for (int t = 0; t < kThreads; ++t) values[t] = t + 100;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  permute<<<1, kThreads>>>(in, out);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (unsigned t = 0; t < kThreads; ++t) EXPECT(got[t] == (t < 32 ? (t ^ 3) * values[t ^ 2] : t));
  std::puts("PASS");
}

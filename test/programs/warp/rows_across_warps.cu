// A branch on threadIdx.y parts a warp only in some blocks, and the launch must notice which.
#include "check.h"

constexpr int kThreads = 64;
constexpr unsigned kAll = 0xffffffffU;

__global__ void byRow(const int* in, int* out) {
  const unsigned t = (threadIdx.y * blockDim.x) + threadIdx.x;
  if (threadIdx.y % 2 == 0)
    out[t] = __shfl_xor_sync(kAll, in[t] * 2, 16) + 1;
  else
    out[t] = __shfl_xor_sync(kAll, in[t] / 3, 16) * 5;
}

int main() {
  int values[kThreads], got[kThreads], *in = nullptr, *out = nullptr;
  for (int t = 0; t < kThreads; ++t) values[t] = t * t + 7;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  for (const int width : {32, 16}) {
    byRow<<<1, dim3(width, kThreads / width)>>>(in, out);
    CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < kThreads; ++t) {
      const int other = t ^ 16;
      const int sent = other / width % 2 == 0 ? values[other] * 2 : values[other] / 3;
      EXPECT(got[t] == (t / width % 2 == 0 ? sent + 1 : sent * 5));
    }
  }
  std::puts("PASS");
}

// A block of 1024 threads may use 48 KiB of shared memory, and more by opting in, on any device.
#include "check.h"

#include <vector>

constexpr int kThreads = 1024, kBlocks = 2, kStatic = 48 * 256, kDynamic = 64 * 256;

__device__ int mirrorSum(int* cells, int count) {
  const int t = int(threadIdx.y * blockDim.x + threadIdx.x);
  for (int i = t; i < count; i += kThreads) cells[i] = i + int(blockIdx.y);
  __syncthreads();
  atomicAdd(cells + t / 2, 1);
  __syncthreads();
  return __shfl_xor_sync(~0U, cells[count - 1 - t] + cells[t], 1);
}

__global__ void withStatic(int* out) {
  __shared__ int cells[kStatic];
  out[(blockIdx.y * 32 + threadIdx.y) * 32 + threadIdx.x] = mirrorSum(cells, kStatic);
}

__global__ void withDynamic(int* out) {
  extern __shared__ int cells[];
  out[(blockIdx.y * 32 + threadIdx.y) * 32 + threadIdx.x] = mirrorSum(cells, kDynamic);
}

static void expectSums(const int* out, int count) {
  std::vector<int> got(size_t{kBlocks} * kThreads);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got.data(), out, got.size() * sizeof(int), cudaMemcpyDeviceToHost));
  for (int i = 0; i < kBlocks * kThreads; ++i)
    EXPECT(got[i] == count - 1 + 2 * (i / kThreads) + (i % kThreads < kThreads / 2 ? 2 : 0));
}

int main() {
  int* out = nullptr;
  CUDA_OK(cudaMalloc(&out, sizeof(int) * kBlocks * kThreads));
  withStatic<<<dim3(1, kBlocks), dim3(32, 32)>>>(out);
  expectSums(out, kStatic);
  CUDA_OK(cudaFuncSetAttribute(withDynamic, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               kDynamic * sizeof(int)));
  withDynamic<<<dim3(1, kBlocks), dim3(32, 32), kDynamic * sizeof(int)>>>(out);
  expectSums(out, kDynamic);
  std::puts("PASS");
}

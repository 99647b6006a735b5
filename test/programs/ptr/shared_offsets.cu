// Shared addresses that pass through 32-bit offsets, as cp.async's do, also from before the array.
#include "check.h"

constexpr int kThreads = 64;

__global__ void reverse(int* values, int back) {
  __shared__ int tile[kThreads];
  *(int*)__cvta_shared_to_generic(__cvta_generic_to_shared(tile + threadIdx.x)) =
      values[threadIdx.x];
  __syncthreads();
  const int* early = (int*)__cvta_shared_to_generic(__cvta_generic_to_shared(tile) - 4 * back);
  values[threadIdx.x] = early[back + kThreads - 1 - int(threadIdx.x)];
}

int main() {
  int values[kThreads], *device;
  for (int i = 0; i < kThreads; ++i) values[i] = 1000 + i;
  CUDA_OK(cudaMalloc(&device, sizeof values));
  CUDA_OK(cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice));
  reverse<<<1, kThreads>>>(device, 3);
  CUDA_OK(cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost));
  for (int i = 0; i < kThreads; ++i) EXPECT(values[i] == 1000 + kThreads - 1 - i);
  std::puts("PASS");
}

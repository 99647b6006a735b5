// A device assert that holds has no effect; one that fails in a single thread makes the next
// synchronisation return cudaErrorAssert and leaves the host process running.
#undef NDEBUG
#include "check.h"
#include <cassert>

__device__ int checked_square(int value, int limit) {
  assert(value < limit);
  return value * value;
}

__global__ void squares(int* out, int limit) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  out[id] = checked_square(id, limit);
}

int main() {
  constexpr int n = 128;
  int *out, got[n];
  CUDA_OK(cudaMalloc(&out, sizeof got));
  squares<<<2, n / 2>>>(out, n);
  CUDA_OK(cudaDeviceSynchronize());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < n; ++i) EXPECT(got[i] == i * i);

  squares<<<2, n / 2>>>(out, n - 1);
  EXPECT(cudaDeviceSynchronize() == cudaErrorAssert);
  std::puts("PASS");
}

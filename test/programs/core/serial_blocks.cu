// With this setting a block starts only when all earlier ones have ended, so it finds their results
// without waiting for them.
// ENV: CULANTRO_SERIAL_BLOCKS=all
// ONLY: pocl rusticl
#include "check.h"

__global__ void append(unsigned* digest, int rounds) {
  __shared__ unsigned before;
  if (threadIdx.x == 0) before = *digest;
  __syncthreads();
  if (threadIdx.x != blockDim.x - 1) return;
  unsigned value = before;
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  for (int round = 0; round < rounds; ++round) value = (value * 31 + block) ^ (value >> 9);
  *digest = value;
}

int main() {
  constexpr int kRounds = 20000;
  const dim3 grid(7, 5, 3);
  unsigned *digest, got = 0, expected = 0;
  CUDA_OK(cudaMalloc(&digest, sizeof *digest));
  CUDA_OK(cudaMemset(digest, 0, sizeof *digest));
  append<<<grid, 8>>>(digest, kRounds);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&got, digest, sizeof got, cudaMemcpyDeviceToHost));
  for (unsigned block = 0; block < grid.x * grid.y * grid.z; ++block)
    for (int round = 0; round < kRounds; ++round)
      expected = (expected * 31 + block) ^ (expected >> 9);
  EXPECT(got == expected);
  std::puts("PASS");
}

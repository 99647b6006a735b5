// Each block waits for the one before it, as in a single-pass scan, in a grid far larger than the
// device holds at once. Launches follow each other in two streams.
#include "check.h"
#include <vector>

__global__ void chain(volatile unsigned* totals) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  if (threadIdx.x != 1) return;
  unsigned before = 1;
  if (block > 0)
    while ((before = totals[block - 1]) == 0) {
    }
  totals[block] = before + block;
}

int main() {
  const dim3 grid(7, 5, 3);
  const unsigned blocks = grid.x * grid.y * grid.z, launches = 4;
  unsigned* totals;
  CUDA_OK(cudaMalloc(&totals, launches * blocks * sizeof *totals));
  CUDA_OK(cudaMemset(totals, 0, launches * blocks * sizeof *totals));
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) CUDA_OK(cudaStreamCreate(&stream));
  // The last block is larger than some devices' work-groups.
  for (unsigned i = 0; i < launches; ++i)
    chain<<<grid, i == launches - 1 ? 300 : 2, 0, streams[i % 2]>>>(totals + i * blocks);
  CUDA_OK(cudaGetLastError());

  std::vector<unsigned> got(launches * blocks);
  CUDA_OK(cudaMemcpy(got.data(), totals, got.size() * sizeof *totals, cudaMemcpyDeviceToHost));
  for (unsigned i = 0; i < got.size(); ++i)
    EXPECT(got[i] == 1 + (i % blocks) * (i % blocks + 1) / 2);
  std::puts("PASS");
}

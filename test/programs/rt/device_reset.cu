// cudaDeviceReset discards the device's state: afterwards kernels run again and
// __device__ and __constant__ variables are back at their initial values.
#include "check.h"

__device__ int tally = 100;
__constant__ int increments[2] = {1, 2};

__global__ void advance(int* out) {
  tally += increments[0] * increments[1];
  *out = tally;
}

static int advanceOnce() {
  int *out, value = 0;
  cudaStream_t stream;
  CUDA_OK(cudaMalloc(&out, sizeof(int))); // left for the reset to release, like the stream
  CUDA_OK(cudaStreamCreate(&stream));
  advance<<<1, 1, 0, stream>>>(out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&value, out, sizeof(int), cudaMemcpyDeviceToHost));
  return value;
}

int main() {
  CUDA_OK(cudaDeviceReset()); // harmless before any other call
  for (int life = 0; life < 3; life++) {
    EXPECT(advanceOnce() == 102);
    const int larger = 10 + life;
    CUDA_OK(cudaMemcpyToSymbol(increments, &larger, sizeof(int), sizeof(int)));
    EXPECT(advanceOnce() == 102 + larger);

    int seen = 0;
    CUDA_OK(cudaMemcpyFromSymbol(&seen, tally, sizeof(int)));
    EXPECT(seen == 102 + larger);
    CUDA_OK(cudaDeviceReset());
  }
  std::puts("PASS");
}

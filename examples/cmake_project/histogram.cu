#include "histogram.h"

// Each block counts in shared memory, so that few atomics reach global memory.
__global__ void histogram(const unsigned char* bytes, size_t size, unsigned* counts) {
  __shared__ unsigned partial[kBins];
  partial[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x)
    atomicAdd(&partial[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], partial[threadIdx.x]);
}

cudaError_t addHistogram(const unsigned char* bytes, size_t size, unsigned* counts) {
  histogram<<<64, kBins>>>(bytes, size, counts);
  return cudaGetLastError();
}

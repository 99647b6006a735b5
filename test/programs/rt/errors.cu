// Failed calls return their documented code and record it: cudaPeekAtLastError keeps it,
// cudaGetLastError clears it, and none of these failures harms later work.
#include "check.h"
#include <cstring>

__global__ void bump(int* counter) { atomicAdd(counter, 1); }

// Runtime releases differ in which of these two codes they give an impossible launch.
static bool launchRefused() {
  cudaError_t e = cudaGetLastError();
  return e == cudaErrorInvalidConfiguration || e == cudaErrorInvalidValue;
}

int main() {
  int *counter, count;
  CUDA_OK(cudaMalloc(&counter, sizeof(int)));
  CUDA_OK(cudaMemset(counter, 0, sizeof(int)));
  cudaDeviceProp prop;
  CUDA_OK(cudaGetDeviceProperties(&prop, 0));

  void* huge;
  EXPECT(cudaMalloc(&huge, size_t(1) << 46) == cudaErrorMemoryAllocation);
  EXPECT(cudaPeekAtLastError() == cudaErrorMemoryAllocation);
  CUDA_OK(cudaDeviceSynchronize()); // a success does not clear the record
  EXPECT(cudaPeekAtLastError() == cudaErrorMemoryAllocation);
  EXPECT(cudaGetLastError() == cudaErrorMemoryAllocation);
  CUDA_OK(cudaGetLastError());

  void* block;
  CUDA_OK(cudaMalloc(&block, 4096));
  CUDA_OK(cudaFree(block));
  EXPECT(cudaFree(block) == cudaErrorInvalidValue);
  EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
  CUDA_OK(cudaFree(nullptr));

  CUDA_OK(cudaGetDeviceCount(&count));
  EXPECT(cudaSetDevice(count) == cudaErrorInvalidDevice);
  EXPECT(cudaMemcpy(&count, counter, sizeof(int), cudaMemcpyKind(7)) ==
         cudaErrorInvalidMemcpyDirection);
  EXPECT(cudaGetLastError() == cudaErrorInvalidMemcpyDirection); // the latest one wins

  bump<<<0, 32>>>(counter);
  EXPECT(launchRefused());
  bump<<<1, prop.maxThreadsPerBlock + 1>>>(counter);
  EXPECT(launchRefused());
  bump<<<1, 32, prop.sharedMemPerBlock + 1024>>>(counter);
  EXPECT(launchRefused());

  bump<<<3, 32>>>(counter);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&count, counter, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT(count == 96); // the refused launches ran nothing

  EXPECT(!std::strcmp(cudaGetErrorName(cudaSuccess), "cudaSuccess"));
  EXPECT(!std::strcmp(cudaGetErrorName(cudaErrorMemoryAllocation), "cudaErrorMemoryAllocation"));
  EXPECT(!std::strcmp(cudaGetErrorName(cudaErrorNotReady), "cudaErrorNotReady"));
  EXPECT(!std::strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory"));
  EXPECT(int(cudaErrorInvalidValue) == 1 && int(cudaErrorInvalidDevice) == 101 &&
         int(cudaErrorNotReady) == 600);
  CUDA_OK(cudaFree(counter));
  std::puts("PASS");
}

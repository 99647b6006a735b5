// RUN: env CULANTRO_CHECK=bounds %nvcc %s -o %t -I%root/test/programs
// RUN: %on-device pocl env CULANTRO_CHECK=bounds %t 2>&1 | FileCheck %s
// RUN: %on-device oclgrind env CULANTRO_CHECK=bounds %t 2>&1 | FileCheck %s --implicit-check-not=Invalid
#include "check.h"

__device__ int counts[3];

// Only thread 33 of block 1 goes wrong, and only in the way that it is asked to.
__global__ void touch(int* data, int* freed, int which, int beyond) {
  __shared__ int tile[64];
  extern __shared__ int dynamic[];
  const auto past = [&](int kind) {
    return which == kind && blockIdx.x == 1 && threadIdx.x == 33 ? beyond : 0;
  };
  int local[5] = {1, 2, 3, 4, 5};
  // CHECK: out-of-bounds write of 4 bytes at byte 256 of 'tile'
  // CHECK-NEXT: check-bounds.cu:[[#@LINE+1]] in touch(int*, int*, int, int), block [1,0,0], thread [33,0,0]
  tile[threadIdx.x + 31 * past(1)] = 1;
  // CHECK: out-of-bounds write of 4 bytes at byte -4 of 'dynamic'
  dynamic[int(threadIdx.x) - 34 * past(2)] = 2;
  __syncthreads();
  // CHECK: out-of-bounds read of 4 bytes at byte 20 of 'local'
  int sum = local[3 + beyond + past(3)] + tile[63] + dynamic[63];
  // CHECK: out-of-bounds atomic update of 4 bytes at byte 12 of 'counts'
  atomicAdd(&counts[2 + past(4)], 1);
  // CHECK: out-of-bounds read of 4 bytes at address 0x
  if (past(5)) sum += *freed;
  // CHECK: out-of-bounds write of 4 bytes at address 0x
  // CHECK-NEXT: check-bounds.cu:[[#@LINE+1]] in touch
  data[blockIdx.x * 64 + threadIdx.x + 31 * past(6)] = sum;
}

int main() {
  for (int which = 0; which <= 6; ++which) {
    int *data, *neighbour, *freed, last = 0;
    // The variables come first, or they would be given the freed memory.
    CUDA_OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&data), counts));
    for (int** pointer : {&data, &neighbour, &freed}) CUDA_OK(cudaMalloc(pointer, 512));
    CUDA_OK(cudaFree(freed));
    touch<<<2, 64, 256>>>(data, freed, which, 1);
    const cudaError_t status = cudaMemcpy(&last, data + 127, sizeof last, cudaMemcpyDeviceToHost);
    EXPECT(which == 0 ? status == cudaSuccess && last == 8 : status == cudaErrorIllegalAddress);
    CUDA_OK(cudaDeviceReset());
  }
  // CHECK-NOT: out-of-bounds
  // CHECK: all reported
  std::puts("all reported");
}

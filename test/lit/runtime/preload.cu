// RUN: %nvcc %s -o %t -I%root/test/programs
// RUN: rm -rf %t.cache
// DEFINE: %{run} = %on-device pocl env CULANTRO_CACHE_DIR=%t.cache CULANTRO_LOG=builds

// A program's next run has its kernel before the launch asks for it.
// RUN: %{run} %t 2>&1 | FileCheck %s --check-prefixes=BUILT,CHECK
// RUN: %{run} %t wait 2>&1 | FileCheck %s --check-prefixes=AHEAD,CHECK

// Notes that name a lost entry cost only the build.
// RUN: rm %t.cache/kernels/*
// RUN: %{run} %t 2>&1 | FileCheck %s --check-prefixes=BUILT,CHECK
// BUILT: built twice
// AHEAD: preloaded from the cache: twice
// CHECK: result 42
#include <unistd.h>

#include "check.h"

__global__ void twice(int* result, int value) { *result = 2 * value; }

int main(int count, char**) {
  int *onDevice = nullptr, result = 0;
  CUDA_OK(cudaMalloc(&onDevice, sizeof result));
  if (count > 1) sleep(1);
  twice<<<1, 1>>>(onDevice, 21);
  CUDA_OK(cudaMemcpy(&result, onDevice, sizeof result, cudaMemcpyDeviceToHost));
  printf("result %d\n", result);
}

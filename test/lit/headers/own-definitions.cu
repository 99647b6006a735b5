// Code written for older GPUs or toolkits defines what they lacked, and its definition is used.
// The headers are valid C++11, and under NVRTC need no system header.
// RUN: %culantro translate -std=c++11 %s | FileCheck %s
// RUN: %culantro translate -D__CUDACC_RTC__ %s | FileCheck %s

#define N 4
#define T float
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp4.h>
#include <cuda_pipeline.h>
#include <mma.h>

__device__ double atomicAdd(double*, double) { return 1; }
__device__ __half atomicAdd(__half*, __half) { return __ushort_as_half(20); }
__device__ __half __hmax(__half, __half) { return __ushort_as_half(300); }
__device__ double __shfl_down(double, unsigned, int = 32) { return 4000; }
__device__ float saturate(float) { return 50000; }
template <class Value>
__device__ Value __ldg(const Value*) {
  return 600000;
}

// CHECK: 654321
__global__ void sum(int* out, double* wide, __half* narrow) {
  *out = int(atomicAdd(wide, 1.0)) + __half_as_ushort(atomicAdd(narrow, *narrow)) +
         __half_as_ushort(__hmax(*narrow, *narrow)) + int(__shfl_down(*wide, 1u)) +
         int(saturate(0.5f)) + __ldg(out);
}

// What a program sees when there is no device, and when the device's compiler rejects a kernel.
// RUN: rm -rf %t.empty %t.cache && mkdir %t.empty
// RUN: %nvcc %s -o %t

// RUN: env OCL_ICD_VENDORS=%t.empty %t > %t.out 2> %t.err
// RUN: FileCheck %s --check-prefix=NONE < %t.out
// RUN: count 1 < %t.err
// RUN: FileCheck %s --check-prefix=ADVICE < %t.err
// NONE: count: cudaErrorNoDevice
// NONE-NEXT: malloc: cudaErrorNoDevice
// NONE-NEXT: launch: cudaErrorNoDevice
// ADVICE: {{[Ii]nstall.*}}pocl-opencl-icd

// This macro makes every kernel a syntax error.
// RUN: %on-device pocl env POCL_EXTRA_BUILD_FLAGS=-Dentry=+ CULANTRO_CACHE_DIR=%t.cache %t \
// RUN:   > %t.out 2> %t.err
// RUN: FileCheck %s --check-prefix=REJECTED < %t.out
// RUN: cat $(grep -o '%t.cache/[^ ]*\.cl' %t.err) | FileCheck %s --check-prefix=SOURCE
// RUN: cat $(grep -o '%t.cache/[^ ]*\.log' %t.err) | FileCheck %s --check-prefix=LOG
// REJECTED: count: cudaSuccess
// REJECTED-NEXT: malloc: cudaSuccess
// REJECTED-NEXT: launch: cudaErrorInvalidPtx
// SOURCE: entry
// LOG: error

#include <cstdio>

__global__ void fill(int* out) { *out = 1; }

int main() {
  int count = 0, *out = nullptr;
  std::printf("count: %s\n", cudaGetErrorName(cudaGetDeviceCount(&count)));
  std::printf("malloc: %s\n", cudaGetErrorName(cudaMalloc(&out, sizeof *out)));
  fill<<<1, 1>>>(out);
  std::printf("launch: %s\n", cudaGetErrorName(cudaGetLastError()));
}

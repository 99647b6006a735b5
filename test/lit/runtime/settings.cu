// What a program's user sees of the runtime: the log, the cache, the trace, and a missing device.
// RUN: rm -rf %t.cache %t.none && mkdir %t.none && %nvcc %s -o %t
// DEFINE: %{run} = %on-device oclgrind env CULANTRO_CACHE_DIR=%t.cache

// RUN: %{run} CULANTRO_LOG=1 %t 2>&1 | FileCheck %s --check-prefixes=LOG,COLD
// RUN: %{run} CULANTRO_LOG=1 %t 2>&1 | FileCheck %s --check-prefixes=LOG,WARM
// LOG: device 0: Oclgrind Simulator (Oclgrind), virtual addresses
// COLD: built swapLanes, lockstep form
// WARM: loaded from the cache: swapLanes, lockstep form
// LOG-NEXT: launch swapLanes<<<1x1x1, 64x1x1, 0>>> on device 0: lockstep form (
// LOG: launch swapLanes<<<1x1x1, 512x1x1, 0>>> on device 0: resumable form (the block does not fit
// LOG-SAME: folded onto 256 work-items
// LOG: cudaSuccess 510

// RUN: touch %t.cache/kernels/notes.txt
// RUN: %{run} %culantro cache clear | FileCheck %s --check-prefix=CLEARED
// CLEARED: kernels: 2 files, {{[0-9]+}} KiB, removed
// RUN: ls %t.cache/kernels | FileCheck %s --check-prefix=KEPT --implicit-check-not={{.}}
// KEPT: notes.txt

// RUN: %{run} CULANTRO_LOG=summary CULANTRO_TRACE=%t.json %t 2>&1 | FileCheck %s --check-prefix=SUMMARY
// SUMMARY: device 0, Oclgrind Simulator: 2 launches, 4 bytes copied
// SUMMARY: 2 {{[0-9.]*[1-9][0-9.]*}} {{[0-9.]+}} swapLanes
// SUMMARY-NEXT: 1 {{.*}} copy to the host, 4 bytes
// RUN: python3 -m json.tool %t.json | FileCheck %s --check-prefix=TRACE
// TRACE-COUNT-2: "name": "swapLanes"

// RUN: env OCL_ICD_VENDORS=%t.none %t 2>&1 | FileCheck %s --check-prefix=NONE --implicit-check-not=culantro
// NONE: culantro: no OpenCL device found: install {{.*}} pocl-opencl-icd
// NONE: cudaErrorNoDevice 0

// RUN: %culantro translate %s | FileCheck %s --check-prefix=SOURCE
// SOURCE: entry(

#include <cstdio>

__global__ void swapLanes(int* out) { out[threadIdx.x] = __shfl_xor_sync(~0U, threadIdx.x, 1); }

int main() {
  int* out = nullptr;
  int last = 0;
  cudaMalloc(&out, 512 * sizeof(int));
  swapLanes<<<1, 64>>>(out);
  swapLanes<<<1, 512>>>(out);
  const cudaError_t status = cudaMemcpy(&last, out + 511, sizeof last, cudaMemcpyDeviceToHost);
  std::fprintf(stderr, "%s %d\n", cudaGetErrorName(status), last);
}

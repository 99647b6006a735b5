// RUN: %nvcc %s -o %t -I%root/test/programs --use_fast_math
// RUN: rm -rf %t.cache
// DEFINE: %{run} = %on-device pocl env CULANTRO_CACHE_DIR=%t.cache CULANTRO_LOG=builds,launches

// A hot kernel is built again in the background, without the argument that keeps changing.
// RUN: %{run} %t 2>%t.log >%t.hot
// RUN: FileCheck %s --check-prefix=FIRST <%t.log
// FIRST: built rows, plain form
// FIRST: built rows, specialised
// FIRST-NOT: built

// The next run builds nothing, and has it from the first launch. Another width does not use it.
// RUN: %{run} %t 2>%t.log >%t.again
// RUN: FileCheck %s --check-prefix=SECOND --implicit-check-not=built <%t.log
// SECOND-NOT: launch rows
// SECOND: loaded from the cache: rows, specialised
// SECOND-NEXT: launch rows{{.*}}, specialised
// SECOND: launch rows<<<3x1x1{{.*}}never meet){{$}}

// The results have the same bits.
// RUN: %{run} CULANTRO_SPECIALISE=never %t 2>%t.log >%t.never
// RUN: not grep specialised %t.log
// RUN: diff %t.never %t.hot && diff %t.never %t.again

// Pointers that lie apart get a build of their own.
// RUN: %nvcc %root/test/programs/core/aliased_arguments.cu -o %t.aliased -I%root/test/programs
// RUN: %{run} CULANTRO_SPECIALISE=always %t.aliased 2>&1 | FileCheck %s --check-prefix=APART
// APART: built twoPointers, specialised for pointers that lie apart
// APART: built withVariable, specialised for pointers that lie apart
// APART: PASS
#include <cstdint>
#include <cstring>
#include <unistd.h>

#include "check.h"

__global__ void rows(int* sums, float* shares, int width, int round) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= 700) return;
  sums[i] = i / width * round + i % width;
  shares[i] = float(i) / float(width) + sinf(float(width));
}

int main() {
  int* sums = nullptr;
  float* shares = nullptr;
  CUDA_OK(cudaMallocManaged(&sums, 700 * sizeof(int)));
  CUDA_OK(cudaMallocManaged(&shares, 700 * sizeof(float)));
  const auto check = [&](int blocks, int width, int round) {
    rows<<<blocks, 256>>>(sums, shares, width, round);
    CUDA_OK(cudaDeviceSynchronize());
    uint32_t hash = 0;
    for (int i = 0; i < 700; ++i) {
      EXPECT(sums[i] == i / width * round + i % width);
      uint32_t bits = 0;
      std::memcpy(&bits, &shares[i], sizeof bits);
      hash = hash * 31 + bits;
    }
    std::printf("%08x\n", hash);
  };
  for (int round = 0; round < 24; ++round) check(1 << 14, 7, round);
  check(3, 11, 1);
  usleep(200000); // A build that has not begun at exit is dropped.
}

#include "run_kernel.h"

__global__ void kernel77008(Memory memory, u32 ways, i32, u64) {
  __shared__ u32 tile[kMostThreads];
  const u32 thread = threadIdx.y * blockDim.x + threadIdx.x;
  const u32 place = blockIdx.x * blockDim.x * blockDim.y + thread;
  const int first = blockIdx.x + memory.count;
  u64 hash = tile[thread] = memory.input[place % kInputWords];
  for (int outer = 0; outer < int(ways % 4); ++outer) {
    for (int inner = 0; inner < int(ways % 4); ++inner) {
      __syncthreads();
      mix(hash, tile[thread ^ 1]);
      __syncthreads();
    }
    if ((first + outer) % 4 <= 1) memory.own[place * kOwnWords] = hash;
  }
  if (first % 4 > 1) {
    mix(hash, __syncthreads_count(threadIdx.y % 2 == 0));
    for (int round = 0; round < first % 4; ++round) {
      if ((first + round) % 4 == 1) break;
      mix(hash, __syncthreads_count(threadIdx.x / 32 % 2 == 0));
      if ((first + round) % 4 > 1) {
        __syncthreads();
        mix(hash, tile[thread ^ 2]);
        __syncthreads();
        mix(hash, __syncthreads_count(thread % 3 != 0));
      } else {
        mix(hash, memory.input[thread]);
      }
    }
  } else {
    mix(hash, memory.input[hash % kInputWords]);
  }
  __syncthreads();
  memory.hashes[place] = hash + tile[thread ^ 3];
}

int main() { runKernel(77008, kernel77008, 64, 2); }

#include "run_kernel.h"

template <bool kShuffles>
__global__ void skipLoop(Memory memory) {
  const u32 thread = threadIdx.y * blockDim.x + threadIdx.x;
  const u32 place = blockIdx.x * blockDim.x * blockDim.y + thread;
  u64 hash = memory.input[place % kInputWords];
  if (int(blockIdx.x + memory.count) % 4 > 1) {
    int round = memory.count;
    do {
      if constexpr (kShuffles) {
        mix(hash, __shfl_xor_sync(~0u, u32(hash), round));
      } else {
        __syncthreads();
        mix(hash, round);
      }
    } while (--round > 0);
    if (thread / 32 % 2 == 0) mix(hash, memory.input[hash % 8]);
  } else {
    atomicAdd(memory.totals, memory.input[16]);
  }
  if (thread % 3 == 1) memory.own[place] = hash;
  __syncthreads();
  memory.hashes[place] = hash;
}

int main() {
  runKernel(1, skipLoop<true>, 64, 2);
  runKernel(4, skipLoop<false>, 64, 2);
}

#include "run_kernel.h"

__global__ void kernel65566(Memory memory) {
  const u32 thread = threadIdx.y * blockDim.x + threadIdx.x;
  const u32 threads = blockDim.x * blockDim.y;
  const u32 place = blockIdx.x * threads + thread;
  u32* const spaces[3] = {memory.own, memory.own + 1, memory.own + place * kOwnWords};
  u32* pointer = spaces[2];
  const u32 word = memory.input[(place * 5 + 1) % kInputWords];
  u32 lanes = ~0u >> (32 - least(threads - thread / 32 * 32, 32u));
  u64 hash = 0;
  for (int n = 0; lanes = __ballot_sync(lanes, n < 1), n < 1; ++n) {
    mix(hash, n);
    if (word <= 99) {
      mix(hash, 5);
      memory.links[place] = pointer;
      pointer = spaces[(thread + 1) % 3];
    }
  }
  memory.hashes[place] = hash;
}

int main() { runKernel(65566, kernel65566, 8, 6); }

#include "run_kernel.h"

__global__ void kernel78518(Memory memory, u32 ways, i32 number, u64 wide) {
  const u32 thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const u32 threads = blockDim.x * blockDim.y * blockDim.z;
  __shared__ uint4 tileQuads[kMostThreads * kOwnWords / 4];
  __shared__ u32 sharedTotal;
  const u32 place = blockIdx.x * threads + thread;
  const int lane = thread % 32;
  u32* const tile = reinterpret_cast<u32*>(tileQuads);
  alignas(16) u32 local[kOwnWords];
  u32* const spaces[3] = {local, tile + thread * kOwnWords, memory.own + place * kOwnWords};
  for (int i = 0; i < kOwnWords; ++i)
    local[i] = spaces[1][i] = memory.input[(place * 7 + i) % kInputWords];
  if (thread == 0) sharedTotal = 0;
  u32* pointer = spaces[2];
  memory.links[place] = pointer;
  Record record = memory.record, other = {};
  u64 hash = 0;
  u32 live = ~0u >> (32 - least(threads - thread / 32 * 32, 32u));

  i32 v0 = i32(memory.input[(place * 3 + 0) % kInputWords]);
  i16 v1 = i16(memory.input[(place * 5 + 1) % kInputWords]);
  u32 v2 = u32(memory.input[(place * 7 + 2) % kInputWords]);
  u32 v3 = u32(memory.input[(place * 9 + 3) % kInputWords]);
  i64 v4 = i64(memory.input[(place * 11 + 4) % kInputWords]);
  float v5 = tame(float(memory.input[(place * 13 + 5) % kInputWords]));
  float v6 = tame(float(memory.input[(place * 15 + 6) % kInputWords]));
  u32 v7 = u32(memory.input[(place * 17 + 7) % kInputWords]);
  __syncthreads();
  for (int n1 = 0; n1 < int(blockIdx.x + memory.count) % 4; ++n1) {
    for (int n2 = 0; n2 < int(ways % 4); ++n2) {
      for (int n3 = 0; n3 < int(ways % 4); ++n3) {
        if (int(blockIdx.x + memory.count + n1 + n2 + n3) % 4 == 1) continue;
        (pointer + 3)[-int(3)] = static_cast<u32>(
            least(static_cast<u32>(punned<u32>(float(record.real))),
                  static_cast<u32>(static_cast<u32>(other.wide) ^ static_cast<u32>(94))));
      }
      for (int n4 = 0; n4 < int(blockIdx.x + memory.input[9] % 2); ++n4) {
        __syncthreads();
        mix(hash, tile[static_cast<u32>(modulo(static_cast<u32>(wide), static_cast<u32>(thread))) %
                       (threads * kOwnWords)]);
        __syncthreads();
        if (int(blockIdx.x + memory.input[9] % 2) == 1) break;
      }
      {
        const int end = 1;
        u32 lanes5 = live;
        for (int n6 = 0; lanes5 = __ballot_sync(lanes5, n6 < end), n6 < end; ++n6) {
          v5 = tame(float(
              fminf(tame(float(static_cast<i8>(right(static_cast<i8>(v2), static_cast<i8>(v4))))),
                    tame(float(sqrtf(fabsf(tame(float(fminf(float(v5), float(v6)))))))))));
          mix(hash, punned<u32>(v5));
        }
      }
    }
    v1 = static_cast<i16>(
        i32(tame(double(tame(double(ceil(double(v6)))) * tame(double(float(v6)))))));
    mix(hash, u64(v1));
    {
      const bool leaves =
          ((static_cast<u32>(minus(static_cast<u32>(v4), static_cast<u32>(number))) <=
            static_cast<u32>(i32(float(v5)))) &&
           thread % 5 < 1);
      live = __ballot_sync(live, !leaves);
      if (leaves) {
        memory.hashes[place] = hash;
        return;
      }
    }
  }
  __syncthreads();
  mix(hash, sharedTotal);
  mix(hash, u64(v0));
  mix(hash, u64(v1));
  mix(hash, u64(v2));
  mix(hash, u64(v3));
  mix(hash, u64(v4));
  mix(hash, punned<u32>(v5));
  mix(hash, punned<u32>(v6));
  mix(hash, u64(v7));
  mix(hash, record.tag);
  mix(hash, record.small);
  mix(hash, record.wide);
  mix(hash, record.low);
  mix(hash, record.high);
  mix(hash, punned<u32>(record.real));
  mix(hash, other.list[1]);
  mix(hash, pointer[0]);
  for (int i = 0; i < kOwnWords; ++i) mix(hash, local[i] + u64(spaces[1][i]) * 3);
  memory.hashes[place] = hash;
}

int main() { runKernel(78518, kernel78518, 64, 2); }

#include "run_kernel.h"

__global__ void kernel20067(Memory memory) {
  __shared__ uint4 tileQuads[kMostThreads * kOwnWords / 4];
  __shared__ u32 sharedTotal;
  const u32 thread = threadIdx.x, place = blockIdx.x * blockDim.x + thread;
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
  u32 live = ~0u >> (32 - least(blockDim.x - thread / 32 * 32, 32u));

  u32 v0 = u32(memory.input[(place * 3 + 0) % kInputWords]);
  i32 v1 = i32(memory.input[(place * 5 + 1) % kInputWords]);
  i8 v2 = i8(memory.input[(place * 7 + 2) % kInputWords]);
  i64 v3 = i64(memory.input[(place * 9 + 3) % kInputWords]);
  u64 v4 = u64(memory.input[(place * 11 + 4) % kInputWords]);
  double v5 = tame(double(memory.input[(place * 13 + 5) % kInputWords]));
  float v6 = tame(float(memory.input[(place * 15 + 6) % kInputWords]));
  u32 v7 = u32(memory.input[(place * 17 + 7) % kInputWords]);
  __syncthreads();
  __syncthreads();
  mix(hash, tile[static_cast<u32>(__ffs(static_cast<u32>(9223372036854775808ull))) %
                 (blockDim.x * kOwnWords)]);
  __syncthreads();
  reinterpret_cast<uint4*>(spaces[(lane + 1) % 3])[0] = reinterpret_cast<uint4*>(
      spaces[static_cast<u32>(memory.input[static_cast<u32>(v0) % kInputWords]) % 3])[1];
  {
    const int end = static_cast<u32>(memory.record.list[static_cast<u32>(v2) % 3]) % 4;
    u32 lanes1 = live;
    for (int n2 = 0; lanes1 = __ballot_sync(lanes1, n2 < end), n2 < end; ++n2) {
      v0 = static_cast<u32>(reinterpret_cast<u8*>(spaces[2])[(n2 + 1) % 16]);
      mix(hash, u64(v0));
      v5 = __shfl_sync(lanes1, v5, laneAmong(lanes1, static_cast<u32>(i32(float(0.3)))));
    }
  }
  v5 = __shfl_sync(live, v5,
                   laneAmong(live, static_cast<u32>(static_cast<u32>(v0) | static_cast<u32>(v7))));
  v4 = ifAmong(live, lane ^ 1, __shfl_xor_sync(live, v4, 1), v4);
  for (int n3 = 0; n3 < int(blockIdx.x + memory.input[9] % 2); ++n3) {
    {
      float total4 = tame(float(tame(float(fmaf(float(record.real), float(0.3), float(0.3))))));
      u32 total5 = u32(static_cast<u32>(memory.record.list[static_cast<u32>(thread) % 3]));
      for (int d = 8; d > 0; d /= 2) {
        {
          const float received = __shfl_down_sync(~0u, total4, d, 16);
          total4 = total4 + received;
        }
        {
          const u32 received = __shfl_down_sync(~0u, total5, d, 16);
          total5 = plus(total5, received);
        }
      }
      total4 = __shfl_sync(~0u, total4, 0, 16);
      if (lane % 16 == 0) mix(hash, punned<u32>(total4));
      if (lane % 16 == 0) mix(hash, u64(total5));
    }
  }
  {
    i32 total6 = i32(static_cast<i32>(static_cast<u32>(v3)));
    for (int d = 1; d < 32; d *= 2) {
      {
        const i32 received = __shfl_up_sync(~0u, total6, d, 32);
        if (lane % 32 >= d) total6 = minus(total6, received);
      }
    }
    total6 = __shfl_sync(~0u, total6, 31, 32);
    mix(hash, u64(total6));
  }
  for (int n7 = 0, end = int(3); n7 < end; ++n7) {
    v6 = tame(float(static_cast<u16>(productTop(
        static_cast<u16>(punned<u32>(float(0.3))),
        static_cast<u16>(
            *(((static_cast<u32>(other.small) > static_cast<u32>(other.wide)) ? kPrimes
                                                                              : memory.input) +
              static_cast<u32>(v2) % 8))))));
    mix(hash, punned<u32>(v6));
    if (tame(float(float(0.3))) < tame(float(fmaf(float(record.real), float(v6), float(0.3)))))
      continue;
  }
  reinterpret_cast<uint4*>(spaces[1])[0] = reinterpret_cast<uint4*>(spaces[(lane + 1) % 3])[1];
  v1 = static_cast<i32>(__popc(
      static_cast<u32>(static_cast<u32>(static_cast<u32>(255ull) ^ static_cast<u32>(v0)) |
                       static_cast<u32>(right(static_cast<u32>(67), static_cast<u32>(v0))))));
  mix(hash, u64(v1));
  v6 = tame(
      float(tame(float(static_cast<u64>(modulo(static_cast<u64>(v2), static_cast<u64>(127ull))))) *
            tame(float(tame(float(sqrtf(fabsf(float(v5))))) - tame(float(truncf(float(0.3))))))));
  mix(hash, punned<u32>(v6));
  record.list[2] = static_cast<u32>(
      *(((thread / 32 % 2 == 0) ? kPrimes : memory.input) +
        static_cast<u32>((static_cast<u32>(255ull) % 3 != 0) ? static_cast<u32>(-9)
                                                             : static_cast<u32>(record.small)) %
            8));
  other = record;
  __syncthreads();
  mix(hash, sharedTotal);
  mix(hash, u64(v0));
  mix(hash, u64(v1));
  mix(hash, u64(v2));
  mix(hash, u64(v3));
  mix(hash, u64(v4));
  mix(hash, punned<u64>(v5));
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

int main() { runKernel(20067, kernel20067, 320); }

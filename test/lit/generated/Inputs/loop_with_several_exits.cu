#include "run_kernel.h"

__global__ void kernel2020(Memory memory) {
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

  i64 v0 = i64(memory.input[(place * 3 + 0) % kInputWords]);
  u16 v1 = u16(memory.input[(place * 5 + 1) % kInputWords]);
  i32 v2 = i32(memory.input[(place * 7 + 2) % kInputWords]);
  i16 v3 = i16(memory.input[(place * 9 + 3) % kInputWords]);
  u32 v4 = u32(memory.input[(place * 11 + 4) % kInputWords]);
  float v5 = tame(float(memory.input[(place * 13 + 5) % kInputWords]));
  double v6 = tame(double(memory.input[(place * 15 + 6) % kInputWords]));
  u32 v7 = u32(memory.input[(place * 17 + 7) % kInputWords]);
  __syncthreads();
  for (int n1 = 0; n1 < memory.count; ++n1) {
    {
      const bool taken = (thread / 32 % 2 == 0);
      u32 lanes2 = __ballot_sync(live, taken);
      if (taken) {
        {
          const bool taken =
              (static_cast<i64>(left(static_cast<i64>(v0), static_cast<i64>(thread))) !=
               static_cast<i64>((double(record.real) <= double(record.real))
                                    ? static_cast<i64>(n1)
                                    : static_cast<i64>(v4)));
          u32 lanes4 = __ballot_sync(lanes2, taken);
          if (taken) {
            record.low =
                static_cast<u32>(memory.input[static_cast<u32>(static_cast<u32>(record.high) |
                                                               static_cast<u32>(7ull)) %
                                              kInputWords]);
          } else {
            lanes4 ^= lanes2;
            {
              v2 =
                  static_cast<i32>(i32(tame(double(fmin(tame(double(double(0.3) - double(0.3))),
                                                        tame(double(double(v5) * double(0.3))))))));
              mix(hash, u64(v2));
              reinterpret_cast<uint4*>(spaces[static_cast<u32>(punned<u32>(float(0.3))) % 3])[0] =
                  reinterpret_cast<uint4*>(spaces[(lane + 1) % 3])[1];
              reinterpret_cast<uint4*>(spaces[(lane + 1) % 3])[0] = reinterpret_cast<uint4*>(
                  spaces[static_cast<u32>(punned<u32>(float(0.3))) % 3])[1];
            }
          }
        }
        memory.links[place] = pointer;
        pointer =
            spaces[static_cast<u32>(rotated(static_cast<u32>(other.tag), static_cast<u32>(lane))) %
                   3];
        for (int n6 = 0, end = int((lane + 1) % 4); n6 < end; ++n6) {
          v6 = tame(double(static_cast<i32>(
              static_cast<i32>(productTop(static_cast<i32>(v4), static_cast<i32>(other.low))) |
              static_cast<i32>(__clz(static_cast<u32>(record.high))))));
          mix(hash, punned<u64>(v6));
          record.wide = static_cast<u32>(i32(tame(double(fmax(double(v5), double(record.real))))));
        }
      } else {
        lanes2 ^= live;
        {
          pointer = memory.links[place];
          reinterpret_cast<uint4*>(spaces[0])[0] =
              reinterpret_cast<uint4*>(spaces[(n1 + 1) % 3])[1];
        }
      }
    }
    record = (static_cast<u32>(static_cast<u32>(v3)) % 3 != 0) ? other : memory.record;
    record.real = 3;
  }
  v7 =
      static_cast<u32>(punned<u32>(tame(float(sqrtf(fabsf(tame(float(static_cast<u16>(lane)))))))));
  mix(hash, u64(v7));
  reinterpret_cast<uint4*>(spaces[(lane + 1) % 3])[0] = reinterpret_cast<uint4*>(spaces[2])[1];
  v0 = static_cast<i64>(
      static_cast<i64>(
          memory.input[static_cast<u32>(memory.input[static_cast<u32>(thread) % kInputWords]) %
                       kInputWords]) |
      static_cast<i64>(
          (static_cast<u32>(i32(float(0.3))) % 3 != 0)
              ? static_cast<i64>(
                    memory.input[static_cast<u32>(9223372036854775808ull) % kInputWords])
              : static_cast<i64>((lane < 13) ? static_cast<i64>(2ull)
                                             : static_cast<i64>(other.low))));
  mix(hash, u64(v0));
  record.list[0] =
      static_cast<u32>(memory.input[static_cast<u32>(i32(double(record.real))) % kInputWords]);
  other = record;
  v6 = tame(double(rint(tame(double(rint(tame(double(double(record.real) / double(v6)))))))));
  mix(hash, punned<u64>(v6));
  v2 = static_cast<i32>(modulo(
      static_cast<i32>(over(static_cast<i32>(i32(double(record.real))),
                            static_cast<i32>(times(static_cast<i32>(2), static_cast<i32>(v1))))),
      static_cast<i32>(
          productTop(static_cast<i32>(least(static_cast<i32>(v2), static_cast<i32>(other.low))),
                     static_cast<i32>(static_cast<i16>(128ull))))));
  mix(hash, u64(v2));
  __syncthreads();
  mix(hash, sharedTotal);
  mix(hash, u64(v0));
  mix(hash, u64(v1));
  mix(hash, u64(v2));
  mix(hash, u64(v3));
  mix(hash, u64(v4));
  mix(hash, punned<u32>(v5));
  mix(hash, punned<u64>(v6));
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

int main() { runKernel(2020, kernel2020, 96); }

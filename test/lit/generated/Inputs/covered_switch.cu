#include "run_kernel.h"

__global__ void kernel40286(Memory memory) {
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

  u8 v0 = u8(memory.input[(place * 3 + 0) % kInputWords]);
  u32 v1 = u32(memory.input[(place * 5 + 1) % kInputWords]);
  i32 v2 = i32(memory.input[(place * 7 + 2) % kInputWords]);
  u16 v3 = u16(memory.input[(place * 9 + 3) % kInputWords]);
  i64 v4 = i64(memory.input[(place * 11 + 4) % kInputWords]);
  float v5 = tame(float(memory.input[(place * 13 + 5) % kInputWords]));
  float v6 = tame(float(memory.input[(place * 15 + 6) % kInputWords]));
  u32 v7 = u32(memory.input[(place * 17 + 7) % kInputWords]);
  __syncthreads();
  if (static_cast<u32>(4) % 3 != 0) {
    v3 = static_cast<u16>((static_cast<u32>(static_cast<i32>(
                               most(static_cast<i32>(other.wide), static_cast<i32>(v3)))) %
                               3 !=
                           0)
                              ? static_cast<u16>(punned<u64>(tame(double(float(record.real)))))
                              : static_cast<u16>(86));
    mix(hash, u64(v3));
    if (threadIdx.x / 32 % 2 == 1) {
      mix(hash, pointer == spaces[2]);
    }
    {
      u32 spare4 = lane;
      for (int n3 = 0, end = memory.count; n3 < end; ++n3) {
        {
          const u32 old = v7;
          v7 = spare4;
          spare4 = old;
        }
        mix(hash, v7);
        {
          v0 = static_cast<u8>(
              static_cast<u8>(
                  memory.record
                      .list[static_cast<u32>(static_cast<u32>(v1) | static_cast<u32>(v1)) % 3]) |
              static_cast<u8>(static_cast<u8>(*(((lane != 5) ? kPrimes : memory.input) +
                                                static_cast<u32>(63) % 8)) ^
                              static_cast<u8>(static_cast<i32>(0ull))));
          mix(hash, u64(v0));
        }
      }
    }
  } else {
    v6 = tame(float(floorf(tame(float(tame(float(fmaf(float(0.3), float(v6), float(record.real)))) -
                                      tame(float(float(v5) * float(v6))))))));
    mix(hash, punned<u32>(v6));
    v1 = static_cast<u32>(reinterpret_cast<u8*>(pointer)[(lane + 1) % 16]);
    mix(hash, u64(v1));
    v2 = static_cast<i32>((lane > 8) ? static_cast<i32>(static_cast<u16>(punned<u32>(float(0.3))))
                                     : static_cast<i32>(66));
    mix(hash, u64(v2));
  }
  for (int n5 = 0; n5 < int(blockIdx.x + memory.count) % 4; ++n5) {
    mix(hash, __syncthreads_count((thread / 32 % 2 == 0)));
    __syncthreads();
    mix(hash, tile[static_cast<u32>(*(((thread / 32 % 2 == 0) ? kPrimes : memory.input) +
                                      static_cast<u32>(thread) % 8)) %
                   (threads * kOwnWords)]);
    __syncthreads();
  }
  mix(hash, __syncthreads_count((thread / 32 % 2 == 1)));
  if (int(blockIdx.x + memory.count) % 4 > 1) {
    memory.links[place] = pointer;
    pointer = spaces[2];
    for (int n7 = 0; n7 < int(blockIdx.x + memory.count) % 4; ++n7) {
      if (memory.count == 1) break;
      if (lane <= 4) {
        v1 = static_cast<u32>(
            memory.record.list[static_cast<u32>(i32(tame(double(double(v6) / double(0.3))))) % 3]);
        mix(hash, u64(v1));
      }
    }
  } else {
    __syncthreads();
    mix(hash, tile[static_cast<u32>(i32(float(v6))) % (threads * kOwnWords)]);
    __syncthreads();
    for (int n9 = 0; n9 < memory.count; ++n9) {
      if (memory.count == 1) break;
      switch ((lane + 1) % 4) {
      case 0: {
        v2 = static_cast<i32>(reinterpret_cast<u8*>(local)[(lane + 1) % 16]);
        mix(hash, u64(v2));
        record.list[static_cast<u32>(least(static_cast<u32>(v4), static_cast<u32>(v2))) % 3] =
            static_cast<u32>(punned<u32>(tame(float(float(v6) / float(v5)))));
        other = record;
        v3 = static_cast<u16>(
            i32(tame(double(fmax(tame(double(fmax(double(record.real), double(v6)))),
                                 tame(double(double(v5) / double(record.real))))))));
        mix(hash, u64(v3));
      }
      case 1: {
        v0 = static_cast<u8>(
            memory.record
                .list[static_cast<u32>(memory.input[static_cast<u32>(v4) % kInputWords]) % 3]);
        mix(hash, u64(v0));
        v2 = static_cast<i32>(static_cast<i32>(2147483647ull) | static_cast<i32>(v4));
        mix(hash, u64(v2));
      } break;
      case 2: {
        {
          auto& target = reinterpret_cast<u8*>(pointer)[13];
          const u32 old = target;
          target = static_cast<u32>(static_cast<i64>(static_cast<u16>(thread)));
          mix(hash, old);
        }
        v5 = tame(
            float(tame(float(static_cast<i8>(minus(static_cast<i8>(n9), static_cast<i8>(19))))) +
                  tame(float(rintf(tame(float(float(0.3) * float(record.real))))))));
        mix(hash, punned<u32>(v5));
      } break;
      }
      if (int(blockIdx.x + memory.count + n9) % 4 > 1) {
        if (memory.count == 1) break;
        if (memory.count == 1) continue;
        {
          const u32 start = static_cast<u32>(memory.input[static_cast<u32>(v1) % kInputWords]);
          u32 sum12 = start + 0;
          u32 sum13 = start + 1;
          u32 sum14 = start + 2;
          u32 sum15 = start + 3;
          u32 sum16 = start + 4;
          u32 sum17 = start + 5;
          u32 sum18 = start + 6;
          u32 sum19 = start + 7;
          u32 sum20 = start + 8;
          u32 sum21 = start + 9;
          u32 sum22 = start + 10;
          u32 sum23 = start + 11;
          u32 sum24 = start + 12;
          u32 sum25 = start + 13;
          u32 sum26 = start + 14;
          u32 sum27 = start + 15;
          u32 sum28 = start + 16;
          for (int step = 0; step < memory.count; ++step) {
            __syncthreads();
            sum12 = sum12 * 3 + u32(tile[(thread + step * 5 + 0) % (threads * kOwnWords)]);
            sum13 = sum13 * 3 + u32(tile[(thread + step * 5 + 1) % (threads * kOwnWords)]);
            sum14 = sum14 * 3 + u32(tile[(thread + step * 5 + 2) % (threads * kOwnWords)]);
            sum15 = sum15 * 3 + u32(tile[(thread + step * 5 + 3) % (threads * kOwnWords)]);
            sum16 = sum16 * 3 + u32(tile[(thread + step * 5 + 4) % (threads * kOwnWords)]);
            sum17 = sum17 * 3 + u32(tile[(thread + step * 5 + 5) % (threads * kOwnWords)]);
            sum18 = sum18 * 3 + u32(tile[(thread + step * 5 + 6) % (threads * kOwnWords)]);
            sum19 = sum19 * 3 + u32(tile[(thread + step * 5 + 7) % (threads * kOwnWords)]);
            sum20 = sum20 * 3 + u32(tile[(thread + step * 5 + 8) % (threads * kOwnWords)]);
            sum21 = sum21 * 3 + u32(tile[(thread + step * 5 + 9) % (threads * kOwnWords)]);
            sum22 = sum22 * 3 + u32(tile[(thread + step * 5 + 10) % (threads * kOwnWords)]);
            sum23 = sum23 * 3 + u32(tile[(thread + step * 5 + 11) % (threads * kOwnWords)]);
            sum24 = sum24 * 3 + u32(tile[(thread + step * 5 + 12) % (threads * kOwnWords)]);
            sum25 = sum25 * 3 + u32(tile[(thread + step * 5 + 13) % (threads * kOwnWords)]);
            sum26 = sum26 * 3 + u32(tile[(thread + step * 5 + 14) % (threads * kOwnWords)]);
            sum27 = sum27 * 3 + u32(tile[(thread + step * 5 + 15) % (threads * kOwnWords)]);
            sum28 = sum28 * 3 + u32(tile[(thread + step * 5 + 16) % (threads * kOwnWords)]);
            __syncthreads();
          }
          mix(hash, u64(sum12));
          mix(hash, u64(sum13));
          mix(hash, u64(sum14));
          mix(hash, u64(sum15));
          mix(hash, u64(sum16));
          mix(hash, u64(sum17));
          mix(hash, u64(sum18));
          mix(hash, u64(sum19));
          mix(hash, u64(sum20));
          mix(hash, u64(sum21));
          mix(hash, u64(sum22));
          mix(hash, u64(sum23));
          mix(hash, u64(sum24));
          mix(hash, u64(sum25));
          mix(hash, u64(sum26));
          mix(hash, u64(sum27));
          mix(hash, u64(sum28));
        }
      } else {
        if (int(blockIdx.x + memory.count + n9) % 4 == 1) continue;
        record.high = static_cast<u32>(i32(tame(float(float(0.3) + float(0.3)))));
      }
    }
    v6 = tame(float(tame(float(tame(float(fmaf(float(v6), float(v6), float(0.3)))) *
                               tame(float(float(v5) / float(record.real)))))));
    mix(hash, punned<u32>(v6));
  }
  __syncthreads();
  mix(hash, tile[static_cast<u32>(most(static_cast<u32>(53), static_cast<u32>(v0))) %
                 (threads * kOwnWords)]);
  __syncthreads();
  for (int n29 = 0; n29 < memory.count; ++n29) {
    v7 = static_cast<u32>(n29);
    mix(hash, u64(v7));
  }
  mix(hash, __syncthreads_count((thread / 32 % 2 == 0)));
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

int main() { runKernel(40286, kernel40286, 16, 4); }

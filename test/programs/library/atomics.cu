// Every atomic function applies its operation once for each thread, in global and shared memory.
// FLAGS: -arch=sm_90
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int kThreads = 64;
typedef unsigned long long Wide;

struct Cells {
  int difference, low, swapped, swappedOut;
  unsigned both, either, toggled, down;
  long long wideLow;
  Wide wideHigh, wideToggled;
  double sum;
  float2 pair;
  __half2 halves;
  __half untouched, half;
  __nv_bfloat16 bfloat;
  unsigned short counter;
};

__host__ __device__ Wide mix(int t) { return (t + 1) * 0x9e3779b97f4a7c15ull; }

__device__ void update(Cells& cells, int t, bool global) {
  atomicSub(&cells.difference, t);
  atomicMin_block(&cells.low, int(mix(t)));
  atomicAdd_system(&cells.swappedOut, atomicExch(&cells.swapped, t));
  atomicAnd(&cells.both, ~(1u << t % 13));
  atomicOr(&cells.either, 1u << t % 13);
  atomicXor(&cells.toggled, unsigned(mix(t)));
  atomicDec(&cells.down, 9);
  atomicMin(&cells.wideLow, (long long)mix(t));
  atomicMax(&cells.wideHigh, mix(t));
  atomicXor(&cells.wideToggled, mix(t));
  atomicAdd_block(&cells.sum, t + 0x1p40);
  if (global) atomicAdd(&cells.pair, make_float2(1, t));
  atomicAdd(&cells.halves, __floats2half2_rn(1, -2));
  atomicAdd(&cells.half, __half(3));
  atomicAdd(&cells.bfloat, __nv_bfloat16(0.5f));
  for (unsigned short seen = 0, guess = 1; seen != guess;) {
    guess = seen;
    seen = atomicCAS(&cells.counter, guess, (unsigned short)(guess + 1000));
  }
}

__global__ void contend(Cells* cells) {
  __shared__ Cells shared;
  if (threadIdx.x == 0) shared = cells[1];
  __syncthreads();
  update(cells[0], threadIdx.x, true);
  update(shared, threadIdx.x, false);
  __syncthreads();
  if (threadIdx.x == 0) cells[1] = shared;
}

int main() {
  Cells want = {};
  want.both = ~0u;
  const DeviceArray<Cells> cells(std::vector<Cells>(2, want));
  contend<<<1, kThreads>>>(cells);
  for (int t = 0; t < kThreads; ++t) {
    want.low = std::min(want.low, int(mix(t)));
    want.wideLow = std::min(want.wideLow, (long long)mix(t));
    want.wideHigh = std::max(want.wideHigh, mix(t));
    want.wideToggled ^= mix(t);
  }
  const int ranks = kThreads * (kThreads - 1) / 2;
  const std::vector<Cells> results = cells.read();
  EXPECT(results[0].pair.x == kThreads && results[0].pair.y == ranks);
  for (const Cells& got : results) {
    EXPECT(got.difference == -ranks && got.low == want.low &&
           got.swapped + got.swappedOut == ranks);
    EXPECT(got.both == ~0x1fffu && got.either == 0x1fff &&
           got.toggled == unsigned(want.wideToggled));
    EXPECT(got.down == 10 - kThreads % 10 && got.sum == ranks + kThreads * 0x1p40);
    EXPECT(got.wideLow == want.wideLow && got.wideHigh == want.wideHigh);
    EXPECT(got.wideToggled == want.wideToggled && got.counter == 1000 * kThreads);
    EXPECT(float(got.halves.x) == kThreads && float(got.halves.y) == -2 * kThreads);
    EXPECT(float(got.untouched) == 0 && float(got.half) == 3 * kThreads);
    EXPECT(float(got.bfloat) == kThreads / 2);
  }
  return finish();
}

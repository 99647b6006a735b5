// ONLY: oclgrind
// Instructions that only older or newer GPUs than sm_90 have, checked against the PTX manual.
#include <cmath>
#include <cstdint>

#include "check.h"

struct Lane {
  uint32_t a[4], b[2], aScales, bScales;
  float byPowers[4], byE4m3[4];
  uint32_t shuffled, votes;
};

#define SCALED_MMA(kind, scale, d)                                                                 \
  asm("mma.sync.aligned." kind ".m16n8k64.row.col.f32.e2m1.e2m1.f32." scale                        \
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}, %10, {0, 1}, %11, {0, 2};" \
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])                                             \
      : "r"(me.a[0]), "r"(me.a[1]), "r"(me.a[2]), "r"(me.a[3]), "r"(me.b[0]), "r"(me.b[1]),        \
        "r"(me.aScales), "r"(me.bScales))

__global__ void compute(Lane* lanes) {
  Lane& me = lanes[threadIdx.x];
  SCALED_MMA("kind::mxf4.block_scale.scale_vec::2X", "ue8m0", me.byPowers);
  me.aScales -= 0x48484848, me.bScales -= 0x48484848;
  SCALED_MMA("kind::mxf4nvf4.block_scale.scale_vec::4X", "ue4m3", me.byE4m3);
  if (threadIdx.x < 20)
    asm volatile("{ .reg .pred p; shfl.up.b32 %0|p, %2, 3, 0; vote.ballot.b32 %1, p; }"
                 : "=r"(me.shuffled), "=r"(me.votes)
                 : "r"(threadIdx.x));
}

float element(uint32_t word, int k) {
  const float magnitudes[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
  const uint32_t code = word >> k % 8 * 4;
  return code & 8 ? -magnitudes[code & 7] : magnitudes[code & 7];
}

float scaleOf(uint32_t scales, int k, int perLine) {
  const int code = scales >> k * perLine / 64 * 8 & 255;
  return perLine == 2 ? ldexpf(1, code - 127) : ldexpf(8 + code % 8, (code - 0x48) / 8 - 10);
}

float product(const Lane* lanes, int row, int column, int perLine) {
  float sum = 0;
  for (int k = 0; k < 64; ++k)
    sum += element(lanes[row % 8 * 4 + k / 8 % 4].a[k / 32 * 2 + row / 8], k) *
           element(lanes[column * 4 + k / 8 % 4].b[k / 32], k) *
           scaleOf(lanes[row % 8 * 4 + 2 + row / 8].aScales, k, perLine) *
           scaleOf(lanes[column * 4 + 2].bScales, k, perLine);
  return sum;
}

int main() {
  Lane in[32] = {}, out[32], *device;
  uint32_t state = 1;
  const auto random = [&] { return state = (state ^ state >> 15) * 2654435761u + 1; };
  for (Lane& lane : in) {
    for (uint32_t& word : lane.a) word = random();
    for (uint32_t& word : lane.b) word = random();
    // Scales near 1 keep every sum exact.
    lane.aScales = 0x7e7e7e7e + (random() & 0x03030303);
    lane.bScales = 0x7e7e7e7e + (random() & 0x03030303);
  }
  CUDA_OK(cudaMalloc(&device, sizeof in));
  CUDA_OK(cudaMemcpy(device, in, sizeof in, cudaMemcpyHostToDevice));
  compute<<<1, 32>>>(device);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost));

  for (uint32_t t = 0; t < 32; ++t) {
    for (int i = 0; i < 4; ++i) {
      const int row = t / 4 + i / 2 * 8, column = t % 4 * 2 + i % 2;
      EXPECT(out[t].byPowers[i] == product(in, row, column, 2));
      EXPECT(out[t].byE4m3[i] == product(in, row, column, 4));
    }
    if (t < 20) EXPECT(out[t].shuffled == (t < 3 ? t : t - 3) && out[t].votes == 0xffff8);
  }
  std::puts("PASS");
}

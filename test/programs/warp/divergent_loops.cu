// FLAGS: -arch=sm_80
// Nested loops with barriers and warp operations stay right when threads have returned or leave at
// different times, and so do a reduction that relies on volatile and a __restrict__ exchange.
#include "check.h"

constexpr int kThreads = 128, kLive = 100, kTiles = 3;

__global__ void tilesAfterReturn(const int* bounds, int4* out) {
  __shared__ int tile[kThreads];
  const int t = int(threadIdx.x);
  if (t >= kLive) return;
  int sum = 0, rounds = 0, counted = 0;
  for (int k = 0; k < bounds[0]; ++k) {
    tile[t] = t * (k + 1);
    counted += __syncthreads_count(t % (k + 2) == 0);
    sum += tile[kLive - 1 - t];
    // Lane l stays for l % 4 + k rounds, and counts who is still there.
    unsigned present = __ballot_sync(t < 96 ? ~0U : 15U, t % 4 + k > 0);
    for (int left = t % 4 + k; left > 0; --left) {
      rounds += int(__reduce_add_sync(present, 1U));
      present = __ballot_sync(present, left > 1);
    }
    __syncthreads();
  }
  out[t] = make_int4(sum, rounds, counted, 0);
}

__global__ void oldReduction(int* __restrict__ scratch, int* total) {
  __shared__ volatile int sums[kThreads];
  const unsigned t = threadIdx.x;
  scratch[t] = int(t);
  __syncthreads();
  scratch[kThreads - 1 - t] *= 3;
  __syncthreads();
  sums[t] = scratch[t];
  __syncthreads();
  if (t < 64) sums[t] = sums[t] + sums[t + 64];
  __syncthreads();
  if (t < 32)
    for (unsigned step = 32; step > 0; step /= 2) sums[t] = sums[t] + sums[t + step];
  if (t == 0) *total = sums[0];
}

int main() {
  int4 got[kLive], *out = nullptr;
  int *numbers = nullptr, total = kTiles;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMalloc(&numbers, (kThreads + 1) * sizeof(int)));
  CUDA_OK(cudaMemcpy(numbers, &total, sizeof total, cudaMemcpyHostToDevice));
  tilesAfterReturn<<<1, kThreads>>>(numbers, out);
  oldReduction<<<1, kThreads>>>(numbers + 1, numbers);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpy(&total, numbers, sizeof total, cudaMemcpyDeviceToHost));
  EXPECT(total == 3 * kThreads * (kThreads - 1) / 2);
  for (int t = 0; t < kLive; ++t) {
    int rounds = 0;
    for (int k = 0; k < kTiles; ++k)
      for (int round = 0; round < t % 4 + k; ++round)
        for (int other = t / 32 * 32; other < t / 32 * 32 + 32 && other < kLive; ++other)
          rounds += other % 4 + k > round;
    EXPECT(got[t].x == 6 * (kLive - 1 - t) && got[t].y == rounds && got[t].z == 50 + 34 + 25);
  }
  std::puts("PASS");
}

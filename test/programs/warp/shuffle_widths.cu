// Warps are 32 consecutive threads of the flattened block, the last possibly partial, and
// a shuffle's width splits them into independent segments.
#include "check.h"

constexpr int kThreads = 80; // Two full warps and one of 16 lanes.
struct Result {
  int index, up, down, butterfly;
  long long wide;
  float real;
};

__global__ void shuffle(int width, Result* out) {
  int t = threadIdx.y * blockDim.x + threadIdx.x;
  unsigned mask = t < 64 ? 0xffffffffu : 0xffffu;
  Result r;
  r.index = __shfl_sync(mask, 10 * t, t + 5, width);
  r.up = __shfl_up_sync(mask, 10 * t, 3, width);
  r.down = __shfl_down_sync(mask, 10 * t, 2, width);
  r.butterfly = __shfl_xor_sync(mask, 10 * t, width - 1, width);
  r.wide = __shfl_xor_sync(mask, ((long long)t << 40) - t, 1);
  r.real = __shfl_sync(mask, t + 0.5f, warpSize / 4);
  out[t] = r;
}

int main() {
  Result got[kThreads], *out;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  for (int width = 2; width <= 16; width *= 2) {
    shuffle<<<1, dim3(10, 8)>>>(width, out);
    CUDA_OK(cudaGetLastError());
    CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < kThreads; ++t) {
      int rank = t % width, base = t - rank;
      long long partner = t ^ 1;
      EXPECT(got[t].index == 10 * (base + (rank + 5) % width));
      EXPECT(got[t].up == 10 * (rank >= 3 ? t - 3 : t));
      EXPECT(got[t].down == 10 * (rank + 2 < width ? t + 2 : t));
      EXPECT(got[t].butterfly == 10 * (base + width - 1 - rank));
      EXPECT(got[t].wide == (partner << 40) - partner);
      EXPECT(got[t].real == t / 32 * 32 + 8.5f);
    }
  }
  std::puts("PASS");
}

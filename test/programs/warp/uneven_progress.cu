// Warps of one block may shuffle different numbers of times, and warps that have returned
// no longer count towards __syncthreads.
#include "check.h"
#include <initializer_list>

constexpr int kThreads = 192;

__global__ void rotate_then_share(int live_warps, int4* out) {
  __shared__ int board[kThreads];
  int t = threadIdx.x, warp = t / 32, value = t * t;
  int multiples = __syncthreads_count(t % 7 == 0);
  int verdict = (__syncthreads_or(t == 150) != 0) + 2 * (__syncthreads_and(t != 150) != 0) +
                4 * (__syncthreads_and(t + 2) != 0);
  if (warp >= live_warps) return;

  for (int i = 0; i < 2 * warp; ++i) value = __shfl_sync(0xffffffffu, value, (t + 1) % 32) + 1;
  board[t] = value;
  __syncthreads();
  out[t] = make_int4(value, board[live_warps * 32 - 1 - t], multiples, verdict);
}

static int rotated(int t) {
  int turns = t / 32 * 2, source = t / 32 * 32 + (t + turns) % 32;
  return source * source + turns;
}

int main() {
  int4 got[kThreads], *out;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  for (int live_warps : {6, 4, 1}) {
    CUDA_OK(cudaMemset(out, 0xff, sizeof got));
    rotate_then_share<<<1, kThreads>>>(live_warps, out);
    CUDA_OK(cudaGetLastError());
    CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    const int live = live_warps * 32;
    for (int t = 0; t < live; ++t) {
      EXPECT(got[t].x == rotated(t) && got[t].y == rotated(live - 1 - t));
      EXPECT(got[t].z == (kThreads + 6) / 7 && got[t].w == 5);
    }
    for (int t = live; t < kThreads; ++t) EXPECT(got[t].x == -1 && got[t].w == -1);
  }
  std::puts("PASS");
}

// FLAGS: -arch=sm_75
// From compute capability 7.0, lanes meet at shuffles and barriers that stand in different places
// of the code or in different rounds of a loop, and a warp may wait for another by polling.
#include "check.h"

constexpr int kThreads = 96;
constexpr unsigned kAll = 0xffffffffU;

__global__ void meet(const int* in, int4* out) {
  __shared__ int board[kThreads];
  __shared__ volatile int flag;
  const int t = int(threadIdx.x), lane = t % 32;
  if (t == 0) flag = 0;

  int swapped = 0;
  if (lane < 16)
    swapped = __shfl_xor_sync(kAll, in[t] * 2, 16) + 1;
  else
    swapped = __shfl_xor_sync(kAll, in[t] / 3, 16) * 5;

  int neighbour = 0;
  for (int round = 0; round < in[2]; ++round)
    if (round == lane % 2) neighbour = __shfl_xor_sync(kAll, t + round, 1);

  int across = 0;
  if (t < 32) {
    board[t] = in[t];
    __syncthreads();
    across = board[t + 64];
  } else {
    board[t] = -in[t];
    __syncthreads();
    across = board[t - 32] * 2;
  }

  if (t == kThreads - 1) flag = 77;
  int seen = 0;
  if (t < 32)
    while ((seen = flag) == 0) {
    }
  out[t] = make_int4(swapped, neighbour, across, seen);
}

int main() {
  int values[kThreads], *in = nullptr;
  int4 got[kThreads], *out = nullptr;
  for (int t = 0; t < kThreads; ++t) values[t] = t * t - t;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  meet<<<1, kThreads>>>(in, out);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int t = 0; t < kThreads; ++t) {
    EXPECT(got[t].x == (t % 32 < 16 ? values[t + 16] / 3 + 1 : values[t - 16] * 10));
    EXPECT(got[t].y == (t ^ 1) + (t ^ 1) % 2);
    EXPECT(got[t].z == (t < 32 ? -values[t + 64] : (t < 64 ? 2 : -2) * values[t - 32]));
    EXPECT(got[t].w == (t < 32 ? 77 : 0));
  }
  std::puts("PASS");
}

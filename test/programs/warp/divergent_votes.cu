// Votes, matches and shuffles involve only the lanes in their mask, so both sides of a
// divergent branch can run their own.
#include "check.h"

constexpr int kThreads = 128;
struct Result {
  unsigned group, large, peers;
  int any, all, leader;
};

__global__ void vote(const int* in, Result* out) {
  int value = in[threadIdx.x];
  unsigned odd = __ballot_sync(0xffffffffu, value % 2);
  Result r = {};
  if (value % 2) {
    r.group = odd;
    r.large = __ballot_sync(odd, value > 10);
    r.any = __any_sync(odd, value == 21) != 0;
    r.leader = __shfl_sync(odd, value, __ffs(odd) - 1);
  } else {
    r.group = ~odd;
    r.peers = __match_any_sync(~odd, value);
    r.all = __all_sync(~odd, value < 16) != 0;
    r.leader = __shfl_sync(~odd, value, 31 - __clz(~odd));
  }
  out[threadIdx.x] = r;
}

int main() {
  int values[kThreads], *in;
  Result got[kThreads], *out;
  for (int t = 0; t < kThreads; ++t)
    values[t] = t < 32 ? t * 5 % 13 : t < 96 ? t * 7 % 23 : t % 9 * 2;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  vote<<<1, kThreads>>>(in, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (int t = 0; t < kThreads; ++t) {
    const bool odd = values[t] % 2;
    Result want = {0, 0, 0, 0, !odd, -1};
    for (int lane = 0; lane < 32; ++lane) {
      int other = values[t / 32 * 32 + lane];
      if (other % 2 != odd) continue;
      want.group |= 1u << lane;
      if (odd && other > 10) want.large |= 1u << lane;
      if (odd && other == 21) want.any = 1;
      if (!odd && other == values[t]) want.peers |= 1u << lane;
      if (!odd && other >= 16) want.all = 0;
      if (!odd || want.leader < 0) want.leader = other;
    }
    EXPECT(got[t].group == want.group && got[t].large == want.large && got[t].peers == want.peers);
    EXPECT(got[t].any == want.any && got[t].all == want.all && got[t].leader == want.leader);
  }
  std::puts("PASS");
}

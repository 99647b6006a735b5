// Cooperative groups split a block into tiles with their own ranks, votes and reductions;
// a tile's ballot is numbered from the tile's first thread.
#include "check.h"
#include <algorithm>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;
constexpr int kThreads = 128;
struct Result {
  int tile, rank, tile_max, block_sum;
  unsigned positive;
};

__host__ __device__ inline int value_of(int t) { return t * 29 % 53 - 20; }

__global__ void summarise(Result* out) {
  __shared__ int warp_sums[kThreads / 32];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  int value = value_of(block.thread_rank());

  int sum = cg::reduce(warp, value, cg::plus<int>());
  if (warp.thread_rank() == 0) warp_sums[warp.meta_group_rank()] = sum;
  block.sync();

  Result r = {int(tile.meta_group_rank()), int(tile.thread_rank())};
  r.tile_max = cg::reduce(tile, value, cg::greater<int>());
  r.positive = tile.ballot(value > 0);
  for (unsigned w = 0; w < warp.meta_group_size(); ++w) r.block_sum += warp_sums[w];
  out[block.thread_rank()] = r;
}

int main() {
  Result got[kThreads], *out;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  summarise<<<1, dim3(16, 8)>>>(out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  int total = 0;
  for (int t = 0; t < kThreads; ++t) total += value_of(t);
  for (int t = 0; t < kThreads; ++t) {
    int largest = -100;
    unsigned positive = 0;
    for (int i = 0; i < 8; ++i) {
      largest = std::max(largest, value_of(t / 8 * 8 + i));
      positive |= unsigned(value_of(t / 8 * 8 + i) > 0) << i;
    }
    EXPECT(got[t].tile == t / 8 && got[t].rank == t % 8);
    EXPECT(got[t].tile_max == largest && got[t].positive == positive && got[t].block_sum == total);
  }
  std::puts("PASS");
}

// Tiles of several warps, groups passed as a plain thread_group, and copies that a block shares.
// FLAGS: -arch=sm_80
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;
constexpr int kThreads = 128;

__device__ int sumThroughMemory(cg::thread_group group, int* scratch, int value) {
  for (int half = group.size() / 2, rank = group.thread_rank(); half > 0; half /= 2) {
    scratch[rank] = value;
    group.sync();
    if (rank < half) value += scratch[rank + half];
    group.sync();
  }
  return value;
}

__global__ void generic(const int* values, int* out) {
  __shared__ int copied[kThreads], scratch[kThreads];
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  cg::memcpy_async(block, copied, values, sizeof copied);
  cg::wait(block);
  const int value = copied[kThreads - 1 - t];
  const int whole = sumThroughMemory(block, scratch, value);
  const int part = sumThroughMemory(cg::tiled_partition(block, 16), scratch + t / 16 * 16, value);
  const auto tile = cg::tiled_partition<8>(block);
  const int leader = cg::invoke_one_broadcast(tile, [&] { return int(tile.meta_group_rank()); });
  if (t == 16) out[0] = part, out[1] = leader, out[2] = tile.meta_group_size();
  const int pair = cg::reduce(cg::tiled_partition<64>(block), t, cg::plus<int>());
  if (t == 70) out[5] = pair;
  if (t == 0) out[3] = whole, out[4] = cg::this_grid().size();
}

int main() {
  std::vector<int> values(kThreads);
  int whole = 0, part = 0;
  for (int t = 0; t < kThreads; ++t) whole += values[t] = t * t;
  for (int t = 16; t < 32; ++t) part += values[kThreads - 1 - t];
  const DeviceArray<int> in(values), sums(6);
  generic<<<1, kThreads>>>(in, sums);
  EXPECT(sums.read() == std::vector<int>{part, 2, kThreads / 8, whole, kThreads, 32 * (64 + 127)});
  return finish();
}

// Tiles within a warp and of several warps, and partitions of any lanes, rank, exchange, reduce and
// scan alike.
// PoCL and llvmpipe take minutes to compile a kernel with this many warp operations.
// ONLY: oclgrind oclgrind+resumable
#include "family.h"

#include <algorithm>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <functional>

namespace cg = cooperative_groups;
constexpr int kThreads = 128;

struct Report {
  int size, rank, second, largest, inclusive, exclusive, any;
  long long sum;
  int below, above;
  unsigned odd, alike;
};

__host__ __device__ int valueOf(int thread) { return thread * 29 % 53 - 20; }

template <class Group>
__device__ Report describe(const Group& group, int value) {
  Report report = {int(group.size()), int(group.thread_rank())};
  report.second = group.shfl(value, group.size() > 1);
  report.largest = cg::reduce(group, value, cg::greater<int>());
  report.inclusive = cg::inclusive_scan(group, value);
  report.exclusive = cg::exclusive_scan(group, value);
  report.any = group.any(value == 32) != 0;
  report.sum =
      cg::reduce(group, value * (1ll << 31), [](long long x, long long y) { return x + y; });
  return report;
}

/// `groupOf` gives the threads of one group the same number.
void check(const Report* got, bool lanes, std::function<int(int)> groupOf) {
  for (int t = 0; t < kThreads; ++t) {
    std::vector<int> values;
    Report want = {};
    for (int other = 0; other < kThreads; ++other) {
      if (groupOf(other) != groupOf(t)) continue;
      const int value = valueOf(other);
      if (other == t) want.rank = values.size();
      if (other < t) want.exclusive += value;
      if (lanes) want.odd |= unsigned(value & 1) << values.size();
      if (lanes) want.alike |= unsigned((value & 3) == (valueOf(t) & 3)) << values.size();
      want.any |= value == 32;
      want.sum += value * (1ll << 31);
      values.push_back(value);
    }
    const Report& report = got[t];
    const int size = values.size();
    EXPECT(report.size == size && report.rank == want.rank && report.second == values[size > 1]);
    EXPECT(report.largest == *std::max_element(values.begin(), values.end()));
    EXPECT(report.exclusive == want.exclusive && report.inclusive == want.exclusive + valueOf(t));
    EXPECT(report.any == want.any && report.sum == want.sum);
    if (!lanes) continue;
    EXPECT(report.below == values[want.rank - (want.rank >= 2 ? 2 : 0)]);
    EXPECT(report.above == values[std::min(want.rank + 1, size - 1)]);
    EXPECT(report.odd == want.odd && report.alike == want.alike);
  }
}

template <class Group>
__device__ Report describeLanes(const Group& group, int value) {
  Report report = describe(group, value);
  report.below = group.shfl_up(value, 2);
  report.above = group.shfl_down(value, 1);
  report.odd = group.ballot(value & 1);
  report.alike = group.match_any(value & 3);
  return report;
}

__global__ void tiles(Report* out) {
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  out[t] = describeLanes(warp, valueOf(t));
  out[kThreads + t] = describeLanes(cg::tiled_partition<4>(warp), valueOf(t));
}

__global__ void partitions(Report* out) {
  const int t = threadIdx.x;
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const cg::coalesced_group labeled = cg::labeled_partition(warp, t % 3);
  const cg::coalesced_group groups[] = {labeled, cg::binary_partition(warp, valueOf(t) > 9),
                                        cg::tiled_partition(labeled, 4)};
  out[blockIdx.x * kThreads + t] = describeLanes(groups[blockIdx.x], valueOf(t));
}

__global__ void acrossWarps(Report* out) {
  __shared__ cg::block_tile_memory<kThreads> memory;
  const cg::thread_block block = cg::this_thread_block(memory);
  out[block.thread_rank()] = describe(cg::tiled_partition<64>(block), valueOf(block.thread_rank()));
}

int main() {
  const DeviceArray<Report> out(6 * kThreads);
  acrossWarps<<<1, kThreads>>>(out + 5 * kThreads);
  tiles<<<1, dim3(16, 4, 2)>>>(out);
  partitions<<<3, kThreads>>>(out + 2 * kThreads);
  const std::vector<Report> got = out.read();
  check(&got[0], true, [](int t) { return t / 32; });
  check(&got[kThreads], true, [](int t) { return t / 4; });
  check(&got[2 * kThreads], true, [](int t) { return t / 32 * 3 + t % 3; });
  check(&got[3 * kThreads], true, [](int t) { return t / 32 * 2 + (valueOf(t) > 9); });
  check(&got[4 * kThreads], true, [](int t) { return (t / 32 * 3 + t % 3) * 3 + t % 32 / 12; });
  check(&got[5 * kThreads], false, [](int t) { return t / 64; });
  return finish();
}

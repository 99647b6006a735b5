// ONLY: oclgrind
// PoCL takes minutes to build the scan kernel, so thrust_reduce.cu stands in for it there.
// Thrust's sort_by_key, scans, reduce and copy_if on device vectors, and a cub::BlockReduce
// inside a kernel, agree exactly with the standard library.
#include "check.h"
#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <numeric>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <vector>

constexpr int Threads = 128;

struct MultipleOfThree {
  __host__ __device__ bool operator()(int v) const { return v % 3 == 0; }
};

__global__ void blockSums(const int* in, int n, int* out) {
  using Reduce = cub::BlockReduce<int, Threads>;
  __shared__ Reduce::TempStorage scratch;
  int i = blockIdx.x * Threads + threadIdx.x;
  int sum = Reduce(scratch).Sum(i < n ? in[i] : 0);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

static std::vector<int> fetch(const thrust::device_vector<int>& d) {
  std::vector<int> h(d.size());
  thrust::copy(d.begin(), d.end(), h.begin());
  return h;
}

int main() {
  const int n = 3001, blocks = (n + Threads - 1) / Threads;
  std::vector<int> h(n), want(n);
  for (int i = 0; i < n; i++) h[i] = i * 7919 % 10007 - 5000; // all different
  thrust::device_vector<int> keys(h.begin(), h.end()), out(n), sums(blocks);

  EXPECT(thrust::reduce(keys.begin(), keys.end(), 17) == std::accumulate(h.begin(), h.end(), 17));

  thrust::inclusive_scan(keys.begin(), keys.end(), out.begin());
  std::partial_sum(h.begin(), h.end(), want.begin());
  EXPECT(fetch(out) == want);
  thrust::exclusive_scan(keys.begin(), keys.end(), out.begin(), 5);
  std::exclusive_scan(h.begin(), h.end(), want.begin(), 5);
  EXPECT(fetch(out) == want);

  out.erase(thrust::copy_if(keys.begin(), keys.end(), out.begin(), MultipleOfThree()), out.end());
  want.erase(std::copy_if(h.begin(), h.end(), want.begin(), MultipleOfThree()), want.end());
  EXPECT(fetch(out) == want);

  blockSums<<<blocks, Threads>>>(thrust::raw_pointer_cast(keys.data()), n,
                                 thrust::raw_pointer_cast(sums.data()));
  CUDA_OK(cudaGetLastError());
  want.assign(blocks, 0);
  for (int i = 0; i < n; i++) want[i / Threads] += h[i];
  EXPECT(fetch(sums) == want);

  thrust::device_vector<int> origin(n);
  thrust::sequence(origin.begin(), origin.end());
  thrust::sort_by_key(keys.begin(), keys.end(), origin.begin());
  want.resize(n);
  std::iota(want.begin(), want.end(), 0);
  std::sort(want.begin(), want.end(), [&](int a, int b) { return h[a] < h[b]; });
  EXPECT(fetch(origin) == want);
  std::sort(h.begin(), h.end());
  EXPECT(fetch(keys) == h);
  std::puts("PASS");
}

// The self-test of a device's own shuffle and ballot. warp_test.cpp computes what it must give.
#include "runtime/core/internal/warp_test_shape.h"

using namespace culantro::core;

namespace {

__device__ unsigned warpSum(unsigned value) {
  for (int step = 16; step != 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
  return value;
}

} // namespace

extern "C" __global__ void warpSelfTest(WarpTestResult* results) {
  __shared__ unsigned sums[kWarpTestThreads / 32];
  const unsigned thread = threadIdx.x;
  const unsigned value = warpTestValue(blockIdx.x * blockDim.x + thread);
  WarpTestResult& result = results[blockIdx.x * blockDim.x + thread];
  result.mirrored = __shfl_xor_sync(~0U, value, 31);
  result.chosen = __shfl_sync(~0U, value, static_cast<int>(value % 32));
  result.votes = __ballot_sync(~0U, value % 3 == 0);

  // One warp shuffles while the others do not, which is where drivers have gone wrong.
  const unsigned sum = warpSum(value);
  if (thread % 32 == 0) sums[thread / 32] = sum;
  __syncthreads();
  unsigned total = 0;
  if (thread < 32) total = warpSum(thread < kWarpTestThreads / 32 ? sums[thread] : 0);
  result.blockSum = thread == 0 ? total : 0;
}

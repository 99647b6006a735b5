// A shuffle from a lane outside the mask gives 0. CUDA does not promise that, but reductions over
// the first few lanes of a warp count on it.
#include "device_array.h"

__global__ void sumFirst(const int* in, int* out, unsigned count) {
  int sum = __shfl_xor_sync(~0U, in[threadIdx.x], 1);
  const unsigned mask = __ballot_sync(~0U, threadIdx.x < count);
  if (threadIdx.x < count)
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(mask, sum, step);
  out[threadIdx.x] = sum;
}

int main() {
  const DeviceArray<int> in(std::vector<int>(32, 3)), out(32);
  for (const int count : {1, 5, 8, 32}) {
    sumFirst<<<1, 32>>>(in, out, count);
    EXPECT(out.read()[0] == 3 * count);
  }
  std::puts("PASS");
}

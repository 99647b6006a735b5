// A loop may have two entries, switch cases fall through, private arrays take run-time
// indices, and words that only OpenCL reserves are ordinary identifiers.
#include "check.h"

struct global {
  unsigned local, constant;
};

extern "C" __global__ void kernel(unsigned* read_only, global sampler_t) {
  unsigned half = threadIdx.x, event_t = blockIdx.x;
  unsigned ring[5] = {3, 1, 4, 1, 5};
  unsigned x = sampler_t.local, y = sampler_t.constant;
  int fuel = half % 11 + event_t;
  if (half & 1) goto second;
first:
  ring[x % 5] += y;
  {
    unsigned old = x;
    x = y;
    y = old;
  }
  if (--fuel < 0) goto done;
second:
  switch ((x + half) % 6) {
  case 0: x += 7; [[fallthrough]];
  case 1: y ^= ring[y % 5]; break;
  case 4:
    if (--fuel < 0) goto done;
    ++x;
    goto second;
  default: y = y * 3 + half;
  }
  goto first;
done:
  read_only[event_t * blockDim.x + half] = x * 31 + y + ring[half % 5];
}

static unsigned expected(unsigned block, unsigned thread) {
  unsigned ring[5] = {3, 1, 4, 1, 5}, pair[2] = {17, 40};
  int fuel = thread % 11 + block, x = 0;
  for (bool in_first = thread % 2 == 0; fuel >= 0;) {
    unsigned choice = (pair[x] + thread) % 6, &y = pair[1 - x];
    if (in_first) {
      ring[pair[x] % 5] += y;
      x = 1 - x, --fuel, in_first = false;
    } else if (choice == 4) {
      if (--fuel >= 0) ++pair[x];
    } else {
      if (choice == 0) pair[x] += 7;
      y = choice < 2 ? y ^ ring[y % 5] : y * 3 + thread;
      in_first = true;
    }
  }
  return pair[x] * 31 + pair[1 - x] + ring[thread % 5];
}

int main() {
  unsigned *out, got[3][70];
  CUDA_OK(cudaMalloc(&out, sizeof got));
  kernel<<<3, 70>>>(out, global{17, 40});
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (unsigned b = 0; b < 3; ++b)
    for (unsigned t = 0; t < 70; ++t) EXPECT(got[b][t] == expected(b, t));
  std::puts("PASS");
}

// __constant__ and __device__ variables start with their initialisers, keep their values
// between launches, and can be read and written from the host at an offset.
#include "check.h"

struct Limits {
  char tag;
  long long low;
  short high[3];
};

__constant__ int weights[6] = {2, 3, 5, 7};
__constant__ Limits limits = {'x', -(1LL << 35), {10, 20, 30}};
__constant__ int gain = 1;
__device__ int totals[32];
__device__ int launches = 100;
__device__ int host_only = 77;

__global__ void accumulate(long long* out) {
  int t = threadIdx.x;
  totals[t] += gain * weights[t % 6];
  out[t] = limits.low + limits.high[t % 3] + limits.tag + totals[t];
}

__global__ void count_launch() { ++launches; }

int main() {
  long long *out, got[32];
  int value, host_totals[32];
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpyFromSymbol(&value, host_only, sizeof value));
  EXPECT(value == 77);

  accumulate<<<1, 32>>>(out);
  count_launch<<<1, 1>>>();
  const int patch[2] = {-40, 900}, new_gain = 10;
  CUDA_OK(cudaMemcpyToSymbol(weights, patch, sizeof patch, 3 * sizeof(int)));
  CUDA_OK(cudaMemcpyToSymbol(gain, &new_gain, sizeof new_gain));
  accumulate<<<1, 32>>>(out);
  count_launch<<<1, 1>>>();
  CUDA_OK(cudaGetLastError());

  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpyFromSymbol(host_totals, totals, sizeof host_totals));
  CUDA_OK(cudaMemcpyFromSymbol(&value, launches, sizeof value));
  EXPECT(value == 102);
  const int before[6] = {2, 3, 5, 7, 0, 0}, after[6] = {2, 3, 5, -40, 900, 0};
  for (int t = 0; t < 32; ++t) {
    int total = before[t % 6] + 10 * after[t % 6];
    EXPECT(host_totals[t] == total);
    EXPECT(got[t] == -(1LL << 35) + 10 * (t % 3 + 1) + 'x' + total);
  }
  std::puts("PASS");
}

// The source of the images beside it. Each was made once, with `nvcc -fatbin`, by the release that
// introduced its format version, and is never made again.
#include <cstdio>

struct Rows {
  const int* rows[100];
};

__constant__ int gain = 3;
__device__ int bias[2] = {100, 200};
__device__ const int* chosenBias = bias + 1;

// Between them these use every kind of argument but the grid barrier.
extern "C" __global__ void sumRows(Rows table, int* sums, unsigned long long* total) {
  extern __shared__ int mirrored[];
  const unsigned t = threadIdx.x;
  int* copy = new int(table.rows[t][0] * gain + *chosenBias);
  mirrored[blockDim.x - 1 - t] = *copy;
  delete copy;
  __syncthreads();
  const int sum = mirrored[t] + __shfl_xor_sync(~0U, mirrored[t], 1);
  sums[t] = sum;
  atomicAdd(total, static_cast<unsigned long long>(sum));
}

extern "C" __global__ void announce(const unsigned long long* total, unsigned long long expected) {
  printf("%s\n", *total == expected ? "PASS" : "the total is wrong");
}

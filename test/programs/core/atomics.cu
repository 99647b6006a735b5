// Atomics lose no update under contention, in global or shared memory, for float, double
// and 64-bit values; they return the old value, and atomicInc wraps at its limit.
#include "check.h"
#include <vector>

constexpr int kBlocks = 6, kThreads = 128, kTotal = kBlocks * kThreads;

struct Totals {
  float real;
  double wide_real;
  unsigned long long wide;
  unsigned product, wrapped, next_ticket, highest;
  int lowest;
};

__global__ void gather(Totals* totals, int* tickets) {
  __shared__ float block_sum;
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) block_sum = 0;
  __syncthreads();
  atomicAdd(&block_sum, 0.25f * (id % 9));
  atomicAdd(&totals->wide_real, 1e10 + id);
  atomicAdd(&totals->wide, 0xfffffff0ull + id);
  atomicInc(&totals->wrapped, 99);
  atomicMin(&totals->lowest, 300 - id);
  atomicMax(&totals->highest, unsigned(id) << 22);
  tickets[atomicAdd(&totals->next_ticket, 1)] = id;

  unsigned seen = 1, guess;
  do {
    guess = seen;
    seen = atomicCAS(&totals->product, guess, guess * (2 * id + 1));
  } while (seen != guess);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&totals->real, block_sum);
}

int main() {
  Totals got = {0, 0, 0, 1, 0, 0, 0, 0}, want = got, *totals;
  std::vector<int> order(kTotal), seen(kTotal);
  int* tickets;
  CUDA_OK(cudaMalloc(&totals, sizeof got));
  CUDA_OK(cudaMalloc(&tickets, kTotal * sizeof(int)));
  CUDA_OK(cudaMemcpy(totals, &got, sizeof got, cudaMemcpyHostToDevice));
  gather<<<kBlocks, kThreads>>>(totals, tickets);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&got, totals, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpy(order.data(), tickets, kTotal * sizeof(int), cudaMemcpyDeviceToHost));

  for (int id = 0; id < kTotal; ++id) { // Every partial sum is exact, so order is irrelevant.
    want.real += 0.25f * (id % 9);
    want.wide_real += 1e10 + id;
    want.wide += 0xfffffff0ull + id;
    want.product *= 2 * id + 1;
  }
  EXPECT(got.real == want.real && got.wide_real == want.wide_real);
  EXPECT(got.wide == want.wide && got.product == want.product);
  EXPECT(got.wrapped == kTotal % 100 && got.next_ticket == kTotal);
  EXPECT(got.lowest == 301 - kTotal && got.highest == unsigned(kTotal - 1) << 22);
  for (int id : order) EXPECT(id >= 0 && id < kTotal && seen[id]++ == 0);
  std::puts("PASS");
}

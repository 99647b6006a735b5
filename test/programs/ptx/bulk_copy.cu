// Hopper's bulk copies, which CUB's transform uses: a barrier opens only once the bytes that it
// expects have come, whether it hears of them before or after the copy.
// ONLY: pocl oclgrind
#include "check.h"

constexpr int kCount = 8, kRounds = 3;

__global__ void reverse(const int* in, int* out) {
#if defined(__clang__) && __clang_major__ < 22
  alignas(16) __shared__ int tile[kCount], reversed[kCount];
#else
  __shared__ alignas(16) int tile[kCount], reversed[kCount];
#endif
  __shared__ unsigned long long barrier;
  const unsigned gate = __cvta_generic_to_shared(&barrier), bytes = sizeof tile;
  if (threadIdx.x == 0) asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(gate) : "memory");
  __syncthreads();
#pragma unroll 1
  for (int round = 0; round < kRounds; ++round) {
    // The first and the last thread swap jobs, so either job may be done first.
    const unsigned copier = round % 2 * (kCount - 1);
    if (threadIdx.x == kCount - 1 - copier)
      asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(gate), "r"(bytes)
                   : "memory");
    if (threadIdx.x == copier)
      asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                   "[%0], [%1], %2, [%3];" ::"r"(unsigned(__cvta_generic_to_shared(tile))),
                   "l"(in + round * kCount), "r"(bytes), "r"(gate)
                   : "memory");
    for (int open = 0; !open;)
      asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2;"
                   "selp.b32 %0, 1, 0, p; }"
                   : "=r"(open)
                   : "r"(gate), "r"(round % 2)
                   : "memory");
    reversed[threadIdx.x] = tile[kCount - 1 - threadIdx.x];
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    if (threadIdx.x == 0)
      asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                   "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"l"(
                       out + round * kCount),
                   "r"(unsigned(__cvta_generic_to_shared(reversed))), "r"(bytes)
                   : "memory");
    __syncthreads();
  }
}

int main() {
  constexpr int kTotal = kCount * kRounds;
  int values[kTotal], *data;
  for (int i = 0; i < kTotal; ++i) values[i] = 100 + i;
  CUDA_OK(cudaMalloc(&data, 2 * sizeof values));
  CUDA_OK(cudaMemcpy(data, values, sizeof values, cudaMemcpyHostToDevice));
  reverse<<<1, kCount>>>(data, data + kTotal);
  CUDA_OK(cudaMemcpy(values, data + kTotal, sizeof values, cudaMemcpyDeviceToHost));
  for (int i = 0; i < kTotal; ++i) EXPECT(values[i] == 100 + (i ^ (kCount - 1)));
  std::puts("PASS");
}

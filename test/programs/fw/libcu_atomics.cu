// FLAGS: -rdc=true
// ONLY: pocl
// libcu++'s atomics and containers in a kernel. Under -rdc, Thrust's headers also mention kernels
// that launch kernels.
#include "check.h"
#include <cuda/atomic>
#include <cuda/std/tuple>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

__global__ void count(cuda::atomic<int, cuda::thread_scope_device>* total) {
  int parts[2];
  thrust::fill(thrust::seq, parts, parts + 2, int(threadIdx.x));
  const auto pair = cuda::std::make_tuple(parts[0], parts[1]);
  total->fetch_add(cuda::std::get<0>(pair) + cuda::std::get<1>(pair));
}

int main() {
  cuda::atomic<int, cuda::thread_scope_device>* total;
  int got = 0;
  CUDA_OK(cudaMalloc(&total, sizeof *total));
  CUDA_OK(cudaMemset(total, 0, sizeof *total));
  count<<<2, 10>>>(total);
  CUDA_OK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
  EXPECT(got == 180);
  std::puts("PASS");
}

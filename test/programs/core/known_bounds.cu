// Loops whose bounds become constants when a kernel is specialised.
// FORMS: specialised
#include "check.h"
#include <vector>

constexpr int kBlocks = 2, kThreads = 64, kWidth = 50;

/// Mesa 22 goes wrong when it compares a widened index with a constant.
__global__ void number(int* out, long long count) {
  for (long long i = threadIdx.x; i < count; i += blockDim.x) out[i] = i;
}

/// With no more rows than blocks, the loop can become an `if`. PoCL 3 would then send all threads
/// the way of the first after the barrier.
__global__ void sumRuns(int* sums, const int* numbers, size_t rows, size_t width) {
  int sum = 0;
  for (size_t row = blockIdx.x; row < rows; row += gridDim.x) {
    __syncthreads();
    for (size_t i = threadIdx.x; i < width; i += blockDim.x)
      for (int k = 0; k < numbers[i] % 3; ++k) sum += numbers[i + k];
  }
  sums[blockIdx.x * kThreads + threadIdx.x] = sum;
}

int main() {
  std::vector<int> got(kBlocks * kThreads);
  const size_t bytes = got.size() * sizeof(int);
  int *numbers = nullptr, *sums = nullptr;
  CUDA_OK(cudaMalloc(&numbers, bytes));
  CUDA_OK(cudaMalloc(&sums, bytes));
  number<<<1, kThreads>>>(numbers, got.size());
  for (int rows = 1; rows <= kBlocks; ++rows) {
    sumRuns<<<kBlocks, kThreads>>>(sums, numbers, rows, kWidth);
    CUDA_OK(cudaMemcpy(got.data(), sums, bytes, cudaMemcpyDeviceToHost));
    for (int place = 0; place < kBlocks * kThreads; ++place) {
      const int i = place % kThreads, sum[] = {0, i, 2 * i + 1};
      EXPECT(got[place] == (place / kThreads < rows && i < kWidth ? sum[i % 3] : 0));
    }
  }
  std::puts("PASS");
}

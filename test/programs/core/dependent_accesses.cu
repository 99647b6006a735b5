// A thread reads what it has just written, in kernels simple enough for a CPU to vectorise.
// FORMS: specialised
#include "check.h"
#include <vector>

constexpr int kThreads = 128;

template <int Each>
__host__ __device__ void update(float* a, float* b, const float* c, long thread) {
  for (long i = thread * Each; i < (thread + 1) * Each; ++i) {
    a[i] = c[i] + 1;
    b[i] += 2;
    b[i] += a[i];
  }
}

template <int Each>
__global__ void updateAll(float* a, float* b, const float* c) {
  update<Each>(a, b, c, long{threadIdx.y} * blockDim.x + threadIdx.x);
}

template <int Each>
static void check(int width) {
  constexpr int kCount = kThreads * Each;
  std::vector<float> expected(3 * kCount), got(expected.size());
  for (size_t i = 0; i < expected.size(); ++i) expected[i] = i % 37;
  const size_t bytes = expected.size() * sizeof(float);
  float* all = nullptr;
  CUDA_OK(cudaMalloc(&all, bytes));
  CUDA_OK(cudaMemcpy(all, expected.data(), bytes, cudaMemcpyHostToDevice));
  updateAll<Each><<<1, dim3(width, kThreads / width)>>>(all, all + kCount, all + 2 * kCount);
  CUDA_OK(cudaMemcpy(got.data(), all, bytes, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaFree(all));
  for (int thread = 0; thread < kThreads; ++thread)
    update<Each>(&expected[0], &expected[kCount], &expected[2 * kCount], thread);
  EXPECT(got == expected);
}

int main() {
  for (const int width : {2, 8, 16}) check<1>(width);
  for (const int width : {1, kThreads}) check<2>(width);
  check<8>(kThreads);
  std::puts("PASS");
}

// cudaLaunchKernel copies its arguments when called; function attributes and occupancy
// figures describe the kernel and fit the device's own limits.
#include "check.h"
#include <vector>

struct Line {
  char sign;
  long long slope;
  short intercept;
};

__global__ void __launch_bounds__(128) reversedLine(long long* out, char extra, Line line) {
  __shared__ long long fixed[128];
  extern __shared__ int flexible[];
  int t = threadIdx.x, mirror = blockDim.x - 1 - t;
  fixed[t] = line.sign * line.slope * t;
  flexible[t] = line.intercept + extra * blockIdx.x;
  __syncthreads();
  out[blockIdx.x * blockDim.x + t] = fixed[mirror] + flexible[mirror];
}

int main() {
  cudaDeviceProp prop;
  CUDA_OK(cudaGetDeviceProperties(&prop, 0));
  cudaFuncAttributes attributes;
  CUDA_OK(cudaFuncGetAttributes(&attributes, reversedLine));
  EXPECT(attributes.maxThreadsPerBlock == 128);
  EXPECT(attributes.sharedSizeBytes >= 1024 &&
         attributes.sharedSizeBytes <= prop.sharedMemPerBlock);

  int light = 0, heavy = 0, minGrid = 0, block = 0;
  const size_t lots = prop.sharedMemPerBlock / 2;
  CUDA_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&light, reversedLine, 64, 256));
  CUDA_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&heavy, reversedLine, 64, lots));
  EXPECT(heavy >= 1 && heavy <= light && light * 64 <= prop.maxThreadsPerMultiProcessor);
  EXPECT(heavy * lots <= prop.sharedMemPerMultiprocessor);
  CUDA_OK(cudaOccupancyMaxPotentialBlockSize(&minGrid, &block, reversedLine, 512));
  EXPECT(minGrid >= 1 && block >= 1 && block <= 128);

  const int blocks = 3, n = blocks * block;
  long long *data, *out;
  CUDA_OK(cudaMalloc(&data, 2 * n * sizeof(long long)));
  char extra = 7;
  Line line{1, 10000000019LL, -300};
  void* args[] = {&out, &extra, &line};
  for (int pass = 0; pass < 2; pass++) {
    out = data + pass * n;
    CUDA_OK(
        cudaLaunchKernel((const void*)reversedLine, dim3(blocks), dim3(block), args, 512, nullptr));
    line.sign += 2;
    extra += 4;
  }

  std::vector<long long> got(2 * n);
  CUDA_OK(cudaMemcpy(got.data(), data, got.size() * sizeof(long long), cudaMemcpyDeviceToHost));
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < n; i++) {
      long long want = (1 + 2 * pass) * line.slope * (block - 1 - i % block) - 300 +
                       (7 + 4 * pass) * (i / block);
      EXPECT(got[pass * n + i] == want);
    }
  CUDA_OK(cudaFree(data));
  std::puts("PASS");
}

// A first kernel: y = a * x + y on whichever OpenCL device is present.
//   nvcc first_kernel.cu -o first_kernel && ./first_kernel
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <cuda_runtime.h>

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main() {
  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));

  const int n = 100000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> x(n), y(n, 1.0f);
  for (int i = 0; i < n; ++i) x[i] = float(i);

  float *deviceX, *deviceY;
  check(cudaMalloc(&deviceX, bytes));
  check(cudaMalloc(&deviceY, bytes));
  check(cudaMemcpy(deviceX, x.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(deviceY, y.data(), bytes, cudaMemcpyHostToDevice));
  saxpy<<<(n + 255) / 256, 256>>>(n, 2.0f, deviceX, deviceY);
  check(cudaGetLastError());
  check(cudaMemcpy(y.data(), deviceY, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(deviceX));
  check(cudaFree(deviceY));

  int right = 0;
  for (int i = 0; i < n; ++i) right += y[i] == 2.0f * x[i] + 1.0f;
  std::printf("saxpy on %s: %d of %d results are right\n", device.name, right, n);
  return right == n ? 0 : 1;
}

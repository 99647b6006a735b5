// One layer of a neural network: cuBLAS multiplies the matrices, then a kernel applies ReLU.
//   nvcc matrix_product.cu -o matrix_product -lcublas && ./matrix_product
// FLAGS: -lcublas
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <cublas_v2.h>
#include <cuda_runtime.h>

// Both APIs return 0 for success.
#define CHECK(call)                                                                                \
  if (int status = (call)) {                                                                       \
    std::fprintf(stderr, "%s returned %d\n", #call, status);                                       \
    std::exit(1);                                                                                  \
  }

__global__ void relu(float* values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = fmaxf(values[i], 0.0f);
}

static float* upload(const std::vector<float>& values) {
  float* copy;
  CHECK(cudaMalloc(&copy, values.size() * sizeof(float)));
  CHECK(cudaMemcpy(copy, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  // As cuBLAS wants them, the matrices are column-major: A is m by k, B is k by n.
  const int m = 96, n = 64, k = 80;
  std::vector<float> a(m * k), b(k * n), c(m * n);
  for (int i = 0; i < m * k; ++i) a[i] = std::sin(float(i));
  for (int i = 0; i < k * n; ++i) b[i] = std::cos(float(i));
  float *deviceA = upload(a), *deviceB = upload(b), *deviceC = upload(c);

  cublasHandle_t blas;
  const float one = 1, zero = 0;
  CHECK(cublasCreate(&blas));
  CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, deviceA, m, deviceB, k, &zero,
                    deviceC, m));
  relu<<<(m * n + 255) / 256, 256>>>(deviceC, m * n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(c.data(), deviceC, c.size() * sizeof(float), cudaMemcpyDeviceToHost));
  CHECK(cublasDestroy(blas));
  for (float* matrix : {deviceA, deviceB, deviceC}) CHECK(cudaFree(matrix));

  int right = 0;
  for (int column = 0; column < n; ++column) {
    for (int row = 0; row < m; ++row) {
      double sum = 0;
      for (int i = 0; i < k; ++i) sum += double(a[i * m + row]) * b[column * k + i];
      right += std::abs(c[column * m + row] - std::max(sum, 0.0)) < 1e-4;
    }
  }
  std::printf("relu(A * B): %d of %d results are right\n", right, m * n);
  return right == m * n ? 0 : 1;
}

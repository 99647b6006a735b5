// ONLY: pocl pocl+portable oclgrind pocl7 intel
// Strided and pointer-array batched gemm, geam and trsm run in their handle's stream, in order
// with kernels, and trsm reads only its triangle (tolerance 1e-4).
#include "check.h"
#include <cmath>
#include <cublas_v2.h>
#include <vector>

constexpr int M = 10, N = 6, Batch = 3, Ld = 12, Stride = Ld * M + 8, Size = Batch * Stride;

// Each matrix is lower triangular with a heavy diagonal.
__host__ __device__ float lower(int b, int i, int j) {
  return i < j ? 0 : i == j ? 3.0f + b : ((i * 3 + j + b) % 5 - 2) / 7.0f;
}
__host__ __device__ float unknown(int b, int i, int j) {
  return ((i * 5 + j * 3 + b * 7) % 11 - 5) / 3.0f;
}

__global__ void prepare(float* l, float* x) {
  int b = blockIdx.x, i = threadIdx.x, j = threadIdx.y;
  l[b * Stride + i + j * Ld] = lower(b, i, j);
  if (j < N) x[b * Stride + i + j * Ld] = unknown(b, i, j);
}

__global__ void spoilUpper(float* l) {
  if (threadIdx.x < threadIdx.y) l[threadIdx.x + threadIdx.y * Ld] = 1e6f;
}

int main() {
  float *l, *x, *y, *z, *w, **table;
  for (float** p : {&l, &x, &y, &z, &w}) CUDA_OK(cudaMalloc(p, Size * sizeof(float)));
  float* pointers[3 * Batch];
  for (int b = 0; b < Batch; b++) {
    pointers[b] = l + b * Stride;
    pointers[Batch + b] = x + b * Stride;
    pointers[2 * Batch + b] = z + (Batch - 1 - b) * Stride; // results in reverse order
  }
  CUDA_OK(cudaMalloc(&table, sizeof pointers));
  cudaStream_t stream;
  cublasHandle_t blas;
  CUDA_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  STATUS_OK(cublasCreate(&blas));
  STATUS_OK(cublasSetStream(blas, stream));
  CUDA_OK(cudaMemcpyAsync(table, pointers, sizeof pointers, cudaMemcpyHostToDevice, stream));
  for (float* p : {y, z, w}) CUDA_OK(cudaMemsetAsync(p, 0xFF, Size * sizeof(float), stream)); // NaN
  auto fetch = [&](const float* p) {
    std::vector<float> h(Size);
    CUDA_OK(cudaMemcpyAsync(h.data(), p, Size * sizeof(float), cudaMemcpyDeviceToHost, stream));
    CUDA_OK(cudaStreamSynchronize(stream));
    return h;
  };

  const float one = 1, zero = 0, two = 2, minusThree = -3;
  const auto plain = CUBLAS_OP_N, flipped = CUBLAS_OP_T;
  prepare<<<Batch, dim3(M, M), 0, stream>>>(l, x);
  STATUS_OK(cublasSgemmStridedBatched(blas, plain, plain, M, N, M, &one, l, Ld, Stride, x, Ld,
                                      Stride, &zero, y, Ld, Stride, Batch));
  STATUS_OK(cublasSgemmBatched(blas, flipped, plain, M, N, M, &one, table, Ld, table + Batch, Ld,
                               &zero, table + 2 * Batch, Ld, Batch));
  STATUS_OK(cublasSgeam(blas, flipped, flipped, N, M, &two, y, Ld, &minusThree, x, Ld, w, N));
  auto products = fetch(y), transposed = fetch(z), combined = fetch(w);
  spoilUpper<<<1, dim3(M, M), 0, stream>>>(l);
  STATUS_OK(cublasStrsm(blas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, plain, CUBLAS_DIAG_NON_UNIT,
                        M, N, &two, l, Ld, y, Ld));
  auto solved = fetch(y);

  for (int b = 0; b < Batch; b++)
    for (int j = 0; j < N; j++) {
      for (int i = 0; i < M; i++) {
        double lx = 0, ltx = 0;
        for (int k = 0; k < M; k++)
          lx += double(lower(b, i, k)) * unknown(b, k, j),
              ltx += double(lower(b, k, i)) * unknown(b, k, j);
        EXPECT(std::fabs(products[b * Stride + i + j * Ld] - lx) < 1e-4);
        EXPECT(std::fabs(transposed[(Batch - 1 - b) * Stride + i + j * Ld] - ltx) < 1e-4);
        if (b > 0) continue;
        EXPECT(std::fabs(combined[j + i * N] - (2 * lx - 3 * unknown(0, i, j))) < 1e-4);
        EXPECT(std::fabs(solved[i + j * Ld] - 2 * unknown(0, i, j)) < 1e-4);
      }
      EXPECT(std::isnan(solved[b * Stride + M + j * Ld])); // padding was never written
    }
  STATUS_OK(cublasDestroy(blas));
  std::puts("PASS");
}

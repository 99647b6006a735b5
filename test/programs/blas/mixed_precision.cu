// ONLY: pocl pocl+portable oclgrind pocl7 intel
// FLAGS: -lcublasLt
// cublasGemmEx accumulates half and bfloat16 inputs in float (exact for these data), and
// cublasLtMatmul adds a per-row bias and then applies GELU (tolerance 3e-3, which admits the tanh
// form).
#include "check.h"
#include <cmath>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

constexpr int M = 24, N = 16, K = 72;

// Seven significant bits each: exact in both 16-bit types, while their products are not.
static double weight(int i) { return (i * 37 % 251 - 125) / 128.0; }
static double input(int i) { return (i * 53 % 241 - 120) / 256.0; }
static double bias(int i) { return (i - 12) / 8.0; }
static double product(int i, int j) {
  double sum = 0;
  for (int k = 0; k < K; k++) sum += weight(k + i * K) * input(k + j * K);
  return sum;
}

template <class T>
static T* upload(int n, double (*value)(int)) {
  std::vector<T> h(n);
  for (int i = 0; i < n; i++) h[i] = T(float(value(i)));
  T* d;
  CUDA_OK(cudaMalloc(&d, n * sizeof(T)));
  CUDA_OK(cudaMemcpy(d, h.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  return d;
}

template <class T>
static void checkGemmEx(cublasHandle_t blas, cudaDataType type) {
  const float alpha = 2, beta = -1;
  float *c = upload<float>(M * N, bias), got[M * N];
  STATUS_OK(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &alpha, upload<T>(K * M, weight),
                         type, K, upload<T>(K * N, input), type, K, &beta, c, CUDA_R_32F, M,
                         CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  CUDA_OK(cudaMemcpy(got, c, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < M * N; i++)
    EXPECT(std::fabs(got[i] - (2 * product(i % M, i / M) - bias(i))) < 1e-5);
}

int main() {
  cublasHandle_t blas;
  STATUS_OK(cublasCreate(&blas));
  checkGemmEx<__half>(blas, CUDA_R_16F);
  checkGemmEx<__nv_bfloat16>(blas, CUDA_R_16BF);
  STATUS_OK(cublasDestroy(blas));

  float *a = upload<float>(K * M, weight), *b = upload<float>(K * N, input),
        *rowBias = upload<float>(M, bias);
  float *d = upload<float>(M * N, bias), got[M * N];
  cublasLtHandle_t lt;
  cublasLtMatmulDesc_t op;
  cublasLtMatrixLayout_t aLayout, bLayout, dLayout;
  const cublasOperation_t transpose = CUBLAS_OP_T;
  const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_GELU_BIAS;
  STATUS_OK(cublasLtCreate(&lt));
  STATUS_OK(cublasLtMatmulDescCreate(&op, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  STATUS_OK(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_TRANSA, &transpose,
                                           sizeof transpose));
  STATUS_OK(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue,
                                           sizeof epilogue));
  STATUS_OK(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &rowBias,
                                           sizeof rowBias));
  STATUS_OK(cublasLtMatrixLayoutCreate(&aLayout, CUDA_R_32F, K, M, K));
  STATUS_OK(cublasLtMatrixLayoutCreate(&bLayout, CUDA_R_32F, K, N, K));
  STATUS_OK(cublasLtMatrixLayoutCreate(&dLayout, CUDA_R_32F, M, N, M));
  void* workspace;
  const size_t workspaceBytes = 4 << 20;
  const float alpha = 0.5f, beta = 0;
  CUDA_OK(cudaMalloc(&workspace, workspaceBytes));
  STATUS_OK(cublasLtMatmul(lt, op, &alpha, a, aLayout, b, bLayout, &beta, d, dLayout, d, dLayout,
                           nullptr, workspace, workspaceBytes, nullptr));
  CUDA_OK(cudaMemcpy(got, d, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < M * N; i++) {
    double v = 0.5 * product(i % M, i / M) + bias(i % M);
    EXPECT(std::fabs(got[i] - 0.5 * v * std::erfc(-v / std::sqrt(2.0))) < 3e-3);
  }
  for (auto layout : {aLayout, bLayout, dLayout}) STATUS_OK(cublasLtMatrixLayoutDestroy(layout));
  STATUS_OK(cublasLtMatmulDescDestroy(op));
  STATUS_OK(cublasLtDestroy(lt));
  std::puts("PASS");
}

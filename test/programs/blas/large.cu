// ONLY: pocl pocl7 intel
// Products big enough for each of a GPU's tiles, with ragged edges, all transposes, and aligned or
// odd layouts. The data are small integers, so results are exact.
#include "check.h"

#include <cublas_v2.h>

#include <cmath>
#include <vector>

static cublasHandle_t blas;

static int valueAt(size_t at) { return int((at * 2654435761U >> 13) % 7) - 3; }

template <class T>
static void check(cudaDataType type, int m, int n, int k, int variant) {
  const bool flipA = variant & 1, flipB = variant & 2;
  const int odd = variant >> 2;
  const auto leading = [&](int rows) { return size_t(rows + 8) / 8 * 8 + odd; };
  const size_t lda = leading(flipA ? k : m), ldb = leading(flipB ? n : k), ldc = leading(m);
  const size_t startB = lda * (flipA ? m : k) + odd;
  std::vector<T> inputs(startB + ldb * (flipB ? k : n));
  for (size_t at = 0; at < inputs.size(); at++) inputs[at] = T(float(valueAt(at)));
  // With beta = 0, what C held does not matter.
  const float alpha = 2, beta = flipA ? 0 : -1, old = flipA ? NAN : 5;
  std::vector<float> c(ldc * (n + 1), old);

  T* operands;
  float* result;
  CUDA_OK(cudaMalloc(&operands, inputs.size() * sizeof(T)));
  CUDA_OK(cudaMalloc(&result, c.size() * sizeof(float)));
  CUDA_OK(cudaMemcpy(operands, inputs.data(), inputs.size() * sizeof(T), cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemcpy(result, c.data(), c.size() * sizeof(float), cudaMemcpyHostToDevice));
  EXPECT(cublasSgemmEx(blas, cublasOperation_t(flipA), cublasOperation_t(flipB), m, n, k, &alpha,
                       operands, type, lda, operands + startB, type, ldb, &beta, result + odd,
                       CUDA_R_32F, ldc) == CUBLAS_STATUS_SUCCESS);
  CUDA_OK(cudaMemcpy(c.data(), result, c.size() * sizeof(float), cudaMemcpyDeviceToHost));
  CUDA_OK(cudaFree(operands));
  CUDA_OK(cudaFree(result));

  // The last rows and columns and those just beyond them, and a scattering of the rest.
  for (int j = 0; j <= n; j = j < n - 40 ? j + 37 : j + 1)
    for (int i = j % 29; i <= m; i = i < m - 32 ? i + 29 : i + 1) {
      const float got = c[odd + i + j * ldc];
      int sum = 0;
      for (size_t l = 0; l < size_t(k); l++)
        sum += valueAt(flipA ? l + i * lda : i + l * lda) *
               valueAt(startB + (flipB ? j + l * ldb : l + j * ldb));
      if (i < m && j < n)
        EXPECT(got == alpha * sum + beta * 5);
      else
        EXPECT(flipA ? std::isnan(got) : got == old);
    }
}

int main() {
  EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  const int shapes[][3] = {{2036, 2041, 131}, {1020, 1015, 203}, {169, 1021, 1501}};
  for (const auto [m, n, k] : shapes)
    for (int variant = 0; variant < 8; variant++) {
      check<float>(CUDA_R_32F, m, n, k, variant);
      if (variant % 3 == 0) check<__nv_bfloat16>(CUDA_R_16BF, m, n, k, variant);
    }
  std::puts("PASS");
}

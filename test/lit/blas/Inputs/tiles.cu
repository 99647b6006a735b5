// Products with ragged tiles and an incomplete panel, whose operands are aligned or not, in both
// layouts. With an argument, it multiplies halves.
#include "blas/reference.h"

int main(int count, char**) {
  return runTrials(4, [&](int trial) {
    const int m = trial < 2 ? 68 : 37, n = between(20, 40), k = between(17, 23);
    const auto left = cublasOperation_t(trial % 2), right = cublasOperation_t(trial / 2);
    const Scalar alpha(1.5), beta(trial % 3);
    const auto stored = [&](const Dense& values, cudaDataType type) {
      const int ld = trial % 3 == 0 ? values.rows / 4 * 4 + 4 : values.rows | 1;
      return Operand(values, ld, [=](int i, int j) { return i + long(j) * ld; }, type, true);
    };
    const cudaDataType type = count > 1 ? CUDA_R_16F : precision;
    const Operand a = stored(anyDense(m, k).after(left), type);
    const Operand b = stored(anyDense(k, n).after(right), type);
    const Operand c = stored(anyDense(m, n), precision);
    BLAS_OK(cublasGemmEx(blas, left, right, m, n, k, alpha, a, type, a.ld, b, type, b.ld, beta, c,
                         precision, c.ld, isDouble() ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F,
                         CUBLAS_GEMM_DEFAULT));
    EXPECT_HOLDS(c, alpha * (a.after(left) * b.after(right)) + beta * c);
  });
}

// ONLY: pocl
// ENV: CULANTRO_GEMM=clblast
// CLBlast gets interior pointers, and is kept from the cases where it differs from cuBLAS.
#include "reference.h"

int main() {
  setenv("BLAS_PRECISIONS", "S", 1);
  return runTrials(12, [](int trial) {
    const int m = between(1, 40), n = between(1, 40), k = trial == 0 ? 0 : between(1, 40);
    const auto right = anyOf<cublasOperation_t>(2);
    const Scalar alpha(trial == 2 ? 0 : 1.5), beta(trial % 2);
    const auto nans = [](int, int) { return NAN; };
    const Operand a = trial == 2 ? matrix(Dense(m, k, nans)) : matrix(m, k),
                  b = matrix(k, n, right);
    const Operand c = trial % 2 ? matrix(m, n) : matrix(Dense(m, n, nans));
    EACH(gemm, CUBLAS_OP_N, right, m, n, k, alpha, a, a.ld, b, b.ld, beta, c, c.ld);
    const Dense product = trial == 2 ? 0.0 * anyDense(m, n) : alpha * (a * b.after(right));
    EXPECT_HOLDS(c, trial % 2 ? product + c : product);
  });
}

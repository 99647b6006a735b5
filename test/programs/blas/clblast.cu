// ONLY: pocl
// ENV: CULANTRO_GEMM=clblast
// CLBlast gets interior pointers, and is kept from the cases where it differs from cuBLAS.
#include "reference.h"

/// CLBlast copies large operands into a workspace. The data are small integers.
static void checkLarge() {
  constexpr int kM = 901, kN = 930, kK = 1100;
  std::vector<float> a(kM * kK), b(kK * kN);
  for (std::vector<float>* values : {&a, &b})
    for (float& value : *values) value = between(-3, 3);
  const Memory c(std::vector<float>(kM * kN, 1));
  const float one = 1;
  BLAS_OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, kM, kN, kK, &one, Memory(a), kM, Memory(b),
                      kK, &one, c, kM));
  const std::vector<float> got = c.fetch<float>();
  for (int at = kM * kN - 1; at >= 0; at -= 97) {
    float sum = 1;
    for (int l = 0; l < kK; l++) sum += a[at % kM + l * kM] * b[l + at / kM * kK];
    EXPECT(got[at] == sum);
  }
}

int main() {
  setenv("BLAS_PRECISIONS", "S", 1);
  return runTrials(12, [](int trial) {
    if (trial == 3) checkLarge();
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

// ONLY: pocl pocl7 intel
// gemm in four types and all transposes on sub-matrices of larger arrays: beta = 0 ignores NaN in
// C, k = 0 only scales, n = 0 does nothing, bad sizes are refused. Tolerance 1e-4 (single), 1e-12
// (double).
#include "check.h"
#include <cmath>
#include <complex>
#include <cublas_v2.h>
#include <vector>

using Wide = std::complex<double>;
constexpr int Ld = 41, Size = Ld * Ld, Start = Ld + 2;
static cublasHandle_t blas;

template <class T>
static T narrow(Wide v) {
  if constexpr (std::is_floating_point_v<T>)
    return T(v.real());
  else
    return T(v);
}

template <class T>
static Wide element(const std::vector<T>& m, cublasOperation_t op, int i, int j) {
  Wide v = op == CUBLAS_OP_N ? m[Start + i + j * Ld] : m[Start + j + i * Ld];
  return op == CUBLAS_OP_C ? std::conj(v) : v;
}

template <class T, class Api, class Gemm>
static void check(Gemm gemm, double tolerance) {
  std::vector<T> a(Size), b(Size), c(Size), got(Size);
  for (int i = 0; i < Size; i++)
    a[i] = narrow<T>(std::polar(1.0, 0.7 * i)), b[i] = narrow<T>(std::polar(0.8, 1.9 * i));
  Api *da, *db, *dc;
  for (Api** p : {&da, &db, &dc}) CUDA_OK(cudaMalloc(p, Size * sizeof(T)));
  CUDA_OK(cudaMemcpy(da, a.data(), Size * sizeof(T), cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemcpy(db, b.data(), Size * sizeof(T), cudaMemcpyHostToDevice));

  struct Case {
    int m, n, k;
    Wide beta;
  };
  for (Case t : {Case{35, 18, 27, {-0.5, 0.25}}, Case{9, 33, 4, 0.0}, Case{7, 5, 0, 2.0},
                 Case{7, 0, 5, 2.0}})
    for (auto opA : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C})
      for (auto opB : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}) {
        alignas(16) const T alpha = narrow<T>({1.25, -0.5});
        alignas(16) const T beta = narrow<T>(t.beta);
        std::vector<Wide> want(Size);
        for (int i = 0; i < Size; i++) want[i] = c[i] = narrow<T>(Wide(i % 7, i % 3));
        for (int j = 0; j < t.n; j++)
          for (int i = 0; i < t.m; i++) {
            Wide sum = 0;
            for (int l = 0; l < t.k; l++) sum += element(a, opA, i, l) * element(b, opB, l, j);
            int at = Start + i + j * Ld;
            want[at] = Wide(alpha) * sum + Wide(beta) * want[at];
            if (t.beta == 0.0) c[at] = T(NAN);
          }
        CUDA_OK(cudaMemcpy(dc, c.data(), Size * sizeof(T), cudaMemcpyHostToDevice));
        auto call = [&](int m, int ldc) {
          return gemm(blas, opA, opB, m, t.n, t.k, reinterpret_cast<const Api*>(&alpha), da + Start,
                      Ld, db + Start, Ld, reinterpret_cast<const Api*>(&beta), dc + Start, ldc);
        };
        EXPECT(call(t.m, Ld) == CUBLAS_STATUS_SUCCESS);
        if (t.m == 35 && opA == CUBLAS_OP_N && opB == CUBLAS_OP_N)
          EXPECT(call(-1, Ld) == CUBLAS_STATUS_INVALID_VALUE &&
                 call(t.m, t.m - 1) == CUBLAS_STATUS_INVALID_VALUE);
        CUDA_OK(cudaMemcpy(got.data(), dc, Size * sizeof(T), cudaMemcpyDeviceToHost));
        for (int i = 0; i < Size; i++) EXPECT(std::abs(Wide(got[i]) - want[i]) <= tolerance);
      }
  for (Api* p : {da, db, dc}) CUDA_OK(cudaFree(p));
}

int main() {
  EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  check<float, float>(cublasSgemm, 1e-4);
  check<double, double>(cublasDgemm, 1e-12);
  check<std::complex<float>, cuComplex>(cublasCgemm, 1e-4);
  check<std::complex<double>, cuDoubleComplex>(cublasZgemm, 1e-12);
  EXPECT(cublasDestroy(blas) == CUBLAS_STATUS_SUCCESS);
  std::puts("PASS");
}

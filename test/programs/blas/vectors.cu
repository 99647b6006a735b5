// ONLY: pocl pocl+portable oclgrind pocl7 intel
// Level 1 and 2 cuBLAS with strides, negative increments and interior pointers; isamax counts from
// 1 and picks the first of equals; scalars may live on the device. Data are small dyadic numbers,
// so all but nrm2 are exact.
#include "check.h"
#include <cmath>
#include <cublas_v2.h>
#include <vector>

#define BLAS_OK(call) EXPECT((call) == CUBLAS_STATUS_SUCCESS)

template <class T>
static T* upload(const std::vector<T>& h) {
  T* d;
  CUDA_OK(cudaMalloc(&d, h.size() * sizeof(T)));
  CUDA_OK(cudaMemcpy(d, h.data(), h.size() * sizeof(T), cudaMemcpyHostToDevice));
  return d;
}
template <class T>
static bool holds(const T* d, const std::vector<T>& want) {
  std::vector<T> h(want.size());
  CUDA_OK(cudaMemcpy(h.data(), d, h.size() * sizeof(T), cudaMemcpyDeviceToHost));
  return h == want;
}

int main() {
  cublasHandle_t blas;
  BLAS_OK(cublasCreate(&blas));
  const int n = 77;
  std::vector<float> x(2 * n + 1), y(3 * n);
  for (size_t i = 0; i < x.size(); i++) x[i] = (int(i * 7 % 19) - 9) / 2.0f;
  for (size_t i = 0; i < y.size(); i++) y[i] = int(i * 5 % 13) - 6;
  x[1 + 2 * 20] = -8, x[1 + 2 * 60] = 8, x[2] = 100; // x[2] lies between the strided elements
  float *dx = upload(x), *dy = upload(y), alpha = 1.5f, result;

  // With a negative increment the vector is walked from its far end.
  double dot = 0, squares = 0, magnitudes = 0;
  BLAS_OK(cublasSaxpy(blas, n, &alpha, dx + 1, 2, dy, -3));
  for (int i = 0; i < n; i++) {
    double xi = x[1 + 2 * i];
    y[3 * (n - 1 - i)] += alpha * xi;
    dot += xi * y[3 * (n - 1 - i)], squares += xi * xi, magnitudes += std::fabs(xi);
  }
  EXPECT(holds(dy, y));
  BLAS_OK(cublasSdot(blas, n, dx + 1, 2, dy, -3, &result));
  EXPECT(result == dot);
  BLAS_OK(cublasSnrm2(blas, n, dx + 1, 2, &result));
  EXPECT(std::fabs(result / std::sqrt(squares) - 1) < 1e-5);
  int index = -1;
  BLAS_OK(cublasIsamax(blas, n, dx + 1, 2, &index));
  EXPECT(index == 21);
  BLAS_OK(cublasIsamax(blas, 0, dx, 1, &index));
  EXPECT(index == 0);

  float* scalar = upload(std::vector<float>{0});
  BLAS_OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  BLAS_OK(cublasSasum(blas, n, dx + 1, 2, scalar));
  BLAS_OK(cublasSscal(blas, n, scalar, dy + 1, 3));
  for (int i = 0; i < n; i++) y[1 + 3 * i] *= magnitudes;
  EXPECT(holds(dy, y));
  BLAS_OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));

  const int rows = 13, cols = 6, lda = 17;
  const double two = 2, zero = 0;
  std::vector<double> a(lda * cols), u(rows), v(cols, NAN);
  for (size_t i = 0; i < a.size(); i++) a[i] = int(i * 11 % 23) - 11;
  for (int i = 0; i < rows; i++) u[i] = i - 4.5;
  double *da = upload(a), *du = upload(u), *dv = upload(v);
  BLAS_OK(cublasDgemv(blas, CUBLAS_OP_T, rows, cols, &two, da + 2, lda, du, -1, &zero, dv, 1));
  BLAS_OK(cublasDger(blas, rows, cols, &two, du, 1, dv, 1, da + 2, lda));
  for (int j = 0; j < cols; j++) {
    v[j] = 0;
    for (int i = 0; i < rows; i++) v[j] += 2 * a[2 + i + j * lda] * u[rows - 1 - i];
    for (int i = 0; i < rows; i++) a[2 + i + j * lda] += 2 * u[i] * v[j];
  }
  EXPECT(holds(dv, v) && holds(da, a));
  EXPECT(cublasDgemv(blas, CUBLAS_OP_N, rows, cols, &two, da, rows - 1, dv, 1, &zero, du, 1) ==
         CUBLAS_STATUS_INVALID_VALUE);
  BLAS_OK(cublasDestroy(blas));
  std::puts("PASS");
}

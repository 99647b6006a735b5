// ONLY: pocl pocl+portable oclgrind pocl7 intel
// Level 1 and 2 cuBLAS with strides, negative increments and interior pointers; isamax counts from
// 1 and picks the first of equals; scalars may live on the device. Data are small dyadic numbers,
// so all but nrm2 are exact.
#include "device_array.h"
#include <cmath>
#include <cublas_v2.h>
#include <vector>

int main() {
  cublasHandle_t blas;
  STATUS_OK(cublasCreate(&blas));
  const int n = 77;
  std::vector<float> x(2 * n + 1), y(3 * n);
  for (size_t i = 0; i < x.size(); i++) x[i] = (int(i * 7 % 19) - 9) / 2.0f;
  for (size_t i = 0; i < y.size(); i++) y[i] = int(i * 5 % 13) - 6;
  x[1 + 2 * 20] = -8, x[1 + 2 * 60] = 8, x[2] = 100; // x[2] lies between the strided elements
  const DeviceArray<float> dx(x), dy(y);
  float alpha = 1.5f, result;

  // With a negative increment the vector is walked from its far end.
  double dot = 0, squares = 0, magnitudes = 0;
  STATUS_OK(cublasSaxpy(blas, n, &alpha, dx + 1, 2, dy, -3));
  for (int i = 0; i < n; i++) {
    double xi = x[1 + 2 * i];
    y[3 * (n - 1 - i)] += alpha * xi;
    dot += xi * y[3 * (n - 1 - i)], squares += xi * xi, magnitudes += std::fabs(xi);
  }
  EXPECT(dy.read() == y);
  STATUS_OK(cublasSdot(blas, n, dx + 1, 2, dy, -3, &result));
  EXPECT(result == dot);
  STATUS_OK(cublasSnrm2(blas, n, dx + 1, 2, &result));
  EXPECT(std::fabs(result / std::sqrt(squares) - 1) < 1e-5);
  int index = -1;
  STATUS_OK(cublasIsamax(blas, n, dx + 1, 2, &index));
  EXPECT(index == 21);
  STATUS_OK(cublasIsamax(blas, 0, dx, 1, &index));
  EXPECT(index == 0);

  const DeviceArray<float> scalar(1);
  STATUS_OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  STATUS_OK(cublasSasum(blas, n, dx + 1, 2, scalar));
  STATUS_OK(cublasSscal(blas, n, scalar, dy + 1, 3));
  for (int i = 0; i < n; i++) y[1 + 3 * i] *= magnitudes;
  EXPECT(dy.read() == y);
  STATUS_OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));

  const int rows = 13, cols = 6, lda = 17;
  const double two = 2, zero = 0;
  std::vector<double> a(lda * cols), u(rows), v(cols, NAN);
  for (size_t i = 0; i < a.size(); i++) a[i] = int(i * 11 % 23) - 11;
  for (int i = 0; i < rows; i++) u[i] = i - 4.5;
  const DeviceArray<double> da(a), du(u), dv(v);
  STATUS_OK(cublasDgemv(blas, CUBLAS_OP_T, rows, cols, &two, da + 2, lda, du, -1, &zero, dv, 1));
  STATUS_OK(cublasDger(blas, rows, cols, &two, du, 1, dv, 1, da + 2, lda));
  for (int j = 0; j < cols; j++) {
    v[j] = 0;
    for (int i = 0; i < rows; i++) v[j] += 2 * a[2 + i + j * lda] * u[rows - 1 - i];
    for (int i = 0; i < rows; i++) a[2 + i + j * lda] += 2 * u[i] * v[j];
  }
  EXPECT(dv.read() == v && da.read() == a);
  EXPECT(cublasDgemv(blas, CUBLAS_OP_N, rows, cols, &two, da, rows - 1, dv, 1, &zero, du, 1) ==
         CUBLAS_STATUS_INVALID_VALUE);
  STATUS_OK(cublasDestroy(blas));
  std::puts("PASS");
}

// cuSOLVER's factorisations, on matrices of more than one panel.
// FLAGS: -lcusolver
// ONLY: pocl pocl7 intel
#include "matrix.h"

#include <algorithm>
#include <cusolverDn.h>

constexpr int kOrder = 37;
cusolverDnHandle_t handle;

void checkCholesky(const DeviceArray<int>& info) {
  const Matrix root = randomMatrix(kOrder, kOrder), b = randomMatrix(kOrder, 2);
  Matrix a = root * applied(2, root) + 9.0 * identity(kOrder, kOrder);
  for (const cublasFillMode_t fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
    const bool lower = fill == CUBLAS_FILL_MODE_LOWER;
    const DeviceMatrix factor(a), x(b);
    DRV_OK(cusolverDnCpotrf(handle, fill, kOrder, factor, kOrder, nullptr, 0, info));
    EXPECT(info.read()[0] == 0);
    EXPECT(isClose(triangle(factor.matrix(), !lower, true), triangle(a, !lower, true), 1e-7));
    DRV_OK(cusolverDnCpotrs(handle, fill, kOrder, 2, factor, kOrder, x, kOrder, info));
    EXPECT(isClose(a * x.matrix(), b));
  }
  a(34, 34) = -1;
  DRV_OK(cusolverDnCpotrf(handle, CUBLAS_FILL_MODE_LOWER, kOrder, DeviceMatrix(a), kOrder, nullptr,
                          0, info));
  EXPECT(info.read()[0] == 35);
}

void checkLu(const DeviceArray<int>& info, int rows, int columns) {
  Matrix a = randomMatrix(rows, columns);
  const int steps = std::min(rows, columns);
  const DeviceMatrix factors(a);
  const DeviceArray<int> pivots(steps);
  DRV_OK(cusolverDnCgetrf(handle, rows, columns, factors, rows, nullptr, pivots, info));
  EXPECT(info.read()[0] == 0);
  if (rows == columns) {
    const Matrix b = randomMatrix(rows, 2);
    const DeviceMatrix x(b);
    DRV_OK(cusolverDnCgetrs(handle, CUBLAS_OP_C, rows, 2, factors, rows, pivots, x, rows, info));
    EXPECT(isClose(applied(2, a) * x.matrix(), b, 1e-4));
  }
  const std::vector<int> swaps = pivots.read();
  for (int i = 0; i < steps; i++)
    for (int j = 0; j < columns; j++) std::swap(a(i, j), a(swaps[i] - 1, j));
  EXPECT(isClose(triangle(factors.matrix(), true, true) * identity(columns, rows) *
                     triangle(factors.matrix(), false),
                 a));
}

void checkQr(const DeviceArray<int>& info) {
  constexpr int kRows = kOrder, kColumns = 34;
  const Matrix a = randomMatrix(kRows, kColumns), c = randomMatrix(kRows, 3);
  const DeviceMatrix factors(a), tau(Matrix(kColumns, 1));
  DRV_OK(cusolverDnCgeqrf(handle, kRows, kColumns, factors, kRows, tau, nullptr, 0, info));
  const DeviceMatrix formed(factors.matrix() * identity(kColumns, kRows));
  DRV_OK(cusolverDnCungqr(handle, kRows, kRows, kColumns, formed, kRows, tau, nullptr, 0, info));
  const Matrix q = formed.matrix();
  EXPECT(isClose(q * triangle(factors.matrix(), false), a));
  EXPECT(isClose(applied(2, q) * q, identity(kRows, kRows)));
  for (const cublasOperation_t operation : {CUBLAS_OP_N, CUBLAS_OP_C}) {
    const DeviceMatrix left(c), right(applied(1, c));
    DRV_OK(cusolverDnCunmqr(handle, CUBLAS_SIDE_LEFT, operation, kRows, 3, kColumns, factors, kRows,
                            tau, left, kRows, nullptr, 0, info));
    DRV_OK(cusolverDnCunmqr(handle, CUBLAS_SIDE_RIGHT, operation, 3, kRows, kColumns, factors,
                            kRows, tau, right, 3, nullptr, 0, info));
    EXPECT(isClose(left.matrix(), applied(operation, q) * c));
    EXPECT(isClose(right.matrix(), applied(1, c) * applied(operation, q)));
  }
}

Matrix diagonal(int rows, const std::vector<float>& values) {
  return tabulated(rows, values.size(), [&](int i, int j) { return i == j ? values[j] : 0; });
}

// The matrix has a lower rank, and its elements' squares underflow.
void checkSingularValues(const DeviceArray<int>& info) {
  const Matrix a = 1e-25 * (randomMatrix(7, 3) * randomMatrix(3, 5));
  const DeviceMatrix u(Matrix(7, 7)), vt(Matrix(5, 5));
  const DeviceArray<float> values(5);
  DRV_OK(cusolverDnCgesvd(handle, 'A', 'A', 7, 5, DeviceMatrix(a), 7, values, u, 7, vt, 5, nullptr,
                          0, nullptr, info));
  const std::vector<float> got = values.read();
  EXPECT(info.read()[0] == 0 && std::is_sorted(got.rbegin(), got.rend()));
  EXPECT(isClose(u.matrix() * diagonal(7, got) * vt.matrix(), a));
  EXPECT(isClose(applied(2, u.matrix()) * u.matrix(), identity(7, 7)));
  EXPECT(isClose(applied(2, vt.matrix()) * vt.matrix(), identity(5, 5)));
}

void checkEigenvalues(const DeviceArray<int>& info) {
  const Matrix half = randomMatrix(6, 6), a = half + applied(2, half);
  const DeviceMatrix vectors(triangle(a, false));
  const DeviceArray<float> values(6);
  RETURNS(CUSOLVER_STATUS_INVALID_VALUE,
          cusolverDnCheevd(handle, cusolverEigMode_t(2), CUBLAS_FILL_MODE_UPPER, 6, vectors, 6,
                           values, nullptr, 0, info));
  DRV_OK(cusolverDnCheevd(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, 6, vectors, 6,
                          values, nullptr, 0, info));
  const std::vector<float> got = values.read();
  EXPECT(info.read()[0] == 0 && std::is_sorted(got.begin(), got.end()));
  EXPECT(isClose(vectors.matrix() * diagonal(6, got) * applied(2, vectors.matrix()), a));
}

int main() {
  DRV_OK(cusolverDnCreate(&handle));
  const DeviceArray<int> info(1);
  checkCholesky(info);
  checkLu(info, kOrder, kOrder);
  checkLu(info, 40, 33);
  checkLu(info, 33, 40);
  checkQr(info);
  checkSingularValues(info);
  checkEigenvalues(info);
  DRV_OK(cusolverDnDestroy(handle));
  return verdict();
}

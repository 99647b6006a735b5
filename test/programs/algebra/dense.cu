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

Matrix positiveMatrix(int order) {
  const Matrix root = randomMatrix(order, order);
  return root * applied(2, root) + 2.0 * identity(order, order);
}

void checkInverses(const DeviceArray<int>& info) {
  const Matrix a = positiveMatrix(5);
  for (const cublasFillMode_t fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
    const bool lower = fill == CUBLAS_FILL_MODE_LOWER;
    const DeviceMatrix inverse(a), unit(a);
    DRV_OK(cusolverDnCpotrf(handle, fill, 5, inverse, 5, nullptr, 0, info));
    DRV_OK(cusolverDnCpotri(handle, fill, 5, inverse, 5, nullptr, 0, info));
    const Matrix half = inverse.matrix();
    EXPECT(isClose(triangle(half, !lower, true), triangle(a, !lower, true), 1e-7));
    EXPECT(isClose(a * (triangle(half, lower) + applied(2, triangle(half, lower, true))),
                   a + identity(5, 5)));
    DRV_OK(cusolverDnXtrtri(handle, fill, CUBLAS_DIAG_UNIT, 5, CUDA_C_32F, unit.data(), 5, nullptr,
                            0, nullptr, 0, info));
    EXPECT(isClose(triangle(unit.matrix(), !lower), triangle(a, !lower), 1e-7));
    EXPECT(
        isClose(triangle(unit.matrix(), lower, true) * triangle(a, lower, true), identity(5, 5)));
  }
}

void checkBatchedCholesky() {
  const Matrix a[] = {positiveMatrix(4), positiveMatrix(4)}, b = randomMatrix(4, 1);
  const DeviceMatrix first(a[0]), second(a[1]), negative(-1.0 * a[0]), x(b), y(b);
  const DeviceArray<float2*> factors(std::vector<float2*>{first, second, negative}),
      sides(std::vector<float2*>{x, y});
  const DeviceArray<int> infos(3);
  DRV_OK(cusolverDnCpotrfBatched(handle, CUBLAS_FILL_MODE_UPPER, 4, factors, 4, infos, 3));
  EXPECT(infos.read() == std::vector({0, 0, 1}));
  DRV_OK(cusolverDnCpotrsBatched(handle, CUBLAS_FILL_MODE_UPPER, 4, 1, factors, 4, sides, 4, infos,
                                 2));
  EXPECT(isClose(a[0] * x.matrix(), b) && isClose(a[1] * y.matrix(), b));
}

void checkWidePivots(const DeviceArray<int>& info) {
  const Matrix a = randomMatrix(6, 6), b = randomMatrix(6, 2);
  const DeviceMatrix factors(a), x(b);
  const DeviceArray<int64_t> pivots(std::vector<int64_t>(6, -1));
  const auto factor = [&](cudaDataType computed) {
    return cusolverDnXgetrf(handle, nullptr, 6, 6, CUDA_C_32F, factors.data(), 6, pivots, computed,
                            nullptr, 0, nullptr, 0, info);
  };
  RETURNS(CUSOLVER_STATUS_INVALID_VALUE, factor(CUDA_C_64F));
  DRV_OK(factor(CUDA_C_32F));
  EXPECT(pivots.read()[5] == 6);
  DRV_OK(cusolverDnXgetrs(handle, nullptr, CUBLAS_OP_N, 6, 2, CUDA_C_32F, factors.data(), 6, pivots,
                          CUDA_C_32F, x.data(), 6, info));
  EXPECT(isClose(a * x.matrix(), b, 1e-4));
}

void checkGeneralisedEigenvalues(const DeviceArray<int>& info) {
  const Matrix half = randomMatrix(5, 5), a = half + applied(2, half), b = positiveMatrix(5);
  const DeviceArray<float> values(5);
  for (const auto type : {CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_TYPE_2, CUSOLVER_EIG_TYPE_3}) {
    const auto fill = type == CUSOLVER_EIG_TYPE_2 ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
    const DeviceMatrix vectors(a);
    DRV_OK(cusolverDnChegvd(handle, type, CUSOLVER_EIG_MODE_VECTOR, fill, 5, vectors, 5,
                            DeviceMatrix(b), 5, values, nullptr, 0, info));
    const Matrix x = vectors.matrix(), scaled = x * diagonal(5, values.read());
    EXPECT(type == CUSOLVER_EIG_TYPE_1
               ? isClose(a * x, b * scaled)
               : isClose((type == CUSOLVER_EIG_TYPE_2 ? a * b : b * a) * x, scaled));
    if (type != CUSOLVER_EIG_TYPE_3) EXPECT(isClose(applied(2, x) * b * x, identity(5, 5)));
  }
  DRV_OK(cusolverDnChegvd(handle, CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_MODE_VECTOR,
                          CUBLAS_FILL_MODE_LOWER, 5, DeviceMatrix(a), 5, DeviceMatrix(-1.0 * b), 5,
                          values, nullptr, 0, info));
  EXPECT(info.read()[0] == 6);
}

void checkSomeEigenvalues(const DeviceArray<int>& info) {
  for (const cusolverEigRange_t range : {CUSOLVER_EIG_RANGE_I, CUSOLVER_EIG_RANGE_V}) {
    const DeviceMatrix vectors(diagonal(4, {7, 1, 3, 5}));
    const DeviceArray<float> values(4);
    int count = 0;
    DRV_OK(cusolverDnCheevdx(handle, CUSOLVER_EIG_MODE_VECTOR, range, CUBLAS_FILL_MODE_LOWER, 4,
                             vectors, 4, 2, 6, 2, 3, &count, values, nullptr, 0, info));
    EXPECT(count == 2 && values.read()[0] == 3 && values.read()[1] == 5);
    EXPECT(abs(vectors.matrix()(2, 0)) == 1 && abs(vectors.matrix()(3, 1)) == 1);
  }
}

void checkJacobi(const DeviceArray<int>& info, int rows, int columns) {
  const int count = std::min(rows, columns);
  const Matrix a = randomMatrix(rows, columns);
  const DeviceMatrix u(Matrix(rows, rows)), v(Matrix(columns, columns));
  const DeviceArray<float> values(count);
  gesvdjInfo_t settings;
  DRV_OK(cusolverDnCreateGesvdjInfo(&settings));
  DRV_OK(cusolverDnCgesvdj(handle, CUSOLVER_EIG_MODE_VECTOR, 0, rows, columns, DeviceMatrix(a),
                           rows, values, u, rows, v, columns, nullptr, 0, info, settings));
  EXPECT(isClose(u.matrix() * diagonal(rows, values.read()) * identity(count, columns) *
                     applied(2, v.matrix()),
                 a));
  EXPECT(isClose(applied(2, v.matrix()) * v.matrix(), identity(columns, columns)));
  int sweeps = 0;
  double residual = 0;
  DRV_OK(cusolverDnXgesvdjGetSweeps(handle, settings, &sweeps));
  DRV_OK(cusolverDnXgesvdjGetResidual(handle, settings, &residual));
  EXPECT(sweeps > 1 && residual > 0 && residual < 1e-5);
  DRV_OK(cusolverDnDestroyGesvdjInfo(settings));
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
  checkInverses(info);
  checkBatchedCholesky();
  checkWidePivots(info);
  checkGeneralisedEigenvalues(info);
  checkSomeEigenvalues(info);
  checkJacobi(info, 5, 3);
  checkJacobi(info, 3, 5);
  DRV_OK(cusolverDnDestroy(handle));
  return verdict();
}

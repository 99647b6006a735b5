// Batches of small eigenvalue and singular value problems. Unsorted, the values of a matrix that
// was padded with zeros stay where the matrix is.
// FLAGS: -lcusolver
// ONLY: pocl pocl7 intel
#include "matrix.h"

#include <algorithm>
#include <cusolverDn.h>

constexpr int kOrder = 4, kBatch = 2;
// For each matrix, the row and column that are zero.
constexpr int kPadding[kBatch] = {0, 2};
cusolverDnHandle_t handle;

Matrix itemOf(const Matrix& batch, int item) {
  const int width = batch.columns / kBatch;
  return tabulated(batch.rows, width, [&](int i, int j) { return batch(i, item * width + j); });
}

std::vector<float> itemOf(const std::vector<float>& values, int item) {
  return {values.begin() + item * kOrder, values.begin() + (item + 1) * kOrder};
}

Matrix paddedBatch(const Matrix& a) {
  return tabulated(a.rows, kBatch * a.columns, [&](int i, int j) {
    const int padding = kPadding[j / a.columns], column = j % a.columns;
    return i == padding || column == padding ? 0 : a(i, column);
  });
}

void checkEigenvalues(bool sorted) {
  const Matrix half = randomMatrix(kOrder, kOrder), a = paddedBatch(half + applied(2, half));
  const DeviceMatrix vectors(a), work(Matrix(1 << 16, 1));
  const DeviceArray<float> values(kBatch * kOrder);
  const DeviceArray<int> infos(kBatch);
  syevjInfo_t settings;
  DRV_OK(cusolverDnCreateSyevjInfo(&settings));
  DRV_OK(cusolverDnXsyevjSetSortEig(settings, sorted));
  DRV_OK(cusolverDnCheevjBatched(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, kOrder,
                                 vectors, kOrder, values, work, work.rows, infos, settings,
                                 kBatch));
  DRV_OK(cusolverDnDestroySyevjInfo(settings));
  EXPECT(infos.read() == std::vector<int>(kBatch));
  for (int item = 0; item < kBatch; item++) {
    const std::vector<float> got = itemOf(values.read(), item);
    const Matrix v = itemOf(vectors.matrix(), item);
    EXPECT(isClose(v * diagonal(kOrder, got) * applied(2, v), itemOf(a, item)));
    EXPECT(sorted ? std::is_sorted(got.begin(), got.end()) : std::abs(got[kPadding[item]]) < 1e-5);
  }
}

void checkSingularValues(bool sorted, int rows, int columns) {
  const Matrix a = paddedBatch(randomMatrix(rows, columns));
  const DeviceMatrix lefts(Matrix(rows, kBatch * rows)), rights(Matrix(columns, kBatch * columns));
  const DeviceMatrix work(Matrix(1 << 16, 1));
  const DeviceArray<float> values(kBatch * kOrder);
  const DeviceArray<int> infos(kBatch);
  gesvdjInfo_t settings;
  DRV_OK(cusolverDnCreateGesvdjInfo(&settings));
  DRV_OK(cusolverDnXgesvdjSetSortEig(settings, sorted));
  DRV_OK(cusolverDnCgesvdjBatched(handle, CUSOLVER_EIG_MODE_VECTOR, rows, columns, DeviceMatrix(a),
                                  rows, values, lefts, rows, rights, columns, work, work.rows,
                                  infos, settings, kBatch));
  DRV_OK(cusolverDnDestroyGesvdjInfo(settings));
  EXPECT(infos.read() == std::vector<int>(kBatch));
  for (int item = 0; item < kBatch; item++) {
    const std::vector<float> got = itemOf(values.read(), item);
    const Matrix u = itemOf(lefts.matrix(), item), v = itemOf(rights.matrix(), item);
    EXPECT(isClose(u * diagonal(rows, got) * identity(kOrder, columns) * applied(2, v),
                   itemOf(a, item)));
    EXPECT(isClose(applied(2, u) * u, identity(rows, rows)));
    EXPECT(sorted ? std::is_sorted(got.rbegin(), got.rend()) : got[kPadding[item]] < 1e-5);
  }
}

int main() {
  DRV_OK(cusolverDnCreate(&handle));
  for (const bool sorted : {true, false}) {
    checkEigenvalues(sorted);
    checkSingularValues(sorted, kOrder + 1, kOrder);
    checkSingularValues(sorted, kOrder, kOrder + 1);
  }
  DRV_OK(cusolverDnDestroy(handle));
  return verdict();
}

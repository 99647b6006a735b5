// cuSPARSE's operations in each format, with both index widths and bases.
// FLAGS: -lcusparse
// ONLY: oclgrind pocl7 intel
#include "matrix.h"

#include <algorithm>
#include <cusparse.h>
#include <numeric>

constexpr cudaDataType kType = CUDA_C_32F;
constexpr cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr cusparseOperation_t kOperations[] = {kPlain, CUSPARSE_OPERATION_TRANSPOSE,
                                               CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
constexpr cusparseFormat_t kCsr = CUSPARSE_FORMAT_CSR, kCsc = CUSPARSE_FORMAT_CSC,
                           kCoo = CUSPARSE_FORMAT_COO;
constexpr cusparseIndexBase_t kBase = CUSPARSE_INDEX_BASE_ONE;
const Number kAlpha(2, -1), kBeta(0.5, 3), kZero;
cusparseHandle_t handle;

/// A matrix's arrays, counting from 1.
template <class Index>
struct Arrays {
  std::vector<Index> lines, places;
  std::vector<Number> values;

  Arrays(const Matrix& given, cusparseFormat_t format) {
    const Matrix a = applied(format == kCsc, given);
    for (int i = 0; i <= a.rows; i++) {
      if (format != kCoo) lines.push_back(values.size() + 1);
      for (int j = 0; i < a.rows && j < a.columns; j++) {
        if (a(i, j) == 0.0) continue;
        if (format == kCoo) lines.push_back(i + 1);
        places.push_back(j + 1), values.emplace_back(a(i, j));
      }
    }
  }
};

template <class Index = int>
struct Sparse {
  Arrays<Index> given;
  int entries;
  DeviceArray<Index> lines, places;
  DeviceArray<Number> values;
  cusparseSpMatDescr_t descriptor;

  Sparse(const Matrix& a, cusparseFormat_t format = kCsr)
      : given(a, format), entries(given.values.size()), lines(given.lines), places(given.places),
        values(given.values) {
    const cusparseIndexType_t index = sizeof(Index) == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
    if (format == kCoo)
      DRV_OK(cusparseCreateCoo(&descriptor, a.rows, a.columns, entries, lines, places, values,
                               index, kBase, kType));
    else
      DRV_OK((format == kCsr ? cusparseCreateCsr
                             : cusparseCreateCsc)(&descriptor, a.rows, a.columns, entries, lines,
                                                  places, values, index, index, kBase, kType));
  }
  ~Sparse() { cusparseDestroySpMat(descriptor); }
  operator cusparseSpMatDescr_t() const { return descriptor; }

  void clear() const {
    CUDA_OK(cudaMemset(lines, 0, given.lines.size() * sizeof(Index)));
    CUDA_OK(cudaMemset(places, 0, entries * sizeof(Index)));
    CUDA_OK(cudaMemset(values, 0, entries * sizeof(Number)));
  }
  bool isAsGiven() const {
    return lines.read() == given.lines && places.read() == given.places &&
           isClose({entries, 1, values.read()}, {entries, 1, given.values});
  }
};

struct Dense {
  bool byRow;
  DeviceMatrix stored;
  cusparseDnMatDescr_t descriptor;
  cusparseDnVecDescr_t vector;

  Dense(const Matrix& a, bool rowMajor = false) : byRow(rowMajor), stored(applied(rowMajor, a)) {
    DRV_OK(cusparseCreateDnMat(&descriptor, a.rows, a.columns, stored.rows, stored.data(), kType,
                               byRow ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
    DRV_OK(cusparseCreateDnVec(&vector, a.rows, stored.data(), kType));
  }
  ~Dense() { cusparseDestroyDnMat(descriptor), cusparseDestroyDnVec(vector); }
  operator cusparseDnMatDescr_t() const { return descriptor; }
  Matrix matrix() const { return applied(byRow, stored.matrix()); }
};

Matrix expanded(cusparseSpMatDescr_t sparse) {
  int64_t rows, columns, entries;
  DRV_OK(cusparseSpMatGetSize(sparse, &rows, &columns, &entries));
  const Dense dense(randomMatrix(rows, columns), true);
  DRV_OK(cusparseSparseToDense(handle, sparse, dense, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, nullptr));
  return dense.matrix();
}

void checkProducts(cusparseFormat_t format) {
  const Matrix a = randomMatrix(9, 70, 0.2);
  const Sparse<int64_t> sparse(a, format);
  EXPECT(isClose(expanded(sparse), a, 0));
  for (const cusparseOperation_t operation : kOperations) {
    const Matrix left = applied(operation, a);
    for (const int width : {1, 3}) {
      const Matrix b = randomMatrix(left.columns, width), c = randomMatrix(left.rows, width);
      const Dense result(c, operation == kPlain);
      if (width == 1)
        DRV_OK(cusparseSpMV(handle, operation, &kAlpha, sparse, Dense(b).vector, &kBeta,
                            result.vector, kType, CUSPARSE_SPMV_ALG_DEFAULT, nullptr));
      else
        DRV_OK(cusparseSpMM(handle, operation, kOperations[2], &kAlpha, sparse,
                            Dense(applied(2, b)), &kBeta, result, kType, CUSPARSE_SPMM_ALG_DEFAULT,
                            nullptr));
      EXPECT(isClose(result.matrix(), kAlpha * (left * b) + kBeta * c));
    }
  }

  sparse.clear();
  DRV_OK(cusparseDenseToSparse_analysis(handle, Dense(a), sparse,
                                        CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, nullptr));
  DRV_OK(cusparseDenseToSparse_convert(handle, Dense(a), sparse, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT,
                                       nullptr));
  EXPECT(sparse.isAsGiven());
  if (format == kCsc) return;
  const Matrix left = randomMatrix(9, 4), right = randomMatrix(4, 70);
  DRV_OK(cusparseSDDMM(handle, kPlain, kPlain, &kAlpha, Dense(left), Dense(right, true), &kBeta,
                       sparse, kType, CUSPARSE_SDDMM_ALG_DEFAULT, nullptr));
  EXPECT(isClose(expanded(sparse), kAlpha * masked(left * right, a) + kBeta * a));
  RETURNS(CUSPARSE_STATUS_INVALID_VALUE,
          cusparseSpMM(handle, kPlain, kPlain, &kAlpha, sparse, Dense(left), &kBeta, Dense(left),
                       kType, CUSPARSE_SPMM_ALG_DEFAULT, nullptr));
}

// A whole block takes each of the two full rows.
void checkLongRows() {
  Matrix a = randomMatrix(80, 300, 0.01);
  const Matrix full = randomMatrix(2, 300), x = randomMatrix(300, 1), y = randomMatrix(80, 1);
  for (int j = 0; j < a.columns; j++) a(3, j) = full(0, j), a(39, j) = full(1, j);
  const Dense result(y);
  DRV_OK(cusparseSpMV(handle, kPlain, &kAlpha, Sparse(a), Dense(x).vector, &kBeta, result.vector,
                      kType, CUSPARSE_SPMV_ALG_DEFAULT, nullptr));
  EXPECT(isClose(result.matrix(), kAlpha * (a * x) + kBeta * y));
}

void checkBatch() {
  const Matrix a = randomMatrix(5, 6, 0.5), b = randomMatrix(6, 4);
  const DeviceMatrix inputs(b), outputs(Matrix(5, 4));
  cusparseDnMatDescr_t from, to;
  DRV_OK(cusparseCreateDnMat(&from, 6, 2, 6, inputs.data(), kType, CUSPARSE_ORDER_COL));
  DRV_OK(cusparseCreateDnMat(&to, 5, 2, 5, outputs.data(), kType, CUSPARSE_ORDER_COL));
  DRV_OK(cusparseDnMatSetStridedBatch(from, 2, 12));
  DRV_OK(cusparseDnMatSetStridedBatch(to, 2, 10));
  DRV_OK(cusparseSpMM(handle, kPlain, kPlain, &kAlpha, Sparse(a), from, &kZero, to, kType,
                      CUSPARSE_SPMM_ALG_DEFAULT, nullptr));
  EXPECT(isClose(outputs.matrix(), kAlpha * (a * b)));
}

Number replayedDot(cusparseSpVecDescr_t x, cusparseDnVecDescr_t y) {
  Number dot;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CUDA_OK(cudaStreamCreate(&stream));
  DRV_OK(cusparseSetStream(handle, stream));
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  DRV_OK(cusparseSpVV(handle, kOperations[2], x, y, &dot, kType, nullptr));
  CUDA_OK(cudaStreamEndCapture(stream, &graph));
  DRV_OK(cusparseSetStream(handle, nullptr));
  CUDA_OK(cudaGraphInstantiate(&exec, graph));
  CUDA_OK(cudaGraphLaunch(exec, stream));
  CUDA_OK(cudaStreamSynchronize(stream));
  return dot;
}

void checkVectors() {
  const Matrix x = randomMatrix(20, 1, 0.4), y = randomMatrix(20, 1);
  const Sparse arrays(x, kCsc);
  cusparseSpVecDescr_t vector;
  DRV_OK(cusparseCreateSpVec(&vector, 20, arrays.entries, arrays.places, arrays.values,
                             CUSPARSE_INDEX_32I, kBase, kType));
  Number dot;
  DRV_OK(cusparseSpVV(handle, kOperations[2], vector, Dense(y).vector, &dot, kType, nullptr));
  EXPECT(isClose({1, 1, std::vector{dot}}, applied(2, x) * y));
  EXPECT(replayedDot(vector, Dense(y).vector) == dot);
  const Dense sum(y), scattered(Matrix(20, 1));
  DRV_OK(cusparseAxpby(handle, &kAlpha, vector, &kBeta, sum.vector));
  EXPECT(isClose(sum.matrix(), kAlpha * x + kBeta * y));
  DRV_OK(cusparseGather(handle, Dense(y).vector, vector));
  DRV_OK(cusparseScatter(handle, vector, scattered.vector));
  EXPECT(isClose(scattered.matrix(), masked(y, x), 0));
}

void checkConversions(cusparseMatDescr_t description) {
  // Several blocks of keys, and two digits of a column.
  constexpr int kRows = 7, kColumns = 300;
  const Matrix a = randomMatrix(kRows, kColumns, 0.6);
  const Sparse csr(a), csc(a, kCsc), coo(a, kCoo);
  const int entries = csr.entries;
  csc.clear();
  DRV_OK(cusparseCsr2cscEx2(handle, kRows, kColumns, entries, csr.values, csr.lines, csr.places,
                            csc.values, csc.lines, csc.places, kType, CUSPARSE_ACTION_NUMERIC,
                            kBase, CUSPARSE_CSR2CSC_ALG1, nullptr));
  EXPECT(csc.isAsGiven());

  const DeviceArray<int> rows(entries), offsets(kRows + 1), order(entries), counts(kColumns);
  DRV_OK(cusparseXcsr2coo(handle, csr.lines, entries, kRows, rows, kBase));
  DRV_OK(cusparseXcoo2csr(handle, rows, entries, kRows, offsets, kBase));
  EXPECT(rows.read() == coo.given.lines && offsets.read() == csr.given.lines);

  DRV_OK(cusparseCreateIdentityPermutation(handle, entries, order));
  DRV_OK(
      cusparseXcoosortByColumn(handle, kRows, kColumns, entries, rows, coo.places, order, nullptr));
  EXPECT(rows.read() == csc.given.places);
  const std::vector<int> origins = order.read();
  for (int i = 0; i < entries; i++) EXPECT(coo.given.values[origins[i]] == csc.given.values[i]);

  std::vector<int> reversed = csr.given.places;
  for (int i = 0; i < kRows; i++)
    std::reverse(reversed.begin() + csr.given.lines[i] - 1,
                 reversed.begin() + csr.given.lines[i + 1] - 1);
  const DeviceArray<int> unsorted(reversed);
  DRV_OK(cusparseXcsrsort(handle, kRows, kColumns, entries, description, csr.lines, unsorted, order,
                          nullptr));
  EXPECT(unsorted.read() == csr.given.places);

  int total;
  DRV_OK(cusparseCnnz(handle, CUSPARSE_DIRECTION_COLUMN, kRows, kColumns, description,
                      DeviceMatrix(a), kRows, counts, &total));
  EXPECT(total == entries && counts.read()[5] == csc.given.lines[6] - csc.given.lines[5]);
}

void checkSparseProduct() {
  const Matrix a = randomMatrix(11, 13, 0.3), b = randomMatrix(13, 17, 0.3);
  const Sparse left(a), right(b), result(kAlpha * (a * b));
  result.clear();
  cusparseSpGEMMDescr_t state;
  DRV_OK(cusparseSpGEMM_createDescr(&state));
  const auto step = [&](auto function, auto... rest) {
    DRV_OK(function(handle, kPlain, kPlain, &kAlpha, left, right, &kZero, result, kType,
                    CUSPARSE_SPGEMM_DEFAULT, state, rest...));
  };
  for (const auto function : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute}) {
    size_t bytes;
    step(function, &bytes, nullptr);
    step(function, &bytes, DeviceArray<char>(bytes).data());
  }
  step(cusparseSpGEMM_copy);
  EXPECT(result.isAsGiven());
  DRV_OK(cusparseSpGEMM_destroyDescr(state));
}

// With 100 columns some levels are wide enough for a launch of their own.
void checkSolves(cusparseFormat_t format, cusparseOperation_t operation, cusparseFillMode_t fill,
                 cusparseDiagType_t diagonal, int width) {
  const Matrix a = randomMatrix(40, 40, 0.05) + 4.0 * identity(40, 40), b = randomMatrix(40, width);
  const Sparse sparse(a, format);
  DRV_OK(cusparseSpMatSetAttribute(sparse, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  DRV_OK(cusparseSpMatSetAttribute(sparse, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
  const Dense sides(b), x(b, true);
  cusparseSpSMDescr_t many;
  cusparseSpSVDescr_t one;
  DRV_OK(cusparseSpSM_createDescr(&many));
  DRV_OK(cusparseSpSV_createDescr(&one));
  if (width > 1) {
    DRV_OK(cusparseSpSM_analysis(handle, operation, kPlain, &kAlpha, sparse, sides, x, kType,
                                 CUSPARSE_SPSM_ALG_DEFAULT, many, nullptr));
    DRV_OK(cusparseSpSM_solve(handle, operation, kPlain, &kAlpha, sparse, sides, x, kType,
                              CUSPARSE_SPSM_ALG_DEFAULT, many));
  } else {
    DRV_OK(cusparseSpSV_analysis(handle, operation, &kAlpha, sparse, sides.vector, x.vector, kType,
                                 CUSPARSE_SPSV_ALG_DEFAULT, one, nullptr));
    DRV_OK(cusparseSpSV_solve(handle, operation, &kAlpha, sparse, sides.vector, x.vector, kType,
                              CUSPARSE_SPSV_ALG_DEFAULT, one));
  }
  const Matrix used =
      triangle(a, fill == CUSPARSE_FILL_MODE_LOWER, diagonal == CUSPARSE_DIAG_TYPE_UNIT);
  EXPECT(isClose(applied(operation, used) * x.matrix(), kAlpha * b));
  DRV_OK(cusparseSpSM_destroyDescr(many));
  DRV_OK(cusparseSpSV_destroyDescr(one));
}

// The product of incomplete factors equals the matrix at its entries.
void checkFactorisations(cusparseMatDescr_t description) {
  constexpr int kOrder = 12;
  const Matrix half = randomMatrix(kOrder, kOrder, 0.3);
  Matrix a = half + applied(2, half) + 9.0 * identity(kOrder, kOrder);
  csrilu02Info_t lu;
  csric02Info_t cholesky;
  DRV_OK(cusparseCreateCsrilu02Info(&lu));
  DRV_OK(cusparseCreateCsric02Info(&cholesky));
  const auto factors = [&](auto analyse, auto factor, auto state) {
    const Sparse sparse(a);
    const auto step = [&](auto function) {
      DRV_OK(function(handle, kOrder, sparse.entries, description,
                      reinterpret_cast<float2*>(sparse.values.data()), sparse.lines, sparse.places,
                      state, CUSPARSE_SOLVE_POLICY_USE_LEVEL, nullptr));
    };
    step(analyse), step(factor);
    return expanded(sparse);
  };
  const Matrix both = factors(cusparseCcsrilu02_analysis, cusparseCcsrilu02, lu);
  EXPECT(isClose(masked(triangle(both, true, true) * triangle(both, false), a), a));
  const Matrix lower =
      triangle(factors(cusparseCcsric02_analysis, cusparseCcsric02, cholesky), true);
  EXPECT(isClose(masked(lower * applied(2, lower), a), a));

  int row;
  DRV_OK(cusparseXcsrilu02_zeroPivot(handle, lu, &row));
  a(7, 7) = -1;
  factors(cusparseCcsric02_analysis, cusparseCcsric02, cholesky);
  RETURNS(CUSPARSE_STATUS_ZERO_PIVOT, cusparseXcsric02_zeroPivot(handle, cholesky, &row));
  EXPECT(row == 8);
  DRV_OK(cusparseDestroyCsrilu02Info(lu));
  DRV_OK(cusparseDestroyCsric02Info(cholesky));
}

int main() {
  DRV_OK(cusparseCreate(&handle));
  cusparseMatDescr_t description;
  DRV_OK(cusparseCreateMatDescr(&description));
  DRV_OK(cusparseSetMatIndexBase(description, kBase));
  for (const cusparseFormat_t format : {kCsr, kCsc, kCoo}) checkProducts(format);
  checkLongRows();
  checkBatch();
  checkVectors();
  checkConversions(description);
  checkSparseProduct();
  checkSolves(kCsr, kPlain, CUSPARSE_FILL_MODE_LOWER, CUSPARSE_DIAG_TYPE_NON_UNIT, 100);
  checkSolves(kCoo, kOperations[2], CUSPARSE_FILL_MODE_LOWER, CUSPARSE_DIAG_TYPE_NON_UNIT, 1);
  checkSolves(kCsr, kPlain, CUSPARSE_FILL_MODE_UPPER, CUSPARSE_DIAG_TYPE_UNIT, 1);
  checkFactorisations(description);
  DRV_OK(cusparseDestroyMatDescr(description));
  DRV_OK(cusparseDestroy(handle));
  return verdict();
}

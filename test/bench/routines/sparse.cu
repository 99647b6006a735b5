// FLAGS: -lcusparse
// cuSPARSE's product of a matrix and a vector, for square matrices of about 16 million floats.
#include "bench.h"

#include <cusparse.h>

#define SPARSE_OK(...) EXPECT((__VA_ARGS__) == CUSPARSE_STATUS_SUCCESS)

using namespace bench;

namespace {

/// A row's entries start near the diagonal, a few columns apart.
void timeProduct(cusparseFormat_t format, int order, int (*lengthOf)(int row)) {
  std::vector<int> offsets{0}, rows, columns;
  for (int row = 0; row < order; row++) {
    const int length = std::min(lengthOf(row), order / 4);
    const int first = std::min(row, order - 3 * length);
    for (int i = 0; i < length; i++) rows.push_back(row), columns.push_back(first + 3 * i);
    offsets.push_back(columns.size());
  }
  const bool isCoo = format == CUSPARSE_FORMAT_COO;
  const Array<int> lines(isCoo ? rows : offsets), places(columns);
  const Array<float> values(randomFloats(columns.size())), x(randomFloats(order)), y(order);

  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t input, output;
  constexpr auto kIndex = CUSPARSE_INDEX_32I;
  SPARSE_OK(cusparseCreate(&handle));
  SPARSE_OK(isCoo ? cusparseCreateCoo(&matrix, order, order, columns.size(), lines.get(),
                                      places.get(), values.get(), kIndex, {}, CUDA_R_32F)
                  : cusparseCreateCsr(&matrix, order, order, columns.size(), lines.get(),
                                      places.get(), values.get(), kIndex, kIndex, {}, CUDA_R_32F));
  SPARSE_OK(cusparseCreateDnVec(&input, order, x.get(), CUDA_R_32F));
  SPARSE_OK(cusparseCreateDnVec(&output, order, y.get(), CUDA_R_32F));
  const float one = 1, zero = 0;
  const auto call = [&](auto function, auto last) {
    SPARSE_OK(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output,
                       CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, last));
  };
  size_t bytes = 0;
  call(cusparseSpMV_bufferSize, &bytes);
  const Array<char> buffer(bytes + 1);
  call(cusparseSpMV_preprocess, buffer.get());
  measure([&] { call(cusparseSpMV, buffer.get()); });

  const auto element = [&](size_t row) {
    double sum = 0;
    for (int at = offsets[row]; at < offsets[row + 1]; at++)
      sum += double(values[at]) * x[columns[at]];
    return sum;
  };
  verify(y, element, 1e-3, order);
  SPARSE_OK(cusparseDestroyDnVec(input));
  SPARSE_OK(cusparseDestroyDnVec(output));
  SPARSE_OK(cusparseDestroySpMat(matrix));
  SPARSE_OK(cusparseDestroy(handle));
}

int orderFor(int rowLength) { return sized(1 << 24, 1 << 19) / rowLength; }

} // namespace

BENCHMARK(spmvRowsOf7) {
  timeProduct(CUSPARSE_FORMAT_CSR, orderFor(7), [](int) { return 7; });
}

BENCHMARK(spmvRowsOf200) {
  timeProduct(CUSPARSE_FORMAT_CSR, orderFor(200), [](int) { return 200; });
}

// As in a graph with hubs: the row of rank r has 4 + 2^16 / r entries.
BENCHMARK(spmvSkewed) {
  timeProduct(CUSPARSE_FORMAT_CSR, orderFor(4),
              [](int row) { return 4 + (1 << 16) / int(1 + row * 40503U % (1 << 22)); });
}

BENCHMARK(spmvCoo) {
  timeProduct(CUSPARSE_FORMAT_COO, orderFor(30), [](int) { return 30; });
}

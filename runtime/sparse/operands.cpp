#include "runtime/sparse/descriptors.h"

namespace culantro::sparse {
namespace {

constexpr Index kLargest = Index{1} << 48;

Index span(Index count, int batch, Index stride) {
  requireValid(count >= 0 && count < kLargest && stride >= 0 && stride < kLargest / batch,
               "a size or stride is out of range");
  return count ? count + (batch - 1) * stride : 0;
}

SparseOperand checked(Stream stream, const cusparseSpMatDescr& matrix,
                      cusparseOperation_t operation, bool hasLines, bool needsValues) {
  requireValid(operation <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, "unknown operation");
  requireValid(matrix.rows >= 0 && matrix.columns >= 0, "a size is negative");
  const bool byColumn = matrix.format == CUSPARSE_FORMAT_CSC;
  const Index entrySpan = span(matrix.entries, matrix.batch, matrix.entryBatchStride);
  Sparse sparse{.places = integers(stream, matrix.places, matrix.placeType, matrix.base, entrySpan),
                .values = {.data = matrix.values,
                           .rowStride = 1,
                           .batchStride = matrix.entryBatchStride,
                           .type = matrix.type,
                           .conjugate = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE},
                .lineCount = byColumn ? matrix.columns : matrix.rows,
                .placeCount = byColumn ? matrix.rows : matrix.columns,
                .entries = matrix.entries,
                .lineBatchStride = matrix.lineBatchStride,
                .compressed = matrix.format != CUSPARSE_FORMAT_COO};
  // An empty matrix need not have offsets.
  if (hasLines && (matrix.lines || matrix.entries > 0))
    sparse.lines = integers(stream, matrix.lines, matrix.lineType, matrix.base,
                            span(sparse.compressed ? sparse.lineCount + 1 : matrix.entries,
                                 matrix.batch, matrix.lineBatchStride));
  if (needsValues) View{sparse.values, entrySpan, 1}.check(stream);
  return {sparse, byColumn == (operation == CUSPARSE_OPERATION_NON_TRANSPOSE)};
}

} // namespace

View denseOperand(Stream stream, const cusparseDnMatDescr* matrix, cusparseOperation_t operation) {
  const cusparseDnMatDescr& given = required(matrix);
  const blas::Operand operand{given.type, given.values, std::max<Index>(given.leading, 1),
                              given.batch > 1 ? given.batchStride : 0};
  const View view = given.order == CUSPARSE_ORDER_COL
                        ? blas::dense(operand, given.rows, given.columns)
                        : blas::dense(operand, given.columns, given.rows).transposed();
  view.check(stream, given.batch);
  return view.applied(static_cast<cublasOperation_t>(operation));
}

SparseOperand sparseOperand(Stream stream, const cusparseSpMatDescr* matrix,
                            cusparseOperation_t operation, bool needsValues) {
  return checked(stream, required(matrix), operation, true, needsValues);
}

SparseOperand sparseOperand(Stream stream, const cusparseSpVecDescr* vector,
                            cusparseOperation_t operation) {
  return checked(stream, required(vector), operation, false, true);
}

Integers integers(Stream stream, const void* data, cusparseIndexType_t type,
                  cusparseIndexBase_t base, Index count) {
  requireSupported(type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I,
                   "indices must have 32 or 64 bits");
  requireValid(count >= 0 && base <= CUSPARSE_INDEX_BASE_ONE, "a size or base is out of range");
  const int bytes = type == CUSPARSE_INDEX_32I ? 4 : 8;
  if (count > 0) core::checkRange(stream, {data, static_cast<size_t>(count) * bytes});
  return {const_cast<void*>(data), bytes, static_cast<int>(base)};
}

cusparseSpMatDescr plainMatrix(cusparseFormat_t format, int rows, int columns, int entries,
                               const int* lines, const int* places, cusparseIndexBase_t base,
                               const void* values, Type type) {
  return {format,
          rows,
          columns,
          entries,
          const_cast<int*>(lines),
          const_cast<int*>(places),
          const_cast<void*>(values),
          CUSPARSE_INDEX_32I,
          CUSPARSE_INDEX_32I,
          base,
          type};
}

} // namespace culantro::sparse

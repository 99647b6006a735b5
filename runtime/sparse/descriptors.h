// cuSPARSE's descriptors, and the checked operands that operations make from them.
#pragma once

#include "runtime/blas/view.h"
#include "runtime/sparse/handle.h"
#include "runtime/sparse/kernels/arguments.h"

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
};

struct cusparseDnMatDescr {
  int64_t rows, columns, leading;
  void* values;
  cudaDataType type;
  cusparseOrder_t order = CUSPARSE_ORDER_COL;
  int batch = 1;
  int64_t batchStride = 0;
};

/// A matrix of one column.
struct cusparseDnVecDescr : cusparseDnMatDescr {};

struct cusparseSpMatDescr {
  cusparseFormat_t format;
  int64_t rows, columns, entries;
  void *lines, *places, *values; ///< As in Sparse.
  cusparseIndexType_t lineType, placeType;
  cusparseIndexBase_t base;
  cudaDataType type;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  int batch = 1;
  int64_t lineBatchStride = 0, entryBatchStride = 0;
};

/// A COO matrix of one row, without its row indices.
struct cusparseSpVecDescr : cusparseSpMatDescr {};

namespace culantro::sparse {

using blas::requireSupported;
using blas::requireValid;
using blas::Stream;
using blas::View;

/// The result of applying `operation`. Throws unless its memory exists.
View denseOperand(Stream stream, const cusparseDnMatDescr* matrix,
                  cusparseOperation_t operation = CUSPARSE_OPERATION_NON_TRANSPOSE);

struct SparseOperand {
  Sparse storage;
  bool linesAreColumns = false;

  [[nodiscard]] Type type() const { return storage.values.type; }
  [[nodiscard]] Index rows() const {
    return linesAreColumns ? storage.placeCount : storage.lineCount;
  }
  [[nodiscard]] Index columns() const {
    return linesAreColumns ? storage.lineCount : storage.placeCount;
  }
  /// A dense matrix of the same shape, turned so that its rows are the lines.
  [[nodiscard]] View aligned(const View& dense) const {
    requireValid(dense.rows == rows() && dense.columns == columns(), "the shapes differ");
    return linesAreColumns ? dense.transposed() : dense;
  }
};

/// The result of applying `operation`. Throws unless its memory exists; null values are let pass
/// where `needsValues` is false.
SparseOperand sparseOperand(Stream stream, const cusparseSpMatDescr* matrix,
                            cusparseOperation_t operation = CUSPARSE_OPERATION_NON_TRANSPOSE,
                            bool needsValues = true);
SparseOperand sparseOperand(Stream stream, const cusparseSpVecDescr* vector,
                            cusparseOperation_t operation = CUSPARSE_OPERATION_NON_TRANSPOSE);

/// Throws unless `count` of them exist.
Integers integers(Stream stream, const void* data, cusparseIndexType_t type,
                  cusparseIndexBase_t base, Index count);

/// For the routines on plain arrays.
cusparseSpMatDescr plainMatrix(cusparseFormat_t format, int rows, int columns, int entries,
                               const int* lines, const int* places, cusparseIndexBase_t base,
                               const void* values = nullptr, Type type = CUDA_R_32F);

} // namespace culantro::sparse

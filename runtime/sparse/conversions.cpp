// Conversions between formats, and sorts.
#include "runtime/core/stream.h"
#include "runtime/sparse/keys.h"

using namespace culantro;
using namespace culantro::sparse;

namespace {

constinit KernelFamily nonzeroKernels(kernelModule, "findNonzeros");

/// The nonzeros of a dense matrix, row by row. Waits for their number.
class Nonzeros {
public:
  Nonzeros(Stream stream, const View& dense)
      : stream_(stream), dense_(dense), chunks_(dense.rows * piecesOf(dense.columns, kChunk)),
        counts_(stream, chunks_ + 1), list_(stream, count(), dense.rows, dense.columns) {
    if (keys().count > 0) find(keys());
  }

  [[nodiscard]] const Keys& keys() const { return list_.keys(); }

  void writeOffsets(const Integers& result, bool lengths = false) const {
    findOffsets(
        stream_,
        {{keys().data, sizeof(Index)}, keys().count, keys().shift, result, dense_.rows, lengths});
  }

private:
  void find(const Keys& keys) const {
    launch(nonzeroKernels, stream_, dense_.type(), chunks_,
           NonzeroArguments{dense_.matrix, dense_.rows, dense_.columns, counts_.data(), keys});
  }

  [[nodiscard]] Index count() const {
    requireTypes(dense_.type(), {});
    find({});
    return scanAndTotal(stream_, counts_.data(), chunks_);
  }

  Stream stream_;
  View dense_;
  Index chunks_;
  Numbers counts_;
  KeyList list_;
};

Sparse pattern(Stream stream, const cusparseSpMatDescr& matrix) {
  return sparseOperand(stream, &matrix, CUSPARSE_OPERATION_NON_TRANSPOSE, false).storage;
}

Integers ints(Stream stream, const int* data, Index count,
              cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO) {
  return integers(stream, data, CUSPARSE_INDEX_32I, base, count);
}

void sortEntries(Stream stream, Sparse matrix, int* permutation) {
  if (matrix.entries == 0) return;
  const Integers moved = ints(stream, permutation, matrix.entries);
  // The caller need not say what the indices count from, so they stay as they are.
  matrix.places.base = 0, matrix.placeCount++;
  if (!matrix.compressed) matrix.lineCount++;
  KeyList list(stream, matrix, false);
  const Integers order = list.sort(true);
  if (matrix.compressed) matrix.compressed = false, matrix.lines = {};
  unpack(stream, list.keys(), matrix);
  const Numbers permuted(stream, matrix.entries);
  permute(stream, moved, order, permuted.integers(), matrix.entries);
  permute(stream, permuted.integers(), {.step = 1}, moved, matrix.entries);
}

cusparseStatus_t sortCoo(const char* function, Handle* handle, int lines, int places, int entries,
                         int* lineIndices, int* placeIndices, int* permutation) {
  return enter(function, handle, [&] {
    sortEntries(
        handle->stream,
        pattern(handle->stream, plainMatrix(CUSPARSE_FORMAT_COO, lines, places, entries,
                                            lineIndices, placeIndices, CUSPARSE_INDEX_BASE_ZERO)),
        permutation);
  });
}

cusparseStatus_t sortLines(const char* function, Handle* handle, int lines, int places, int entries,
                           cusparseMatDescr_t description, const int* offsets, int* indices,
                           int* permutation) {
  return enter(function, handle, [&] {
    sortEntries(handle->stream,
                pattern(handle->stream, plainMatrix(CUSPARSE_FORMAT_CSR, lines, places, entries,
                                                    offsets, indices, required(description).base)),
                permutation);
  });
}

void countNonzeros(const Handle& h, cusparseDirection_t direction, const cusparseDnMatDescr& matrix,
                   int* counts, int* total) {
  View dense = denseOperand(h.stream, &matrix);
  if (direction == CUSPARSE_DIRECTION_COLUMN) dense = dense.transposed();
  const Integers lengths = ints(h.stream, counts, dense.rows);
  const Nonzeros nonzeros(h.stream, dense);
  nonzeros.writeOffsets(lengths, true);
  requireSupported(nonzeros.keys().count <= INT32_MAX, "the count does not fit 32 bits");
  const auto count = static_cast<int>(nonzeros.keys().count);
  core::copy({.destination = &required(total), .source = &count, .width = sizeof count}, h.stream);
}

} // namespace

cusparseStatus_t cusparseSparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t from,
                                       cusparseDnMatDescr_t to, cusparseSparseToDenseAlg_t, void*) {
  return enter(__func__, handle, [&] {
    const SparseOperand sparse = sparseOperand(handle->stream, from);
    const View dense = denseOperand(handle->stream, to);
    std::ignore = sparse.aligned(dense);
    requireTypes(to->type, {from->type});
    blas::combine(handle->stream, {}, {}, {}, {},
                  to->order == CUSPARSE_ORDER_COL ? dense : dense.transposed());
    exchange(handle->stream, Exchange::Scatter, sparse, dense);
  });
}

cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t handle,
                                                cusparseConstDnMatDescr_t from,
                                                cusparseSpMatDescr_t to, cusparseDenseToSparseAlg_t,
                                                void*) {
  return enter(__func__, handle, [&] {
    cusparseSpMatDescr empty = required(to);
    empty.entries = 0;
    const SparseOperand sparse = sparseOperand(handle->stream, &empty);
    const Nonzeros nonzeros(handle->stream, sparse.aligned(denseOperand(handle->stream, from)));
    if (sparse.storage.compressed) nonzeros.writeOffsets(sparse.storage.lines);
    to->entries = nonzeros.keys().count;
  });
}

cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t handle,
                                               cusparseConstDnMatDescr_t from,
                                               cusparseSpMatDescr_t to, cusparseDenseToSparseAlg_t,
                                               void*) {
  return enter(__func__, handle, [&] {
    const SparseOperand sparse = sparseOperand(handle->stream, to);
    const View dense = denseOperand(handle->stream, from);
    const Nonzeros nonzeros(handle->stream, sparse.aligned(dense));
    requireValid(nonzeros.keys().count == to->entries, "the matrix has changed since its analysis");
    unpack(handle->stream, nonzeros.keys(), sparse.storage);
    exchange(handle->stream, Exchange::Gather, sparse, dense);
  });
}

cusparseStatus_t cusparseCsr2cscEx2(cusparseHandle_t handle, int rows, int columns, int entries,
                                    const void* values, const int* offsets, const int* indices,
                                    void* newValues, int* newOffsets, int* newIndices,
                                    cudaDataType type, cusparseAction_t action,
                                    cusparseIndexBase_t base, cusparseCsr2CscAlg_t, void*) {
  return enter(__func__, handle, [&] {
    const bool numeric = action == CUSPARSE_ACTION_NUMERIC;
    const auto storage = [&](const cusparseSpMatDescr& matrix) {
      return sparseOperand(handle->stream, &matrix, CUSPARSE_OPERATION_NON_TRANSPOSE, numeric)
          .storage;
    };
    const Sparse to = storage(plainMatrix(CUSPARSE_FORMAT_CSC, rows, columns, entries, newOffsets,
                                          newIndices, base, newValues, type));
    KeyList list(handle->stream,
                 storage(plainMatrix(CUSPARSE_FORMAT_CSR, rows, columns, entries, offsets, indices,
                                     base, values, type)),
                 true);
    const Integers order = list.sort(false);
    unpack(handle->stream, list.keys(), to);
    if (numeric) permute(handle->stream, values, order, newValues, entries, blas::sizeOf(type));
  });
}

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int* rowIndices, int entries,
                                  int rows, int* offsets, cusparseIndexBase_t base) {
  return enter(__func__, handle, [&] {
    requireValid(rows >= 0, "a size is negative");
    findOffsets(handle->stream, {ints(handle->stream, rowIndices, entries, base), entries, 0,
                                 ints(handle->stream, offsets, Index{rows} + 1, base), rows});
  });
}

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int* offsets, int entries,
                                  int rows, int* rowIndices, cusparseIndexBase_t base) {
  return enter(__func__, handle, [&] {
    if (entries == 0) return;
    Sparse matrix = pattern(handle->stream, plainMatrix(CUSPARSE_FORMAT_CSR, rows, 1, entries,
                                                        offsets, rowIndices, base));
    const Integers result = std::exchange(matrix.places, {});
    unpack(handle->stream, KeyList(handle->stream, matrix, false).keys(), {.lines = result});
  });
}

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int size,
                                                   int* permutation) {
  return enter(__func__, handle, [&] {
    permute(handle->stream, {.step = 1}, {.step = 1}, ints(handle->stream, permutation, size),
            size);
  });
}

cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t handle, int rows, int columns, int entries,
                                       int* rowIndices, int* columnIndices, int* permutation,
                                       void*) {
  return sortCoo(__func__, handle, rows, columns, entries, rowIndices, columnIndices, permutation);
}

cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t handle, int rows, int columns,
                                          int entries, int* rowIndices, int* columnIndices,
                                          int* permutation, void*) {
  // NOLINTNEXTLINE(readability-suspicious-call-argument): the columns are the lines.
  return sortCoo(__func__, handle, columns, rows, entries, columnIndices, rowIndices, permutation);
}

cusparseStatus_t cusparseXcsrsort(cusparseHandle_t handle, int rows, int columns, int entries,
                                  cusparseMatDescr_t description, const int* offsets, int* indices,
                                  int* permutation, void*) {
  return sortLines(__func__, handle, rows, columns, entries, description, offsets, indices,
                   permutation);
}

cusparseStatus_t cusparseXcscsort(cusparseHandle_t handle, int rows, int columns, int entries,
                                  cusparseMatDescr_t description, const int* offsets, int* indices,
                                  int* permutation, void*) {
  return sortLines(__func__, handle, columns, rows, entries, description, offsets, indices,
                   permutation);
}

#define NNZ(letter, T, type)                                                                       \
  cusparseStatus_t cusparse##letter##nnz(cusparseHandle_t handle, cusparseDirection_t direction,   \
                                         int rows, int columns, cusparseMatDescr_t,                \
                                         const T* dense, int leading, int* counts, int* total) {   \
    return enter(__func__, handle, [&] {                                                           \
      countNonzeros(                                                                               \
          *handle, direction,                                                                      \
          {rows, columns, leading, const_cast<void*>(static_cast<const void*>(dense)), type},      \
          counts, total);                                                                          \
    });                                                                                            \
  }
CULANTRO_PRECISIONS(NNZ)

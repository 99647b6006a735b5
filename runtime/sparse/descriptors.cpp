// The entry points that make, read and change descriptors.
#include "runtime/sparse/descriptors.h"

#include <cstring>

using namespace culantro::sparse;

namespace {

void check(const cusparseDnMatDescr& matrix) {
  requireValid(matrix.order == CUSPARSE_ORDER_COL || matrix.order == CUSPARSE_ORDER_ROW,
               "unknown order");
  requireValid(matrix.rows >= 0 && matrix.columns >= 0 &&
                   matrix.leading >=
                       (matrix.order == CUSPARSE_ORDER_COL ? matrix.rows : matrix.columns),
               "a size is negative, or the leading dimension is too small");
}

void check(const cusparseSpMatDescr& matrix) {
  requireValid(matrix.rows >= 0 && matrix.columns >= 0 && matrix.entries >= 0,
               "a size is negative");
  for (const cusparseIndexType_t type : {matrix.lineType, matrix.placeType})
    integers(nullptr, nullptr, type, matrix.base, 0);
}

template <typename Descriptor>
cusparseStatus_t create(const char* function, Descriptor** result,
                        const std::remove_const_t<Descriptor>& value) {
  return guarded(function, [&] {
    check(value);
    Descriptor*& slot = required(result);
    slot = new Descriptor(value);
  });
}

template <typename Descriptor, typename Action>
cusparseStatus_t with(const char* function, Descriptor* descriptor, Action action) {
  return guarded(function, [&] { action(required(descriptor)); });
}

/// Stores each value through the pointer before it.
void report() {}

template <typename T, typename... Rest>
void report(T* where, std::type_identity_t<T> value, Rest... rest) {
  required(where) = value;
  report(rest...);
}

void requireFormat(const cusparseSpMatDescr& matrix, cusparseFormat_t format) {
  requireValid(matrix.format == format, "the matrix has another format");
}

void setPointers(cusparseSpMatDescr& matrix, cusparseFormat_t format, void* lines, void* places,
                 void* values) {
  requireFormat(matrix, format);
  matrix.lines = lines, matrix.places = places, matrix.values = values;
}

void setBatch(cusparseSpMatDescr& matrix, cusparseFormat_t format, int count, int64_t lineStride,
              int64_t entryStride) {
  requireFormat(matrix, format);
  requireValid(count > 0 && lineStride >= 0 && entryStride >= 0, "the batch is not valid");
  matrix.batch = count;
  matrix.lineBatchStride = count > 1 ? lineStride : 0;
  matrix.entryBatchStride = count > 1 ? entryStride : 0;
}

template <typename Matrix>
auto* attributeOf(Matrix& matrix, cusparseSpMatAttribute_t attribute, const void* value,
                  size_t bytes) {
  requireValid(value && bytes == sizeof matrix.fill && attribute <= CUSPARSE_SPMAT_DIAG_TYPE,
               "the attribute is unknown, or has another size");
  using Pointer = std::conditional_t<std::is_const_v<Matrix>, const void*, void*>;
  return attribute == CUSPARSE_SPMAT_FILL_MODE ? Pointer{&matrix.fill} : Pointer{&matrix.diagonal};
}

void* writable(const void* data) { return const_cast<void*>(data); }

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define COMPRESSED(Const, Data, Format, code)                                                      \
  cusparseStatus_t cusparseCreate##Const##Format(                                                  \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,       \
      Data* offsets, Data* indices, Data* values, cusparseIndexType_t offsetType,                  \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) {                \
    return create(__func__, matrix,                                                                \
                  {code, rows, columns, entries, writable(offsets), writable(indices),             \
                   writable(values), offsetType, indexType, base, type});                          \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##Format##Get(                                                   \
      cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* entries,     \
      Data** offsets, Data** indices, Data** values, cusparseIndexType_t* offsetType,              \
      cusparseIndexType_t* indexType, cusparseIndexBase_t* base, cudaDataType* type) {             \
    return with(__func__, matrix, [&](auto& m) {                                                   \
      requireFormat(m, code);                                                                      \
      report(rows, m.rows, columns, m.columns, entries, m.entries, offsets, m.lines, indices,      \
             m.places, values, m.values, offsetType, m.lineType, indexType, m.placeType, base,     \
             m.base, type, m.type);                                                                \
    });                                                                                            \
  }

#define TWINS(Const, Data)                                                                         \
  COMPRESSED(Const, Data, Csr, CUSPARSE_FORMAT_CSR)                                                \
  COMPRESSED(Const, Data, Csc, CUSPARSE_FORMAT_CSC)                                                \
  cusparseStatus_t cusparseCreate##Const##Coo(                                                     \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,       \
      Data* rowIndices, Data* columnIndices, Data* values, cusparseIndexType_t indexType,          \
      cusparseIndexBase_t base, cudaDataType type) {                                               \
    return create(__func__, matrix,                                                                \
                  {CUSPARSE_FORMAT_COO, rows, columns, entries, writable(rowIndices),              \
                   writable(columnIndices), writable(values), indexType, indexType, base, type});  \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##CooGet(                                                        \
      cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* entries,     \
      Data** rowIndices, Data** columnIndices, Data** values, cusparseIndexType_t* indexType,      \
      cusparseIndexBase_t* base, cudaDataType* type) {                                             \
    return with(__func__, matrix, [&](auto& m) {                                                   \
      requireFormat(m, CUSPARSE_FORMAT_COO);                                                       \
      report(rows, m.rows, columns, m.columns, entries, m.entries, rowIndices, m.lines,            \
             columnIndices, m.places, values, m.values, indexType, m.placeType, base, m.base,      \
             type, m.type);                                                                        \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparseCreate##Const##SpVec(                                                   \
      cusparse##Const##SpVecDescr_t* vector, int64_t size, int64_t entries, Data* indices,         \
      Data* values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) {  \
    return create(__func__, vector,                                                                \
                  {{CUSPARSE_FORMAT_COO, 1, size, entries, nullptr, writable(indices),             \
                    writable(values), indexType, indexType, base, type}});                         \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##SpVecGet(cusparse##Const##SpVecDescr_t vector, int64_t* size,  \
                                             int64_t* entries, Data** indices, Data** values,      \
                                             cusparseIndexType_t* indexType,                       \
                                             cusparseIndexBase_t* base, cudaDataType* type) {      \
    return with(__func__, vector, [&](auto& v) {                                                   \
      report(size, v.columns, entries, v.entries, indices, v.places, values, v.values, indexType,  \
             v.placeType, base, v.base, type, v.type);                                             \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t* vector,             \
                                                int64_t size, Data* values, cudaDataType type) {   \
    return create(__func__, vector, {{size, 1, size, writable(values), type}});                    \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t vector, int64_t* size,  \
                                             Data** values, cudaDataType* type) {                  \
    return with(__func__, vector,                                                                  \
                [&](auto& v) { report(size, v.rows, values, v.values, type, v.type); });           \
  }                                                                                                \
  cusparseStatus_t cusparseCreate##Const##DnMat(                                                   \
      cusparse##Const##DnMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t leading,       \
      Data* values, cudaDataType type, cusparseOrder_t order) {                                    \
    return create(__func__, matrix, {rows, columns, leading, writable(values), type, order});      \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t matrix, int64_t* rows,  \
                                             int64_t* columns, int64_t* leading, Data** values,    \
                                             cudaDataType* type, cusparseOrder_t* order) {         \
    return with(__func__, matrix, [&](auto& m) {                                                   \
      report(rows, m.rows, columns, m.columns, leading, m.leading, values, m.values, type, m.type, \
             order, m.order);                                                                      \
    });                                                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

TWINS(, void)
TWINS(Const, const void)

#define COMMON(Kind)                                                                               \
  cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t descriptor) {                \
    delete descriptor;                                                                             \
    return CUSPARSE_STATUS_SUCCESS;                                                                \
  }                                                                                                \
  cusparseStatus_t cusparse##Kind##GetValues(cusparse##Kind##Descr_t descriptor, void** values) {  \
    return with(__func__, descriptor, [&](auto& d) { report(values, d.values); });                 \
  }                                                                                                \
  cusparseStatus_t cusparseConst##Kind##GetValues(cusparseConst##Kind##Descr_t descriptor,         \
                                                  const void** values) {                           \
    return with(__func__, descriptor, [&](auto& d) { report(values, d.values); });                 \
  }                                                                                                \
  cusparseStatus_t cusparse##Kind##SetValues(cusparse##Kind##Descr_t descriptor, void* values) {   \
    return with(__func__, descriptor, [&](auto& d) { d.values = values; });                        \
  }

COMMON(SpVec)
COMMON(DnVec)
COMMON(SpMat)
COMMON(DnMat)

cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector,
                                           cusparseIndexBase_t* base) {
  return with(__func__, vector, [&](auto& v) { report(base, v.base); });
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count,
                                              int64_t stride) {
  return with(__func__, matrix, [&](auto& m) {
    requireValid(count > 0 && stride >= 0, "the batch is not valid");
    m.batch = count, m.batchStride = stride;
  });
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* count,
                                              int64_t* stride) {
  return with(__func__, matrix, [&](auto& m) { report(count, m.batch, stride, m.batchStride); });
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix,
                                        cusparseFormat_t* format) {
  return with(__func__, matrix, [&](auto& m) { report(format, m.format); });
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix,
                                           cusparseIndexBase_t* base) {
  return with(__func__, matrix, [&](auto& m) { report(base, m.base); });
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows,
                                      int64_t* columns, int64_t* entries) {
  return with(__func__, matrix,
              [&](auto& m) { report(rows, m.rows, columns, m.columns, entries, m.entries); });
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* count) {
  return with(__func__, matrix, [&](auto& m) { report(count, m.batch); });
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void* value,
                                           size_t bytes) {
  return with(__func__, matrix,
              [&](auto& m) { std::memcpy(value, attributeOf(m, attribute, value, bytes), bytes); });
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void* value,
                                           size_t bytes) {
  return with(__func__, matrix,
              [&](auto& m) { std::memcpy(attributeOf(m, attribute, value, bytes), value, bytes); });
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                                        void* values) {
  return with(__func__, matrix,
              [&](auto& m) { setPointers(m, CUSPARSE_FORMAT_CSR, offsets, indices, values); });
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                                        void* values) {
  return with(__func__, matrix,
              [&](auto& m) { setPointers(m, CUSPARSE_FORMAT_CSC, offsets, indices, values); });
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* rowIndices,
                                        void* columnIndices, void* values) {
  return with(__func__, matrix, [&](auto& m) {
    setPointers(m, CUSPARSE_FORMAT_COO, rowIndices, columnIndices, values);
  });
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offsetStride, int64_t entryStride) {
  return with(__func__, matrix,
              [&](auto& m) { setBatch(m, CUSPARSE_FORMAT_CSR, count, offsetStride, entryStride); });
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t stride) {
  return with(__func__, matrix,
              [&](auto& m) { setBatch(m, CUSPARSE_FORMAT_COO, count, stride, stride); });
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t* description) {
  return createState(__func__, description);
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t description) {
  return destroyState(description);
}

#define PROPERTY(Name, field, last)                                                                \
  cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t description,                            \
                                        decltype(cusparseMatDescr::field) field) {                 \
    return with(__func__, description, [&](auto& d) {                                              \
      requireValid((field) <= (last), "unknown value");                                            \
      d.field = field;                                                                             \
    });                                                                                            \
  }                                                                                                \
  decltype(cusparseMatDescr::field) cusparseGetMat##Name(cusparseMatDescr_t description) {         \
    return description ? description->field : cusparseMatDescr().field;                            \
  }

PROPERTY(Type, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
PROPERTY(FillMode, fill, CUSPARSE_FILL_MODE_UPPER)
PROPERTY(DiagType, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
PROPERTY(IndexBase, base, CUSPARSE_INDEX_BASE_ONE)

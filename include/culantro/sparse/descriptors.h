/* cuSPARSE's descriptions of vectors and matrices. Include cusparse.h instead. */
#pragma once

/* Each of these has a twin for read-only data, with Const in its name. */
#define __CULANTRO_DESCRIPTORS(Const, Data)                                                        \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t* vector,             \
                                                int64_t size, Data* values, cudaDataType type);    \
  cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t vector, int64_t* size,  \
                                             Data** values, cudaDataType* type);                   \
  cusparseStatus_t cusparse##Const##DnVecGetValues(cusparse##Const##DnVecDescr_t vector,           \
                                                   Data** values);                                 \
  cusparseStatus_t cusparseCreate##Const##SpVec(                                                   \
      cusparse##Const##SpVecDescr_t* vector, int64_t size, int64_t entries, Data* indices,         \
      Data* values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);   \
  cusparseStatus_t cusparse##Const##SpVecGet(cusparse##Const##SpVecDescr_t vector, int64_t* size,  \
                                             int64_t* entries, Data** indices, Data** values,      \
                                             cusparseIndexType_t* indexType,                       \
                                             cusparseIndexBase_t* base, cudaDataType* type);       \
  cusparseStatus_t cusparse##Const##SpVecGetValues(cusparse##Const##SpVecDescr_t vector,           \
                                                   Data** values);                                 \
  cusparseStatus_t cusparseCreate##Const##DnMat(                                                   \
      cusparse##Const##DnMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t leading,       \
      Data* values, cudaDataType type, cusparseOrder_t order);                                     \
  cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t matrix, int64_t* rows,  \
                                             int64_t* columns, int64_t* leading, Data** values,    \
                                             cudaDataType* type, cusparseOrder_t* order);          \
  cusparseStatus_t cusparse##Const##DnMatGetValues(cusparse##Const##DnMatDescr_t matrix,           \
                                                   Data** values);                                 \
  cusparseStatus_t cusparseCreate##Const##Coo(                                                     \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,       \
      Data* rowIndices, Data* columnIndices, Data* values, cusparseIndexType_t indexType,          \
      cusparseIndexBase_t base, cudaDataType type);                                                \
  cusparseStatus_t cusparse##Const##CooGet(                                                        \
      cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* entries,     \
      Data** rowIndices, Data** columnIndices, Data** values, cusparseIndexType_t* indexType,      \
      cusparseIndexBase_t* base, cudaDataType* type);                                              \
  cusparseStatus_t cusparse##Const##SpMatGetValues(cusparse##Const##SpMatDescr_t matrix,           \
                                                   Data** values);                                 \
  __CULANTRO_COMPRESSED(Const, Data, Csr)                                                          \
  __CULANTRO_COMPRESSED(Const, Data, Csc)
#define __CULANTRO_COMPRESSED(Const, Data, Format)                                                 \
  cusparseStatus_t cusparseCreate##Const##Format(                                                  \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,       \
      Data* offsets, Data* indices, Data* values, cusparseIndexType_t offsetType,                  \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);                 \
  cusparseStatus_t cusparse##Const##Format##Get(                                                   \
      cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* entries,     \
      Data** offsets, Data** indices, Data** values, cusparseIndexType_t* offsetType,              \
      cusparseIndexType_t* indexType, cusparseIndexBase_t* base, cudaDataType* type);
__CULANTRO_DESCRIPTORS(, void)
__CULANTRO_DESCRIPTORS(Const, const void)
#undef __CULANTRO_COMPRESSED
#undef __CULANTRO_DESCRIPTORS

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void* values);

cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector);
cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t vector, void* values);
cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector,
                                           cusparseIndexBase_t* base);

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void* values);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count,
                                              int64_t stride);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* count,
                                              int64_t* stride);

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void* values);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t* format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix,
                                           cusparseIndexBase_t* base);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows,
                                      int64_t* columns, int64_t* entries);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* count);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void* value,
                                           size_t bytes);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void* value,
                                           size_t bytes);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                                        void* values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                                        void* values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* rowIndices,
                                        void* columnIndices, void* values);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offsetStride, int64_t entryStride);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride);

/* What the typed routines know about a matrix besides its arrays. */
cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t* description);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t description);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t description, cusparseMatrixType_t type);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t description, cusparseFillMode_t fill);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t description,
                                        cusparseDiagType_t diagonal);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t description, cusparseIndexBase_t base);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t description);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t description);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t description);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t description);

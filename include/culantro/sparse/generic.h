/* cuSPARSE's operations on descriptors. Include cusparse.h instead. */
#pragma once

/* y = alpha x + beta y */
cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void* alpha,
                               cusparseConstSpVecDescr_t x, const void* beta,
                               cusparseDnVecDescr_t y);
cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y);
cusparseStatus_t cusparseSpVV_bufferSize(cusparseHandle_t handle, cusparseOperation_t opX,
                                         cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y,
                                         const void* result, cudaDataType computeType,
                                         size_t* bytes);
cusparseStatus_t cusparseSpVV(cusparseHandle_t handle, cusparseOperation_t opX,
                              cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y,
                              void* result, cudaDataType computeType, void* buffer);

/* The steps of one operation start with the same parameters. */

/* y = alpha op(A) x + beta y */
#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha,                             \
      cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void *beta,                  \
      cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpMVAlg_t algorithm
cusparseStatus_t cusparseSpMV_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseSpMV_preprocess(__CULANTRO_PROBLEM, void* buffer);
cusparseStatus_t cusparseSpMV(__CULANTRO_PROBLEM, void* buffer);
#undef __CULANTRO_PROBLEM

/* C = alpha op(A) op(B) + beta C, where A is sparse */
#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta,                  \
      cusparseDnMatDescr_t c, cudaDataType computeType, cusparseSpMMAlg_t algorithm
cusparseStatus_t cusparseSpMM_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseSpMM_preprocess(__CULANTRO_PROBLEM, void* buffer);
cusparseStatus_t cusparseSpMM(__CULANTRO_PROBLEM, void* buffer);
#undef __CULANTRO_PROBLEM

/* The same where C alone is sparse, and keeps its pattern */
#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstDnMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta,                  \
      cusparseSpMatDescr_t c, cudaDataType computeType, cusparseSDDMMAlg_t algorithm
cusparseStatus_t cusparseSDDMM_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseSDDMM_preprocess(__CULANTRO_PROBLEM, void* buffer);
cusparseStatus_t cusparseSDDMM(__CULANTRO_PROBLEM, void* buffer);
#undef __CULANTRO_PROBLEM

/* The same where all three are sparse */
#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, const void *beta,                  \
      cusparseSpMatDescr_t c, cudaDataType computeType, cusparseSpGEMMAlg_t algorithm,             \
      cusparseSpGEMMDescr_t state
cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t* state);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t state);
cusparseStatus_t cusparseSpGEMM_workEstimation(__CULANTRO_PROBLEM, size_t* bytes, void* buffer);
cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t state, int64_t* count);
cusparseStatus_t cusparseSpGEMM_estimateMemory(__CULANTRO_PROBLEM, float fraction, size_t* bytes,
                                               void* buffer, size_t* computeBytes);
cusparseStatus_t cusparseSpGEMM_compute(__CULANTRO_PROBLEM, size_t* bytes, void* buffer);
cusparseStatus_t cusparseSpGEMM_copy(__CULANTRO_PROBLEM);
#undef __CULANTRO_PROBLEM

/* Solves op(A) y = alpha x for one triangle of A */
#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha,                             \
      cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y,            \
      cudaDataType computeType, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t state
cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t* state);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t state);
cusparseStatus_t cusparseSpSV_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseSpSV_analysis(__CULANTRO_PROBLEM, void* buffer);
cusparseStatus_t cusparseSpSV_solve(__CULANTRO_PROBLEM);
#undef __CULANTRO_PROBLEM

/* Solves op(A) C = alpha op(B) for one triangle of A */
#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c,            \
      cudaDataType computeType, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t state
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t* state);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t state);
cusparseStatus_t cusparseSpSM_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseSpSM_analysis(__CULANTRO_PROBLEM, void* buffer);
cusparseStatus_t cusparseSpSM_solve(__CULANTRO_PROBLEM);
#undef __CULANTRO_PROBLEM

#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseConstSpMatDescr_t from, cusparseDnMatDescr_t to,                \
      cusparseSparseToDenseAlg_t algorithm
cusparseStatus_t cusparseSparseToDense_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseSparseToDense(__CULANTRO_PROBLEM, void* buffer);
#undef __CULANTRO_PROBLEM

#define __CULANTRO_PROBLEM                                                                         \
  cusparseHandle_t handle, cusparseConstDnMatDescr_t from, cusparseSpMatDescr_t to,                \
      cusparseDenseToSparseAlg_t algorithm
cusparseStatus_t cusparseDenseToSparse_bufferSize(__CULANTRO_PROBLEM, size_t* bytes);
cusparseStatus_t cusparseDenseToSparse_analysis(__CULANTRO_PROBLEM, void* buffer);
cusparseStatus_t cusparseDenseToSparse_convert(__CULANTRO_PROBLEM, void* buffer);
#undef __CULANTRO_PROBLEM

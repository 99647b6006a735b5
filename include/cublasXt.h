/* cuBLASXt's GEMM, whose matrices may lie in host memory. It runs on the first selected device. */
#ifndef CUBLAS_XT_H_
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext* cublasXtHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int size);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* size);

#define __CULANTRO_CUBLASXT_GEMM(name, T)                                                          \
  cublasStatus_t name(cublasXtHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, \
                      size_t m, size_t n, size_t k, const T* alpha, const T* A, size_t lda,        \
                      const T* B, size_t ldb, const T* beta, T* C, size_t ldc)
__CULANTRO_CUBLASXT_GEMM(cublasXtSgemm, float);
__CULANTRO_CUBLASXT_GEMM(cublasXtDgemm, double);
__CULANTRO_CUBLASXT_GEMM(cublasXtCgemm, cuComplex);
__CULANTRO_CUBLASXT_GEMM(cublasXtZgemm, cuDoubleComplex);

#ifdef __cplusplus
}
#endif

#endif

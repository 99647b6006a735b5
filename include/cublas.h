/* The legacy cuBLAS API: no handle, scalars by value, and errors through cublasGetError. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names different meanings; include only one"
#endif

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus cublasInit(void);
cublasStatus cublasShutdown(void);
/* Returns this thread's last error, and clears it. */
cublasStatus cublasGetError(void);
cublasStatus cublasGetVersion(int* version);
cublasStatus cublasAlloc(int n, int elementBytes, void** pointer);
cublasStatus cublasFree(void* pointer);
cublasStatus cublasSetKernelStream(cudaStream_t stream);

#include "culantro/cublas_legacy_routines.h"

void cublasCrotg(cuComplex* a, cuComplex b, float* c, cuComplex* s);
void cublasZrotg(cuDoubleComplex* a, cuDoubleComplex b, double* c, cuDoubleComplex* s);

/* Unlike their successors, these work in place. */
void cublasStrmm(char side, char uplo, char trans, char diag, int m, int n, float alpha,
                 const float* A, int lda, float* B, int ldb);
void cublasDtrmm(char side, char uplo, char trans, char diag, int m, int n, double alpha,
                 const double* A, int lda, double* B, int ldb);
void cublasCtrmm(char side, char uplo, char trans, char diag, int m, int n, cuComplex alpha,
                 const cuComplex* A, int lda, cuComplex* B, int ldb);
void cublasZtrmm(char side, char uplo, char trans, char diag, int m, int n, cuDoubleComplex alpha,
                 const cuDoubleComplex* A, int lda, cuDoubleComplex* B, int ldb);

#ifdef __cplusplus
}
#endif

#endif

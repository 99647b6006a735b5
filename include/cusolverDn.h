/* cuSOLVER's dense routines. Matrices are column-major, and `info` is in device memory. */
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_

#include "cuComplex.h"
#include "cublas_v2.h"
#include "cusolver_common.h"

typedef struct cusolverDnContext* cusolverDnHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t* stream);

/* Q and H are LAPACK's prefixes: orthogonal or unitary, and symmetric or Hermitian. */
#define __CULANTRO_FACTORISATIONS(letter, T, Real, Q, H)                                           \
  cusolverStatus_t cusolverDn##letter##potrf_bufferSize(                                           \
      cusolverDnHandle_t handle, cublasFillMode_t fill, int n, T* a, int lda, int* workCount);     \
  cusolverStatus_t cusolverDn##letter##potrf(cusolverDnHandle_t handle, cublasFillMode_t fill,     \
                                             int n, T* a, int lda, T* work, int workCount,         \
                                             int* info);                                           \
  cusolverStatus_t cusolverDn##letter##potrs(cusolverDnHandle_t handle, cublasFillMode_t fill,     \
                                             int n, int columns, const T* a, int lda, T* b,        \
                                             int ldb, int* info);                                  \
  cusolverStatus_t cusolverDn##letter##getrf_bufferSize(cusolverDnHandle_t handle, int m, int n,   \
                                                        T* a, int lda, int* workCount);            \
  cusolverStatus_t cusolverDn##letter##getrf(cusolverDnHandle_t handle, int m, int n, T* a,        \
                                             int lda, T* work, int* pivots, int* info);            \
  cusolverStatus_t cusolverDn##letter##getrs(                                                      \
      cusolverDnHandle_t handle, cublasOperation_t operation, int n, int columns, const T* a,      \
      int lda, const int* pivots, T* b, int ldb, int* info);                                       \
  cusolverStatus_t cusolverDn##letter##geqrf_bufferSize(cusolverDnHandle_t handle, int m, int n,   \
                                                        T* a, int lda, int* workCount);            \
  cusolverStatus_t cusolverDn##letter##geqrf(cusolverDnHandle_t handle, int m, int n, T* a,        \
                                             int lda, T* tau, T* work, int workCount, int* info);  \
  cusolverStatus_t cusolverDn##letter##Q##gqr_bufferSize(cusolverDnHandle_t handle, int m, int n,  \
                                                         int k, const T* a, int lda, const T* tau, \
                                                         int* workCount);                          \
  cusolverStatus_t cusolverDn##letter##Q##gqr(cusolverDnHandle_t handle, int m, int n, int k,      \
                                              T* a, int lda, const T* tau, T* work, int workCount, \
                                              int* info);                                          \
  cusolverStatus_t cusolverDn##letter##Q##mqr_bufferSize(                                          \
      cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t operation, int m, int n, \
      int k, const T* a, int lda, const T* tau, const T* c, int ldc, int* workCount);              \
  cusolverStatus_t cusolverDn##letter##Q##mqr(                                                     \
      cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t operation, int m, int n, \
      int k, const T* a, int lda, const T* tau, T* c, int ldc, T* work, int workCount, int* info); \
  cusolverStatus_t cusolverDn##letter##H##evd_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, const T* a, \
      int lda, const Real* values, int* workCount);                                                \
  cusolverStatus_t cusolverDn##letter##H##evd(cusolverDnHandle_t handle, cusolverEigMode_t mode,   \
                                              cublasFillMode_t fill, int n, T* a, int lda,         \
                                              Real* values, T* work, int workCount, int* info);    \
  cusolverStatus_t cusolverDn##letter##gesvd_bufferSize(cusolverDnHandle_t handle, int m, int n,   \
                                                        int* workCount);                           \
  cusolverStatus_t cusolverDn##letter##gesvd(cusolverDnHandle_t handle, signed char uJob,          \
                                             signed char vtJob, int m, int n, T* a, int lda,       \
                                             Real* values, T* u, int ldu, T* vt, int ldvt,         \
                                             T* work, int workCount, Real* realWork, int* info);
__CULANTRO_FACTORISATIONS(S, float, float, or, sy)
__CULANTRO_FACTORISATIONS(D, double, double, or, sy)
__CULANTRO_FACTORISATIONS(C, cuComplex, float, un, he)
__CULANTRO_FACTORISATIONS(Z, cuDoubleComplex, double, un, he)
#undef __CULANTRO_FACTORISATIONS

#ifdef __cplusplus
}
#endif

#endif

/* cuSOLVER's dense routines. Matrices are column-major, and `info` is in device memory. */
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_

#include "cuComplex.h"
#include "cublas_v2.h"
#include "cusolver_common.h"

typedef struct cusolverDnContext* cusolverDnHandle_t;
typedef struct cusolverDnParams* cusolverDnParams_t;
typedef struct syevjInfo* syevjInfo_t;
typedef struct gesvdjInfo* gesvdjInfo_t;

typedef enum {
  CUSOLVERDN_GETRF = 0,
  CUSOLVERDN_POTRF = 1,
  CUSOLVERDN_SYEVBATCHED = 2
} cusolverDnFunction_t;

#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t* stream);
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode);
cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t* mode);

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
                                             T* work, int workCount, Real* realWork, int* info);   \
  cusolverStatus_t cusolverDn##letter##potri_bufferSize(                                           \
      cusolverDnHandle_t handle, cublasFillMode_t fill, int n, T* a, int lda, int* workCount);     \
  cusolverStatus_t cusolverDn##letter##potri(cusolverDnHandle_t handle, cublasFillMode_t fill,     \
                                             int n, T* a, int lda, T* work, int workCount,         \
                                             int* info);                                           \
  cusolverStatus_t cusolverDn##letter##potrfBatched(cusolverDnHandle_t handle,                     \
                                                    cublasFillMode_t fill, int n, T* a[], int lda, \
                                                    int* infos, int batch);                        \
  cusolverStatus_t cusolverDn##letter##potrsBatched(                                               \
      cusolverDnHandle_t handle, cublasFillMode_t fill, int n, int columns, T* a[], int lda,       \
      T* b[], int ldb, int* info, int batch);                                                      \
  cusolverStatus_t cusolverDn##letter##H##evdx_bufferSize(                                         \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cusolverEigRange_t range,                 \
      cublasFillMode_t fill, int n, const T* a, int lda, Real low, Real high, int first, int last, \
      int* count, const Real* values, int* workCount);                                             \
  cusolverStatus_t cusolverDn##letter##H##evdx(                                                    \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cusolverEigRange_t range,                 \
      cublasFillMode_t fill, int n, T* a, int lda, Real low, Real high, int first, int last,       \
      int* count, Real* values, T* work, int workCount, int* info);                                \
  cusolverStatus_t cusolverDn##letter##H##gvd_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,                   \
      cublasFillMode_t fill, int n, const T* a, int lda, const T* b, int ldb, const Real* values,  \
      int* workCount);                                                                             \
  cusolverStatus_t cusolverDn##letter##H##gvd(cusolverDnHandle_t handle, cusolverEigType_t kind,   \
                                              cusolverEigMode_t mode, cublasFillMode_t fill,       \
                                              int n, T* a, int lda, T* b, int ldb, Real* values,   \
                                              T* work, int workCount, int* info);                  \
  cusolverStatus_t cusolverDn##letter##H##gvdx_bufferSize(                                         \
      cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,                   \
      cusolverEigRange_t range, cublasFillMode_t fill, int n, const T* a, int lda, const T* b,     \
      int ldb, Real low, Real high, int first, int last, int* count, const Real* values,           \
      int* workCount);                                                                             \
  cusolverStatus_t cusolverDn##letter##H##gvdx(                                                    \
      cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,                   \
      cusolverEigRange_t range, cublasFillMode_t fill, int n, T* a, int lda, T* b, int ldb,        \
      Real low, Real high, int first, int last, int* count, Real* values, T* work, int workCount,  \
      int* info);                                                                                  \
  cusolverStatus_t cusolverDn##letter##H##evj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, const T* a, \
      int lda, const Real* values, int* workCount, syevjInfo_t settings);                          \
  cusolverStatus_t cusolverDn##letter##H##evj(                                                     \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, T* a,       \
      int lda, Real* values, T* work, int workCount, int* info, syevjInfo_t settings);             \
  cusolverStatus_t cusolverDn##letter##H##evjBatched_bufferSize(                                   \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, const T* a, \
      int lda, const Real* values, int* workCount, syevjInfo_t settings, int batch);               \
  cusolverStatus_t cusolverDn##letter##H##evjBatched(                                              \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, T* a,       \
      int lda, Real* values, T* work, int workCount, int* info, syevjInfo_t settings, int batch);  \
  cusolverStatus_t cusolverDn##letter##H##gvj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,                   \
      cublasFillMode_t fill, int n, const T* a, int lda, const T* b, int ldb, const Real* values,  \
      int* workCount, syevjInfo_t settings);                                                       \
  cusolverStatus_t cusolverDn##letter##H##gvj(                                                     \
      cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,                   \
      cublasFillMode_t fill, int n, T* a, int lda, T* b, int ldb, Real* values, T* work,           \
      int workCount, int* info, syevjInfo_t settings);                                             \
  cusolverStatus_t cusolverDn##letter##gesvdj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, int thin, int m, int n, const T* a,       \
      int lda, const Real* values, const T* u, int ldu, const T* v, int ldv, int* workCount,       \
      gesvdjInfo_t settings);                                                                      \
  cusolverStatus_t cusolverDn##letter##gesvdj(cusolverDnHandle_t handle, cusolverEigMode_t mode,   \
                                              int thin, int m, int n, T* a, int lda, Real* values, \
                                              T* u, int ldu, T* v, int ldv, T* work,               \
                                              int workCount, int* info, gesvdjInfo_t settings);    \
  cusolverStatus_t cusolverDn##letter##gesvdjBatched_bufferSize(                                   \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, int m, int n, const T* a, int lda,        \
      const Real* values, const T* u, int ldu, const T* v, int ldv, int* workCount,                \
      gesvdjInfo_t settings, int batch);                                                           \
  cusolverStatus_t cusolverDn##letter##gesvdjBatched(                                              \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, int m, int n, T* a, int lda,              \
      Real* values, T* u, int ldu, T* v, int ldv, T* work, int workCount, int* info,               \
      gesvdjInfo_t settings, int batch);
__CULANTRO_FACTORISATIONS(S, float, float, or, sy)
__CULANTRO_FACTORISATIONS(D, double, double, or, sy)
__CULANTRO_FACTORISATIONS(C, cuComplex, float, un, he)
__CULANTRO_FACTORISATIONS(Z, cuDoubleComplex, double, un, he)
#undef __CULANTRO_FACTORISATIONS

#define __CULANTRO_JACOBI_SETTINGS(name, Name)                                                     \
  cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t* settings);                           \
  cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t settings);                           \
  cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t settings, double tolerance);       \
  cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t settings, int sweeps);             \
  cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t settings, int sort);                 \
  cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle,                       \
                                                  name##Info_t settings, double* residual);        \
  cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t settings,  \
                                                int* sweeps);
__CULANTRO_JACOBI_SETTINGS(syevj, Syevj)
__CULANTRO_JACOBI_SETTINGS(gesvdj, Gesvdj)
#undef __CULANTRO_JACOBI_SETTINGS

/* The interface with 64-bit sizes. */
cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t* options);
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t options);
cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t options, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm);
cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             cublasFillMode_t fill, int64_t n, cudaDataType type,
                                             const void* a, int64_t lda, cudaDataType computed,
                                             size_t* workBytes, size_t* hostBytes);
cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cublasFillMode_t fill, int64_t n, cudaDataType type, void* a,
                                  int64_t lda, cudaDataType computed, void* work, size_t workBytes,
                                  void* hostWork, size_t hostBytes, int* info);
cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cublasFillMode_t fill, int64_t n, int64_t columns,
                                  cudaDataType type, const void* a, int64_t lda,
                                  cudaDataType sideType, void* b, int64_t ldb, int* info);
cusolverStatus_t cusolverDnXtrtri_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                             cublasDiagType_t diagonal, int64_t n,
                                             cudaDataType type, void* a, int64_t lda,
                                             size_t* workBytes, size_t* hostBytes);
cusolverStatus_t cusolverDnXtrtri(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                  cublasDiagType_t diagonal, int64_t n, cudaDataType type, void* a,
                                  int64_t lda, void* work, size_t workBytes, void* hostWork,
                                  size_t hostBytes, int* info);
cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             int64_t m, int64_t n, cudaDataType type, const void* a,
                                             int64_t lda, cudaDataType computed, size_t* workBytes,
                                             size_t* hostBytes);
cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t options, int64_t m,
                                  int64_t n, cudaDataType type, void* a, int64_t lda,
                                  int64_t* pivots, cudaDataType computed, void* work,
                                  size_t workBytes, void* hostWork, size_t hostBytes, int* info);
cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cublasOperation_t operation, int64_t n, int64_t columns,
                                  cudaDataType type, const void* a, int64_t lda,
                                  const int64_t* pivots, cudaDataType sideType, void* b,
                                  int64_t ldb, int* info);
cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             int64_t m, int64_t n, cudaDataType type, const void* a,
                                             int64_t lda, cudaDataType tauType, const void* tau,
                                             cudaDataType computed, size_t* workBytes,
                                             size_t* hostBytes);
cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t handle, cusolverDnParams_t options, int64_t m,
                                  int64_t n, cudaDataType type, void* a, int64_t lda,
                                  cudaDataType tauType, void* tau, cudaDataType computed,
                                  void* work, size_t workBytes, void* hostWork, size_t hostBytes,
                                  int* info);
cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             cusolverEigMode_t mode, cublasFillMode_t fill,
                                             int64_t n, cudaDataType type, const void* a,
                                             int64_t lda, cudaDataType valueType,
                                             const void* values, cudaDataType computed,
                                             size_t* workBytes, size_t* hostBytes);
cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                  cudaDataType type, void* a, int64_t lda, cudaDataType valueType,
                                  void* values, cudaDataType computed, void* work, size_t workBytes,
                                  void* hostWork, size_t hostBytes, int* info);
cusolverStatus_t cusolverDnXsyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                              cusolverEigMode_t mode, cusolverEigRange_t range,
                                              cublasFillMode_t fill, int64_t n, cudaDataType type,
                                              const void* a, int64_t lda, void* low, void* high,
                                              int64_t first, int64_t last, int64_t* count,
                                              cudaDataType valueType, const void* values,
                                              cudaDataType computed, size_t* workBytes,
                                              size_t* hostBytes);
cusolverStatus_t cusolverDnXsyevdx(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                   cusolverEigMode_t mode, cusolverEigRange_t range,
                                   cublasFillMode_t fill, int64_t n, cudaDataType type, void* a,
                                   int64_t lda, void* low, void* high, int64_t first, int64_t last,
                                   int64_t* count, cudaDataType valueType, void* values,
                                   cudaDataType computed, void* work, size_t workBytes,
                                   void* hostWork, size_t hostBytes, int* info);
cusolverStatus_t
cusolverDnXsyevBatched_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                  cudaDataType type, const void* a, int64_t lda,
                                  cudaDataType valueType, const void* values, cudaDataType computed,
                                  size_t* workBytes, size_t* hostBytes, int64_t batch);
cusolverStatus_t cusolverDnXsyevBatched(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                        cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                        cudaDataType type, void* a, int64_t lda,
                                        cudaDataType valueType, void* values, cudaDataType computed,
                                        void* work, size_t workBytes, void* hostWork,
                                        size_t hostBytes, int* info, int64_t batch);
cusolverStatus_t cusolverDnXgesvd_bufferSize(
    cusolverDnHandle_t handle, cusolverDnParams_t options, signed char uJob, signed char vtJob,
    int64_t m, int64_t n, cudaDataType type, const void* a, int64_t lda, cudaDataType valueType,
    const void* values, cudaDataType uType, const void* u, int64_t ldu, cudaDataType vtType,
    const void* vt, int64_t ldvt, cudaDataType computed, size_t* workBytes, size_t* hostBytes);
cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  signed char uJob, signed char vtJob, int64_t m, int64_t n,
                                  cudaDataType type, void* a, int64_t lda, cudaDataType valueType,
                                  void* values, cudaDataType uType, void* u, int64_t ldu,
                                  cudaDataType vtType, void* vt, int64_t ldvt,
                                  cudaDataType computed, void* work, size_t workBytes,
                                  void* hostWork, size_t hostBytes, int* info);

#ifdef __cplusplus
}
#endif

#endif

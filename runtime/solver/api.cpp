// cuSOLVER's handles, and the entry points that have a letter for the type.
#include "runtime/api/version.h"
#include "runtime/core/device.h"
#include "runtime/solver/decompositions.h"
#include "runtime/solver/entry.h"

using namespace culantro;
using namespace culantro::blas;
using namespace culantro::solver;

cusolverStatus_t cusolverGetVersion(int* version) {
  if (version) *version = CUSOLVER_VERSION;
  return version ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

cusolverStatus_t cusolverGetProperty(libraryPropertyType type, int* value) {
  return api::versionProperty({CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH}, type,
                              value)
             ? CUSOLVER_STATUS_SUCCESS
             : CUSOLVER_STATUS_INVALID_VALUE;
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle) {
  return attempt(__func__, [&] {
    requireValid(handle, "the handle's address is null");
    core::openDevice(core::currentDevice());
    *handle = new cusolverDnContext;
  });
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  delete handle;
  return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
  return answer(handle, handle ? &handle->stream : nullptr, stream);
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t* stream) {
  return answer(handle, stream, handle ? handle->stream : nullptr);
}

cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode) {
  if (handle && mode != CUSOLVER_DETERMINISTIC_RESULTS &&
      mode != CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS)
    return CUSOLVER_STATUS_INVALID_VALUE;
  return answer(handle, handle ? &handle->determinism : nullptr, mode);
}

cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t* mode) {
  return answer(handle, mode, handle ? handle->determinism : CUSOLVER_DETERMINISTIC_RESULTS);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define ROUTINES(letter, T, Real, type, Q, H)                                                      \
  WORK_SIZE(cusolverDn##letter##gesvd, int, int)                                                   \
  WORK_SIZE(cusolverDn##letter##H##evd, cusolverEigMode_t, cublasFillMode_t, int, const T*, int,   \
            const Real*)                                                                           \
  WORK_SIZE(cusolverDn##letter##potrf, cublasFillMode_t, int, T*, int)                             \
  WORK_SIZE(cusolverDn##letter##getrf, int, int, T*, int)                                          \
  WORK_SIZE(cusolverDn##letter##geqrf, int, int, T*, int)                                          \
  WORK_SIZE(cusolverDn##letter##Q##gqr, int, int, int, const T*, int, const T*)                    \
  WORK_SIZE(cusolverDn##letter##Q##mqr, cublasSideMode_t, cublasOperation_t, int, int, int,        \
            const T*, int, const T*, const T*, int)                                                \
  cusolverStatus_t cusolverDn##letter##gesvd(                                                      \
      cusolverDnHandle_t handle, signed char uJob, signed char vtJob, int m, int n, T* a, int lda, \
      Real* values, T* u, int ldu, T* vt, int ldvt, T*, int, Real*, int* info) {                   \
    return run(__func__, handle, info, gesvd, uJob, vtJob, m, n, {type, a, lda}, values,           \
               {type, u, ldu}, {type, vt, ldvt}, info);                                            \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##H##evd(cusolverDnHandle_t handle, cusolverEigMode_t mode,   \
                                              cublasFillMode_t fill, int n, T* a, int lda,         \
                                              Real* values, T*, int, int* info) {                  \
    return run(__func__, handle, info, solveEigenproblem, {mode, fill, n, {type, a, lda}, values}, \
               info);                                                                              \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##potrf(cusolverDnHandle_t handle, cublasFillMode_t fill,     \
                                             int n, T* a, int lda, T*, int, int* info) {           \
    return run(__func__, handle, info, potrf, fill, n, {type, a, lda}, info);                      \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##potrs(cusolverDnHandle_t handle, cublasFillMode_t fill,     \
                                             int n, int columns, const T* a, int lda, T* b,        \
                                             int ldb, int* info) {                                 \
    return run(__func__, handle, info, potrs, fill, n, columns, {type, a, lda}, {type, b, ldb});   \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##getrf(cusolverDnHandle_t handle, int m, int n, T* a,        \
                                             int lda, T*, int* pivots, int* info) {                \
    return run(__func__, handle, info, getrf, m, n, {type, a, lda}, pivots, info);                 \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##getrs(                                                      \
      cusolverDnHandle_t handle, cublasOperation_t operation, int n, int columns, const T* a,      \
      int lda, const int* pivots, T* b, int ldb, int* info) {                                      \
    return run(__func__, handle, info, getrs, operation, n, columns, {type, a, lda}, pivots,       \
               {type, b, ldb});                                                                    \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##geqrf(cusolverDnHandle_t handle, int m, int n, T* a,        \
                                             int lda, T* tau, T*, int, int* info) {                \
    return run(__func__, handle, info, geqrf, m, n, {type, a, lda}, {type, tau, 1});               \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##Q##gqr(cusolverDnHandle_t handle, int m, int n, int k,      \
                                              T* a, int lda, const T* tau, T*, int, int* info) {   \
    return run(__func__, handle, info, formQ, m, n, k, {type, a, lda}, {type, tau, 1});            \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##Q##mqr(                                                     \
      cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t operation, int m, int n, \
      int k, const T* a, int lda, const T* tau, T* c, int ldc, T*, int, int* info) {               \
    return run(__func__, handle, info, applyQ, side, operation, m, n, k, {type, a, lda},           \
               {type, tau, 1}, {type, c, ldc});                                                    \
  }                                                                                                \
  WORK_SIZE(cusolverDn##letter##potri, cublasFillMode_t, int, T*, int)                             \
  cusolverStatus_t cusolverDn##letter##potri(cusolverDnHandle_t handle, cublasFillMode_t fill,     \
                                             int n, T* a, int lda, T*, int, int* info) {           \
    return run(__func__, handle, info, potri, fill, n, {type, a, lda}, info);                      \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##potrfBatched(cusolverDnHandle_t handle,                     \
                                                    cublasFillMode_t fill, int n, T* a[], int lda, \
                                                    int* infos, int batch) {                       \
    return run(__func__, handle, infos, potrfBatched, fill, n, listed(type, a, lda), infos,        \
               batch);                                                                             \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##potrsBatched(                                               \
      cusolverDnHandle_t handle, cublasFillMode_t fill, int n, int columns, T* a[], int lda,       \
      T* b[], int ldb, int* info, int batch) {                                                     \
    return run(__func__, handle, info, potrsBatched, fill, n, columns, listed(type, a, lda),       \
               listed(type, b, ldb), batch);                                                       \
  }                                                                                                \
  WORK_SIZE(cusolverDn##letter##H##evdx, cusolverEigMode_t, cusolverEigRange_t, cublasFillMode_t,  \
            int, const T*, int, Real, Real, int, int, int*, const Real*)                           \
  cusolverStatus_t cusolverDn##letter##H##evdx(                                                    \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cusolverEigRange_t range,                 \
      cublasFillMode_t fill, int n, T* a, int lda, Real low, Real high, int first, int last,       \
      int* count, Real* values, T*, int, int* info) {                                              \
    return run(                                                                                    \
        __func__, handle, info, solveEigenproblem,                                                 \
        {mode, fill, n, {type, a, lda}, values, {}, {range, low, high, first, last, count}},       \
        info);                                                                                     \
  }                                                                                                \
  WORK_SIZE(cusolverDn##letter##H##gvd, cusolverEigType_t, cusolverEigMode_t, cublasFillMode_t,    \
            int, const T*, int, const T*, int, const Real*)                                        \
  cusolverStatus_t cusolverDn##letter##H##gvd(cusolverDnHandle_t handle, cusolverEigType_t kind,   \
                                              cusolverEigMode_t mode, cublasFillMode_t fill,       \
                                              int n, T* a, int lda, T* b, int ldb, Real* values,   \
                                              T*, int, int* info) {                                \
    return run(__func__, handle, info, solveEigenproblem,                                          \
               {mode, fill, n, {type, a, lda}, values, {{kind, {type, b, ldb}}}, {}}, info);       \
  }                                                                                                \
  WORK_SIZE(cusolverDn##letter##H##gvdx, cusolverEigType_t, cusolverEigMode_t, cusolverEigRange_t, \
            cublasFillMode_t, int, const T*, int, const T*, int, Real, Real, int, int, int*,       \
            const Real*)                                                                           \
  cusolverStatus_t cusolverDn##letter##H##gvdx(                                                    \
      cusolverDnHandle_t handle, cusolverEigType_t kind, cusolverEigMode_t mode,                   \
      cusolverEigRange_t range, cublasFillMode_t fill, int n, T* a, int lda, T* b, int ldb,        \
      Real low, Real high, int first, int last, int* count, Real* values, T*, int, int* info) {    \
    return run(__func__, handle, info, solveEigenproblem,                                          \
               {mode,                                                                              \
                fill,                                                                              \
                n,                                                                                 \
                {type, a, lda},                                                                    \
                values,                                                                            \
                {{kind, {type, b, ldb}}},                                                          \
                {range, low, high, first, last, count}},                                           \
               info);                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
ROUTINES(S, float, float, CUDA_R_32F, or, sy)
ROUTINES(D, double, double, CUDA_R_64F, or, sy)
ROUTINES(C, cuComplex, float, CUDA_C_32F, un, he)
ROUTINES(Z, cuDoubleComplex, double, CUDA_C_64F, un, he)

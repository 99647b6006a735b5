// cuSOLVER's entry points. Scratch memory comes from the stream's pool, not from the caller.
#include "runtime/api/version.h"
#include "runtime/blas/factors.h"
#include "runtime/blas/launch.h"
#include "runtime/blas/solve.h"
#include "runtime/core/device.h"
#include "runtime/solver/dense.h"
#include "runtime/solver/spectra.h"

#include <algorithm>
#include <cusolverDn.h>

using namespace culantro;
using namespace culantro::blas;

struct cusolverDnContext {
  Stream stream = nullptr;
};

namespace {

template <typename Body>
cusolverStatus_t attempt(const char* function, Body body) {
  switch (blas::guarded(function, body)) {
  case CUBLAS_STATUS_SUCCESS: return CUSOLVER_STATUS_SUCCESS;
  case CUBLAS_STATUS_NOT_INITIALIZED: return CUSOLVER_STATUS_NOT_INITIALIZED;
  case CUBLAS_STATUS_ALLOC_FAILED: return CUSOLVER_STATUS_ALLOC_FAILED;
  case CUBLAS_STATUS_INVALID_VALUE: return CUSOLVER_STATUS_INVALID_VALUE;
  case CUBLAS_STATUS_NOT_SUPPORTED: return CUSOLVER_STATUS_NOT_SUPPORTED;
  default: return CUSOLVER_STATUS_EXECUTION_FAILED;
  }
}

template <typename T>
cusolverStatus_t answer(const void* handle, T* result, T value) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  if (result) *result = value;
  return result ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

/// Clears `info`, and calls routine(stream, arguments...).
template <typename... Parameters>
cusolverStatus_t run(const char* function, cusolverDnHandle_t handle, int* info,
                     void (*routine)(Stream, Parameters...),
                     std::type_identity_t<Parameters>... arguments) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  return attempt(function, [&] {
    core::fillAsync({.destination = info, .width = sizeof *info}, handle->stream);
    routine(handle->stream, arguments...);
  });
}

/// Checks their memory, and returns whether there is any work.
bool areNotEmpty(Stream stream, std::initializer_list<View> operands) {
  for (const View& operand : operands) operand.check(stream);
  return std::ranges::none_of(operands, &View::empty);
}

void checkPivots(Stream stream, const int* pivots, Index count) {
  if (pivots) vector({CUDA_R_32I, pivots, 1}, count).check(stream);
}

void potrf(Stream stream, cublasFillMode_t fill, int n, Operand a, int* info) {
  const View stored = triangle(a, fill, n);
  if (areNotEmpty(stream, {stored}))
    solver::factorCholesky(stream, fill == CUBLAS_FILL_MODE_LOWER ? stored : stored.transposed(),
                           info);
}

void potrs(Stream stream, cublasFillMode_t fill, int n, int columns, Operand a, Operand b) {
  View lower = triangle(a, fill, n);
  const View sides = dense(b, n, columns);
  if (!areNotEmpty(stream, {lower, sides})) return;
  if (fill == CUBLAS_FILL_MODE_UPPER) lower = lower.applied(CUBLAS_OP_C);
  solveTriangle(stream, lower, sides, 1);
  solveTriangle(stream, lower.applied(CUBLAS_OP_C), sides, 1);
}

void getrf(Stream stream, int m, int n, Operand a, int* pivots, int* info) {
  const View matrix = dense(a, m, n);
  if (!areNotEmpty(stream, {matrix})) return;
  const int steps = std::min(m, n);
  checkPivots(stream, pivots, steps);
  solver::factorLu(stream, matrix, pivots);
  reportSingular(stream, matrix.part(0, 0, steps, steps), info, 1);
}

void getrs(Stream stream, cublasOperation_t operation, int n, int columns, Operand a,
           const int* pivots, Operand b) {
  const View factors = dense(a, n, n), sides = dense(b, n, columns);
  checkPivots(stream, pivots, n);
  if (areNotEmpty(stream, {factors, sides})) solveLu(stream, operation, factors, pivots, sides, 1);
}

void geqrf(Stream stream, int m, int n, Operand a, Operand tau) {
  const View matrix = dense(a, m, n), scales = vector(tau, std::min(m, n));
  if (areNotEmpty(stream, {matrix, scales})) solver::factorQr(stream, matrix, scales);
}

void formQ(Stream stream, int m, int n, int k, Operand a, Operand tau) {
  requireValid(k <= n && n <= m, "Q has too many columns or reflections");
  const View q = dense(a, m, n), scales = vector(tau, k);
  scales.check(stream);
  if (!areNotEmpty(stream, {q})) return;
  const Temporary vectors(stream, a.type, m, k);
  assign(stream, q.part(0, 0, m, k), vectors.view());
  assign(stream, kIdentity, q);
  solver::multiplyByQ(stream, vectors.view(), scales, false, q);
}

void applyQ(Stream stream, cublasSideMode_t side, cublasOperation_t operation, int m, int n, int k,
            Operand a, Operand tau, Operand c) {
  const View vectors = dense(a, order(side, m, n), k), scales = vector(tau, k),
             result = dense(c, m, n);
  const bool adjoint = operation != CUBLAS_OP_N;
  requireValid(k <= vectors.rows && (!adjoint || operation == CUBLAS_OP_C ||
                                     (operation == CUBLAS_OP_T && !isComplex(a.type))),
               "there are too many reflections, or the operation does not suit the type");
  if (!areNotEmpty(stream, {vectors, scales, result})) return;
  if (side == CUBLAS_SIDE_LEFT)
    solver::multiplyByQ(stream, vectors, scales, adjoint, result);
  else
    solver::multiplyByQ(stream, vectors.conjugated(), scales.conjugated(), !adjoint,
                        result.transposed());
}

void reportNoConvergence(Stream stream, int* info) {
  core::fillAsync({.destination = info, .value = 1, .elementBytes = sizeof *info, .width = 1},
                  stream);
}

/// Where a job of gesvd puts the vectors: all, the first few, those over A, or none.
View vectorsFor(signed char job, Operand own, const View& a, Index length) {
  switch (job) {
  case 'A': return dense(own, length, length);
  case 'S': return dense(own, length, a.columns);
  case 'O': return a.part(0, 0, length, a.columns);
  default: requireValid(job == 'N', "unknown job"); return {};
  }
}

void gesvd(Stream stream, signed char uJob, signed char vtJob, int m, int n, Operand a,
           void* values, Operand u, Operand vt, int* info) {
  requireValid(m >= n && (uJob != 'O' || vtJob != 'O'),
               "A is wider than high, or is to hold both U and V");
  const View matrix = dense(a, m, n), result = vector({realPart(a.type), values, 1}, n);
  const View left = vectorsFor(uJob, u, matrix, m), right = vectorsFor(vtJob, vt, matrix, n);
  left.check(stream), right.check(stream);
  if (areNotEmpty(stream, {matrix, result}) &&
      !solver::findSingularValues(stream, matrix, result, left, right))
    reportNoConvergence(stream, info);
}

void heevd(Stream stream, cusolverEigMode_t mode, cublasFillMode_t fill, int n, Operand a,
           void* values, int* info) {
  requireValid(mode == CUSOLVER_EIG_MODE_NOVECTOR || mode == CUSOLVER_EIG_MODE_VECTOR,
               "unknown job");
  const View whole = dense(a, n, n), result = vector({realPart(a.type), values, 1}, n);
  if (areNotEmpty(stream, {whole, result}) &&
      !solver::findEigenvalues(stream, triangle(a, fill, n).hermitian(), result,
                               mode == CUSOLVER_EIG_MODE_VECTOR ? whole : View{}))
    reportNoConvergence(stream, info);
}

} // namespace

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

/// Asks for one element, which is never used, since some callers take 0 for a failure.
#define WORK_SIZE(name, ...)                                                                       \
  cusolverStatus_t name##_bufferSize(cusolverDnHandle_t handle, __VA_ARGS__, int* workCount) {     \
    return answer(handle, workCount, 1);                                                           \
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
    return run(__func__, handle, info, heevd, mode, fill, n, {type, a, lda}, values, info);        \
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
  }
// NOLINTEND(bugprone-macro-parentheses)
ROUTINES(S, float, float, CUDA_R_32F, or, sy)
ROUTINES(D, double, double, CUDA_R_64F, or, sy)
ROUTINES(C, cuComplex, float, CUDA_C_32F, un, he)
ROUTINES(Z, cuDoubleComplex, double, CUDA_C_64F, un, he)

// The entry points of syevj, sygvj and gesvdj. The rotations always go on until they converge in
// full, which satisfies any tolerance.
#include "runtime/solver/decompositions.h"
#include "runtime/solver/entry.h"

using namespace culantro;
using namespace culantro::blas;
using namespace culantro::solver;

namespace {

struct Settings {
  /// Empty after a batch.
  std::optional<Convergence> last;
  Order batchOrder = Order::Sorted;
};

Convergence* recordIn(Settings* settings) { return settings ? &settings->last.emplace() : nullptr; }

Order beginBatch(Settings* settings) {
  if (!settings) return Order::Sorted;
  settings->last.reset();
  return settings->batchOrder;
}

cusolverStatus_t accept(const Settings* settings) {
  return settings ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

template <typename T>
cusolverStatus_t report(cusolverDnHandle_t handle, const Settings* settings, T Convergence::* field,
                        T* result) {
  if (!settings) return CUSOLVER_STATUS_INVALID_VALUE;
  return settings->last ? answer(handle, result, *settings->last.*field)
                        : CUSOLVER_STATUS_NOT_SUPPORTED;
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): these are names and types.
#define SETTINGS(name, Name)                                                                       \
  struct name##Info : Settings {};                                                                 \
  cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t* settings) {                          \
    return attempt(__func__, [&] {                                                                 \
      requireValid(settings, "the result's address is null");                                      \
      *settings = new name##Info;                                                                  \
    });                                                                                            \
  }                                                                                                \
  cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t settings) {                          \
    delete settings;                                                                               \
    return CUSOLVER_STATUS_SUCCESS;                                                                \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t settings, double) {                \
    return accept(settings);                                                                       \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t settings, int) {                   \
    return accept(settings);                                                                       \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t settings, int sort) {                \
    if (settings) settings->batchOrder = sort != 0 ? Order::Sorted : Order::Unsorted;              \
    return accept(settings);                                                                       \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle,                       \
                                                  name##Info_t settings, double* residual) {       \
    return report(handle, settings, &Convergence::residual, residual);                             \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t settings,  \
                                                int* sweeps) {                                     \
    return report(handle, settings, &Convergence::sweeps, sweeps);                                 \
  }

#define JACOBI_ROUTINES(letter, T, Real, type, H)                                                  \
  cusolverStatus_t cusolverDn##letter##H##evj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigMode_t, cublasFillMode_t, int, const T*, int,          \
      const Real*, int* workCount, syevjInfo_t) {                                                  \
    return askForWork(handle, workCount);                                                          \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##H##evj(                                                     \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, T* a,       \
      int lda, Real* values, T*, int, int* info, syevjInfo_t settings) {                           \
    return run(__func__, handle, info, solveEigenproblem,                                          \
               {mode, fill, n, {type, a, lda}, values, {}, {}, recordIn(settings)}, info);         \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##H##evjBatched_bufferSize(                                   \
      cusolverDnHandle_t handle, cusolverEigMode_t, cublasFillMode_t, int, const T*, int,          \
      const Real*, int* workCount, syevjInfo_t, int) {                                             \
    return askForWork(handle, workCount);                                                          \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##H##evjBatched(                                              \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t fill, int n, T* a,       \
      int lda, Real* values, T*, int, int* info, syevjInfo_t settings, int batch) {                \
    return run(__func__, handle, info, solveEigenproblems,                                         \
               {mode, fill, n, {type, a, lda}, values, {}, {}, nullptr, beginBatch(settings)},     \
               info, batch);                                                                       \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##H##gvj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigType_t, cusolverEigMode_t, cublasFillMode_t, int,      \
      const T*, int, const T*, int, const Real*, int* workCount, syevjInfo_t) {                    \
    return askForWork(handle, workCount);                                                          \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##H##gvj(cusolverDnHandle_t handle, cusolverEigType_t kind,   \
                                              cusolverEigMode_t mode, cublasFillMode_t fill,       \
                                              int n, T* a, int lda, T* b, int ldb, Real* values,   \
                                              T*, int, int* info, syevjInfo_t settings) {          \
    return run(                                                                                    \
        __func__, handle, info, solveEigenproblem,                                                 \
        {mode, fill, n, {type, a, lda}, values, {{kind, {type, b, ldb}}}, {}, recordIn(settings)}, \
        info);                                                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##gesvdj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigMode_t, int, int, int, const T*, int, const Real*,     \
      const T*, int, const T*, int, int* workCount, gesvdjInfo_t) {                                \
    return askForWork(handle, workCount);                                                          \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##gesvdj(                                                     \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, int thin, int m, int n, T* a, int lda,    \
      Real* values, T* u, int ldu, T* v, int ldv, T*, int, int* info, gesvdjInfo_t settings) {     \
    return run(__func__, handle, info, solveSingularProblem,                                       \
               {mode,                                                                              \
                thin != 0,                                                                         \
                m,                                                                                 \
                n,                                                                                 \
                {type, a, lda},                                                                    \
                values,                                                                            \
                {type, u, ldu},                                                                    \
                {type, v, ldv},                                                                    \
                recordIn(settings)},                                                               \
               info);                                                                              \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##gesvdjBatched_bufferSize(                                   \
      cusolverDnHandle_t handle, cusolverEigMode_t, int, int, const T*, int, const Real*,          \
      const T*, int, const T*, int, int* workCount, gesvdjInfo_t, int) {                           \
    return askForWork(handle, workCount);                                                          \
  }                                                                                                \
  cusolverStatus_t cusolverDn##letter##gesvdjBatched(                                              \
      cusolverDnHandle_t handle, cusolverEigMode_t mode, int m, int n, T* a, int lda,              \
      Real* values, T* u, int ldu, T* v, int ldv, T*, int, int* info, gesvdjInfo_t settings,       \
      int batch) {                                                                                 \
    return run(__func__, handle, info, solveSingularProblems,                                      \
               {mode,                                                                              \
                false,                                                                             \
                m,                                                                                 \
                n,                                                                                 \
                {type, a, lda},                                                                    \
                values,                                                                            \
                {type, u, ldu},                                                                    \
                {type, v, ldv},                                                                    \
                nullptr,                                                                           \
                beginBatch(settings)},                                                             \
               info, batch);                                                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

SETTINGS(syevj, Syevj)
SETTINGS(gesvdj, Gesvdj)
JACOBI_ROUTINES(S, float, float, CUDA_R_32F, sy)
JACOBI_ROUTINES(D, double, double, CUDA_R_64F, sy)
JACOBI_ROUTINES(C, cuComplex, float, CUDA_C_32F, he)
JACOBI_ROUTINES(Z, cuDoubleComplex, double, CUDA_C_64F, he)

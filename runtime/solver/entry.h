// How a cuSOLVER function starts and ends.
#pragma once

#include "runtime/blas/status.h"
#include "runtime/solver/routines.h"

struct cusolverDnContext {
  cudaStream_t stream = nullptr;
  /// Only read back, as all results repeat.
  cusolverDeterministicMode_t determinism = CUSOLVER_DETERMINISTIC_RESULTS;
};

namespace culantro::solver {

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

/// Clears `info`, and calls body(stream).
template <typename Body>
cusolverStatus_t runBody(const char* function, cusolverDnHandle_t handle, int* info, Body body) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  return attempt(function, [&] {
    setInfo(handle->stream, info, 0);
    body(handle->stream);
  });
}

template <typename... Parameters>
cusolverStatus_t run(const char* function, cusolverDnHandle_t handle, int* info,
                     void (*routine)(Stream, Parameters...),
                     std::type_identity_t<Parameters>... arguments) {
  return runBody(function, handle, info, [&](Stream stream) { routine(stream, arguments...); });
}

/// Asks for one element, which is never used, since some callers take 0 for a failure.
inline cusolverStatus_t askForWork(cusolverDnHandle_t handle, int* workCount) {
  return answer(handle, workCount, 1);
}

} // namespace culantro::solver

#define WORK_SIZE(name, ...)                                                                       \
  cusolverStatus_t name##_bufferSize(cusolverDnHandle_t handle, __VA_ARGS__, int* workCount) {     \
    return askForWork(handle, workCount);                                                          \
  }

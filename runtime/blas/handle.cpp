#include "runtime/blas/handle.h"

#include "runtime/core/device.h"
#include "runtime/core/memory.h"

#include <cuda_runtime_api.h>

namespace culantro::blas {

cublasStatus_t enter(const char* function, Handle* handle, void (*run)(void*, Handle&),
                     void* body) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded(function, [&] { run(body, *handle); });
}

} // namespace culantro::blas

using namespace culantro;
using namespace culantro::blas;

namespace {

template <typename T>
cublasStatus_t get(const Handle* handle, T Handle::* member, T* value) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!value) return CUBLAS_STATUS_INVALID_VALUE;
  *value = handle->*member;
  return CUBLAS_STATUS_SUCCESS;
}

template <typename T>
cublasStatus_t set(Handle* handle, T Handle::* member, T value, bool valid) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!valid) return CUBLAS_STATUS_INVALID_VALUE;
  handle->*member = value;
  return CUBLAS_STATUS_SUCCESS;
}

} // namespace

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle) {
  return guarded(__func__, [&] {
    requireValid(handle != nullptr, "the handle's address is null");
    core::openDevice(core::currentDevice());
    *handle = new Handle;
  });
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  return enter(__func__, handle, [](Handle& h) { delete &h; });
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int* version) {
  if (!version) return CUBLAS_STATUS_INVALID_VALUE;
  *version = CUBLAS_VERSION;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value) {
  return versionProperty(type, value);
}

size_t cublasGetCudartVersion() { return CUDART_VERSION; }
const char* cublasGetStatusName(cublasStatus_t status) { return statusName(status); }
const char* cublasGetStatusString(cublasStatus_t status) { return statusText(status); }

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
  return set(handle, &Handle::stream, stream, true);
}

cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t* stream) {
  return get(handle, &Handle::stream, stream);
}

// Scratch memory comes from the core's stream-ordered pool, so the caller's is never needed.
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void* workspace, size_t) {
  return enter(__func__, handle, [&](Handle&) {
    requireValid(reinterpret_cast<uintptr_t>(workspace) % core::kAllocationAlignment == 0,
                 "the workspace is not aligned to 256 bytes");
  });
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
  return set(handle, &Handle::pointerMode, mode,
             mode == CUBLAS_POINTER_MODE_HOST || mode == CUBLAS_POINTER_MODE_DEVICE);
}

cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return get(handle, &Handle::pointerMode, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
  return set(handle, &Handle::atomicsMode, mode,
             mode == CUBLAS_ATOMICS_ALLOWED || mode == CUBLAS_ATOMICS_NOT_ALLOWED);
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode) {
  return get(handle, &Handle::atomicsMode, mode);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  constexpr unsigned kFlags =
      CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION | CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH;
  return set(handle, &Handle::mathMode, mode, (mode & ~kFlags) <= CUBLAS_FP32_EMULATED_BF16X9_MATH);
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return get(handle, &Handle::mathMode, mode);
}

cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count) {
  return set(handle, &Handle::multiprocessorTarget, count, count >= 0);
}

cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int* count) {
  return get(handle, &Handle::multiprocessorTarget, count);
}

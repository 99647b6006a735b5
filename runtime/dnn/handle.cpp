// The handle, versions and errors.
#include "runtime/dnn/handle.h"

#include "runtime/core/device.h"
#include "runtime/core/stream.h"

#include <cstdio>

namespace culantro::dnn {
namespace {

thread_local char lastError[256];

cudnnStatus_t toStatus(core::Status status) {
  using enum core::Status;
  switch (status) {
  case InvalidValue:
  case InvalidDevice: return CUDNN_STATUS_BAD_PARAM;
  case InvalidHandle: return CUDNN_STATUS_BAD_PARAM_STREAM_MISMATCH;
  case NotSupported: return CUDNN_STATUS_NOT_SUPPORTED;
  case OutOfMemory: return CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED;
  case BuildFailed: return CUDNN_STATUS_INTERNAL_ERROR_COMPILATION_FAILED;
  case Unknown: return CUDNN_STATUS_INTERNAL_ERROR;
  case NoDevice:
  case Unloading:
  case NotInitialized: return CUDNN_STATUS_NOT_INITIALIZED;
  default: return CUDNN_STATUS_EXECUTION_FAILED;
  }
}

} // namespace

cudnnStatus_t statusOfFailure(const char* function) noexcept {
  try {
    throw;
  } catch (const std::exception& error) {
    std::snprintf(lastError, sizeof(lastError), "%s: %s", function, error.what());
  } catch (...) {
    lastError[0] = 0;
  }
  return toStatus(core::statusOfCurrentException(function));
}

} // namespace culantro::dnn

using namespace culantro;
using namespace culantro::dnn;

cudnnStatus_t cudnnCreate(cudnnHandle_t* handle) {
  return guarded(__func__, [&] {
    cudnnHandle_t& result = pointee(handle);
    core::openDevice(core::currentDevice());
    result = new cudnnContext;
  });
}

cudnnStatus_t cudnnDestroy(cudnnHandle_t handle) {
  delete handle;
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
  return guarded(__func__, [&] {
    core::streamInfo(stream); // Refuses a stale one.
    pointee(handle).stream = stream;
  });
}

cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t* stream) {
  return answer(__func__, stream, [&] { return pointee(handle).stream; });
}

size_t cudnnGetVersion() { return CUDNN_VERSION; }
size_t cudnnGetMaxDeviceVersion() { return CUDNN_MAX_DEVICE_VERSION; }
size_t cudnnGetCudartVersion() { return CUDART_VERSION; }

cudnnStatus_t cudnnGetProperty(libraryPropertyType type, int* value) {
  return answer(__func__, value, [&] {
    requireKnown(type, PATCH_LEVEL, "unknown property");
    return type == MAJOR_VERSION   ? CUDNN_MAJOR
           : type == MINOR_VERSION ? CUDNN_MINOR
                                   : CUDNN_PATCHLEVEL;
  });
}

// One library holds all parts, so their versions cannot differ.
cudnnStatus_t cudnnGraphVersionCheck() { return CUDNN_STATUS_SUCCESS; }

const char* cudnnGetErrorString(cudnnStatus_t status) {
#define STATUS(name)                                                                               \
  case CUDNN_STATUS_##name: return "CUDNN_STATUS_" #name
  switch (status) {
    STATUS(SUCCESS);
    STATUS(NOT_INITIALIZED);
    STATUS(SUBLIBRARY_VERSION_MISMATCH);
    STATUS(SERIALIZATION_VERSION_MISMATCH);
    STATUS(DEPRECATED);
    STATUS(LICENSE_ERROR);
    STATUS(RUNTIME_IN_PROGRESS);
    STATUS(RUNTIME_FP_OVERFLOW);
    STATUS(SUBLIBRARY_LOADING_FAILED);
    STATUS(BAD_PARAM);
    STATUS(INVALID_VALUE);
    STATUS(BAD_PARAM_NULL_POINTER);
    STATUS(BAD_PARAM_MISALIGNED_POINTER);
    STATUS(BAD_PARAM_NOT_FINALIZED);
    STATUS(BAD_PARAM_OUT_OF_BOUND);
    STATUS(BAD_PARAM_SIZE_INSUFFICIENT);
    STATUS(BAD_PARAM_STREAM_MISMATCH);
    STATUS(BAD_PARAM_SHAPE_MISMATCH);
    STATUS(BAD_PARAM_DUPLICATED_ENTRIES);
    STATUS(BAD_PARAM_ATTRIBUTE_TYPE);
    STATUS(BAD_PARAM_CUDA_GRAPH_MISMATCH);
    STATUS(BAD_PARAM_DESCRIPTOR_TYPE);
    STATUS(NOT_SUPPORTED);
    STATUS(NOT_SUPPORTED_GRAPH_PATTERN);
    STATUS(NOT_SUPPORTED_SHAPE);
    STATUS(NOT_SUPPORTED_DATA_TYPE);
    STATUS(NOT_SUPPORTED_LAYOUT);
    STATUS(NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER);
    STATUS(NOT_SUPPORTED_INCOMPATIBLE_CUDART);
    STATUS(NOT_SUPPORTED_ARCH_MISMATCH);
    STATUS(NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING);
    STATUS(NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE);
    STATUS(NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT);
    STATUS(NOT_SUPPORTED_PADDING);
    STATUS(NOT_SUPPORTED_BAD_LAUNCH_PARAM);
    STATUS(NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API);
    STATUS(NOT_SUPPORTED_INVALID_DYNAMIC_SHAPE);
    STATUS(INTERNAL_ERROR);
    STATUS(INTERNAL_ERROR_COMPILATION_FAILED);
    STATUS(INTERNAL_ERROR_UNEXPECTED_VALUE);
    STATUS(INTERNAL_ERROR_HOST_ALLOCATION_FAILED);
    STATUS(INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED);
    STATUS(INTERNAL_ERROR_BAD_LAUNCH_PARAM);
    STATUS(INTERNAL_ERROR_TEXTURE_CREATION_FAILED);
    STATUS(EXECUTION_FAILED);
    STATUS(EXECUTION_FAILED_CUDA_DRIVER);
    STATUS(EXECUTION_FAILED_CUBLAS);
    STATUS(EXECUTION_FAILED_CUDART);
    STATUS(EXECUTION_FAILED_CURAND);
  }
#undef STATUS
  return "CUDNN_UNKNOWN_STATUS";
}

void cudnnGetLastErrorString(char* text, size_t capacity) {
  if (text) std::snprintf(text, capacity, "%s", lastError);
  lastError[0] = 0;
}

// This reports overflow in persistent batch normalisation, and ours has no shortcut that overflows.
cudnnStatus_t cudnnQueryRuntimeError(cudnnHandle_t handle, cudnnStatus_t* status,
                                     cudnnErrQueryMode_t mode, cudnnRuntimeTag_t*) {
  return enter(__func__, handle, [&](Stream stream) {
    requireKnown(mode, CUDNN_ERRQUERY_BLOCKING, "unknown query mode");
    if (mode == CUDNN_ERRQUERY_BLOCKING) core::synchronizeStream(stream);
    const bool running = mode == CUDNN_ERRQUERY_NONBLOCKING && !core::isStreamDone(stream);
    pointee(status) = running ? CUDNN_STATUS_RUNTIME_IN_PROGRESS : CUDNN_STATUS_SUCCESS;
  });
}

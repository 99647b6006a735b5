#include "runtime/sparse/handle.h"

#include "runtime/api/version.h"
#include "runtime/core/device.h"

using namespace culantro;
using namespace culantro::sparse;

namespace {

struct Description {
  const char* name;
  const char* text;
};

Description describe(cusparseStatus_t status) {
#define STATUS(name, text)                                                                         \
  case CUSPARSE_STATUS_##name: return Description { "CUSPARSE_STATUS_" #name, text                 \
    }
  switch (status) {
    STATUS(SUCCESS, "success");
    STATUS(NOT_INITIALIZED, "the handle is not valid, or there is no device");
    STATUS(ALLOC_FAILED, "out of memory");
    STATUS(INVALID_VALUE, "an argument is not valid");
    STATUS(ARCH_MISMATCH, "the device lacks a feature");
    STATUS(MAPPING_ERROR, "a copy to or from the device failed");
    STATUS(EXECUTION_FAILED, "a kernel could not be built or run");
    STATUS(INTERNAL_ERROR, "internal error");
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "the type of matrix is not supported");
    STATUS(ZERO_PIVOT, "a pivot is zero or missing");
    STATUS(NOT_SUPPORTED, "the operation is not supported");
    STATUS(INSUFFICIENT_RESOURCES, "the problem is too large");
  }
#undef STATUS
  return {"<unknown>", "unknown status"};
}

} // namespace

cusparseStatus_t sparse::toStatus(core::Status status) {
  using enum core::Status;
  switch (status) {
  case Success: return CUSPARSE_STATUS_SUCCESS;
  case InvalidValue: return CUSPARSE_STATUS_INVALID_VALUE;
  case OutOfMemory: return CUSPARSE_STATUS_ALLOC_FAILED;
  case NotInitialized:
  case NoDevice:
  case Unloading: return CUSPARSE_STATUS_NOT_INITIALIZED;
  case NotSupported: return CUSPARSE_STATUS_NOT_SUPPORTED;
  case Unknown: return CUSPARSE_STATUS_INTERNAL_ERROR;
  default: return CUSPARSE_STATUS_EXECUTION_FAILED;
  }
}

const char* cusparseGetErrorName(cusparseStatus_t status) { return describe(status).name; }
const char* cusparseGetErrorString(cusparseStatus_t status) { return describe(status).text; }

cusparseStatus_t cusparseGetVersion(cusparseHandle_t, int* version) {
  return guarded(__func__, [&] { required(version) = CUSPARSE_VERSION; });
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int* value) {
  return api::versionProperty({CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH}, type,
                              value)
             ? CUSPARSE_STATUS_SUCCESS
             : CUSPARSE_STATUS_INVALID_VALUE;
}

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  return guarded(__func__, [&] {
    cusparseHandle_t& result = required(handle);
    core::openDevice(core::currentDevice());
    result = new Handle;
  });
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) {
  return enter(__func__, handle, [&] { delete handle; });
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
  return enter(__func__, handle, [&] { handle->stream = stream; });
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t* stream) {
  return enter(__func__, handle, [&] { required(stream) = handle->stream; });
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  if (mode != CUSPARSE_POINTER_MODE_HOST && mode != CUSPARSE_POINTER_MODE_DEVICE)
    return CUSPARSE_STATUS_INVALID_VALUE;
  return enter(__func__, handle, [&] { handle->pointerMode = mode; });
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t* mode) {
  return enter(__func__, handle, [&] { required(mode) = handle->pointerMode; });
}

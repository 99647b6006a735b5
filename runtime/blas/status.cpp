#include "runtime/blas/status.h"

#include "runtime/api/version.h"

namespace culantro::blas {
namespace {

struct Description {
  const char* name;
  const char* text;
};

Description describe(cublasStatus_t status) {
#define STATUS(name, text)                                                                         \
  case name: return { #name, text                                                                  \
    }
  switch (status) {
    STATUS(CUBLAS_STATUS_SUCCESS, "success");
    STATUS(CUBLAS_STATUS_NOT_INITIALIZED, "the handle is not valid, or there is no device");
    STATUS(CUBLAS_STATUS_ALLOC_FAILED, "out of memory");
    STATUS(CUBLAS_STATUS_INVALID_VALUE, "an argument is not valid");
    STATUS(CUBLAS_STATUS_ARCH_MISMATCH, "the device lacks a feature");
    STATUS(CUBLAS_STATUS_MAPPING_ERROR, "a copy to or from the device failed");
    STATUS(CUBLAS_STATUS_EXECUTION_FAILED, "a kernel could not be built or run");
    STATUS(CUBLAS_STATUS_INTERNAL_ERROR, "internal error");
    STATUS(CUBLAS_STATUS_NOT_SUPPORTED, "the operation is not supported");
    STATUS(CUBLAS_STATUS_LICENSE_ERROR, "licence error");
  }
#undef STATUS
  return {"<unknown>", "unknown status"};
}

} // namespace

cublasStatus_t toStatus(core::Status status) {
  using enum core::Status;
  switch (status) {
  case Success: return CUBLAS_STATUS_SUCCESS;
  case InvalidValue:
  case InvalidPitch:
  case InvalidDevice: return CUBLAS_STATUS_INVALID_VALUE;
  case OutOfMemory: return CUBLAS_STATUS_ALLOC_FAILED;
  case NotInitialized:
  case NoDevice:
  case Unloading: return CUBLAS_STATUS_NOT_INITIALIZED;
  case NotSupported: return CUBLAS_STATUS_NOT_SUPPORTED;
  case Unknown: return CUBLAS_STATUS_INTERNAL_ERROR;
  default: return CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

const char* statusName(cublasStatus_t status) { return describe(status).name; }
const char* statusText(cublasStatus_t status) { return describe(status).text; }

cublasStatus_t versionProperty(libraryPropertyType type, int* value) {
  return api::versionProperty({CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH}, type, value)
             ? CUBLAS_STATUS_SUCCESS
             : CUBLAS_STATUS_INVALID_VALUE;
}

} // namespace culantro::blas

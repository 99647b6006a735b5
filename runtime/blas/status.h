// How cuBLAS and cuBLASLt fail: with the core's exceptions inside, and a status at the boundary.
#pragma once

#include "runtime/core/error.h"

#include <cublas_api.h>

namespace culantro::blas {

inline void requireValid(bool condition, const char* message) {
  core::require(condition, core::Status::InvalidValue, message);
}

inline void requireSupported(bool condition, const char* message) {
  core::require(condition, core::Status::NotSupported, message);
}

cublasStatus_t toStatus(core::Status status);

/// Runs the body of the entry point `function`.
template <typename Body>
cublasStatus_t guarded(const char* function, Body&& body) {
  return toStatus(core::guarded(function, body));
}

const char* statusName(cublasStatus_t status);
const char* statusText(cublasStatus_t status);
cublasStatus_t versionProperty(libraryPropertyType type, int* value);

} // namespace culantro::blas

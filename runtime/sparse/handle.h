// A cuSPARSE handle, and the way into the library.
#pragma once

#include "runtime/core/error.h"
#include "runtime/core/handles.h"

#include <cusparse.h>

struct cusparseContext {
  culantro::core::StreamHandle stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;
};

namespace culantro::sparse {

using Handle = cusparseContext;

cusparseStatus_t toStatus(core::Status status);

/// Runs the body of the entry point `function`.
template <typename Body>
cusparseStatus_t guarded(const char* function, Body&& body) {
  return toStatus(core::guarded(function, body));
}

/// The same for one that needs a handle.
template <typename Body>
cusparseStatus_t enter(const char* function, const Handle* handle, Body&& body) {
  return handle ? guarded(function, body) : CUSPARSE_STATUS_NOT_INITIALIZED;
}

/// What a pointer argument points to.
template <typename T>
T& required(T* pointer) {
  core::require(pointer, core::Status::InvalidValue, "an argument is null");
  return *pointer;
}

} // namespace culantro::sparse

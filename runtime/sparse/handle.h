// A cuSPARSE handle, and the way into the library.
#pragma once

#include "runtime/blas/types.h"

#include <cusparse.h>

struct cusparseContext {
  culantro::core::StreamHandle stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;

  [[nodiscard]] culantro::blas::Scalar read(cudaDataType type, const void* scalar) const {
    return culantro::blas::readScalar({type, scalar}, pointerMode == CUSPARSE_POINTER_MODE_DEVICE,
                                      stream);
  }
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

/// Scratch memory comes from the stream's pool, so the caller's buffer is never used. It still has
/// a size, because a null buffer tells some functions that only the size is wanted.
template <typename Size>
cusparseStatus_t reportBufferSize(const char* function, const Handle* handle, Size* bytes) {
  return enter(function, handle, [&] { required(bytes) = 16; });
}

/// The step in which NVIDIA's library prepares an operation that needs no preparation here.
inline cusparseStatus_t prepareNothing(const Handle* handle) {
  return handle ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_NOT_INITIALIZED;
}

template <typename State>
cusparseStatus_t createState(const char* function, State** state) {
  return guarded(function, [&] {
    State*& slot = required(state);
    slot = new State;
  });
}

template <typename State>
cusparseStatus_t destroyState(State* state) {
  delete state;
  return CUSPARSE_STATUS_SUCCESS;
}

} // namespace culantro::sparse

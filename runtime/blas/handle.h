// A cuBLAS handle, and the way into the library.
#pragma once

#include "runtime/blas/types.h"

struct cublasContext {
  culantro::blas::Stream stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  // Stored for the getters: results are always deterministic, and have the full precision.
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  int multiprocessorTarget = 0;

  [[nodiscard]] bool scalarsOnDevice() const { return pointerMode == CUBLAS_POINTER_MODE_DEVICE; }
  [[nodiscard]] culantro::blas::Scalar read(culantro::blas::Number number) const {
    return culantro::blas::readScalar(number, scalarsOnDevice(), stream);
  }
};

namespace culantro::blas {

using Handle = cublasContext;

cublasStatus_t enter(const char* function, Handle* handle, void (*run)(void*, Handle&), void* body);

/// Runs the body of the entry point `function`. The hundreds of entry points share one handler.
template <typename Body>
cublasStatus_t enter(const char* function, Handle* handle, Body body) {
  return enter(
      function, handle, [](void* self, Handle& h) { (*static_cast<Body*>(self))(h); }, &body);
}

} // namespace culantro::blas

// The way into cuDNN, which fails with the core's exceptions inside and a status at the boundary.
#pragma once

#include "runtime/blas/types.h"

#include <cudnn.h>

struct cudnnContext {
  culantro::blas::Stream stream = nullptr;
};

namespace culantro::dnn {

using blas::requireSupported;
using blas::requireValid;
using blas::Stream;

/// The status for the exception being handled, whose text it keeps for cudnnGetLastErrorString.
cudnnStatus_t statusOfFailure(const char* function) noexcept;

/// Runs the body of the entry point `function`.
template <typename Body>
cudnnStatus_t guarded(const char* function, Body&& body) {
  try {
    body();
    return CUDNN_STATUS_SUCCESS;
  } catch (...) {
    return statusOfFailure(function);
  }
}

/// What a pointer argument points to.
template <typename T>
T& pointee(T* pointer) {
  requireValid(pointer != nullptr, "a pointer, a descriptor or the handle is null");
  return *pointer;
}

/// Like guarded, for a body that takes the handle's stream.
template <typename Body>
cudnnStatus_t enter(const char* function, cudnnHandle_t handle, Body&& body) {
  return guarded(function, [&] { body(pointee(handle).stream); });
}

/// Answers a query that has one result.
template <typename T, typename Query>
cudnnStatus_t answer(const char* function, T* result, Query&& query) {
  return guarded(function, [&] { pointee(result) = query(); });
}

/// A getter skips the results whose address is null.
template <typename T, typename Value>
void report(T* result, Value value) {
  if (result) *result = static_cast<T>(value);
}

/// For an enumeration whose values run from 0 to `last`. It takes a reference because C callers
/// may pass any number, which C++ must not load as the enumeration.
template <typename Enum>
void requireKnown(const Enum& value, Enum last, const char* message) {
  unsigned number = 0;
  static_assert(sizeof(value) == sizeof(number));
  __builtin_memcpy(&number, &value, sizeof(number));
  requireValid(number <= static_cast<unsigned>(last), message);
}

inline void requireKnown(const cudnnNanPropagation_t& nans) {
  requireKnown(nans, CUDNN_PROPAGATE_NAN, "unknown NaN propagation");
}

inline void requireKnown(const cudnnDataType_t& type) {
  requireKnown(type, CUDNN_DATA_COMPLEX_FP64, "unknown data type");
}

} // namespace culantro::dnn

/// Defines the functions that create and destroy one kind of descriptor.
#define CULANTRO_DESCRIPTOR(Kind)                                                                  \
  cudnnStatus_t cudnnCreate##Kind##Descriptor(cudnn##Kind##Descriptor_t* descriptor) {             \
    return guarded(__func__, [&] {                                                                 \
      auto& result = pointee(descriptor);                                                          \
      result = new cudnn##Kind##Struct;                                                            \
    });                                                                                            \
  }                                                                                                \
  cudnnStatus_t cudnnDestroy##Kind##Descriptor(cudnn##Kind##Descriptor_t descriptor) {             \
    delete descriptor;                                                                             \
    return CUDNN_STATUS_SUCCESS;                                                                   \
  }

// How a driver API function starts and ends, and how its types become the runtime API's.
#pragma once

#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"
#include "runtime/core/handles.h"

#include <cuda.h>

#include <cstring>

namespace culantro::driver {

/// The two APIs share their numbers, but some are the runtime API's alone.
CUresult resultOf(core::Status status);
/// Throws unless the thread has a usable one.
api::Context& current();

/// For a function that works before cuInit.
template <typename Body>
CUresult standalone(Body body, const char* function = __builtin_FUNCTION()) {
  const core::Status status = core::guarded(function, body);
  return status == core::Status::Success ? CUDA_SUCCESS : resultOf(status);
}

/// For a function whose arguments say all that it needs.
template <typename Body>
CUresult query(Body body, const char* function = __builtin_FUNCTION()) {
  return standalone(
      [&] {
        api::requireInitialized();
        body();
      },
      function);
}

/// For a function that works in the current context.
template <typename Body>
CUresult run(Body body, const char* function = __builtin_FUNCTION()) {
  return query(
      [&] {
        current();
        body();
      },
      function);
}

/// Only a default stream needs a context to say which stream it is.
template <typename Body>
CUresult onStream(CUstream stream, Body body, const char* function = __builtin_FUNCTION()) {
  return query(
      [&] {
        if (reinterpret_cast<uintptr_t>(stream) <= core::kPerThreadStream) current();
        body();
      },
      function);
}

inline void* pointerAt(CUdeviceptr address) { return reinterpret_cast<void*>(address); }
inline CUdeviceptr addressOf(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

/// A structure or enumerator as its twin in the other API, which has the same layout and numbers.
template <typename Twin, typename T>
Twin twin(const T& value) {
  static_assert(sizeof(Twin) == sizeof(T));
  Twin copy;
  std::memcpy(&copy, &value, sizeof copy);
  return copy;
}

/// The same for something that is passed by its address.
template <typename Twin, typename T>
Twin* twinAt(T* pointer) {
  static_assert(sizeof(Twin) == sizeof(T));
  return reinterpret_cast<Twin*>(pointer);
}

} // namespace culantro::driver

// The entry points are global, and are all that the files which include this one define.
using namespace culantro;
using namespace culantro::driver;
using api::nonNull;
using api::Result;

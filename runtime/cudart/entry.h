// How a runtime API function starts and ends.
#pragma once

#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"

#include <cuda_runtime_api.h>

namespace culantro::cudart {

/// Keeps a failure as the thread's last error, and returns it.
cudaError_t record(core::Status status);

/// For a function that works without a device.
template <typename Body>
cudaError_t standalone(Body body, const char* function = __builtin_FUNCTION()) {
  const core::Status status = core::guarded(function, body);
  return status == core::Status::Success ? cudaSuccess : record(status);
}

/// For a function that asks about devices, and opens none.
template <typename Body>
cudaError_t query(Body body, const char* function = __builtin_FUNCTION()) {
  return standalone(
      [&] {
        api::initialize();
        body();
      },
      function);
}

/// For a function that works in the current context.
template <typename Body>
cudaError_t run(Body body, const char* function = __builtin_FUNCTION()) {
  return standalone(
      [&] {
        api::bindRuntimeContext();
        body();
      },
      function);
}

} // namespace culantro::cudart

// The entry points are global, and are all that the files which include this one define.
using namespace culantro;
using api::nonNull;
using api::Result;
using cudart::query;
using cudart::run;
using cudart::standalone;

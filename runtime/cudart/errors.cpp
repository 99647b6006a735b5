// Errors, versions, and the way to the driver API.
#include "runtime/api/driver_lookup.h"
#include "runtime/api/error_texts.h"
#include "runtime/api/per_thread_stream.h"
#include "runtime/cudart/entry.h"

#include <cuda_profiler_api.h>

namespace {

thread_local cudaError_t lastError = cudaSuccess;

constexpr const char* kUnknownError = "unrecognized error code";

const api::ErrorText* textOf(cudaError_t error) {
  const api::ErrorText* text = api::findErrorText(error);
  return text && text->runtimeName ? text : nullptr;
}

} // namespace

cudaError_t cudart::record(core::Status status) {
  const auto error = static_cast<cudaError_t>(status);
  if (error != cudaErrorNotReady) lastError = error;
  return error;
}

cudaError_t cudaPeekAtLastError() { return lastError; }

/// As in CUDA, this clears even a sticky error, which the next call that needs the device sets
/// again.
cudaError_t cudaGetLastError() { return std::exchange(lastError, cudaSuccess); }

const char* cudaGetErrorName(cudaError_t error) {
  return textOf(error) ? textOf(error)->runtimeName : kUnknownError;
}

const char* cudaGetErrorString(cudaError_t error) {
  return textOf(error) ? textOf(error)->description : kUnknownError;
}

cudaError_t cudaDriverGetVersion(int* version) {
  return standalone([&] { Result(version).set(api::kCudaVersion); });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return standalone([&] { Result(version).set(CUDART_VERSION); });
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult* result) {
  return query([&] {
    Result(function).set(api::findDriverFunction(name, static_cast<int>(version), flags,
                                                 api::implicitStream != nullptr, result));
  });
}

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* result) {
  return cudaGetDriverEntryPointByVersion(name, function, CUDART_VERSION, flags, result);
}

cudaError_t cudaProfilerStart() {
  return run([] {});
}

cudaError_t cudaProfilerStop() {
  return run([] {});
}

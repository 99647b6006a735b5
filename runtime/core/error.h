// How the core fails: every function of its interface may throw Error or std::bad_alloc.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace culantro::core {

/// CUDA's numbers, which the runtime API and the driver API share.
enum class Status : uint16_t {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  NotInitialized = 3, ///< Also in a forked child, and while the core loads OpenCL drivers.
  Unloading = 4,
  InvalidConfiguration = 9, ///< The driver API calls this InvalidValue.
  InvalidPitch = 12,        ///< The driver API calls this InvalidValue.
  DeviceUnavailable = 46,
  NoDevice = 100,
  InvalidDevice = 101,
  InvalidImage = 200,
  NoKernelForDevice = 209,
  UnsupportedLimit = 215,
  PeerAccessUnsupported = 217,
  BuildFailed = 218,
  InvalidHandle = 400,
  IllegalState = 401,
  NotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  Assert = 710,
  HostMemoryAlreadyRegistered = 712,
  HostMemoryNotRegistered = 713,
  InvalidProgramCounter = 718,
  LaunchFailed = 719,
  CooperativeLaunchTooLarge = 720,
  NotPermitted = 800,
  NotSupported = 801,
  CaptureUnsupported = 900,
  CaptureInvalidated = 901,
  CaptureMerge = 902,
  CaptureUnmatched = 903,
  CaptureUnjoined = 904,
  CaptureIsolation = 905,
  CaptureImplicit = 906,
  CapturedEvent = 907,
  CaptureWrongThread = 908,
  GraphUpdateFailed = 910,
  Unknown = 999,
};

/// The core has already printed whatever the user must see; what() is for the log and for tests.
class Error : public std::runtime_error {
public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  [[nodiscard]] Status status() const { return status_; }

private:
  Status status_;
};

/// The status for the exception being handled, which it logs under CULANTRO_LOG=errors.
Status statusOfCurrentException(const char* function) noexcept;

/// Runs the body of the API entry point `function` and returns how it ended.
template <typename Body>
Status guarded(const char* function, Body&& body) noexcept {
  try {
    body();
    return Status::Success;
  } catch (...) {
    return statusOfCurrentException(function);
  }
}

/// Throws `status` unless `condition` holds.
inline void require(bool condition, Status status, const char* message) {
  if (!condition) throw Error(status, message);
}

} // namespace culantro::core

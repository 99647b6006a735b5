#pragma once

#include "runtime/core/internal/opencl.h"

namespace culantro::core {

struct Context;

struct ProgramSource {
  std::string text;
  std::string options;
  std::string title; ///< For the log and for errors.
};

/// Builds the source, or loads it from the disk cache, and returns its kernel. If the driver
/// refuses it, saves the source and the driver's log, and throws BuildFailed with their paths.
ClKernel buildKernel(Context& context, const ProgramSource& source);
/// Null unless the disk cache has it.
ClKernel loadKernel(Context& context, const ProgramSource& source);

struct CachedKernel {
  std::string key;
  ClKernel kernel; ///< Null if the entry is gone, or is not for this device.
};

CachedKernel loadEntry(Context& context, const std::string& entry);

} // namespace culantro::core

#pragma once

#include "runtime/core/internal/launch_plan.h"

namespace culantro::core {

/// One build, and the arguments that it was last given.
struct Variant {
  Recipe recipe;
  ClKernel kernel;
  std::string failure; ///< Why there is no kernel.
  std::vector<char> argumentBytes;
  /// The windows under which argumentBytes were set; 0 if they are not to be trusted.
  uint64_t windowsVersion = 0;
  Dim3 groupWithWholeWarps{0};
  /// The most that the driver has accepted, so that it should not refuse a launch within these.
  uint64_t provenItems = 0;
  size_t provenLocalBytes = 0;
  ClBuffer allocations; ///< Its Allocations argument, which must outlive the enqueueing.

  /// Whether the driver cuts such a work-group into sub-groups that hold whole warps.
  bool hasWholeWarps(const Hardware& hardware, const Dim3& group);
};

} // namespace culantro::core

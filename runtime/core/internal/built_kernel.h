// One kernel on one device: its builds so far, and what has been learned of its limits.
#pragma once

#include "runtime/core/internal/launch_plan.h"
#include "runtime/core/internal/module_state.h"

#include <list>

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

  /// Whether the driver cuts such a work-group into sub-groups that hold whole warps.
  bool hasWholeWarps(const Hardware& hardware, const Dim3& group);
};

class BuiltKernel {
public:
  BuiltKernel(const Kernel& kernel, const Hardware& hardware);

  /// Makes what the hidden arguments point to, and tests the device's warps if a form needs them.
  /// Call it without the context's mutex.
  void prepare(const Kernel& kernel, Context& context);
  /// Call it without the context's mutex. It may lower the limits instead, so plan again after it.
  void build(const Kernel& kernel, Context& context, const Plan& plan);

  const bool loadsPointers;
  const bool usesVariables;
  const bool synchronizesGrid;

  // Guarded by the context's mutex.
  Variant* find(const Recipe& recipe);
  size_t maxDynamicSharedBytes;
  std::vector<FormLimits> limits;
  /// Set by prepare, and constant from then on.
  bool prepared = false;
  uintptr_t variables = 0;
  uintptr_t heap = 0;
  uintptr_t gridBarrier = 0;

private:
  std::mutex buildMutex_;
  std::list<Variant> variants_;
};

/// Needs the context's mutex.
BuiltKernel& builtKernelOf(const Kernel& kernel, Context& context);

} // namespace culantro::core

// One kernel on one device: its builds so far, and what has been learned of its limits.
#pragma once

#include "runtime/core/internal/module_state.h"
#include "runtime/core/internal/specialiser.h"

#include <list>

namespace culantro::core {

/// A build that serves every launch with its recipe, and the faster ones made from it.
struct GeneralVariant {
  Variant variant;
  Specialiser specialiser;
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
  GeneralVariant* find(const Recipe& recipe);
  size_t maxDynamicSharedBytes;
  std::vector<FormLimits> limits;
  /// Set by prepare, and constant from then on.
  bool prepared = false;
  uintptr_t variables = 0;
  uintptr_t heap = 0;
  uintptr_t gridBarrier = 0;

private:
  std::mutex buildMutex_;
  std::list<GeneralVariant> variants_;
};

/// Needs the context's mutex.
BuiltKernel& builtKernelOf(const Kernel& kernel, Context& context);

} // namespace culantro::core

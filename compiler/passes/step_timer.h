// CULANTRO_TIME_PASSES=1 prints where the translator's time goes.
#pragma once

#include <llvm/Support/Timer.h>

#include <cstdlib>

namespace culantro {

inline bool timesPasses() {
  static const bool enabled = std::getenv("CULANTRO_TIME_PASSES") != nullptr;
  return enabled;
}

/// Adds its lifetime to the step's total.
class StepTimer : llvm::NamedRegionTimer {
public:
  explicit StepTimer(llvm::StringRef step)
      : NamedRegionTimer(step, step, "culantro", "The translator's steps", timesPasses()) {}
};

} // namespace culantro

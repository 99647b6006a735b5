// Decides which forms can run a kernel faithfully.
#pragma once

#include <string>

namespace llvm {
class Function;
}

namespace culantro {

struct SyncAnalysis {
  bool hasWarpOperations = false;
  bool hasBarriers = false;
  /// Some thread may skip a barrier, if only by returning.
  bool hasDivergentBarriers = false;
  bool hasDivergentCounts = false;
  /// Why the lockstep form would be wrong; empty if it is right.
  std::string lockstepObstacle;
  /// It would be wrong if blockDim.x were not a multiple of 32.
  bool needsRowsOfWholeWarps = false;
};

/// Normalises the control flow of `kernel` on the way.
SyncAnalysis analyseSync(llvm::Function& kernel);

} // namespace culantro

// Decides which forms can run a kernel faithfully.
#pragma once

#include <string>

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace culantro {

struct ControlFlow;

struct SyncAnalysis {
  bool hasWarpOperations = false;
  bool hasBarriers = false;
  /// Some thread may skip a barrier, if only by returning.
  bool hasDivergentBarriers = false;
  /// The whole block may skip one. The lockstep form then goes through it idly.
  bool hasConditionalBarriers = false;
  bool hasDivergentCounts = false;
  /// Why the lockstep form would be wrong; empty if it is right.
  std::string lockstepObstacle;
  /// It would be wrong if blockDim.x were not a multiple of 32.
  bool needsRowsOfWholeWarps = false;
};

/// Whether the block can be passed by, on the kernel's way or in a round of a loop around it. An
/// outermost loop that merely has no rounds does not count.
bool isConditional(const ControlFlow& flow, const llvm::BasicBlock* block);

/// Normalises the control flow of `kernel` on the way.
SyncAnalysis analyseSync(llvm::Function& kernel);

} // namespace culantro

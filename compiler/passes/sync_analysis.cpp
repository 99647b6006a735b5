// The lockstep form visits each synchronising operation once per pass through its code, with the
// threads that have come there. That is CUDA's meaning too, unless a thread that *skips* an
// operation can arrive at another that CUDA would pair with it:
//
//   if (lane < 16) x = __shfl_sync(~0u, a, 16);    // waits for the upper lanes...
//   else           x = __shfl_sync(~0u, b, 0);     // ...which come here
//
// or unless threads wait for each other by polling. Such kernels need the resumable form.
#include "compiler/passes/sync_analysis.h"

#include "compiler/passes/control_flow.h"
#include "compiler/passes/polling.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"
#include "compiler/passes/uniformity.h"

#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace culantro {
namespace {

bool canPair(const SyncCall& first, const SyncCall& second) {
  if (isBarrier(first.kind)) return isBarrier(second.kind);
  if (first.kind != second.kind || !takesMask(first.kind)) return false;
  const Value* firstMask = first.call->getArgOperand(0);
  const Value* secondMask = second.call->getArgOperand(0);
  // A mask of the lanes that are here names none that have yet to come.
  if (asSync(firstMask) == Sync::ActiveMask || asSync(secondMask) == Sync::ActiveMask) return false;
  if (isa<Constant>(firstMask) && isa<Constant>(secondMask)) return firstMask == secondMask;
  // One call with a computed mask says, each time round a loop, who takes part.
  return first.call != second.call;
}

std::string place(const Instruction* instruction) {
  const DILocation* location = userLocation(*instruction);
  return location ? " at line " + std::to_string(location->getLine()) : "";
}

class PairingSearch {
public:
  PairingSearch(const ControlFlow& flow, ArrayRef<SyncCall> calls) : flow_(flow) {
    for (const SyncCall& sync : calls) calls_[sync.call->getParent()].push_back(sync);
  }

  /// Looks at barriers for Among::Block, else at warp operations.
  std::string findObstacle(Among among) {
    const bool barriers = among == Among::Block;
    const Uniformity uniformity(flow_, among);
    for (BasicBlock* branch : uniformity.divergentBranches()) {
      const SmallVector<BasicBlock*> region = flow_.region(branch);
      if (none_of(region, [&](BasicBlock* block) { return calls_.contains(block); })) continue;
      for (BasicBlock* side : successors(branch)) {
        const SmallVector<SyncCall> later = callsAhead(side, barriers);
        if (later.empty()) continue;
        const DenseSet<const BasicBlock*> onThisSide = reachedInThisPass(branch, side);
        for (const BasicBlock* block : region) {
          if (onThisSide.contains(block)) continue;
          for (const SyncCall& skipped : calls_.lookup(block))
            for (const SyncCall& other : later)
              if (isBarrier(skipped.kind) == barriers && canPair(skipped, other))
                return explain(skipped, other);
        }
      }
    }
    return {};
  }

private:
  static std::string explain(const SyncCall& skipped, const SyncCall& other) {
    return "threads that skip the " + syncName(skipped.kind).str() + place(skipped.call) +
           " may meet the others from the " + syncName(other.kind).str() + place(other.call);
  }

  /// The blocks ahead of `side` before any loop around `branch` starts over.
  DenseSet<const BasicBlock*> reachedInThisPass(const BasicBlock* branch, const BasicBlock* side) {
    DenseSet<const BasicBlock*> reached = {side};
    SmallVector<const BasicBlock*> pending = {side};
    while (!pending.empty()) {
      const BasicBlock* block = pending.pop_back_val();
      for (const BasicBlock* next : successors(block)) {
        const bool startsOver =
            flow_.isBackEdge(block, next) && flow_.loops.getLoopFor(next)->contains(branch);
        if (!startsOver && reached.insert(next).second) pending.push_back(next);
      }
    }
    return reached;
  }

  /// The operations that a thread at `start` can reach without passing a barrier.
  SmallVector<SyncCall> callsAhead(const BasicBlock* start, bool barriers) {
    SmallVector<SyncCall> found;
    SetVector<const BasicBlock*> reached;
    reached.insert(start);
    for (size_t next = 0; next < reached.size(); ++next) {
      const BasicBlock* block = reached[next];
      bool stopped = false;
      for (const SyncCall& sync : calls_.lookup(block)) {
        if (!stopped && isBarrier(sync.kind) == barriers) found.push_back(sync);
        stopped |= isBarrier(sync.kind);
      }
      if (!stopped) insertAll(reached, successors(block));
    }
    return found;
  }

  const ControlFlow& flow_;
  DenseMap<const BasicBlock*, SmallVector<SyncCall>> calls_;
};

/// Notes in `analysis` if there is none only for some blocks.
std::string findObstacle(Function& kernel, const ControlFlow& flow, ArrayRef<SyncCall> calls,
                         SyncAnalysis& analysis) {
  if (const auto polling = pollingLoops(flow); !polling.empty())
    return "threads wait for each other in the loop" +
           place(polling.front()->getHeader()->getTerminator());
  if (calls.empty()) return {};
  if (kernel.hasFnAttribute(kRecursesAttribute)) return "it recurses";
  if (!flow.isReducible) return "it has a loop with several entries";
  PairingSearch search(flow, calls);
  std::string obstacle = analysis.hasBarriers ? search.findObstacle(Among::Block) : "";
  if (!obstacle.empty() || !analysis.hasWarpOperations || search.findObstacle(Among::Warp).empty())
    return obstacle;
  obstacle = search.findObstacle(Among::WarpInRow);
  analysis.needsRowsOfWholeWarps = obstacle.empty();
  return obstacle;
}

/// The driver may inline branches for a call.
bool mayBranch(const Instruction& instruction) {
  if (instruction.isTerminator()) return instruction.getNumSuccessors() > 1;
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && !isBranchless(*call);
}

/// Whether the kernel's way can pass by `loop` and, with it, a branch after it. PoCL 3 then sends
/// all work-items the way of the first at that branch.
bool isSkippedWithBranch(const ControlFlow& flow, const Loop& loop) {
  const BasicBlock* header = loop.getHeader();
  if (flow.postDominators.dominates(header, &header->getParent()->getEntryBlock())) return false;
  return any_of(depth_first(flow.dominators.getNode(header)), [&](const DomTreeNode* node) {
    const BasicBlock* block = node->getBlock();
    return !loop.contains(block) && any_of(*block, mayBranch);
  });
}

} // namespace

bool isConditional(const ControlFlow& flow, const BasicBlock* block) {
  const Loop* loop = flow.loops.getLoopFor(block);
  if (!loop) return !flow.postDominators.dominates(block, &block->getParent()->getEntryBlock());
  const Loop* outermost = loop->getOutermostLoop();
  for (; loop; block = loop->getHeader(), loop = loop->getParentLoop())
    if (!flow.dominators.dominates(block, loop->getLoopLatch())) return true;
  return isSkippedWithBranch(flow, *outermost);
}

SyncAnalysis analyseSync(Function& kernel) {
  const ControlFlow flow(kernel);
  const SmallVector<SyncCall> calls = syncCalls(kernel);
  SyncAnalysis analysis;
  for (const SyncCall& sync : calls)
    (isBarrier(sync.kind) ? analysis.hasBarriers : analysis.hasWarpOperations) = true;
  if (analysis.hasBarriers) {
    const DenseSet<BasicBlock*> divergent = Uniformity(flow, Among::BlockProven).divergentBlocks();
    for (const SyncCall& sync : calls) {
      const BasicBlock* block = sync.call->getParent();
      if (flow.isReducible && !divergent.contains(block)) {
        analysis.hasConditionalBarriers |= isBarrier(sync.kind) && isConditional(flow, block);
        continue;
      }
      analysis.hasDivergentBarriers |= isBarrier(sync.kind);
      analysis.hasDivergentCounts |= sync.kind == Sync::SyncCount;
    }
  }
  analysis.lockstepObstacle = findObstacle(kernel, flow, calls, analysis);
  return analysis;
}

} // namespace culantro

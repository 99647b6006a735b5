// A kernel's control flow in the shape that the synchronisation analyses need.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>

namespace culantro {

struct ControlFlow {
  /// Rewrites `kernel` to have one return, and loops with one latch and LCSSA exits.
  explicit ControlFlow(llvm::Function& kernel);

  /// The first block at which all paths from `block` have met again, or null.
  [[nodiscard]] llvm::BasicBlock* reconvergence(const llvm::BasicBlock* block) const;
  /// The blocks between `branch` and its reconvergence.
  [[nodiscard]] llvm::SmallVector<llvm::BasicBlock*> region(llvm::BasicBlock* branch) const;
  [[nodiscard]] bool isBackEdge(const llvm::BasicBlock* from, const llvm::BasicBlock* to) const {
    return position.lookup(to) <= position.lookup(from);
  }

  llvm::DominatorTree dominators;
  llvm::PostDominatorTree postDominators;
  llvm::LoopInfo loops;
  /// Each block after those that lead to it, back edges aside, and each loop in one piece.
  llvm::SmallVector<llvm::BasicBlock*> order;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> position;
  bool isReducible = true;
};

/// The loops that hold a synchronising operation, at any depth.
llvm::DenseSet<const llvm::Loop*> loopsThatMeet(const ControlFlow& flow);

} // namespace culantro

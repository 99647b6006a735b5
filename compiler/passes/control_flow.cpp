#include "compiler/passes/control_flow.h"

#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace culantro {
namespace {

void unifyExits(Function& kernel) {
  SmallVector<Instruction*> exits;
  for (BasicBlock& block : kernel)
    if (isa<ReturnInst, UnreachableInst>(block.getTerminator()))
      exits.push_back(block.getTerminator());
  auto* end = BasicBlock::Create(kernel.getContext(), "end", &kernel);
  IRBuilder<>(end).CreateRetVoid();
  for (Instruction* exit : exits) {
    IRBuilder<>(exit).CreateBr(end);
    exit->eraseFromParent();
  }
  removeUnreachableBlocks(kernel);
}

/// Each loop's own blocks and its inner loops' headers; the null loop is the whole function.
using Members = DenseMap<const Loop*, SmallVector<BasicBlock*>>;

void appendLoop(const Loop* loop, const Members& members, ControlFlow& flow) {
  for (BasicBlock* block : members.at(loop)) {
    if (const Loop* inner = flow.loops.getLoopFor(block); inner != loop) {
      appendLoop(inner, members, flow);
    } else {
      flow.position[block] = flow.order.size();
      flow.order.push_back(block);
    }
  }
}

} // namespace

ControlFlow::ControlFlow(Function& kernel) {
  unifyExits(kernel);
  dominators.recalculate(kernel);
  loops.analyze(dominators);
  for (Loop* loop : SmallVector<Loop*>(loops.begin(), loops.end()))
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
  for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, nullptr);
  postDominators.recalculate(kernel);

  Members members;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    const Loop* loop = loops.getLoopFor(block);
    members[loop].push_back(block);
    if (loops.isLoopHeader(block)) members[loop->getParentLoop()].push_back(block);
  }
  appendLoop(nullptr, members, *this);
  for (const BasicBlock* block : order)
    for (const BasicBlock* next : successors(block))
      if (isBackEdge(block, next) && !dominators.dominates(next, block)) isReducible = false;
}

BasicBlock* ControlFlow::reconvergence(const BasicBlock* block) const {
  return postDominators.getNode(block)->getIDom()->getBlock();
}

SmallVector<BasicBlock*> ControlFlow::region(BasicBlock* branch) const {
  const BasicBlock* end = reconvergence(branch);
  SetVector<BasicBlock*, SmallVector<BasicBlock*>> inside;
  const auto enterSuccessors = [&](BasicBlock* block) {
    for (BasicBlock* next : successors(block))
      if (next != end) inside.insert(next);
  };
  enterSuccessors(branch);
  size_t done = 0;
  while (done < inside.size()) enterSuccessors(inside[done++]);
  return inside.takeVector();
}

DenseSet<const Loop*> loopsThatMeet(const ControlFlow& flow) {
  DenseSet<const Loop*> found;
  for (const SyncCall& sync : syncCalls(*flow.order.front()->getParent()))
    for (const Loop* loop = flow.loops.getLoopFor(sync.call->getParent()); loop;
         loop = loop->getParentLoop())
      found.insert(loop);
  return found;
}

} // namespace culantro

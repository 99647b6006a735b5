#include "compiler/passes/liveness.h"

#include "compiler/passes/support.h"

#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace culantro {
namespace {

bool isLiveIntoAny(Instruction& value, const SmallPtrSetImpl<BasicBlock*>& blocks) {
  SmallPtrSet<BasicBlock*, 16> seen = {value.getParent()};
  SmallVector<BasicBlock*> pending;
  const auto visit = [&](BasicBlock* block) {
    if (seen.insert(block).second) pending.push_back(block);
  };
  for (const Use& use : value.uses()) visit(placeOf(use)->getParent());
  while (!pending.empty()) {
    BasicBlock* block = pending.pop_back_val();
    if (blocks.contains(block)) return true;
    for (BasicBlock* predecessor : predecessors(block)) visit(predecessor);
  }
  return false;
}

} // namespace

Instruction* placeOf(const Use& use) {
  if (auto* phi = dyn_cast<PHINode>(use.getUser()))
    return phi->getIncomingBlock(use)->getTerminator();
  return cast<Instruction>(use.getUser());
}

void isolateEntryBlock(Function& function) {
  BasicBlock* body = &function.getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "entry", &function, body));
  BranchInst* start = builder.CreateBr(body);
  for (Instruction* instruction : collect(function))
    if (isa<AllocaInst>(instruction) || asKernelArgument(instruction) || asSharedArray(instruction))
      instruction->moveBefore(function.getEntryBlock(), start->getIterator());
}

void spillValuesLiveInto(Function& function, ArrayRef<BasicBlock*> blocks) {
  isolateEntryBlock(function);
  const SmallPtrSet<BasicBlock*, 16> cuts(blocks.begin(), blocks.end());
  SmallVector<Instruction*> live;
  for (Instruction& instruction : instructions(function))
    if (!instruction.getParent()->isEntryBlock() && isLiveIntoAny(instruction, cuts))
      live.push_back(&instruction);
  for (Instruction* value : live) DemoteRegToStack(*value);
}

void rematerialiseAtUses(Value* value, IRBuilderBase& builder, function_ref<Value*()> make) {
  // A phi that lists a block twice must get one value for both entries.
  DenseMap<Instruction*, Value*> made;
  for (Use& use : make_early_inc_range(value->uses())) {
    Instruction* place = placeOf(use);
    Value*& copy = made[place];
    if (!copy) {
      builder.SetInsertPoint(place);
      copy = make();
    }
    use.set(copy);
  }
}

} // namespace culantro

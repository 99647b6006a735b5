// Mesa 22's CPU driver runs a loop until its last lane leaves, and a load gives 0 in the lanes that
// have left. Only a value that goes round the loop keeps what it was when its lane left. So a value
// that comes from memory and is used after its loop is made to go round it:
//
//   do x = a[i++]; while (more);   =>   do x = hidden_integer(0) ? x : a[i++]; while (more);
//
// For every other driver the condition is a constant, and the choice folds away.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace culantro {
namespace {

/// Whether `value` takes over from a phi of the loop's header that nothing reads after it.
bool alreadyGoesRound(const Instruction& value, const Loop& loop, const DominatorTree& dominators) {
  return any_of(value.users(), [&](const User* user) {
    const auto* phi = dyn_cast<PHINode>(user);
    return phi && phi->getParent() == loop.getHeader() &&
           all_of(phi->users(), [&](const User* reader) {
             return reader == &value || isa<PHINode>(value) ||
                    dominators.dominates(cast<Instruction>(reader), &value);
           });
  });
}

SmallVector<Instruction*> findLoopResults(Function& function, const DominatorTree& dominators) {
  const LoopInfo loops(dominators);
  // All lanes leave these together.
  DenseSet<const Loop*> meeting;
  for (const CallInst* call : collect<CallInst>(function))
    if (call->isConvergent()) meeting.insert(loops.getLoopFor(call->getParent()));

  SmallVector<Instruction*> results;
  DenseSet<const Value*> loaded;
  for (BasicBlock* block : ReversePostOrderTraversal(&function)) {
    const Loop* loop = loops.getLoopFor(block);
    if (!loop || meeting.contains(loop)) continue;
    const auto isInLoop = [&](const Value* value) {
      return loop->contains(cast<Instruction>(value));
    };
    const auto isLoadedInLoop = [&](const Value* value) {
      return loaded.contains(value) && isInLoop(value);
    };
    for (Instruction& instruction : *block) {
      if (isa<PHINode>(instruction) && block == loop->getHeader()) continue;
      if (!instruction.mayReadFromMemory() && none_of(instruction.operands(), isLoadedInLoop))
        continue;
      loaded.insert(&instruction);
      if (!all_of(instruction.users(), isInLoop) &&
          !alreadyGoesRound(instruction, *loop, dominators))
        results.push_back(&instruction);
    }
  }
  return results;
}

} // namespace

Error carryLoopResults(Function& function) {
  DominatorTree dominators(function);
  SmallVector<AllocaInst*> carriers;
  for (Instruction* result : findLoopResults(function, dominators)) {
    Type* type = result->getType();
    IRBuilder<> builder(&function.getEntryBlock().front());
    AllocaInst* carrier = carriers.emplace_back(builder.CreateAlloca(type, nullptr, "carried"));
    builder.CreateStore(Constant::getNullValue(type), carrier);
    builder.SetInsertPoint(*result->getInsertionPointAfterDef());
    Value* never = builder.CreateIsNotNull(
        callBuiltin(builder, "hidden_integer", builder.getInt32Ty(), {builder.getInt32(0)}));
    Value* choice =
        builder.CreateSelect(never, builder.CreateLoad(type, carrier), result, result->getName());
    result->replaceUsesWithIf(choice, [&](const Use& use) { return use.getUser() != choice; });
    builder.CreateStore(choice, carrier);
  }
  PromoteMemToReg(carriers, dominators);
  return Error::success();
}

} // namespace culantro

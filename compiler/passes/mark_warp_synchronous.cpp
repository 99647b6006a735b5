// Before __syncwarp, programs relied on a warp's lanes running in step, and marked the shared
// memory through which they talked as volatile:
//
//   if (t < 32) { v[t] += v[t + 32]; v[t] += v[t + 16]; ... }
//
// To keep them in step, the lanes that are together meet before each volatile store to shared
// memory, so that all have read, and after it, so that all have written.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

using namespace llvm;

namespace culantro {
namespace {

bool touchesShared(const Instruction& instruction) {
  return any_of(instruction.operands(), [&](const Value* operand) {
    return instruction.mayReadOrWriteMemory() && operand->getType()->isPointerTy() &&
           operand->getType()->getPointerAddressSpace() == kSharedSpace;
  });
}

/// Whether the lanes meet anyway, along `neighbours`, before they touch shared memory again.
template <class Range>
bool meetAnyway(const Range& neighbours) {
  for (const Instruction& instruction : neighbours) {
    if (const std::optional<Sync> kind = asSync(&instruction); kind && ordersMemory(*kind))
      return true;
    if (touchesShared(instruction)) return false;
  }
  return false;
}

} // namespace

Error markWarpSynchronous(Function& function) {
  for (StoreInst* store : collect<StoreInst>(function)) {
    if (!store->isVolatile() || store->getPointerAddressSpace() != kSharedSpace) continue;
    const auto converge = [](Instruction* before) {
      IRBuilder<> builder(before);
      callBuiltin(builder, syncName(Sync::Converge), builder.getVoidTy(), {}, Effect::Synchronises);
    };
    BasicBlock* block = store->getParent();
    if (!meetAnyway(make_range(std::next(store->getReverseIterator()), block->rend())))
      converge(store);
    if (!meetAnyway(make_range(std::next(store->getIterator()), block->end())))
      converge(store->getNextNode());
  }
  return Error::success();
}

} // namespace culantro

#include "compiler/passes/polling.h"

#include "compiler/passes/control_flow.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace culantro {
namespace {

/// A volatile load, or an atomic that changes nothing, as atomicAdd(&flag, 0) does.
bool watchesShared(const Instruction& instruction, const Loop& loop) {
  const auto* load = dyn_cast<LoadInst>(&instruction);
  const StringRef name = builtinName(&instruction);
  const bool reads = (load && load->isVolatile()) ||
                     ((name == "atomic_add32_shared" || name == "atomic_or32_shared") &&
                      instruction.getOperand(1) == ConstantInt::get(instruction.getType(), 0));
  if (!reads || instruction.getOperand(0)->getType()->getPointerAddressSpace() != kSharedSpace)
    return false;
  // An address that moves on belongs to a search, not to a wait.
  return loop.isLoopInvariant(instruction.getOperand(0));
}

bool polls(const Loop& loop) {
  SetVector<const Value*> deciding;
  for (const BasicBlock* block : loop.blocks()) {
    if (loop.isLoopExiting(block)) deciding.insert(block->getTerminator());
    for (const Instruction& instruction : *block)
      if (const std::optional<Sync> kind = asSync(&instruction); kind && isBarrier(*kind))
        return false;
  }
  for (size_t next = 0; next < deciding.size(); ++next) {
    const auto* instruction = dyn_cast<Instruction>(deciding[next]);
    if (!instruction || !loop.contains(instruction)) continue;
    if (watchesShared(*instruction, loop)) return true;
    // A compare-and-swap loop ends by its own effort.
    if (!builtinName(instruction).starts_with("atomic_"))
      insertAll(deciding, instruction->operand_values());
  }
  return false;
}

} // namespace

SmallVector<const Loop*> pollingLoops(const ControlFlow& flow) {
  SmallVector<const Loop*> found;
  for (const Loop* loop : flow.loops.getLoopsInPreorder())
    if (polls(*loop)) found.push_back(loop);
  return found;
}

} // namespace culantro

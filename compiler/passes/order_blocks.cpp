// CUDA's hardware starts blocks in the order of their indices, and single-pass scans rely on it:
//
//   while (!ready[blockIdx.x - 1]) {}   // volatile
//
// OpenCL may start later work-groups first, and they could then fill the device and wait for ever.
// This marks the kernels that poll global memory. Their blocks are numbered as they start, so every
// block that one waits for is already running.
#include "compiler/llvm_versions.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace culantro {
namespace {

/// Whether it reads global memory for what another thread may have put there.
bool watchesGlobal(const Instruction& instruction, const Loop& loop) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return load->isVolatile() && load->getPointerAddressSpace() == kGlobalSpace;
  const StringRef name = builtinName(&instruction);
  if (!name.starts_with("atomic_") || !name.ends_with("_global")) return false;
  const Value* operand = instruction.getOperand(1);
  // A swap loop that follows the value it finds ends by its own effort.
  if (name.starts_with("atomic_cas")) return loop.isLoopInvariant(operand);
  return isa<Constant>(operand) && cast<Constant>(operand)->isNullValue();
}

bool waitsOnGlobal(const Loop& loop) {
  SetVector<const Value*> deciding;
  bool watches = false;
  for (const BasicBlock* block : loop.blocks()) {
    if (loop.isLoopExiting(block)) deciding.insert(block->getTerminator());
    watches |= any_of(*block, [&](const Instruction& each) { return watchesGlobal(each, loop); });
  }
  for (size_t next = 0; watches && next < deciding.size(); ++next) {
    const auto* instruction = dyn_cast<Instruction>(deciding[next]);
    if (!instruction || !loop.contains(instruction)) continue;
    // One thread may watch for its block, and pass on what it saw through shared memory.
    const auto* load = dyn_cast<LoadInst>(instruction);
    if (watchesGlobal(*instruction, loop) ||
        (load && load->getPointerAddressSpace() == kSharedSpace))
      return true;
    if (!builtinName(instruction).starts_with("atomic_"))
      insertAll(deciding, instruction->operand_values());
  }
  return false;
}

} // namespace

Error orderBlocks(Function& function) {
  if (none_of(instructions(function), [](const Instruction& instruction) {
        return builtinName(&instruction).starts_with("block_index_");
      }))
    return Error::success();
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  if (any_of(loops.getLoopsInPreorder(), [](const Loop* loop) { return waitsOnGlobal(*loop); }))
    function.addFnAttr(kOrderedBlocksAttribute);
  return Error::success();
}

} // namespace culantro

// Once its address space is known, each atomic that expand-atomics left becomes a call of the
// prelude's atomic_OPERATION_TYPE_SPACE. On private memory it needs no atomicity at all.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace culantro {
namespace {

Value* callAtomic(Instruction* atomic, StringRef operation) {
  IRBuilder<> builder(atomic);
  SmallVector<Value*> operands(atomic->operands());
  Type* type = operands[1]->getType();
  const unsigned bits = type->getPrimitiveSizeInBits();
  if (bits == 64)
    operands.push_back(kernelArgument(*atomic->getFunction(), {{image::ArgumentKind::Locks}},
                                      builder.getPtrTy(kGlobalSpace), "locks"));
  const bool isShared = operands[0]->getType()->getPointerAddressSpace() == kSharedSpace;
  return callBuiltin(builder,
                     "atomic_" + operation + Twine(bits) + (isShared ? "_shared" : "_global"), type,
                     operands, Effect::Memory);
}

void lowerSwap(AtomicCmpXchgInst* swap) {
  Value* old = callAtomic(swap, "cas");
  Value* succeeded = IRBuilder<>(swap).CreateICmpEQ(old, swap->getCompareOperand());
  for (User* user : make_early_inc_range(swap->users())) {
    auto* part = cast<ExtractValueInst>(user);
    replace(part, part->getIndices()[0] == 0 ? old : succeeded);
  }
  swap->eraseFromParent();
}

} // namespace

Error lowerAtomics(Function& function) {
  for (AtomicRMWInst* update : collect<AtomicRMWInst>(function)) {
    if (update->getPointerAddressSpace() != kPrivateSpace) {
      replace(update, callAtomic(update, AtomicRMWInst::getOperationName(update->getOperation())));
    } else if (update->getType()->isDoubleTy()) {
      IRBuilder<> builder(update);
      Value* old = builder.CreateLoad(update->getType(), update->getPointerOperand());
      builder.CreateStore(
          callBuiltin(builder, "f64_add", update->getType(), {old, update->getValOperand()}),
          update->getPointerOperand());
      replace(update, old);
    } else {
      lowerAtomicRMWInst(update);
    }
  }
  for (AtomicCmpXchgInst* swap : collect<AtomicCmpXchgInst>(function)) {
    if (swap->getPointerAddressSpace() == kPrivateSpace)
      lowerAtomicCmpXchgInst(swap);
    else
      lowerSwap(swap);
  }
  return splitAggregates(function);
}

} // namespace culantro

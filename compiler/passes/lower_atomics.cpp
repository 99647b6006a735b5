// Once its address space is known, each atomic that expand-atomics left becomes a call of the
// prelude's atomic_OPERATION_TYPE_SPACE. On private memory it needs no atomicity at all.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/ValueTracking.h>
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

bool addsBlindly(const Instruction* instruction) {
  const auto* update = dyn_cast<AtomicRMWInst>(instruction);
  return update && update->getOperation() == AtomicRMWInst::FAdd &&
         update->getType()->isFloatTy() && update->use_empty();
}

/// Whether `update` adds to one total for the whole grid, which the kernel never looks at.
bool addsToTotal(const AtomicRMWInst* update) {
  if (!addsBlindly(update) || update->getPointerAddressSpace() != kGlobalSpace) return false;
  APInt offset(64, 0);
  const auto total =
      asKernelArgument(update->getPointerOperand()->stripAndAccumulateConstantOffsets(
          update->getDataLayout(), offset, true));
  if (!total) return false;
  return none_of(instructions(update->getFunction()), [&](const Instruction& other) {
    if (!isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(other) || addsBlindly(&other))
      return false;
    SmallVector<const Value*> origins;
    getUnderlyingObjects(other.getOperand(0), origins, nullptr, 0);
    return any_of(origins, [&](const Value* origin) {
      const auto argument = asKernelArgument(origin);
      return argument && argument->source == total->source;
    });
  });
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
    if (!addsToTotal(update)) continue;
    IRBuilder<> builder(update);
    callBuiltin(builder, "add_to_total", builder.getVoidTy(),
                {update->getPointerOperand(), update->getValOperand()}, Effect::Memory);
    update->eraseFromParent();
  }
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

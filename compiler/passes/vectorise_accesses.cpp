// C cannot say that a float is 16-byte aligned, so the device's compiler could not join the four
// loads of a float4. They are joined here, by LLVM's vectoriser.
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

/// The vectoriser bridges gaps with masked loads. Each run of wanted elements gets its own load.
void splitMaskedLoad(IntrinsicInst* load) {
  IRBuilder<> builder(load);
  auto* type = cast<FixedVectorType>(load->getType());
  Type* element = type->getElementType();
  const auto* mask = cast<Constant>(load->getArgOperand(load->arg_size() - 2));
  const auto areWanted = [&](unsigned first, unsigned count) {
    return first % count == 0 && all_of(seq(first, first + count), [&](unsigned index) {
             return mask->getAggregateElement(index)->isOneValue();
           });
  };
  Value* result = PoisonValue::get(type);
  for (unsigned first = 0, count = 0; first < type->getNumElements();
       first += std::max(count, 1U)) {
    count = bit_floor(type->getNumElements() - first);
    while (count > 0 && !areWanted(first, count)) count /= 2;
    if (count == 0) continue;
    const uint64_t offset = first * storeBytes(*load->getModule(), element);
    Value* run = builder.CreateAlignedLoad(
        count == 1 ? element : FixedVectorType::get(element, count),
        builder.CreateInBoundsPtrAdd(load->getArgOperand(0), builder.getInt64(offset)),
        commonAlignment(load->getParamAlign(0).valueOrOne(), offset));
    for (unsigned index = 0; index < count; ++index)
      result = builder.CreateInsertElement(
          result, count == 1 ? run : builder.CreateExtractElement(run, index), first + index);
  }
  replace(load, result);
}

} // namespace

Error vectoriseAccesses(Translation& translation) {
  for (Function& function : translation.module) {
    if (function.isDeclaration()) continue;
    if (!translation.skipOptimisation)
      translation.llvmPasses.run(function, "instsimplify,early-cse,load-store-vectorizer");
    for (IntrinsicInst* call : collect<IntrinsicInst>(function))
      if (call->getIntrinsicID() == Intrinsic::masked_load) splitMaskedLoad(call);
    translation.llvmPasses.run(function, "instsimplify,dce");
  }
  return Error::success();
}

} // namespace culantro

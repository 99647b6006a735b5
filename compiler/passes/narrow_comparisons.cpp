// Mesa 22 gives the wrong answer when it compares a sign-extended number with a constant.
// The optimiser leaves few such comparisons, but lowering makes more. They move to the narrow type,
// which is cheaper on any device.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {

Error narrowComparisons(Function& function) {
  for (Instruction* instruction : collect(function)) {
    auto* compare = dyn_cast<ICmpInst>(instruction);
    const auto* extreme = dyn_cast<MinMaxIntrinsic>(instruction);
    if (!(compare && compare->isSigned()) && !(extreme && extreme->isSigned())) continue;
    // Without the optimiser, the constant may come first.
    if (isa<ConstantInt>(instruction->getOperand(0))) {
      if (compare)
        compare->swapOperands();
      else
        instruction->getOperandUse(0).swap(instruction->getOperandUse(1));
    }
    auto* wide = dyn_cast<CastInst>(instruction->getOperand(0));
    const auto* constant = dyn_cast<ConstantInt>(instruction->getOperand(1));
    // A zext of a number that is not negative is printed as a signed one.
    const bool isSigned =
        wide && (isa<SExtInst>(wide) || (isa<ZExtInst>(wide) && wide->hasNonNeg()));
    if (!isSigned || !constant || !isLegalInteger(wide->getSrcTy())) continue;
    const unsigned bits = wide->getSrcTy()->getIntegerBitWidth();
    if (!constant->getValue().isSignedIntN(bits)) continue;
    IRBuilder<> builder(instruction);
    Value* narrow = wide->getOperand(0);
    Value* bound = builder.getInt(constant->getValue().trunc(bits));
    replace(instruction, compare ? builder.CreateICmp(compare->getPredicate(), narrow, bound)
                                 : builder.CreateSExt(builder.CreateBinaryIntrinsic(
                                                          extreme->getIntrinsicID(), narrow, bound),
                                                      wide->getDestTy()));
  }
  return Error::success();
}

} // namespace culantro

// Decides here which multiply-adds are fused, so that every build of a kernel rounds alike. The
// device's compiler is told to fuse nothing more.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

bool isContractibleSum(const User* user) {
  const auto* sum = dyn_cast<BinaryOperator>(user);
  return sum && (sum->getOpcode() == Instruction::FAdd || sum->getOpcode() == Instruction::FSub) &&
         sum->hasAllowContract() && sum->getOperand(0) != sum->getOperand(1);
}

/// A product that fusing makes unnecessary: all its users are sums.
BinaryOperator* asFusibleProduct(Value* value) {
  auto* product = dyn_cast<BinaryOperator>(value);
  if (!product || product->getOpcode() != Instruction::FMul || !product->hasAllowContract())
    return nullptr;
  return all_of(product->users(), isContractibleSum) ? product : nullptr;
}

} // namespace

Error contract(Function& function) {
  for (BinaryOperator* sum : collect<BinaryOperator>(function)) {
    if (!isContractibleSum(sum)) continue;
    const unsigned side = asFusibleProduct(sum->getOperand(0)) ? 0 : 1;
    const BinaryOperator* product = asFusibleProduct(sum->getOperand(side));
    if (!product) continue;
    IRBuilder<> builder(sum);
    Value* factor = product->getOperand(0);
    Value* addend = sum->getOperand(1 - side);
    if (sum->getOpcode() == Instruction::FSub) {
      Value*& subtracted = side == 0 ? addend : factor;
      subtracted = builder.CreateFNeg(subtracted);
    }
    replace(sum, builder.CreateIntrinsic(Intrinsic::fmuladd, {sum->getType()},
                                         {factor, product->getOperand(1), addend}));
  }
  return Error::success();
}

} // namespace culantro

// C++ leaves two things undefined that NVIDIA's hardware defines and CUDA programs rely on. This
// pass spells them out before the optimiser can assume that they never happen.
//
//   1u << n     is 0 from n = 32 on (and a signed >> fills with the sign); OpenCL would wrap n
//   int(1e20f)  saturates
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

void clampShift(Instruction* shift) {
  Type* type = shift->getType();
  Value* amount = shift->getOperand(1);
  const unsigned width = type->getIntegerBitWidth();
  if (const auto* known = dyn_cast<ConstantInt>(amount); known && known->getValue().ult(width))
    return;
  IRBuilder<> builder(shift);
  Value* inRange = builder.CreateICmpULT(amount, ConstantInt::get(type, width));
  if (shift->getOpcode() == Instruction::AShr) {
    shift->setOperand(1, builder.CreateSelect(inRange, amount, ConstantInt::get(type, width - 1)));
    return;
  }
  Value* shifted = builder.Insert(shift->clone());
  replace(shift, builder.CreateSelect(inRange, shifted, ConstantInt::get(type, 0)));
}

void saturate(Instruction* conversion) {
  IRBuilder<> builder(conversion);
  Type* type = conversion->getType();
  // Narrow results are cut from a 32-bit one.
  Type* wide = type->getIntegerBitWidth() < 32 ? builder.getInt32Ty() : type;
  Value* source = conversion->getOperand(0);
  Value* result = builder.CreateIntrinsic(isa<FPToSIInst>(conversion) ? Intrinsic::fptosi_sat
                                                                      : Intrinsic::fptoui_sat,
                                          {wide, source->getType()}, {source});
  replace(conversion, builder.CreateTrunc(result, type));
}

} // namespace

Error defineEdgeCases(Function& function) {
  for (Instruction* instruction : collect(function)) {
    if (!instruction->getType()->isIntegerTy()) continue;
    if (instruction->isShift())
      clampShift(instruction);
    else if (isa<FPToSIInst, FPToUIInst>(instruction))
      saturate(instruction);
  }
  return Error::success();
}

} // namespace culantro

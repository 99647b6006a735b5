// LLVM 15, which PoCL 3 builds with, aborts on some pairs of shifts that it takes for a narrow
// rotation. The optimiser turns such pairs into funnel shifts, which are lowered in another shape.
// Without it, each variable shift to the right becomes two:
//
//   x >> n    becomes    x >> (n / 2) >> (n - n / 2)
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {
namespace {

void halve(BinaryOperator& shift) {
  IRBuilder<> builder(&shift);
  Value* count = shift.getOperand(1);
  Value* half = builder.CreateLShr(count, 1);
  shift.setOperand(0, builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0), half));
  shift.setOperand(1, builder.CreateSub(count, half));
}

} // namespace

Error hideRotates(Translation& translation) {
  if (!translation.skipOptimisation) return Error::success();
  for (Function& function : translation.module)
    for (BinaryOperator* shift : collect<BinaryOperator>(function))
      if (shift->isShift() && shift->getOpcode() != Instruction::Shl &&
          !isa<Constant>(shift->getOperand(1)))
        halve(*shift);
  return Error::success();
}

} // namespace culantro

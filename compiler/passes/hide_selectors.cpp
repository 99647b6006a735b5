// A driver may know more of a switch's operand than we do, above all in a specialised build. If it
// proves that the cases cover it, it makes the default unreachable, which PoCL 3 mishandles as
// close-switches tells. So for PoCL, the operand is mixed with a zero that it learns only later.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

using namespace llvm;

namespace culantro {

Error hideSelectors(Function& function) {
  for (SwitchInst* choice : collect<SwitchInst>(function)) {
    // A covered switch of two cases becomes a branch.
    if (choice->getNumCases() <= 2) continue;
    IRBuilder<> builder(choice);
    Value* selector = choice->getCondition();
    Value* zero = callBuiltin(builder, "zero_for_selector", builder.getInt32Ty(), {});
    choice->setCondition(
        builder.CreateXor(selector, builder.CreateZExtOrTrunc(zero, selector->getType())));
  }
  return Error::success();
}

} // namespace culantro

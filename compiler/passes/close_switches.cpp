// A switch that covers every value has a default that is never taken, and would be printed as a way
// out of the kernel. PoCL 3 then sees a path round the later barriers, and sends all work-items the
// way of the first. So the last case becomes the default. That also comes before the forms are
// made, to which it would be a way for some threads to leave a loop.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace culantro {

Error closeSwitches(Function& function) {
  for (SwitchInst* choice : collect<SwitchInst>(function)) {
    BasicBlock* never = choice->getDefaultDest();
    if (!isa<UnreachableInst>(never->front()) || choice->getNumCases() == 0) continue;
    const SwitchInst::CaseIt last = std::prev(choice->case_end());
    choice->setDefaultDest(last->getCaseSuccessor());
    choice->removeCase(last);
  }
  removeUnreachableBlocks(function);
  return Error::success();
}

} // namespace culantro

// A PTX module's variables have their places before any kernel is translated, so there is no room
// for a string that a pass adds, such as the format of a failed assertion. Each use of one gets a
// copy in private memory instead. They all lie on paths that print a message.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/ConstantFolding.h>

using namespace llvm;

namespace culantro {

Error copyNewLiterals(Function& function) {
  if (!function.getParent()->getModuleFlag(kFromPtxFlag)) return Error::success();
  const DataLayout& layout = function.getDataLayout();
  DenseMap<GlobalVariable*, AllocaInst*> copies;
  for (Instruction* user : collect(function)) {
    for (Use& use : user->operands()) {
      auto* literal = dyn_cast<GlobalVariable>(use);
      if (!literal || !literal->isConstant() || literal->hasAttribute(kOffsetAttribute)) continue;
      IRBuilder<> builder(user);
      Type* word = builder.getInt64Ty();
      const uint64_t words = divideCeil(layout.getTypeAllocSize(literal->getValueType()), 8);
      AllocaInst*& copy = copies[literal];
      if (!copy) copy = entryAlloca(function, ArrayType::get(word, words), "literal");
      for (uint64_t index = 0; index < words; ++index)
        builder.CreateStore(ConstantFoldLoadFromConst(literal->getInitializer(), word,
                                                      APInt(64, index * 8), layout),
                            builder.CreateConstInBoundsGEP1_64(word, copy, index));
      use.set(copy);
    }
  }
  return Error::success();
}

} // namespace culantro

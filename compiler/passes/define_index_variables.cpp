// threadIdx, blockIdx, blockDim and gridDim are declared as variables, so that code may copy them,
// bind references to them and take their addresses. Each function gets its own copy, filled from
// the registers, which dissolves unless its address escapes.
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/IR/ReplaceConstant.h>

#include <array>

using namespace llvm;

namespace culantro {
namespace {

constexpr std::array<std::pair<StringLiteral, StringLiteral>, 4> kVariables = {{
    {"threadIdx", "tid"},
    {"blockIdx", "ctaid"},
    {"blockDim", "ntid"},
    {"gridDim", "nctaid"},
}};

Value* makeCopy(Function& function, StringRef registerName) {
  Type* word = Type::getInt32Ty(function.getContext());
  AllocaInst* copy = entryAlloca(function, ArrayType::get(word, 3), registerName);
  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (const auto [index, axis] : enumerate(StringRef("xyz"))) {
    const FunctionCallee read = function.getParent()->getOrInsertFunction(
        ("llvm.nvvm.read.ptx.sreg." + registerName + "." + Twine(axis)).str(), word);
    builder.CreateStore(builder.CreateCall(read),
                        builder.CreateConstInBoundsGEP1_64(word, copy, index));
  }
  return copy;
}

} // namespace

Error defineIndexVariables(Translation& translation) {
  for (const auto& [name, registerName] : kVariables) {
    GlobalVariable* variable = translation.module.getNamedGlobal(name);
    if (!variable || !variable->isDeclaration()) continue;
    convertUsersOfConstantsToInstructions({variable});
    DenseMap<Function*, Value*> copies;
    for (User* user : make_early_inc_range(variable->users())) {
      auto* generic = dyn_cast<AddrSpaceCastInst>(user);
      if (!generic) continue;
      Value*& copy = copies[generic->getFunction()];
      if (!copy) copy = makeCopy(*generic->getFunction(), registerName);
      generic->replaceAllUsesWith(copy);
      generic->eraseFromParent();
    }
    variable->removeDeadConstantUsers();
    if (variable->use_empty()) variable->eraseFromParent();
  }
  translation.llvmPasses.run(translation.module, "function(sroa,dce)");
  return Error::success();
}

} // namespace culantro

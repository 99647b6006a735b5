// To LLVM, `noalias` promises that nothing else touches the memory while the function runs, so it
// may carry a value across a barrier. In CUDA the other threads use the same __restrict__ pointer.
// So a function that meets other threads keeps the promise only for pointers that it
// visibly never writes through.
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/parameter_block.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

bool meetsOtherThreads(const Instruction& instruction) {
  if (isa<FenceInst>(instruction)) return true;
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) return false;
  if (call->isInlineAsm()) return call->mayWriteToMemory();
  if (const std::optional<Sync> kind = asSync(call)) return ordersMemory(*kind);
  const Function* callee = call->getCalledFunction();
  return !callee || builtinName(call).starts_with("fence_") ||
         callee->getName().starts_with("llvm.nvvm.bar") ||
         callee->getName().starts_with("llvm.nvvm.membar");
}

SetVector<Function*> functionsThatMeet(Module& module) {
  SetVector<Function*> found;
  for (Function& function : module)
    if (any_of(instructions(function), meetsOtherThreads)) found.insert(&function);
  for (size_t next = 0; next < found.size(); ++next)
    for (User* user : found[next]->users())
      if (auto* call = dyn_cast<CallInst>(user)) found.insert(call->getFunction());
  return found;
}

bool isOnlyRead(Argument& parameter) {
  SetVector<Value*> derived;
  derived.insert(&parameter);
  for (size_t next = 0; next < derived.size(); ++next) {
    for (Use& use : derived[next]->uses()) {
      User* user = use.getUser();
      const auto* call = dyn_cast<CallInst>(user);
      const Function* callee = call ? call->getCalledFunction() : nullptr;
      if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(user)) {
        derived.insert(user);
      } else if (callee && !callee->isDeclaration() && use.getOperandNo() < callee->arg_size()) {
        derived.insert(callee->getArg(use.getOperandNo()));
      } else if (isa<MemTransferInst>(user)) {
        if (use.getOperandNo() == 0) return false;
      } else if (!isa<LoadInst, ICmpInst>(user)) {
        return false;
      }
    }
  }
  return true;
}

} // namespace

Error relaxRestrict(Translation& translation) {
  // Clang keeps every parameter in memory, where it could not be followed.
  translation.llvmPasses.run(translation.module, "function(sroa)");
  for (Function* function : functionsThatMeet(translation.module))
    for (Argument& parameter : function->args())
      if (parameter.hasNoAliasAttr() && !isByValue(parameter) && !isOnlyRead(parameter))
        parameter.removeAttr(Attribute::NoAlias);
  return Error::success();
}

} // namespace culantro

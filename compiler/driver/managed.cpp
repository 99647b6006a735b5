#include "compiler/driver/managed.h"

#include "compiler/driver/error.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace culantro::driver {
namespace {

constexpr const char* kSuffix = ".managed";

/// Replaces each use of `variable` by an address that `fetch` computes just before it.
void redirect(llvm::GlobalVariable& variable,
              llvm::function_ref<llvm::Value*(llvm::IRBuilder<>&)> fetch) {
  llvm::removeFromUsedLists(*variable.getParent(),
                            [&](llvm::Constant* used) { return used == &variable; });
  llvm::convertUsersOfConstantsToInstructions({&variable});
  variable.removeDeadConstantUsers();
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (!user)
      throw Fatal(variable.getParent()->getSourceFileName() +
                  ": the address of the __managed__ variable '" +
                  llvm::demangle(variable.getName()) +
                  "' is not a constant, so it cannot initialise a static variable");
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(user))
      user = phi->getIncomingBlock(use)->getTerminator();
    llvm::IRBuilder<> builder(user);
    use.set(builder.CreateAddrSpaceCast(fetch(builder), variable.getType()));
  }
}

} // namespace

void dropAnnotations(llvm::Module& module) {
  if (llvm::GlobalVariable* annotations = module.getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();
}

void redirectManagedOnDevice(Unit& unit) {
  llvm::Module& module = *unit.module;
  auto* pointer = llvm::PointerType::get(module.getContext(), 0);
  for (const SharedSymbol& symbol : unit.symbols) {
    if (symbol.kind != SharedSymbol::Managed) continue;
    auto& variable = *llvm::cast<llvm::GlobalVariable>(symbol.value);
    const bool isDefined = !variable.isDeclaration();
    if (variable.hasLocalLinkage()) variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    auto* slot = new llvm::GlobalVariable(
        module, pointer, false, variable.getLinkage(),
        isDefined ? llvm::Constant::getNullValue(pointer) : nullptr, variable.getName() + kSuffix,
        nullptr, llvm::GlobalValue::NotThreadLocal, variable.getAddressSpace(), isDefined);
    slot->setAlignment(llvm::Align(8));
    redirect(variable, [&](llvm::IRBuilder<>& builder) {
      llvm::LoadInst* address = builder.CreateLoad(pointer, slot);
      address->setMetadata(llvm::LLVMContext::MD_invariant_load,
                           llvm::MDNode::get(module.getContext(), {}));
      return address;
    });
    if (isDefined) llvm::appendToCompilerUsed(module, {&variable, slot});
  }
}

llvm::Function& redirectManagedOnHost(llvm::GlobalVariable& variable) {
  llvm::Function* accessor = llvm::Function::Create(
      llvm::FunctionType::get(variable.getType(), false), variable.getLinkage(),
      variable.getName() + kSuffix, variable.getParent());
  accessor->setDoesNotThrow();
  redirect(variable, [&](llvm::IRBuilder<>& builder) { return builder.CreateCall(accessor); });
  return *accessor;
}

} // namespace culantro::driver

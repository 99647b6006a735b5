#include "compiler/driver/execution_spaces.h"

#include "compiler/driver/error.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace culantro::driver {
namespace {

void collectInstructions(llvm::Value& value, llvm::SmallVectorImpl<llvm::Instruction*>& users) {
  for (llvm::User* user : value.users()) {
    if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(user))
      users.push_back(instruction);
    else if (!llvm::isa<llvm::GlobalValue>(user))
      collectInstructions(*user, users);
  }
}

std::string placeOf(const llvm::Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  if (!place) return instruction.getModule()->getSourceFileName();
  return llvm::Twine(place->getFilename() + ":" + llvm::Twine(place->getLine()) + ":" +
                     llvm::Twine(place->getColumn()))
      .str();
}

std::string quoted(const llvm::GlobalValue& value) {
  return "'" + llvm::demangle(value.getName()) + "'";
}

/// These have a host and a device declaration, and one symbol for both.
bool existsOnBothSides(const llvm::Function& function) {
  return function.isDeclaration() &&
         llvm::is_contained({"printf", "malloc", "free", "__assert_fail", "memcpy", "memset"},
                            function.getName());
}

llvm::BasicBlock* startPrivateBody(llvm::Function& function) {
  function.deleteBody();
  function.setComdat(nullptr);
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  // What was promised of the real function, such as that it returns, no longer holds.
  function.setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  return llvm::BasicBlock::Create(function.getContext(), "", &function);
}

} // namespace

void checkDeviceSide(Unit& unit, const Options& options) {
  bool failed = false;
  llvm::StringSet<> said;
  std::vector<llvm::Function*> trapping;
  for (llvm::GlobalValue& value : unit.module->global_values()) {
    if (unit.spaces.lookup(&value) != Space::Host) continue;
    auto* function = llvm::dyn_cast<llvm::Function>(&value);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&value);
    if (variable && variable->isConstant() && variable->hasInitializer()) continue;
    if (function && existsOnBothSides(*function)) continue;

    llvm::SmallVector<llvm::Instruction*> users;
    collectInstructions(value, users);
    for (const llvm::Instruction* user : llvm::reverse(users)) {
      const Space caller = unit.spaces.lookup(user->getFunction());
      if (caller == Space::Host) continue;
      const bool isError = !function || caller == Space::Device || options.warningsAreErrors;
      failed |= isError;
      const std::string message = placeOf(*user) + (isError ? ": error: " : ": warning: ") +
                                  quoted(*user->getFunction()) + " uses the host " +
                                  (function ? "function " : "variable ") + quoted(value) +
                                  " in device code" + (isError ? "" : ", where it will trap");
      if ((isError || !options.disableWarnings) && said.insert(message).second)
        llvm::errs() << message << "\n";
    }
    if (function) trapping.push_back(function);
  }
  if (failed) throw Failed{};

  for (llvm::Function* function : trapping) {
    llvm::IRBuilder<> builder(startPrivateBody(*function));
    builder.CreateIntrinsic(builder.getVoidTy(), llvm::Intrinsic::trap, {});
    builder.CreateUnreachable();
  }
}

void defineExternVariables(Unit& unit, const Options& options) {
  for (const SharedSymbol& symbol : unit.symbols) {
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(symbol.value);
    if (!variable || !variable->isDeclaration() || variable->getValueType()->isEmptyTy()) continue;
    variable->setInitializer(llvm::Constant::getNullValue(variable->getValueType()));
    variable->setConstant(false);
    variable->setExternallyInitialized(unit.isDevice);
    if (!unit.isDevice) variable->setLinkage(llvm::GlobalValue::InternalLinkage);
    if (unit.isDevice && !options.disableWarnings)
      llvm::errs() << unit.module->getSourceFileName()
                   << ": warning: without -rdc=true, the extern "
                   << "variable " << quoted(*variable) << " is defined in this file, as zero\n";
  }
}

void stubDeviceFunctions(Unit& unit) {
  llvm::Module& module = *unit.module;
  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module)
    if (unit.spaces.lookup(&function) == Space::Device && !existsOnBothSides(function))
      functions.push_back(&function);

  for (llvm::Function* function : functions) {
    llvm::IRBuilder<> builder(startPrivateBody(*function));
    const std::string message = "Host code called the device function " + quoted(*function) + "\n";
    llvm::Type* size = builder.getInt64Ty();
    builder.CreateCall(
        module.getOrInsertFunction("write", size, builder.getInt32Ty(), builder.getPtrTy(), size),
        {builder.getInt32(2), builder.CreateGlobalString(message),
         builder.getInt64(message.size())});
    builder.CreateCall(module.getOrInsertFunction("abort", builder.getVoidTy()));
    builder.CreateUnreachable();
  }
}

} // namespace culantro::driver

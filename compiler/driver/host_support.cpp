#include "compiler/driver/host_support.h"

#include "compiler/driver/clang_arguments.h"
#include "compiler/driver/error.h"
#include "compiler/driver/frontend/frontend.h"
#include "compiler/driver/toolkit.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/IPO/Internalize.h>

namespace culantro::driver {
namespace {

void linkOpenMpBridge(llvm::Module& host) {
  const std::string source = toolkitDirectory() + "/share/culantro/openmp_bridge.inc";
  Unit bridge = parse(ClangArguments::generated(), source, host.getContext());
  bridge.module->setTargetTriple(host.getTargetTriple());
  const auto makePrivate = [](llvm::Module& module, const llvm::StringSet<>& linked) {
    llvm::internalizeModule(
        module, [&](const llvm::GlobalValue& value) { return !linked.contains(value.getName()); });
  };
  if (llvm::Linker::linkModules(host, std::move(bridge.module), llvm::Linker::LinkOnlyNeeded,
                                makePrivate))
    throw Failed{};
}

/// gcc 12's ThreadSanitizer has no __tsan_memcpy and so on; it intercepts the plain functions.
void forwardThreadSanitizerCalls(llvm::Module& host) {
  llvm::IRBuilder<> builder(host.getContext());
  llvm::Type* pointer = builder.getPtrTy();
  for (const std::string name : {"memcpy", "memmove", "memset"}) {
    llvm::Type* source = name == "memset" ? builder.getInt32Ty() : pointer;
    auto* type = llvm::FunctionType::get(pointer, {pointer, source, builder.getInt64Ty()}, false);
    llvm::Function* forwarder =
        llvm::Function::Create(type, llvm::GlobalValue::WeakAnyLinkage, "__tsan_" + name, host);
    forwarder->setVisibility(llvm::GlobalValue::HiddenVisibility);
    forwarder->addFnAttr(llvm::Attribute::DisableSanitizerInstrumentation);
    builder.SetInsertPoint(llvm::BasicBlock::Create(host.getContext(), "", forwarder));
    builder.CreateRet(
        builder.CreateCall(host.getOrInsertFunction(name, type),
                           {forwarder->getArg(0), forwarder->getArg(1), forwarder->getArg(2)}));
  }
}

} // namespace

void addHostSupport(llvm::Module& host) {
  bool usesOpenMp = false;
  bool sanitisesThreads = false;
  for (const llvm::Function& function : host) {
    usesOpenMp |= function.getName().starts_with("__kmpc_");
    sanitisesThreads |= function.hasFnAttribute(llvm::Attribute::SanitizeThread);
  }
  if (usesOpenMp) linkOpenMpBridge(host);
  if (sanitisesThreads) forwardThreadSanitizerCalls(host);
}

} // namespace culantro::driver

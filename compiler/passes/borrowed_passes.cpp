// The steps whose work is done by passes from elsewhere: LLVM's, and the PTX reader.
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/ptx/inline_ptx.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace culantro {
namespace {

bool startsWideLoad(const Instruction& instruction) {
  const auto* load = dyn_cast<LoadInst>(&instruction);
  return load && load->getAlign() >= 8 &&
         load->getAlign() > storeBytes(*load->getModule(), load->getType());
}

/// Where one branch loads a float4 and the other four floats, LLVM would load four floats after
/// both, from addresses that the branches choose. It does not look through a freeze.
void keepWideLoadsInTheirBranches(Function& function) {
  DenseSet<const BasicBlock*> loadsWide;
  for (const Instruction& instruction : instructions(function))
    if (startsWideLoad(instruction)) loadsWide.insert(instruction.getParent());
  for (PHINode* phi : collect<PHINode>(function)) {
    if (!all_of(phi->incoming_values(), IsaPred<LoadInst>)) continue;
    for (Value* value : phi->incoming_values()) {
      auto* load = dyn_cast<LoadInst>(value);
      if (!load || !loadsWide.contains(load->getParent()) || load->getType()->isPointerTy())
        continue;
      load->setMetadata(LLVMContext::MD_noundef, nullptr);
      phi->replaceUsesOfWith(load, IRBuilder<>(load->getNextNode()).CreateFreeze(load));
    }
  }
}

} // namespace

/// Keeps the kernels, the variables that the host can name, and what they reach.
Error prune(Translation& translation) {
  Module& module = translation.module;
  removeFromUsedLists(module, [](Constant*) { return true; });
  for (GlobalValue& value : module.global_values()) {
    if (value.isDeclaration() || value.getName().starts_with("llvm.")) continue;
    if (auto* object = dyn_cast<GlobalObject>(&value)) object->setComdat(nullptr);
    const auto* function = dyn_cast<Function>(&value);
    const auto* variable = dyn_cast<GlobalVariable>(&value);
    const bool hostNamesIt =
        (function && isKernel(*function)) || (variable && variable->isExternallyInitialized());
    value.setVisibility(GlobalValue::DefaultVisibility);
    value.setLinkage(hostNamesIt ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
  }
  translation.llvmPasses.run(module, "globaldce");
  return Error::success();
}

/// OpenCL C 1.2 has no generic pointers, so a function cannot serve callers that pass it different
/// kinds of memory. Only recursive and indirect calls remain after this.
Error inlineEverything(Translation& translation) {
  for (Function& function : translation.module) {
    if (function.isDeclaration()) continue;
    for (const StringRef attribute : {"target-cpu", "target-features"})
      function.removeFnAttr(attribute);
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::NoInline);
    if (!isKernel(function)) function.addFnAttr(Attribute::AlwaysInline);
    for (CallBase* call : collect<CallBase>(function)) call->removeFnAttr(Attribute::NoInline);
  }
  translation.llvmPasses.run(
      translation.module,
      "cgscc(inline,function(sroa,early-cse,simplifycfg,unroll-small-helper)),globaldce");
  return Error::success();
}

Error lowerInlinePtx(Translation& translation) { return ptx::lowerInlinePtx(translation.module); }

Error optimise(Translation& translation) {
  if (translation.skipOptimisation) return Error::success();
  for (Function& function : translation.module) keepWideLoadsInTheirBranches(function);
  translation.llvmPasses.simplify(translation.module);
  translation.llvmPasses.run(
      translation.module,
      "function(lower-constant-intrinsics,loop-unroll<O3;no-partial;no-runtime;no-peeling>,sroa,"
      "infer-alignment,instcombine<no-verify-fixpoint>,early-cse<memssa>,simplifycfg),globaldce");
  return Error::success();
}

/// Only passes that bring back nothing that has been lowered.
Error tidy(Translation& translation) {
  translation.llvmPasses.run(translation.module,
                             "function(early-cse,instsimplify,adce,simplifycfg)");
  return Error::success();
}

} // namespace culantro

#include "compiler/translate/translate.h"

#include "compiler/opencl/kernel_printer.h"
#include "compiler/opencl/prelude.h"
#include "compiler/passes/llvm_passes.h"
#include "compiler/passes/parameter_block.h"
#include "compiler/passes/step_timer.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_analysis.h"
#include "compiler/translate/pipeline.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace culantro {
namespace {

using image::FormKind;

constexpr StringLiteral kFlushFlag = "culantro-flush-denormals";

image::Packed packBitcode(const Module& module) {
  const StepTimer timer("pack-bitcode");
  const std::unique_ptr<Module> copy = CloneModule(module);
  StripDebugInfo(*copy);
  std::string bytes;
  raw_string_ostream stream(bytes);
  WriteBitcodeToFile(*copy, stream);
  return image::Packed::from(bytes);
}

/// The first number of an attribute, or 0.
uint32_t attributeNumber(const Function& kernel, StringRef name) {
  uint32_t number = 0;
  kernel.getFnAttribute(name).getValueAsString().split(',').first.getAsInteger(10, number);
  return number;
}

/// The forms that can run a kernel, fastest first, each without its code.
SmallVector<image::Form> planForms(const SyncAnalysis& sync, bool recurses) {
  const bool hasObstacle = !sync.lockstepObstacle.empty();
  if (!sync.hasBarriers && !sync.hasWarpOperations && !hasObstacle)
    return {{.kind = FormKind::Plain, .reason = "its threads never meet"}};

  uint32_t needs = 0;
  if (sync.hasWarpOperations) needs |= image::NeedsNativeWarp;
  if (sync.hasDivergentBarriers || sync.hasConditionalBarriers) needs |= image::NeedsLooseBarriers;
  if (sync.hasDivergentCounts || hasObstacle)
    needs |= image::NeedsNativeWarp | image::NeedsIndependentLanes;
  SmallVector<image::Form> forms;
  // Without needs it would be the lockstep form again. With recursion, lanes that the source keeps
  // together may reach a barrier in different rounds of the dispatch loop.
  if (needs != 0 && !recurses)
    forms.push_back({.kind = FormKind::Native,
                     .needs = needs,
                     .reason = "the device's own warps and barriers behave as it needs"});
  if (!hasObstacle)
    forms.push_back({.kind = FormKind::Lockstep,
                     .reason = needs == 0 ? "all its threads reach every barrier"
                                          : "its threads can go through each meeting together"});
  for (image::Form& form : forms) form.needsRowsOfWholeWarps = sync.needsRowsOfWholeWarps;
  forms.push_back({.kind = FormKind::Resumable,
                   .reason = hasObstacle ? sync.lockstepObstacle
                                         : "no faster form can run this block on this device"});
  return forms;
}

template <class Step>
auto timed(StringRef name, Step step) {
  const StepTimer timer(name);
  return step();
}

Error makeForm(Function& function, FormKind kind, const SyncAnalysis& sync) {
  const StepTimer timer(kind == FormKind::Resumable ? "make-resumable" : "make-other-forms");
  switch (kind) {
  case FormKind::Native: return makeNative(function);
  case FormKind::Lockstep:
    for (const auto pass : {fuseLadders, refreshIndices, packAccumulators, makeLockstep})
      if (Error error = pass(function)) return error;
    return Error::success();
  case FormKind::Resumable:
    // Otherwise a shuffle may pair with one in another place.
    if (sync.lockstepObstacle.empty() && !sync.needsRowsOfWholeWarps)
      if (Error error = fuseLadders(function)) return error;
    return makeResumable(function);
  default: return Error::success();
  }
}

class KernelEmitter {
public:
  KernelEmitter(Translation& translation, StringRef printAfter)
      : translation_(translation), printAfter_(printAfter), prelude_(translation.image.prelude) {}

  Error emit(Function& function) {
    ParameterBlock block = parameterBlock(function);
    image::Kernel kernel{.name = function.getName().str(),
                         .parameters = std::move(block.parameters),
                         .parameterBytes = block.bytes,
                         .staticSharedBytes = attributeNumber(function, kStaticSharedAttribute),
                         .maxThreads = attributeNumber(function, "nvvm.maxntid"),
                         .minBlocks = attributeNumber(function, "nvvm.minctasm"),
                         .recurses = function.hasFnAttribute(kRecursesAttribute)};
    for (const AllocaInst* array : collect<AllocaInst>(function))
      kernel.privateBytes += fixedBytes(*array);
    const SyncAnalysis sync = timed("analyse-sync", [&] { return analyseSync(function); });
    for (image::Form& form : planForms(sync, kernel.recurses)) {
      form.arenaBytes = attributeNumber(function, kArenaAttribute);
      if (Error error = emitForm(function, sync, form)) return error;
      kernel.forms.push_back(std::move(form));
    }
    translation_.image.kernels.push_back(std::move(kernel));
    return Error::success();
  }

private:
  Error emitForm(Function& original, const SyncAnalysis& sync, image::Form& form) {
    ValueToValueMapTy unused;
    Function* copy = timed("clone", [&] { return CloneFunction(&original, unused); });
    const auto erase = atScopeExit([&] { copy->eraseFromParent(); });
    if (Error error = makeForm(*copy, form.kind, sync)) return error;
    if (form.kind == FormKind::Plain || form.kind == FormKind::Lockstep) {
      if (Error error = timed("interleave-loops", [&] { return interleaveLoops(*copy); }))
        return error;
      if (Error error = timed("order-accesses", [&] { return orderAccesses(*copy); })) return error;
    }
    timed("tidy-form",
          [&] { translation_.llvmPasses.run(*copy, "simplifycfg,early-cse,adce,simplifycfg"); });
    // Simplifying a switch may have brought in a rotation or a count of zeros.
    if (Error error = lowerIntegerIntrinsics(*copy)) return error;
    if (Error error = closeSwitches(*copy)) return error;
    if (Error error = hideSelectors(*copy)) return error;
    if (Error error = carryLoopResults(*copy)) return error;
    if (printAfter_ == "forms" || printAfter_ == "all") errs() << "; after forms\n" << *copy;
    if (timed("verify", [&] { return verifyFunction(*copy, &errs()); }))
      return refuse(original,
                    "internal error: lowering '" + readableName(original) + "' left invalid IR");
    const StepTimer timer("print");
    Expected<std::string> body = opencl::printKernel(*copy, readableName(original), form);
    if (!body) return body.takeError();
    form.preludeParts = prelude_.partsFor(*body);
    form.body = image::Packed::from(*body);
    return Error::success();
  }

  Translation& translation_;
  StringRef printAfter_;
  opencl::PreludeTable prelude_;
};

} // namespace

void applyFloatOptions(Module& module, const FloatOptions& options) {
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      if (!isa<FPMathOperator>(instruction)) continue;
      if (!options.contract) instruction.setHasAllowContract(false);
      const auto* call = dyn_cast<IntrinsicInst>(&instruction);
      if ((!options.preciseDivide && instruction.getOpcode() == Instruction::FDiv) ||
          (!options.preciseSqrt && call && call->getIntrinsicID() == Intrinsic::sqrt))
        instruction.setHasApproxFunc(instruction.getType()->isFloatTy());
      if (options.roughDivide && instruction.getOpcode() == Instruction::FDiv)
        instruction.setHasAllowReciprocal(instruction.hasApproxFunc());
    }
  }
  // Linked files flush only if all of them ask for it.
  module.setModuleFlag(Module::Min, kFlushFlag, options.flushDenormals ? 1 : 0);
}

Expected<image::Image> translate(Module& module, const TranslateOptions& options) {
  image::Image image{.architecture = options.architecture};
  if (const auto* flush = mdconst::extract_or_null<ConstantInt>(module.getModuleFlag(kFlushFlag)))
    image.flushDenormals = flush->getZExtValue();
  LlvmPasses llvmPasses;
  Translation translation{module, image, llvmPasses, options.skipOptimisation, options.checkBounds};
  // The first step drops what nothing uses, which the stored bitcode need not hold either.
  const ArrayRef<StringRef> steps = loweringPipeline();
  if (Error error = runPasses(translation, steps.take_front(), options.printAfter)) return error;
  image.bitcode = packBitcode(module);
  if (Error error = runPasses(translation, steps.drop_front(), options.printAfter)) return error;

  SmallVector<Function*> kernels;
  for (Function& function : module)
    if (isKernel(function)) kernels.push_back(&function);
  KernelEmitter emitter(translation, options.printAfter);
  Error errors = Error::success();
  for (Function* kernel : kernels) errors = joinErrors(std::move(errors), emitter.emit(*kernel));
  if (timesPasses()) TimerGroup::printAll(errs());
  if (errors) return errors;
  return image;
}

} // namespace culantro

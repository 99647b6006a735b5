#include "compiler/passes/llvm_passes.h"

#include "compiler/passes/step_timer.h"
#include "compiler/passes/support.h"

#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassTimingInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>

using namespace llvm;

namespace culantro {
namespace {

std::unique_ptr<TargetMachine> makeCostModel() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  const auto triple = tripleArgument("nvptx64-nvidia-cuda");
  std::string error;
  const Target* target = TargetRegistry::lookupTarget(triple, error);
  if (!target) report_fatal_error(Twine(error));
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(triple, "sm_75", "+ptx80", TargetOptions(), std::nullopt));
}

/// Sinking would merge one word of a float4 access with a scalar access in another branch, and so
/// keep the four from being put together again. The standard pipeline only has this switch for it.
void keepAccessesInTheirBranches() {
  cl::Option* option = cl::getRegisteredOptions().lookup("sink-common-insts");
  if (option && option->getNumOccurrences() == 0) option->addOccurrence(0, "", "false");
}

/// Unrolls the loops of a small function before it is inlined. That is once rather than at each
/// call, and LLVM's loop passes take time in proportion to the loops times the kernel's length.
class UnrollSmallHelper : public PassInfoMixin<UnrollSmallHelper> {
public:
  explicit UnrollSmallHelper(PassBuilder& builder) {
    cantFail(builder.parsePassPipeline(passes_, "loop(loop-unroll-full),sroa,simplifycfg"));
  }

  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    constexpr unsigned kMostInstructions = 64;
    if (isKernel(function) || function.size() == 1 ||
        function.getInstructionCount() > kMostInstructions)
      return PreservedAnalyses::all();
    return passes_.run(function, analyses);
  }

private:
  FunctionPassManager passes_;
};

/// LLVM 19 has this pass and its option, but no name for them in a pipeline.
bool parseScalarizer(StringRef name, FunctionPassManager& passes,
                     ArrayRef<PassBuilder::PipelineElement>) {
  if (name != "scalarizer<load-store>") return false;
  ScalarizerPass pass;
  pass.setScalarizeLoadStore(true);
  passes.addPass(ScalarizerPass(pass));
  return true;
}

} // namespace

struct LlvmPasses::State {
  std::unique_ptr<TargetMachine> costModel = makeCostModel();
  PassInstrumentationCallbacks callbacks;
  TimePassesHandler timers{timesPasses()};
  // The builder is not told of the target, or it would add NVPTX's own lowering passes.
  PassBuilder builder{nullptr, PipelineTuningOptions(), std::nullopt, &callbacks};
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;

  /// Our own passes do not invalidate analyses, so none may outlive a run.
  void forgetAnalyses() {
    loops.clear();
    functions.clear();
    components.clear();
    modules.clear();
  }
};

LlvmPasses::LlvmPasses() : state_(std::make_unique<State>()) {
  keepAccessesInTheirBranches();
  State& state = *state_;
  state.timers.registerCallbacks(state.callbacks);
  state.functions.registerPass([&] { return state.costModel->getTargetIRAnalysis(); });
  state.functions.registerPass([] {
    // Without GlobalsAA, which knows nothing of other threads.
    AAManager aliases;
    aliases.registerFunctionAnalysis<BasicAA>();
    aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
    aliases.registerFunctionAnalysis<TypeBasedAA>();
    return aliases;
  });
  state.builder.registerPipelineParsingCallback(
      [&](StringRef name, FunctionPassManager& passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (name != "unroll-small-helper") return false;
        passes.addPass(UnrollSmallHelper(state.builder));
        return true;
      });
  state.builder.registerPipelineParsingCallback(parseScalarizer);
  state.builder.registerModuleAnalyses(state.modules);
  state.builder.registerCGSCCAnalyses(state.components);
  state.builder.registerFunctionAnalyses(state.functions);
  state.builder.registerLoopAnalyses(state.loops);
  state.builder.crossRegisterProxies(state.loops, state.functions, state.components, state.modules);
}

LlvmPasses::~LlvmPasses() = default;

void LlvmPasses::run(Module& module, StringRef pipeline) {
  ModulePassManager passes;
  cantFail(state_->builder.parsePassPipeline(passes, pipeline));
  passes.run(module, state_->modules);
  state_->forgetAnalyses();
}

void LlvmPasses::run(Function& function, StringRef pipeline) {
  FunctionPassManager passes;
  cantFail(state_->builder.parsePassPipeline(passes, pipeline));
  passes.run(function, state_->functions);
  state_->forgetAnalyses();
}

void LlvmPasses::simplify(Module& module) {
  state_->builder.buildModuleSimplificationPipeline(OptimizationLevel::O3, ThinOrFullLTOPhase::None)
      .run(module, state_->modules);
  state_->forgetAnalyses();
}

} // namespace culantro

#include "compiler/translate/pipeline.h"

#include "compiler/passes/step_timer.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include <array>
#include <cstdlib>

using namespace llvm;

namespace culantro {
namespace {

constexpr auto kLowering = std::to_array<StringRef>({
    // State CUDA's meaning in terms that the optimiser respects.
    "prune",
    "define-edge-cases",
    "copy-by-value-parameters",
    "relax-restrict",
    "inline-everything",
    "define-index-variables",
    "lower-inline-ptx",
    "adopt-builtins",
    "recover-pointers",
    "check-bounds",
    "lower-messages",
    "copy-new-literals",
    "optimise",
    "recover-pointers",
    // Leave one function per kernel.
    "lower-indirect-calls",
    "lower-recursion",
    "lower-builtins",
    // Leave only the types and operations of OpenCL C.
    "expand-memory-intrinsics",
    "scalarise",
    "expand-atomics",
    "contract",
    "lower-floats",
    "lower-integer-intrinsics",
    "split-aggregates",
    "split-accesses",
    "lower-parameters",
    "promote-integers",
    "split-wide-integers",
    "group-addresses",
    "vectorise-accesses",
    // Give all memory an OpenCL address space.
    "lay-out-variables",
    "lower-pointers",
    "lower-atomics",
    "narrow-comparisons",
    "tidy",
    "hide-rotates",
    "close-switches",
    "mark-warp-synchronous",
    "hint-unrolling",
    "order-blocks",
    "offer-restrict",
    "prepare-specialisation",
});

template <Error (*Pass)(Function&)>
Error onEachFunction(Translation& translation) {
  Error errors = Error::success();
  for (Function& function : translation.module)
    if (!function.isDeclaration()) errors = joinErrors(std::move(errors), Pass(function));
  return errors;
}

Error runPass(Translation& translation, StringRef wanted) {
  const StepTimer timer(wanted);
#define MODULE_PASS(name, function)                                                                \
  if (wanted == (name)) return function(translation);
#define FUNCTION_PASS(name, function) MODULE_PASS(name, onEachFunction<function>)
#include "compiler/passes/passes.def"
  return createStringError("error: there is no pass called '" + wanted + "'");
}

} // namespace

ArrayRef<StringRef> loweringPipeline() { return kLowering; }

Error runPasses(Translation& translation, ArrayRef<StringRef> names, StringRef printAfter) {
  const bool verify = std::getenv("CULANTRO_VERIFY_IR") != nullptr;
  for (const StringRef name : names) {
    if (Error error = runPass(translation, name)) return error;
    if (printAfter == name || printAfter == "all")
      errs() << "; after " << name << "\n" << translation.module;
    if (verify && verifyModule(translation.module, &errs()))
      return createStringError("internal error: " + name + " left invalid IR");
  }
  return Error::success();
}

} // namespace culantro

// Runs the translator's passes on a file of LLVM IR, for tests and for debugging.
#include "compiler/passes/llvm_passes.h"
#include "compiler/translate/pipeline.h"
#include "compiler/translate/translate.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;
using namespace culantro;

namespace {

Error runNamedPasses(Module& module, ArrayRef<std::string> names, bool unoptimised) {
  image::Image image;
  LlvmPasses llvmPasses;
  Translation translation{module, image, llvmPasses, unoptimised};
  if (Error error = runPasses(translation, SmallVector<StringRef>(names))) return error;
  if (verifyModule(module, &errs())) return createStringError("error: the result is invalid IR");
  outs() << module;
  return Error::success();
}

Error printForms(Module& module, const TranslateOptions& options) {
  Expected<image::Image> image = translate(module, options);
  if (!image) return image.takeError();
  for (const image::Kernel& kernel : image->kernels)
    for (const image::Form& form : kernel.forms) outs() << form.body.unpack() << "\n";
  return Error::success();
}

} // namespace

int main(int argc, char** argv) {
  const InitLLVM init(argc, argv);
  cl::OptionCategory ours("Options");
  cl::opt<std::string> input(cl::Positional, cl::desc("<IR file>"), cl::init("-"), cl::cat(ours));
  cl::list<std::string> passes(
      "passes", cl::CommaSeparated, cl::cat(ours),
      cl::desc("Run these passes and print the IR. Without this, print each form's OpenCL C"));
  cl::opt<bool> unoptimised("O0", cl::desc("Skip optimisation"), cl::cat(ours));
  cl::opt<std::string> printAfter("show-after", cl::desc("Print the IR after this pass, or all"),
                                  cl::cat(ours));
  cl::HideUnrelatedOptions(ours);
  cl::ParseCommandLineOptions(argc, argv);

  LLVMContext context;
  SMDiagnostic problem;
  const std::unique_ptr<Module> module = parseIRFile(input, problem, context);
  if (!module) {
    problem.print(argv[0], errs());
    return 1;
  }
  Error error =
      passes.empty()
          ? printForms(*module, {.skipOptimisation = unoptimised, .printAfter = printAfter})
          : runNamedPasses(*module, passes, unoptimised);
  if (!error) return 0;
  errs() << toString(std::move(error)) << "\n";
  return 1;
}

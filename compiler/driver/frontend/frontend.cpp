#include "compiler/driver/frontend/frontend.h"

#include "compiler/driver/error.h"
#include "compiler/driver/frontend/clang_versions.h"
#include "compiler/driver/frontend/dialect.h"
#include "compiler/driver/toolkit.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/Utils.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/TargetSelect.h>

namespace culantro::driver {
namespace {

std::vector<const char*> pointersTo(const Words& words) {
  std::vector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());
  return pointers;
}

class FileRecorder : public clang::DependencyCollector {
public:
  bool sawDependency(llvm::StringRef path, bool, bool isSystem, bool, bool isMissing) override {
    isSystem |= path.starts_with(includeDirectory() + "/");
    if (!isMissing && !path.starts_with("<")) files.push_back({path.str(), isSystem});
    return false;
  }
  bool needSystemDependencies() override { return true; }

  std::vector<Dependency> files;
};

class WithoutNvidiaHeaders : public llvm::vfs::ProxyFileSystem {
public:
  WithoutNvidiaHeaders() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine& path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    if (file && isLinkToNvidiaHeader(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return file;
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    auto found = ProxyFileSystem::status(path);
    if (found && isLinkToNvidiaHeader(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return found;
  }
};

class PrintTokens : public clang::PreprocessorFrontendAction {
public:
  std::string text;

private:
  void ExecuteAction() override {
    clang::PreprocessorOutputOptions& options = getCompilerInstance().getPreprocessorOutputOpts();
    options.ShowCPP = true;
    llvm::raw_string_ostream stream(text);
    clang::DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &stream, options);
  }
};

std::shared_ptr<clang::CompilerInstance> createCompiler(const Words& arguments,
                                                        const std::string& source) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();

  Words command = arguments;
  append(command, {"--", source});
  std::shared_ptr<clang::CompilerInvocation> invocation =
      clang::createInvocation(pointersTo(command));
  if (!invocation) throw Failed{};
  // One run may compile many files.
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getCodeGenOpts().DisableFree = false;
  // We register kernels ourselves.
  invocation->getLangOpts().OffloadingNewDriver = false;

  auto compiler = makeCompilerInstance(std::move(invocation),
                                       llvm::makeIntrusiveRefCnt<WithoutNvidiaHeaders>());
  // The count of errors would name the architecture that Clang was given, which is not the user's.
  compiler->setVerboseOutputStream(llvm::nulls());
  return compiler;
}

std::vector<Dependency> execute(clang::CompilerInstance& compiler, clang::FrontendAction& action) {
  const auto recorder = std::make_shared<FileRecorder>();
  compiler.addDependencyCollector(recorder);
  if (!compiler.ExecuteAction(action)) throw Failed{};
  return std::move(recorder->files);
}

/// Prints what the code generator finds wrong, such as bad inline assembly.
void reportBackendProblem(const llvm::DiagnosticInfo* problem, void* failed) {
  if (problem->getSeverity() != llvm::DS_Error) return;
  llvm::DiagnosticPrinterRawOStream printer(llvm::errs() << "error: ");
  problem->print(printer);
  llvm::errs() << "\n";
  *static_cast<bool*>(failed) = true;
}

} // namespace

Unit::Unit() = default;
Unit::Unit(Unit&&) noexcept = default;
Unit::~Unit() = default;

Unit parse(const Words& arguments, const std::string& source, llvm::LLVMContext& context) {
  ErrorRepairs repairs;
  while (true) {
    Unit unit;
    unit.compiler = createCompiler(arguments, source);
    repairs.startAttempt(unit.compiler->getDiagnostics());
    try {
      unit.files = execute(*unit.compiler, *createDialectAction(unit, context, repairs));
      repairs.giveBackPrinter(unit.compiler->getDiagnostics());
      upgradeDeviceCode(*unit.module);
      return unit;
    } catch (const Failed&) {
      if (!repairs.wantsAnotherAttempt()) throw;
    }
  }
}

std::string emitObject(Unit& unit) {
  clang::CompilerInstance& compiler = *unit.compiler;
  bool failed = false;
  llvm::LLVMContext& context = unit.module->getContext();
  context.setDiagnosticHandlerCallBack(reportBackendProblem, &failed);

  llvm::SmallString<0> bytes;
  compiler.getDiagnosticClient().BeginSourceFile(compiler.getLangOpts());
  runBackend(compiler, *unit.module, std::make_unique<llvm::raw_svector_ostream>(bytes));
  context.setDiagnosticHandlerCallBack(nullptr);
  if (failed || compiler.getDiagnostics().hasErrorOccurred()) throw Failed{};
  return bytes.str().str();
}

std::string preprocess(const Words& arguments, const std::string& source) {
  PrintTokens action;
  execute(*createCompiler(arguments, source), action);
  return std::move(action.text);
}

std::vector<Dependency> findDependencies(const Words& arguments, const std::string& source) {
  clang::PreprocessOnlyAction action;
  return execute(*createCompiler(arguments, source), action);
}

std::vector<Words> recogniseClangOptions(const Words& flags) {
  namespace known = clang_options::options;
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  const llvm::opt::InputArgList parsed = clang_options::getDriverOptTable().ParseArgs(
      pointersTo(flags), missingIndex, missingCount, llvm::opt::Visibility(known::ClangOption));
  std::vector<Words> options;
  for (const llvm::opt::Arg* argument : parsed) {
    const llvm::opt::Option& option = argument->getOption();
    if (option.matches(known::OPT_UNKNOWN) || option.matches(known::OPT_INPUT) ||
        option.hasFlag(known::Unsupported) || option.hasFlag(known::LinkerInput) ||
        option.hasFlag(known::LinkOption) || option.matches(known::OPT_Action_Group) ||
        option.matches(known::OPT_clang_ignored_gcc_optimization_f_Group))
      continue;
    llvm::opt::ArgStringList words;
    argument->render(parsed, words);
    options.emplace_back(words.begin(), words.end());
  }
  return options;
}

} // namespace culantro::driver

#include "compiler/driver/frontend/dialect.h"

#include "compiler/driver/frontend/declarations.h"
#include "compiler/driver/frontend/pragma_macros.h"
#include "compiler/driver/frontend/syntax_repairs.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/Stack.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/SemaCUDA.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SaveAndRestore.h>

#include <functional>

namespace culantro::driver {
namespace {

/// Sema carries on after these errors as if nothing had happened, so they can be played down.
void toleratePlainErrors(clang::DiagnosticsEngine& engine) {
  namespace diag = clang::diag;
  for (const unsigned error : std::initializer_list<unsigned>{
           diag::err_pragma_attribute_no_pop_eof, // Our hook lasts to the end of the file.
           diag::err_cuda_nonstatic_constdev,     // __device__ __shared__ int x;
           diag::err_switch_into_protected_scope, // case 0: int x = 1; case 1:
       })
    engine.setSeverity(error, diag::Severity::Ignored, {});
}

/// What to do when the parser reaches a token.
using Cues = llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<std::function<void()>, 1>>;

/// Sets how many `#pragma clang force_cuda_host_device begin` are open, and returns the old number.
unsigned exchangeForcedDepth(clang::SemaCUDA& cuda, unsigned depth) {
  unsigned before = 0;
  while (cuda.PopForceHostDevice()) ++before;
  for (unsigned i = 0; i < depth; ++i) cuda.PushForceHostDevice();
  return before;
}

/// After `struct __is_NAME` in the C++ library, the parser stops treating that trait as a keyword,
/// which __has_builtin then reports. We preprocess first, so we do the same for that while.
class ReleasedTraits {
public:
  ~ReleasedTraits() {
    for (const clang::Token& name : names_)
      name.getIdentifierInfo()->revertIdentifierToTokenID(name.getKind());
  }

  void notice(const clang::Token& token) {
    if (!std::exchange(afterStruct_, token.is(clang::tok::kw_struct))) return;
    const char* keyword = clang::tok::getKeywordSpelling(token.getKind());
    if (!keyword || !llvm::StringRef(keyword).starts_with("__is_")) return;
    token.getIdentifierInfo()->revertTokenIDToIdentifier();
    names_.push_back(token);
  }

private:
  std::vector<clang::Token> names_;
  bool afterStruct_ = false;
};

/// force_cuda_host_device acts on Sema as it is lexed, which is now too early, so it becomes a cue.
std::vector<clang::Token> lexAll(clang::Preprocessor& preprocessor, clang::Sema& sema, Cues& cues) {
  // Comments and pragmas reach Sema now, and it cannot warn of them outside a context.
  const llvm::SaveAndRestore<clang::DeclContext*> context(
      sema.CurContext, sema.getASTContext().getTranslationUnitDecl());
  clang::SemaCUDA& cuda = sema.CUDA();
  std::vector<clang::Token> tokens;
  unsigned depth = 0;
  ReleasedTraits traits;
  acceptPragmaMacros(preprocessor);
  preprocessor.EnterMainSourceFile();
  do {
    preprocessor.Lex(tokens.emplace_back());
    traits.notice(tokens.back());
    const unsigned before = std::exchange(depth, exchangeForcedDepth(cuda, 0));
    exchangeForcedDepth(cuda, depth);
    if (depth != before)
      cues[tokens.back().getLocation()].push_back(
          [&cuda, depth] { exchangeForcedDepth(cuda, depth); });
  } while (tokens.back().isNot(clang::tok::eof));
  exchangeForcedDepth(cuda, 0);
  return tokens;
}

Space spaceOf(const clang::Decl& declaration, clang::SemaCUDA& cuda) {
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    return cuda.IdentifyTarget(variable) == clang::SemaCUDA::CVT_Host ? Space::Host : Space::Both;
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (!function) return Space::Both;
  const clang::CUDAFunctionTarget target = cuda.IdentifyTarget(function);
  if (target == clang::CUDAFunctionTarget::Host) return Space::Host;
  if (target == clang::CUDAFunctionTarget::Global)
    return function->getASTContext().getLangOpts().CUDAIsDevice ? Space::Device : Space::Host;
  // DeclarationEditor may have added an implicit __host__.
  const bool writtenDevice =
      cuda.IdentifyTarget(function, true) == clang::CUDAFunctionTarget::Device;
  return writtenDevice || target == clang::CUDAFunctionTarget::Device ? Space::Device : Space::Both;
}

std::optional<SharedSymbol::Kind> sharedKindOf(const clang::Decl& declaration) {
  if (declaration.hasAttr<clang::CUDAGlobalAttr>()) return SharedSymbol::Kernel;
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
  if (!variable || variable->hasAttr<clang::CUDASharedAttr>()) return std::nullopt;
  if (isAnnotated(*variable, "culantro.managed")) return SharedSymbol::Managed;
  const auto* constant = variable->getAttr<clang::CUDAConstantAttr>();
  if (constant && !constant->isImplicit()) return SharedSymbol::Constant;
  if (variable->hasAttr<clang::CUDADeviceAttr>()) return SharedSymbol::Variable;
  return std::nullopt;
}

std::string deviceNameOf(const clang::NamedDecl& declaration, clang::MangleContext& mangler) {
  if (!mangler.shouldMangleDeclName(&declaration)) return declaration.getNameAsString();
  std::string name;
  llvm::raw_string_ostream stream(name);
  if (const auto* kernel = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
    mangler.mangleName(clang::GlobalDecl(kernel, clang::KernelReferenceKind::Kernel), stream);
  else
    mangler.mangleName(llvm::cast<clang::VarDecl>(&declaration), stream);
  return name;
}

/// Where `statement` mentions `function`, or an invalid location.
clang::SourceLocation findMention(const clang::Stmt* statement, const clang::Decl& function) {
  if (!statement) return {};
  const clang::Decl* mentioned = nullptr;
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement))
    mentioned = call->getCalleeDecl();
  if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(statement))
    mentioned = construction->getConstructor();
  if (mentioned && mentioned->getCanonicalDecl() == function.getCanonicalDecl())
    return statement->getBeginLoc();
  for (const clang::Stmt* child : statement->children())
    if (const clang::SourceLocation place = findMention(child, function); place.isValid())
      return place;
  return {};
}

class DialectAction : public clang::ASTFrontendAction {
public:
  DialectAction(Unit& unit, llvm::LLVMContext& context, ErrorRepairs& repairs)
      : unit_(unit), context_(context), repairs_(repairs) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef source) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.emplace_back(editor_ = new DeclarationEditor);
    consumers.emplace_back(clang::CreateLLVMCodeGen(
        compiler.getDiagnostics(), source, &compiler.getVirtualFileSystem(),
        compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(),
        context_));
    generator_ = static_cast<clang::CodeGenerator*>(consumers.back().get());
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::noteBottomOfStack();
    compiler.createSema(clang::TU_Complete, nullptr);
    clang::Sema& sema = compiler.getSema();
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    toleratePlainErrors(compiler.getDiagnostics());
    preprocessor.setPredefines(DeclarationEditor::hookText() + preprocessor.getPredefines());

    // The parser comes first, because it installs the handlers of most pragmas.
    clang::Parser parser(preprocessor, sema, /*SkipFunctionBodies=*/true);
    Cues cues;
    TokenEdits edits(preprocessor, lexAll(preprocessor, sema, cues));
    if (compiler.getDiagnostics().hasFatalErrorOccurred()) return;
    repairSyntax(edits);
    repairs_.apply(edits);
    clang::LangOptions& language = compiler.getLangOpts();
    for (const clang::SourceRange range : repairs_.templatesToDelay(edits)) {
      cues[range.getBegin()].push_back([&language] { language.DelayedTemplateParsing = true; });
      cues[range.getEnd()].push_back([&language] { language.DelayedTemplateParsing = false; });
    }
    tokens_ = std::move(edits).apply();

    editor_->attach(sema);
    preprocessor.setTokenWatcher([&cues](const clang::Token& token) {
      if (const auto found = cues.find(token.getLocation()); found != cues.end())
        for (const auto& cue : found->second) cue();
    });
    preprocessor.EnterTokenStream(tokens_, /*DisableMacroExpansion=*/true,
                                  /*IsReinject=*/false);
    repairs_.watch(&sema);
    parseAll(parser, sema);
    repairs_.watch(nullptr);
    preprocessor.setTokenWatcher(nullptr);
    if (!compiler.getDiagnostics().hasErrorOccurred()) describeModule(sema);
  }

  void parseAll(clang::Parser& parser, clang::Sema& sema) {
    clang::ASTConsumer& consumer = sema.getASTConsumer();
    parser.Initialize();
    const clang::EnterExpressionEvaluationContext evaluated(
        sema, clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    clang::Parser::DeclGroupPtrTy group;
    clang::Sema::ModuleImportState imports{};
    for (bool atEnd = parser.ParseFirstTopLevelDecl(group, imports); !atEnd;
         atEnd = parser.ParseTopLevelDecl(group, imports)) {
      if (group) consumer.HandleTopLevelDecl(group.get());
      // Most templates are instantiated at the end of the file, which a lost attempt can skip.
      if (parser.getCurToken().is(clang::tok::eof) && repairs_.wantsAnotherAttempt()) return;
    }
    for (clang::Decl* weak : sema.WeakTopLevelDecls())
      consumer.HandleTopLevelDecl(clang::DeclGroupRef(weak));
    consumer.HandleTranslationUnit(sema.getASTContext());
  }

  void describeModule(clang::Sema& sema) {
    clang::ASTContext& tree = sema.getASTContext();
    const std::unique_ptr<clang::MangleContext> mangler(tree.createMangleContext(
        tree.getLangOpts().CUDAIsDevice ? nullptr : tree.getAuxTargetInfo()));
    for (llvm::GlobalValue& value : generator_->GetModule()->global_values()) {
      const auto* declaration = llvm::dyn_cast_or_null<clang::NamedDecl>(
          generator_->GetDeclForMangledName(value.getName()));
      if (!declaration) continue;
      unit_.spaces[&value] = spaceOf(*declaration, sema.CUDA());
      // threadIdx and its like are declared as variables, and have no storage.
      if (value.isDeclaration() && editor_->isBuiltIn(*declaration)) continue;
      if (const auto kind = sharedKindOf(*declaration))
        unit_.symbols.push_back({&value, *kind, deviceNameOf(*declaration, *mangler),
                                 !declaration->isExternallyVisible()});
    }
    if (!tree.getLangOpts().CUDAIsDevice) refuseDeviceCalls(sema);
    unit_.isDevice = tree.getLangOpts().CUDAIsDevice;
    unit_.module = std::unique_ptr<llvm::Module>(generator_->ReleaseModule());
  }

  /// Host IR has no line tables, so this half of the checking needs the syntax tree.
  void refuseDeviceCalls(clang::Sema& sema) {
    const auto declarationOf = [this](const llvm::Function& function) {
      return llvm::cast<clang::FunctionDecl>(generator_->GetDeclForMangledName(function.getName()));
    };
    for (const llvm::Function& callee : *generator_->GetModule()) {
      if (unit_.spaces.lookup(&callee) != Space::Device) continue;
      for (const llvm::Use& use : callee.uses()) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
        if (!call || !call->isCallee(&use) ||
            unit_.spaces.lookup(call->getFunction()) != Space::Host)
          continue;
        const clang::SourceLocation place =
            findMention(declarationOf(*call->getFunction())->getBody(), *declarationOf(callee));
        if (place.isInvalid()) continue;
        const unsigned id = sema.getDiagnostics().getCustomDiagID(
            clang::DiagnosticsEngine::Error, "host code cannot call the __device__ function %0");
        sema.getDiagnostics().Report(place, id) << declarationOf(callee);
        break;
      }
    }
  }

  Unit& unit_;
  llvm::LLVMContext& context_;
  ErrorRepairs& repairs_;
  std::vector<clang::Token> tokens_;
  DeclarationEditor* editor_ = nullptr;
  clang::CodeGenerator* generator_ = nullptr;
};

} // namespace

std::unique_ptr<clang::FrontendAction> createDialectAction(Unit& unit, llvm::LLVMContext& context,
                                                           ErrorRepairs& repairs) {
  return std::make_unique<DialectAction>(unit, context, repairs);
}

} // namespace culantro::driver

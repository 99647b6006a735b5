#include "compiler/driver/frontend/declarations.h"

#include "compiler/driver/toolkit.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>

namespace culantro::driver {

using clang::Decl;
using clang::FunctionDecl;
using clang::VarDecl;
using llvm::dyn_cast;
using llvm::isa;

namespace {

constexpr llvm::StringLiteral kDisguisedShared = "culantro.shared";

DeclarationEditor* attachedEditor = nullptr;

/// Sema has no callback for a new declaration, but it does run the handler of an attribute that a
/// pragma puts on every one.
class HookAttribute : public clang::ParsedAttrInfo {
public:
  HookAttribute() {
    static constexpr Spelling kSpelling{clang::ParsedAttr::AS_GNU, "culantro_hook"};
    Spellings = kSpelling;
    IsSupportedByPragmaAttribute = true;
  }

  AttrHandling handleDeclAttribute(clang::Sema&, Decl* declaration,
                                   const clang::ParsedAttr&) const override {
    if (attachedEditor) attachedEditor->onDeclaration(*declaration);
    return AttributeApplied;
  }
};

const clang::ParsedAttrInfoRegistry::Add<HookAttribute> hookRegistration("culantro_hook", "");

/// In a function that it knows will be emitted, Sema abandons a call to the other side at once.
/// Elsewhere it builds the call and defers its error. It asks this class whether some other file
/// emits a function, so we say yes while the function is being parsed.
class UnfinishedFunctions : public clang::ExternalASTSource {
public:
  explicit UnfinishedFunctions(clang::Sema& sema) : sema_(sema) {}

  ExtKind hasExternalDefinitions(const Decl* declaration) override {
    const FunctionDecl* current = sema_.getCurFunctionDecl(/*AllowLambda=*/true);
    const bool isUnfinished = declaration == current && !current->doesThisDeclarationHaveABody();
    return isUnfinished && !current->hasAttr<clang::CUDAGlobalAttr>() ? EK_Always : EK_ReplyHazy;
  }

private:
  clang::Sema& sema_;
};

template <class Attribute>
bool hasExplicit(const Decl& declaration) {
  return llvm::any_of(declaration.specific_attrs<Attribute>(),
                      [](const Attribute* attribute) { return !attribute->isImplicit(); });
}

template <class Attribute>
void addExplicit(Decl& declaration) {
  if (hasExplicit<Attribute>(declaration)) return;
  declaration.dropAttr<Attribute>();
  declaration.addAttr(Attribute::Create(declaration.getASTContext(), declaration.getLocation()));
}

bool isExplicitSpecialisation(const FunctionDecl& function) {
  const unsigned lists = function.getNumTemplateParameterLists();
  return lists != 0 && function.getTemplateParameterList(lists - 1)->size() == 0;
}

/// The functions that were declared before `function`, with its name and in its scope.
llvm::SmallVector<FunctionDecl*> namesakes(FunctionDecl& function) {
  llvm::SmallVector<FunctionDecl*> found;
  for (clang::NamedDecl* other :
       function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName()))
    if (other->getAsFunction() && other->getAsFunction() != &function)
      found.push_back(other->getAsFunction());
  return found;
}

} // namespace

/// The execution spaces that the source wrote on a function.
struct DeclarationEditor::Spaces {
  explicit Spaces(const Decl& function)
      : host(hasExplicit<clang::CUDAHostAttr>(function)),
        device(hasExplicit<clang::CUDADeviceAttr>(function)),
        global(function.hasAttr<clang::CUDAGlobalAttr>()) {}

  [[nodiscard]] bool none() const { return !host && !device && !global; }
  [[nodiscard]] bool onlyDevice() const { return device && !host; }
  [[nodiscard]] bool onlyHost() const { return !device && !global; }
  bool operator==(const Spaces&) const = default;

  bool host;
  bool device;
  bool global;
};

bool isAnnotated(const Decl& declaration, llvm::StringRef text) {
  return llvm::any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                      [text](const auto* attribute) { return attribute->getAnnotation() == text; });
}

const char* DeclarationEditor::hookText() {
  return "#pragma clang attribute culantro.push(__attribute__((culantro_hook)), "
         "apply_to = any(function, variable))\n";
}

void DeclarationEditor::attach(clang::Sema& sema) {
  sema_ = &sema;
  sema.getASTContext().setExternalSource(new UnfinishedFunctions(sema));
  attachedEditor = this;
}

DeclarationEditor::~DeclarationEditor() { attachedEditor = nullptr; }

/// Our headers and Clang's are written for Clang's rules, and do overload on the space.
bool DeclarationEditor::isBuiltIn(const Decl& declaration) {
  const clang::SourceManager& sources = sema_->getSourceManager();
  const clang::SourceLocation place = sources.getExpansionLoc(declaration.getLocation());
  if (place.isInvalid()) return true;
  const auto [entry, isNew] = builtInFiles_.try_emplace(sources.getFileID(place));
  if (isNew) {
    const llvm::StringRef path = sources.getFilename(place);
    const auto& search = sema_->getPreprocessor().getHeaderSearchInfo().getHeaderSearchOpts();
    entry->second =
        path.empty() ||
        (path.starts_with(includeDirectory() + "/") && !path.starts_with(ccclDirectory())) ||
        path.starts_with(search.ResourceDir);
  }
  return entry->second;
}

void DeclarationEditor::onDeclaration(Decl& declaration) {
  if (declaration.isInvalidDecl() || isBuiltIn(declaration)) return;
  if (auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    if (isExplicitSpecialisation(*function)) followTemplate(*function);
    if (function->getFriendObjectKind()) followBefriended(*function);
    mergeWithEarlier(*function);
  }
  if (auto* variable = dyn_cast<VarDecl>(&declaration)) disguiseShared(*variable);
}

/// A specialisation that names other spaces than its template would not be found.
void DeclarationEditor::followTemplate(FunctionDecl& specialisation) {
  std::optional<Spaces> spaces;
  for (const FunctionDecl* other : namesakes(specialisation)) {
    if (!other->getDescribedFunctionTemplate()) continue;
    if (Spaces(*other) == Spaces(specialisation)) return;
    if (other->getNumParams() == specialisation.getNumParams() || !spaces) spaces = Spaces(*other);
  }
  if (!spaces) return;
  specialisation.dropAttr<clang::CUDAHostAttr>();
  specialisation.dropAttr<clang::CUDADeviceAttr>();
  assign(specialisation, *spaces);
}

/// A class template's friend cannot be matched by signature until the class is instantiated, and we
/// get no say then. So it takes the space that all likely candidates agree on.
void DeclarationEditor::followBefriended(FunctionDecl& declaration) {
  if (!declaration.getLexicalDeclContext()->isDependentContext() || !Spaces(declaration).none())
    return;
  std::optional<Spaces> spaces;
  for (const FunctionDecl* other : namesakes(declaration)) {
    if (other->getNumParams() != declaration.getNumParams()) continue;
    if (spaces && *spaces != Spaces(*other)) return;
    spaces = Spaces(*other);
  }
  if (!spaces || spaces->onlyHost()) return;
  if (spaces->global) return assign(declaration, *spaces);
  // It may yet define an unrelated host function, for which both sides are harmless.
  declaration.addAttr(clang::CUDAHostAttr::CreateImplicit(declaration.getASTContext()));
  declaration.addAttr(clang::CUDADeviceAttr::CreateImplicit(declaration.getASTContext()));
}

/// To nvcc one signature is one function, which has the spaces of all its declarations.
void DeclarationEditor::mergeWithEarlier(FunctionDecl& function) {
  Spaces spaces(function);
  FunctionDecl* earlier = nullptr;
  for (FunctionDecl* other : namesakes(function)) {
    // Most functions are host functions in overload sets of host functions.
    if (spaces.none() && Spaces(*other).onlyHost()) continue;
    if (sema_->IsOverload(&function, other, false, /*ConsiderCudaAttrs=*/false)) continue;
    // A device version of a C library function stays a second function, as ours are.
    const bool isLibrary = sema_->getSourceManager().isInSystemHeader(other->getLocation()) &&
                           Spaces(*other).none() && other->isExternC();
    // We declare the device half of such a function, so a prototype for both sides is the host's.
    if (spaces.host && isBuiltIn(*other) && other->isExternC() && Spaces(*other).onlyDevice())
      function.dropAttr<clang::CUDADeviceAttr>();
    if (isBuiltIn(*other) || (isLibrary && spaces.onlyDevice())) return;
    earlier = other;
  }

  if (earlier) {
    const Spaces before(*earlier);
    spaces.global |= before.global;
    spaces.device = !spaces.global && (spaces.device || before.device);
    // A friend declaration says nothing about the space.
    const bool wasHost = before.host || (before.none() && !earlier->getFriendObjectKind());
    spaces.host = !spaces.global && (spaces.host || wasHost);
    for (FunctionDecl* redeclaration : earlier->redecls()) assign(*redeclaration, spaces);
  }
  assign(function, spaces);
}

void DeclarationEditor::assign(FunctionDecl& function, Spaces spaces) {
  if (spaces.global) addExplicit<clang::CUDAGlobalAttr>(function);
  if (spaces.device) addExplicit<clang::CUDADeviceAttr>(function);
  if (spaces.device && spaces.host) addExplicit<clang::CUDAHostAttr>(function);
  // Host code may name a device function as long as it never calls it: in decltype, or under
  // __CUDA_ARCH__. Sema allows that only for a function that is on both sides.
  if (spaces.onlyDevice() && !function.hasAttr<clang::CUDAHostAttr>())
    function.addAttr(clang::CUDAHostAttr::CreateImplicit(function.getASTContext()));
}

/// nvcc ignores the constructor of a __shared__ object. Sema refuses one, while the code generator
/// ignores it too. So to Sema the object looks like an ordinary static.
void DeclarationEditor::disguiseShared(VarDecl& variable) {
  if (!variable.hasAttr<clang::CUDASharedAttr>() || !variable.isLocalVarDecl() ||
      variable.hasExternalStorage())
    return;
  const clang::QualType type = variable.getASTContext().getBaseElementType(variable.getType());
  if (!type->isDependentType() && !type->isRecordType()) return;

  variable.dropAttr<clang::CUDASharedAttr>();
  variable.addAttr(
      clang::AnnotateAttr::CreateImplicit(variable.getASTContext(), kDisguisedShared, nullptr, 0));
  variable.setStorageClass(clang::SC_Static);
}

void DeclarationEditor::revealShared(VarDecl& variable) {
  if (!isAnnotated(variable, kDisguisedShared)) return;
  variable.dropAttr<clang::AnnotateAttr>();
  addExplicit<clang::CUDASharedAttr>(variable);
  const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(
      variable.hasInit() ? variable.getInit()->IgnoreImplicit() : nullptr);
  const bool isDefault = construction && construction->getConstructor()->isDefaultConstructor();
  if (variable.hasInit() && !isDefault)
    sema_->Diag(variable.getLocation(), clang::diag::err_shared_var_init);
}

/// The host side needs no device code. Skipping it saves most of the time that templates take, and
/// lets such code use what is declared only under __CUDA_ARCH__.
bool DeclarationEditor::shouldSkipFunctionBody(Decl* declaration) {
  const FunctionDecl* function = declaration->getAsFunction();
  if (!function || sema_->getLangOpts().CUDAIsDevice) return false;
  // These bodies decide whether a variable needs initialising, and where a vtable is emitted.
  const auto* method = dyn_cast<clang::CXXMethodDecl>(function);
  if (isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function) ||
      (method && method->isVirtual()))
    return false;
  return Spaces(*function).global || Spaces(*function).onlyDevice();
}

/// Drops the deferred errors about the other side, and their notes, for execution_spaces.h.
void DeclarationEditor::forgiveWrongSide(const FunctionDecl& function) {
  const auto deferred = sema_->DeviceDeferredDiags.find(&function);
  if (deferred == sema_->DeviceDeferredDiags.end()) return;
  // Device code is judged on the device side.
  if (!sema_->getLangOpts().CUDAIsDevice && Spaces(function).onlyDevice()) deferred->second.clear();
  bool dropping = false;
  std::erase_if(deferred->second, [&](const clang::PartialDiagnosticAt& diagnostic) {
    const unsigned id = diagnostic.second.getDiagID();
    if (sema_->getDiagnostics().getDiagnosticLevel(id, {}) != clang::DiagnosticsEngine::Note)
      dropping = id == clang::diag::err_ref_bad_target;
    return dropping;
  });
}

void DeclarationEditor::finish(Decl& declaration) {
  if (auto* variable = dyn_cast<VarDecl>(&declaration)) return revealShared(*variable);
  auto* scope = dyn_cast<clang::DeclContext>(&declaration);
  if (!scope || scope->isDependentContext()) return;

  auto* function = dyn_cast<FunctionDecl>(&declaration);
  if (function) forgiveWrongSide(*function);
  if (function && function->hasSkippedBody() && Spaces(*function).global) {
    // Only a kernel with a body gets a launch stub.
    const clang::SourceLocation place = function->getLocation();
    function->setHasSkippedBody(false);
    function->setBody(clang::CompoundStmt::Create(function->getASTContext(), {}, {}, place, place));
  }
  for (Decl* member : scope->decls()) {
    const auto* befriended = dyn_cast<clang::FriendDecl>(member);
    finish(befriended && befriended->getFriendDecl() ? *befriended->getFriendDecl() : *member);
  }
}

bool DeclarationEditor::HandleTopLevelDecl(clang::DeclGroupRef group) {
  for (Decl* declaration : group) finish(*declaration);
  return true;
}

/// Any integer may be cast to an enumeration in a constant expression, as Boost before 1.81 does.
void DeclarationEditor::HandleTagDeclDefinition(clang::TagDecl* tag) {
  auto* enumeration = dyn_cast<clang::EnumDecl>(tag);
  if (!enumeration || enumeration->isFixed() || enumeration->isDependentType()) return;
  const unsigned width = tag->getASTContext().getIntWidth(enumeration->getIntegerType());
  enumeration->completeDefinition(enumeration->getIntegerType(), enumeration->getPromotionType(),
                                  width - 1, width);
}

void DeclarationEditor::HandleInlineFunctionDefinition(FunctionDecl* function) {
  finish(*function);
}

} // namespace culantro::driver

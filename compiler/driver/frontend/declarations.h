// Edits to declarations, made while Sema builds them, so that Clang reads them as nvcc does.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Sema/Sema.h>

namespace culantro::driver {

/// Sees each declaration twice: once with its attributes but before Sema compares it with earlier
/// ones, and once complete, just before the code generator does.
class DeclarationEditor : public clang::ASTConsumer {
public:
  /// Text for the preprocessor, which makes Sema report to the attached editor.
  static const char* hookText();

  void attach(clang::Sema& sema);
  ~DeclarationEditor() override;

  void onDeclaration(clang::Decl& declaration);
  bool isBuiltIn(const clang::Decl& declaration);

  bool shouldSkipFunctionBody(clang::Decl* declaration) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override;
  void HandleTagDeclDefinition(clang::TagDecl* tag) override;
  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override;

private:
  struct Spaces;

  void mergeWithEarlier(clang::FunctionDecl& function);
  void followTemplate(clang::FunctionDecl& specialisation);
  void followBefriended(clang::FunctionDecl& declaration);
  void assign(clang::FunctionDecl& function, Spaces spaces);
  void disguiseShared(clang::VarDecl& variable);
  void revealShared(clang::VarDecl& variable);
  void forgiveWrongSide(const clang::FunctionDecl& function);
  void finish(clang::Decl& declaration);

  clang::Sema* sema_ = nullptr;
  llvm::DenseMap<clang::FileID, bool> builtInFiles_;
};

/// Whether a declaration has __attribute__((annotate(text))).
bool isAnnotated(const clang::Decl& declaration, llvm::StringRef text);

} // namespace culantro::driver

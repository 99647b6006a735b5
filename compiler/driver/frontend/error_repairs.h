// Constructs that only nvcc accepts, and that only their types give away. Clang's error says where
// one is; we hide the error, rewrite the tokens there and parse the file again.
#pragma once

#include "compiler/driver/frontend/token_edits.h"

#include <clang/Basic/Diagnostic.h>
#include <llvm/ADT/DenseSet.h>

namespace clang {
class Sema;
}

namespace culantro::driver {

/// Stands before the diagnostic printer, for all attempts at one side of one file.
class ErrorRepairs : public clang::DiagnosticConsumer {
public:
  struct Complaint {
    unsigned id = 0;
    clang::SourceLocation place;
    clang::SourceRange operand;
    /// The template that an explicit instantiation would have matched, but for its space.
    clang::SourceLocation candidate;
  };

  void startAttempt(clang::DiagnosticsEngine& engine);
  void giveBackPrinter(clang::DiagnosticsEngine& engine) { engine.setClient(printer_.release()); }
  /// Makes the repairs that earlier attempts called for.
  void apply(TokenEdits& tokens) const;
  /// For the device, nvcc does not parse a template until it is instantiated. These are the
  /// templates that must be treated so, each from its name to its last token.
  [[nodiscard]] std::vector<clang::SourceRange> templatesToDelay(const TokenEdits& tokens) const;
  /// Null once parsing is over.
  void watch(const clang::Sema* sema) { sema_ = sema; }
  [[nodiscard]] bool wantsAnotherAttempt() const { return hiding_; }

  void BeginSourceFile(const clang::LangOptions& language,
                       const clang::Preprocessor* preprocessor) override;
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override;

private:
  [[nodiscard]] clang::SourceLocation uninstantiatedTemplate() const;

  const clang::Sema* sema_ = nullptr;
  llvm::DenseSet<clang::SourceLocation> faultyTemplates_;
  std::unique_ptr<clang::DiagnosticConsumer> printer_;
  std::vector<Complaint> complaints_;
  /// What follows a repairable error may be its consequence.
  bool hiding_ = false;
  /// Whether the last message is not for the user, and so neither are its notes.
  bool skipping_ = false;
  size_t seen_ = 0;
  size_t printed_ = 0;
};

} // namespace culantro::driver

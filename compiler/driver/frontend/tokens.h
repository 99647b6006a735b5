// Repairs to the preprocessed tokens, for syntax that only nvcc accepts. Tokens keep their source
// locations, so diagnostics still point at the user's lines.
#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace clang {
class Preprocessor;
}

namespace culantro::driver {

class RepairedTokens {
public:
  /// `raw` is the whole translation unit and ends with an end-of-file token.
  RepairedTokens(clang::Preprocessor& preprocessor, llvm::ArrayRef<clang::Token> raw);

  [[nodiscard]] llvm::ArrayRef<clang::Token> tokens() const { return tokens_; }

  /// An explicit instantiation need not repeat __global__ or __device__, but Clang matches on
  /// them. Writes `attributes`, at most two, into those that instantiate a template called `name`.
  void annotateInstantiations(const clang::IdentifierInfo* name,
                              llvm::ArrayRef<clang::IdentifierInfo*> attributes);

private:
  // Each looks at raw_[at], appends its replacement and returns how many tokens it replaced, or 0.
  size_t repair(size_t at);
  size_t joinChevrons(size_t at);
  size_t escapeRegisters(size_t at);
  size_t dropStrayLoopHint(size_t at);
  size_t emptyZeroInitialiser(size_t at);
  size_t unannotateDefaulted(size_t at);
  size_t prepareInstantiation(size_t at);

  [[nodiscard]] bool matches(size_t at, std::initializer_list<clang::tok::TokenKind> kinds) const;
  void add(clang::tok::TokenKind kind, const clang::Token& place);
  void copy(size_t begin, size_t end);

  clang::Preprocessor& preprocessor_;
  llvm::ArrayRef<clang::Token> raw_;
  std::vector<clang::Token> tokens_;
  /// Where the launch that is being copied closes, and with how many tokens.
  size_t closeAt_ = 0;
  size_t closeLength_ = 0;
  /// By template name, the places in tokens_ of attribute lists that are still to be filled.
  llvm::DenseMap<const clang::IdentifierInfo*, std::vector<size_t>> instantiations_;
};

} // namespace culantro::driver

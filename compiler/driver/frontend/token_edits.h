// Changes to a preprocessed file. New tokens take the place of an old one, so diagnostics still
// point at the user's lines.
#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/ArrayRef.h>

#include <map>
#include <vector>

namespace clang {
class Preprocessor;
}

namespace culantro::driver {

/// Positions always refer to the original tokens. Text is tokens with a space between them.
class TokenEdits {
public:
  /// `tokens` ends with an end-of-file token.
  TokenEdits(clang::Preprocessor& preprocessor, std::vector<clang::Token> tokens);

  /// The end-of-file token for a position outside the file, on either side.
  const clang::Token& operator[](size_t at) const { return tokens_[std::min(at, size() - 1)]; }
  [[nodiscard]] size_t size() const { return tokens_.size(); }
  [[nodiscard]] llvm::ArrayRef<clang::Token> slice(size_t begin, size_t end) const;
  [[nodiscard]] clang::Preprocessor& preprocessor() const { return preprocessor_; }

  /// The bracket that pairs with the one at `at`.
  [[nodiscard]] size_t partner(size_t at) const;
  /// The first token of the statement or declaration around `at`.
  [[nodiscard]] size_t statementStart(size_t at) const;
  /// Whether this is the word in __attribute__((device)), ((host)) or ((global)).
  [[nodiscard]] bool namesSpace(size_t at) const;

  void insert(size_t before, llvm::StringRef text);
  void insertString(size_t before, llvm::StringRef contents);
  void insertCopy(size_t before, size_t original);
  void remove(size_t at, size_t count = 1);

  /// The edited tokens, ready for the parser.
  std::vector<clang::Token> apply() &&;

private:
  struct Edit {
    std::vector<clang::Token> inserted;
    bool removed = false;
  };

  clang::Token& add(size_t before, clang::tok::TokenKind kind);

  clang::Preprocessor& preprocessor_;
  std::vector<clang::Token> tokens_;
  std::map<size_t, Edit> edits_;
};

/// 1 for an opening bracket, -1 for a closing one, else 0.
int nesting(const clang::Token& token);

} // namespace culantro::driver

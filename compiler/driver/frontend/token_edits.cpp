#include "compiler/driver/frontend/token_edits.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

namespace culantro::driver {

using clang::Token;
namespace tok = clang::tok;

namespace {

/// The parser may look a few tokens past the end of the file.
constexpr size_t kEndPadding = 16;

tok::TokenKind punctuatorKind(llvm::StringRef word) {
  for (unsigned kind = 0; kind < tok::NUM_TOKENS; ++kind)
    if (const char* spelling = tok::getPunctuatorSpelling(tok::TokenKind(kind));
        spelling && word == spelling)
      return tok::TokenKind(kind);
  return tok::unknown;
}

} // namespace

int nesting(const Token& token) {
  return token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
         token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

TokenEdits::TokenEdits(clang::Preprocessor& preprocessor, std::vector<Token> tokens)
    : preprocessor_(preprocessor), tokens_(std::move(tokens)) {}

llvm::ArrayRef<Token> TokenEdits::slice(size_t begin, size_t end) const {
  return llvm::ArrayRef(tokens_).slice(begin, end - begin);
}

size_t TokenEdits::partner(size_t at) const {
  const int step = nesting((*this)[at]);
  for (int depth = step; depth != 0 && (*this)[at].isNot(tok::eof);)
    depth += nesting((*this)[at += step]);
  return at;
}

size_t TokenEdits::statementStart(size_t at) const {
  while (!(*this)[at - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof)) --at;
  return at;
}

bool TokenEdits::namesSpace(size_t at) const {
  if ((*this)[at].isNot(tok::identifier) || (*this)[at - 3].isNot(tok::kw___attribute))
    return false;
  const llvm::StringRef word = (*this)[at].getIdentifierInfo()->getName().trim('_');
  return word == "device" || word == "host" || word == "global";
}

Token& TokenEdits::add(size_t before, tok::TokenKind kind) {
  Token& token = edits_[before].inserted.emplace_back();
  token.startToken();
  token.setKind(kind);
  token.setLocation((*this)[before].getLocation());
  return token;
}

void TokenEdits::insert(size_t before, llvm::StringRef text) {
  const clang::SourceLocation place = (*this)[before].getLocation();
  for (const llvm::StringRef word : llvm::split(text, ' ')) {
    if (llvm::isDigit(word[0])) {
      preprocessor_.CreateString(word, add(before, tok::numeric_constant), place, place);
    } else if (llvm::isAlpha(word[0]) || word[0] == '_') {
      clang::IdentifierInfo* name = preprocessor_.getIdentifierInfo(word);
      add(before, name->getTokenID()).setIdentifierInfo(name);
    } else {
      add(before, punctuatorKind(word));
    }
  }
}

void TokenEdits::insertString(size_t before, llvm::StringRef contents) {
  std::string spelling;
  llvm::raw_string_ostream(spelling).write('"').write_escaped(contents).write('"');
  const clang::SourceLocation place = (*this)[before].getLocation();
  preprocessor_.CreateString(spelling, add(before, tok::string_literal), place, place);
}

void TokenEdits::insertCopy(size_t before, size_t original) {
  edits_[before].inserted.push_back((*this)[original]);
}

void TokenEdits::remove(size_t at, size_t count) {
  for (size_t i = at; i < at + count; ++i) edits_[i].removed = true;
}

std::vector<Token> TokenEdits::apply() && {
  std::vector<Token> result;
  result.reserve(size() + edits_.size() + kEndPadding);
  size_t next = 0;
  for (const auto& [at, edit] : edits_) {
    if (at >= size()) break;
    llvm::append_range(result, slice(next, at));
    llvm::append_range(result, edit.inserted);
    next = at + edit.removed;
  }
  llvm::append_range(result, slice(next, size()));
  result.insert(result.end(), kEndPadding, tokens_.back());
  tokens_ = {};
  return result;
}

} // namespace culantro::driver

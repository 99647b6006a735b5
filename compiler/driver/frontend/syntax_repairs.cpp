#include "compiler/driver/frontend/syntax_repairs.h"

#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

namespace culantro::driver {
namespace {

namespace tok = clang::tok;

/// How many '<' or '>' characters a token is made of.
size_t angles(const clang::Token& token, bool opening) {
  if (token.is(opening ? tok::less : tok::greater)) return 1;
  if (token.is(opening ? tok::lessless : tok::greatergreater)) return 2;
  return token.is(opening ? tok::lesslessless : tok::greatergreatergreater) ? 3 : 0;
}

/// The number of tokens from `at` that make exactly three angles, or 0.
size_t chevronLength(const TokenEdits& tokens, size_t at, bool opening) {
  size_t length = 0;
  size_t total = 0;
  while (const size_t count = angles(tokens[at + length], opening)) {
    total += count;
    ++length;
  }
  return total == 3 ? length : 0;
}

/// kernel << <grid, {16, 16}>> > (...)
void repairLaunch(TokenEdits& tokens, size_t at) {
  const size_t opening = chevronLength(tokens, at, true);
  if (opening == 0 || tokens[at - 1].is(tok::kw_operator)) return;
  std::vector<size_t> bareLists;
  for (size_t i = at + opening; nesting(tokens[i]) >= 0 && !tokens[i].isOneOf(tok::semi, tok::eof);
       i = tokens.partner(i) + 1) {
    if (tokens[i].is(tok::l_brace) && (i == at + opening || tokens[i - 1].is(tok::comma)))
      bareLists.push_back(i);
    const size_t closing = chevronLength(tokens, i, false);
    if (closing == 0 || tokens[i + closing].isNot(tok::l_paren)) continue;
    tokens.remove(at, opening);
    tokens.insert(at, "<<<");
    for (const size_t list : bareLists) tokens.insert(list, ":: dim3");
    tokens.remove(i, closing);
    tokens.insert(i, ">>>");
    return;
  }
}

/// Doubles each '%' that starts a PTX register and not an operand.
std::string withEscapedRegisters(llvm::StringRef text) {
  const bool declaresRegisters = text.contains(".reg");
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    escaped += text[i];
    if (text[i] != '%' || i + 1 == text.size()) continue;
    const llvm::StringRef rest = text.substr(i + 1);
    if (rest[0] == '%') {
      escaped += text[++i];
    } else if (llvm::isAlpha(rest[0]) || rest[0] == '_') {
      // Host code writes operand modifiers as %k1 or %k[name].
      const bool isModifier = rest.size() > 1 && (llvm::isDigit(rest[1]) || rest[1] == '[');
      if (!isModifier || declaresRegisters) escaped += '%';
    }
  }
  return escaped;
}

/// asm("mov.u32 %0, %laneid;" : ...)
void escapeRegisters(TokenEdits& tokens, size_t at) {
  size_t begin = at + 1;
  while (tokens[begin].isOneOf(tok::kw_volatile, tok::kw_inline)) ++begin;
  if (tokens[begin].isNot(tok::l_paren)) return;
  size_t end = ++begin;
  while (tokens[end].is(tok::string_literal)) ++end;
  // Without operands, '%' is not special.
  if (end == begin || !tokens[end].isOneOf(tok::colon, tok::coloncolon)) return;

  const clang::StringLiteralParser literal(tokens.slice(begin, end), tokens.preprocessor());
  if (literal.hadError) return;
  const std::string text = withEscapedRegisters(literal.GetString());
  if (text == literal.GetString()) return;
  tokens.remove(begin, end - begin);
  tokens.insertString(begin, text);
}

/// #pragma unroll before another one, or before something that is not a loop.
void dropStrayLoopHint(TokenEdits& tokens, size_t at) {
  if (!tokens[at + 1].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) tokens.remove(at);
}

/// __device__ Point() = default; where nvcc ignores the attribute.
void unannotateDefaulted(TokenEdits& tokens, size_t at) {
  if (tokens[at - 1].isNot(tok::equal)) return;
  size_t parameters = at;
  while (!tokens[parameters].isOneOf(tok::r_paren, tok::eof)) --parameters;
  parameters = tokens.partner(parameters);
  const size_t start = tokens.statementStart(parameters);
  // A definition outside its class keeps the space that it was declared with.
  for (size_t i = start; i < parameters; ++i)
    if (tokens[i].is(tok::coloncolon)) return;
  for (size_t i = start; i < parameters; ++i)
    if (tokens.namesSpace(i)) tokens.remove(i);
}

/// __host__ Box(int) -> Box<int>; where nvcc ignores the attribute.
void unannotateDeductionGuide(TokenEdits& tokens, size_t at) {
  if (tokens[at - 1].isNot(tok::r_paren) || tokens[at + 1].isNot(tok::identifier)) return;
  const size_t name = tokens.partner(at - 1) - 1;
  if (tokens[name].isNot(tok::identifier) || tokens[at + 2].isNot(tok::less) ||
      tokens[name].getIdentifierInfo() != tokens[at + 1].getIdentifierInfo())
    return;
  for (size_t i = tokens.statementStart(name); i < name; ++i)
    if (tokens.namesSpace(i)) tokens.remove(i);
}

/// main() { ... }
void giveMainAType(TokenEdits& tokens, size_t at) {
  if (tokens[at + 1].is(tok::l_paren) && tokens[at].getIdentifierInfo()->isStr("main") &&
      tokens.statementStart(at) == at && tokens[tokens.partner(at + 1) + 1].is(tok::l_brace) &&
      tokens[at - 1].isNot(tok::l_brace))
    tokens.insert(at, "int");
}

} // namespace

void repairSyntax(TokenEdits& tokens) {
  for (size_t at = 0; at < tokens.size(); ++at) {
    switch (tokens[at].getKind()) {
    case tok::less:
    case tok::lessless:
    case tok::lesslessless: repairLaunch(tokens, at); break;
    case tok::kw_asm: escapeRegisters(tokens, at); break;
    case tok::annot_pragma_loop_hint: dropStrayLoopHint(tokens, at); break;
    case tok::kw_default: unannotateDefaulted(tokens, at); break;
    case tok::arrow: unannotateDeductionGuide(tokens, at); break;
    case tok::identifier: giveMainAType(tokens, at); break;
    default: break;
    }
  }
}

} // namespace culantro::driver

#include "compiler/driver/frontend/tokens.h"

#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

namespace culantro::driver {
namespace {

using clang::Token;
using llvm::ArrayRef;
using llvm::StringRef;
namespace tok = clang::tok;

/// The parser may look a few tokens past the end of the file.
constexpr size_t kEndPadding = 16;

int nesting(const Token& token) {
  return token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
         token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

/// How many '<' or '>' characters a token is made of.
size_t angles(const Token& token, bool opening) {
  if (token.is(opening ? tok::less : tok::greater)) return 1;
  if (token.is(opening ? tok::lessless : tok::greatergreater)) return 2;
  return token.is(opening ? tok::lesslessless : tok::greatergreatergreater) ? 3 : 0;
}

/// The number of tokens at the start of `tokens` that make exactly three angles, or 0.
size_t chevronLength(ArrayRef<Token> tokens, bool opening) {
  size_t length = 0;
  size_t total = 0;
  while (const size_t count = angles(tokens[length], opening)) {
    total += count;
    ++length;
  }
  return total == 3 ? length : 0;
}

/// Whether `token` is the word in __attribute__((device)), ((host)) or ((global)).
bool namesSpace(const Token& before, const Token& token) {
  if (before.isNot(tok::l_paren) || token.isNot(tok::identifier)) return false;
  const StringRef word = token.getIdentifierInfo()->getName().trim('_');
  return word == "device" || word == "host" || word == "global";
}

/// An attribute list may have empty entries, so a comma stands for no attribute.
void makeEmptyAttribute(Token& token) {
  token.setKind(tok::comma);
  token.setIdentifierInfo(nullptr);
}

/// Doubles each '%' that starts a PTX register and not an operand.
std::string withEscapedRegisters(StringRef text) {
  const bool declaresRegisters = text.contains(".reg");
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    escaped += text[i];
    if (text[i] != '%' || i + 1 == text.size()) continue;
    const StringRef rest = text.substr(i + 1);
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

bool isArithmeticType(const Token& token) {
  if (token.is(tok::identifier)) {
    const StringRef name = token.getIdentifierInfo()->getName();
    return name == "size_t" || (name.contains("int") && name.ends_with("_t"));
  }
  return token.isOneOf(tok::kw_char, tok::kw_short, tok::kw_int, tok::kw_long, tok::kw_unsigned,
                       tok::kw_float, tok::kw_double, tok::kw_bool);
}

} // namespace

RepairedTokens::RepairedTokens(clang::Preprocessor& preprocessor, ArrayRef<Token> raw)
    : preprocessor_(preprocessor), raw_(raw) {
  tokens_.reserve(raw.size() + raw.size() / 64 + kEndPadding);
  for (size_t at = 0; at < raw.size();) {
    const size_t replaced = repair(at);
    if (replaced == 0) tokens_.push_back(raw[at]);
    at += std::max<size_t>(replaced, 1);
  }
  tokens_.insert(tokens_.end(), kEndPadding, raw.back());
  raw_ = {};
}

size_t RepairedTokens::repair(size_t at) {
  if (at == closeAt_ && closeLength_ != 0) {
    add(tok::greatergreatergreater, raw_[at]);
    return closeLength_;
  }
  switch (raw_[at].getKind()) {
  case tok::less:
  case tok::lessless:
  case tok::lesslessless: return joinChevrons(at);
  case tok::kw_asm: return escapeRegisters(at);
  case tok::annot_pragma_loop_hint: return dropStrayLoopHint(at);
  case tok::r_square: return emptyZeroInitialiser(at);
  case tok::kw_default: return unannotateDefaulted(at);
  case tok::kw_template: return prepareInstantiation(at);
  default: return 0;
  }
}

/// kernel << <grid, block >> > (...)
size_t RepairedTokens::joinChevrons(size_t at) {
  const size_t length = chevronLength(raw_.drop_front(at), true);
  if (length == 0 || at == 0 || raw_[at - 1].is(tok::kw_operator)) return 0;
  int depth = 0;
  for (size_t i = at + length; depth >= 0 && !raw_[i].isOneOf(tok::semi, tok::eof); ++i) {
    depth += nesting(raw_[i]);
    const size_t closing = depth == 0 ? chevronLength(raw_.drop_front(i), false) : 0;
    if (closing == 0 || raw_[i + closing].isNot(tok::l_paren)) continue;
    closeAt_ = i;
    closeLength_ = closing;
    add(tok::lesslessless, raw_[at]);
    return length;
  }
  return 0;
}

/// asm("mov.u32 %0, %laneid;" : ...)
size_t RepairedTokens::escapeRegisters(size_t at) {
  size_t begin = at + 1;
  while (raw_[begin].isOneOf(tok::kw_volatile, tok::kw_inline)) ++begin;
  if (raw_[begin].isNot(tok::l_paren)) return 0;
  size_t end = ++begin;
  while (raw_[end].is(tok::string_literal)) ++end;
  // Without operands, '%' is not special.
  if (end == begin || !raw_[end].isOneOf(tok::colon, tok::coloncolon)) return 0;

  const clang::StringLiteralParser literal(raw_.slice(begin, end - begin), preprocessor_);
  if (literal.hadError) return 0;
  const std::string text = withEscapedRegisters(literal.GetString());
  if (text == literal.GetString()) return 0;

  std::string spelling;
  llvm::raw_string_ostream(spelling).write('"').write_escaped(text).write('"');
  copy(at, begin);
  add(tok::string_literal, raw_[begin]);
  const clang::SourceLocation place = raw_[begin].getLocation();
  preprocessor_.CreateString(spelling, tokens_.back(), place, place);
  return end - at;
}

/// #pragma unroll before another one, or before something that is not a loop.
size_t RepairedTokens::dropStrayLoopHint(size_t at) {
  if (raw_[at + 1].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) return 0;
  return 1;
}

/// float sums[n] = {0}; which gcc allows when n is not constant, and Clang only with empty braces.
size_t RepairedTokens::emptyZeroInitialiser(size_t at) {
  if (!matches(at + 1, {tok::equal, tok::l_brace, tok::numeric_constant, tok::r_brace})) return 0;
  const std::string number = preprocessor_.getSpelling(raw_[at + 3]);
  if (number.find_first_not_of("0.fFuUlL") != std::string::npos) return 0;

  size_t name = at;
  for (int depth = 0; name > 1 && (depth != 0 || raw_[name].is(tok::r_square)); --name) {
    if (matches(name, {tok::l_square, tok::r_square})) return 0;
    depth += nesting(raw_[name]);
  }
  if (name == 0 || raw_[name].isNot(tok::identifier) || !isArithmeticType(raw_[name - 1])) return 0;
  copy(at, at + 3);
  return 4;
}

/// __device__ Point() = default; where nvcc ignores the attribute.
size_t RepairedTokens::unannotateDefaulted(size_t) {
  if (tokens_.empty() || tokens_.back().isNot(tok::equal)) return 0;
  std::vector<size_t> attributes;
  for (size_t i = tokens_.size() - 1;
       i > 0 && !tokens_[i].isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::colon); --i) {
    // A definition outside its class keeps the space that it was declared with.
    if (tokens_[i].is(tok::coloncolon)) return 0;
    if (namesSpace(tokens_[i - 1], tokens_[i])) attributes.push_back(i);
  }
  for (const size_t i : attributes) makeEmptyAttribute(tokens_[i]);
  return 0;
}

/// template void kernel<float>(float*);
size_t RepairedTokens::prepareInstantiation(size_t at) {
  if (at > 0 && raw_[at - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon)) return 0;
  if (raw_[at + 1].isOneOf(tok::less, tok::kw_class, tok::kw_struct, tok::kw_union)) return 0;

  // The name is the last word outside template arguments before the parameters.
  const clang::IdentifierInfo* name = nullptr;
  size_t depth = 0;
  for (size_t i = at + 1; !raw_[i].isOneOf(tok::semi, tok::eof); ++i) {
    if (raw_[i].is(tok::kw___attribute)) return 0;
    depth += angles(raw_[i], true) - angles(raw_[i], false);
    if (depth == 0 && raw_[i].is(tok::l_paren)) break;
    if (depth == 0 && raw_[i].is(tok::identifier)) name = raw_[i].getIdentifierInfo();
  }
  if (!name) return 0;

  copy(at, at + 1);
  add(tok::kw___attribute, raw_[at]);
  tokens_.back().setIdentifierInfo(preprocessor_.getIdentifierInfo("__attribute__"));
  for (const auto kind : {tok::l_paren, tok::l_paren}) add(kind, raw_[at]);
  instantiations_[name].push_back(tokens_.size());
  for (const auto kind : {tok::comma, tok::comma, tok::comma, tok::r_paren, tok::r_paren})
    add(kind, raw_[at]);
  return 1;
}

void RepairedTokens::annotateInstantiations(const clang::IdentifierInfo* name,
                                            ArrayRef<clang::IdentifierInfo*> attributes) {
  const auto found = instantiations_.find(name);
  if (found == instantiations_.end()) return;
  for (const size_t list : found->second) {
    for (size_t i = 0; i < 2; ++i) {
      Token& slot = tokens_[list + 2 * i];
      makeEmptyAttribute(slot);
      if (i >= attributes.size()) continue;
      slot.setKind(tok::identifier);
      slot.setIdentifierInfo(attributes[i]);
    }
  }
}

bool RepairedTokens::matches(size_t at, std::initializer_list<tok::TokenKind> kinds) const {
  return llvm::all_of(kinds, [&](tok::TokenKind kind) { return raw_[at++].is(kind); });
}

void RepairedTokens::add(tok::TokenKind kind, const Token& place) {
  Token& token = tokens_.emplace_back();
  token.startToken();
  token.setKind(kind);
  token.setLocation(place.getLocation());
  token.setLength(place.getLength());
}

void RepairedTokens::copy(size_t begin, size_t end) {
  tokens_.insert(tokens_.end(), raw_.begin() + begin, raw_.begin() + end);
}

} // namespace culantro::driver

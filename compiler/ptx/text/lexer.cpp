#include "compiler/ptx/text/lexer.h"

#include "compiler/ptx/text/syntax.h"

#include <bit>
#include <cctype>
#include <charconv>

namespace culantro::ptx {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool continuesWord(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$';
}

template <typename Number, typename... Base>
bool parseAll(std::string_view text, Number& number, Base... base) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base...);
  return error == std::errc() && end == text.end();
}

class Lexer {
public:
  Lexer(std::string_view source, size_t& position, unsigned& line)
      : source_(source), position_(position), line_(line) {}

  void skipLine() { position_ = std::min(source_.find('\n', position_), source_.size()); }

  void skipBlock() {
    const unsigned firstLine = line_;
    for (unsigned depth = 0; position_ < source_.size();) {
      const char c = source_[position_++];
      switch (c) {
      case '\n': ++line_; break;
      case '"': skipPast("\"", "string"); break;
      case '/':
        if (accept("/"))
          skipLine();
        else if (accept("*"))
          skipPast("*/", "comment");
        break;
      case '{':
        if (++depth > kMaxDepth) throw Refusal("braces nested too deeply", line_);
        break;
      case '}':
        if (--depth == 0) return;
        break;
      default: break;
      }
    }
    throw Refusal("this '{' is never closed", firstLine);
  }

  Token next() {
    skipSpace();
    const size_t start = position_;
    const unsigned line = line_;
    Token token{.kind = scan(), .line = line};
    token.text = source_.substr(start, position_ - start);
    if (token.kind == Token::Kind::Integer && !decodeNumber(token))
      throw Refusal("malformed number '" + std::string(token.text) + "'", line_);
    return token;
  }

private:
  [[nodiscard]] char peek(size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : '\0';
  }

  bool accept(std::string_view text) {
    if (!source_.substr(position_).starts_with(text)) return false;
    position_ += text.size();
    return true;
  }

  void advance() { line_ += source_[position_++] == '\n' ? 1 : 0; }

  void skipPast(std::string_view terminator, const char* what) {
    while (!accept(terminator)) {
      if (position_ == source_.size()) throw Refusal(std::string("unterminated ") + what, line_);
      advance();
    }
  }

  void skipSpace() {
    while (true) {
      if (accept("//")) {
        skipLine();
      } else if (accept("/*")) {
        skipPast("*/", "comment");
      } else if (std::isspace(static_cast<unsigned char>(peek())) != 0) {
        advance();
      } else {
        return;
      }
    }
  }

  void skipWord() {
    while (continuesWord(peek())) advance();
  }

  /// Every number comes back as an Integer, for decodeNumber to tell apart.
  Token::Kind scan() {
    if (position_ == source_.size()) return Token::Kind::End;
    // `.2d` after an opcode is a modifier, and `.5` elsewhere a number.
    const bool followsWord = position_ > 0 && continuesWord(source_[position_ - 1]);
    if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)) && !followsWord)) {
      skipNumber();
      return Token::Kind::Integer;
    }
    if (peek() == '.' && continuesWord(peek(1))) {
      advance();
      skipWord();
      while (accept("::")) skipWord();
      return Token::Kind::Dotted;
    }
    if (continuesWord(peek()) || (peek() == '%' && continuesWord(peek(1)))) {
      advance();
      skipWord();
      return Token::Kind::Word;
    }
    if (accept("\"")) {
      skipPast("\"", "string");
      return Token::Kind::String;
    }
    if (!accept("<<") && !accept(">>")) advance();
    return Token::Kind::Punctuation;
  }

  void skipNumber() {
    const bool decimal = peek() != '0' || !continuesWord(peek(1)) || isDigit(peek(1));
    while (continuesWord(peek()) || peek() == '.') {
      const bool exponent = decimal && (peek() == 'e' || peek() == 'E');
      advance();
      if (exponent && (peek() == '+' || peek() == '-')) advance();
    }
  }

  static bool decodeNumber(Token& token) {
    std::string_view text = token.text;
    const int prefix =
        text.size() > 2 && text[0] == '0' ? std::tolower(static_cast<unsigned char>(text[1])) : 0;
    if (prefix == 'f' || prefix == 'd') {
      token.kind = prefix == 'f' ? Token::Kind::Single : Token::Kind::Double;
      return text.size() == (prefix == 'f' ? 10 : 18) && parseAll(text.substr(2), token.bits, 16);
    }
    if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
      double value = 0;
      if (!parseAll(text, value)) return false;
      token.kind = Token::Kind::Double;
      token.bits = std::bit_cast<uint64_t>(value);
      return true;
    }
    if (text.ends_with('U')) text.remove_suffix(1);
    if (prefix == 'x' || prefix == 'b')
      return parseAll(text.substr(2), token.bits, prefix == 'x' ? 16 : 2);
    return parseAll(text, token.bits, text.starts_with('0') ? 8 : 10);
  }

  std::string_view source_;
  size_t& position_;
  unsigned& line_;
};

} // namespace

const Token& Tokens::peek(size_t ahead) {
  while (aheadCount_ <= ahead) ahead_[aheadCount_++] = Lexer(source_, position_, line_).next();
  return ahead_[ahead];
}

Token Tokens::take() {
  const Token token = peek();
  ahead_[0] = ahead_[1];
  --aheadCount_;
  takenEnd_ = token.text.data() + token.text.size();
  return token;
}

bool Tokens::accept(std::string_view text) {
  if (peek().text != text) return false;
  take();
  return true;
}

void Tokens::expect(std::string_view text) {
  if (!accept(text)) expected("'" + std::string(text) + "'");
}

Token Tokens::expect(Token::Kind kind, const char* what) {
  if (peek().kind != kind) expected(what);
  return take();
}

void Tokens::expected(const std::string& what) {
  const std::string next(peek().text.substr(0, 80));
  throw Refusal("expected " + what + (atEnd() ? " at the end" : " before '" + next + "'"),
                peek().line);
}

void Tokens::rewindToNext() {
  position_ = peek().text.data() - source_.data();
  line_ = peek().line;
  aheadCount_ = 0;
}

void Tokens::skipLine() {
  rewindToNext();
  Lexer(source_, position_, line_).skipLine();
}

std::string_view Tokens::takeBlock() {
  if (peek().text != "{") expected("'{'");
  rewindToNext();
  const size_t start = position_ + 1;
  Lexer(source_, position_, line_).skipBlock();
  takenEnd_ = source_.data() + position_;
  return source_.substr(start, position_ - 1 - start);
}

std::string_view Tokens::textFrom(const Token& first) const {
  return {first.text.data(), takenEnd_};
}

void Tokens::renumber(unsigned line) {
  rewindToNext();
  line_ = line;
}

} // namespace culantro::ptx

// Splits PTX text into tokens.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace culantro::ptx {

struct Token {
  enum class Kind : uint8_t {
    Word,   ///< `add`, `%r1`, `$L__BB0`
    Dotted, ///< `.reg`, `.L2::128B`
    Integer,
    Single,
    Double,
    String,
    Punctuation,
    End,
  };

  Kind kind = Kind::End;
  std::string_view text;
  /// A number's value, or the bits of its float or double.
  uint64_t bits = 0;
  unsigned line = 0;
};

/// Reads tokens on demand; they point into the source. Every method may throw a Refusal.
class Tokens {
public:
  explicit Tokens(std::string_view source, unsigned firstLine = 1)
      : source_(source), line_(firstLine) {}

  /// `ahead` is 0 or 1.
  const Token& peek(size_t ahead = 0);
  Token take();
  bool atEnd() { return peek().kind == Token::Kind::End; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  Token expect(Token::Kind kind, const char* what);
  [[noreturn]] void expected(const std::string& what);

  /// Takes the rest of the next token's line.
  void skipLine();
  /// Takes `{ ... }` without looking at the tokens inside, and returns what the braces hold.
  std::string_view takeBlock();
  /// From the start of `first` to the end of what was last taken.
  [[nodiscard]] std::string_view textFrom(const Token& first) const;
  /// Gives the next token this line number.
  void renumber(unsigned line);

private:
  void rewindToNext();

  std::string_view source_;
  size_t position_ = 0;
  unsigned line_;
  std::array<Token, 2> ahead_;
  size_t aheadCount_ = 0;
  const char* takenEnd_ = nullptr;
};

} // namespace culantro::ptx

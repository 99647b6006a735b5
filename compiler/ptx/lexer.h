// Splits PTX text into tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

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

/// The tokens point into `source`, and the last is an End. Throws a Refusal.
std::vector<Token> tokenize(std::string_view source);

} // namespace culantro::ptx

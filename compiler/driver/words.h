// nvcc hands its arguments to a shell, so build scripts quote them for one. We read that quoting
// ourselves.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace culantro::driver {

using Words = std::vector<std::string>;

/// Splits at blanks and removes a shell's quotes and backslashes. Nothing is expanded.
Words splitWords(std::string_view text);

/// Splits at the commas that are not escaped, in double quotes or in brackets. Drops empty items.
Words splitList(std::string_view text);

/// A path without the double quotes that it would have lost in that shell.
std::string unquoted(const std::string& path);

/// The inverse of splitWords.
std::string joinWords(const Words& words);

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

} // namespace culantro::driver

#include "compiler/driver/words.h"

#include <cctype>
#include <utility>

namespace culantro::driver {

Words splitWords(std::string_view text) {
  Words words;
  bool inWord = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (!quote && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true)) words.emplace_back();
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool escapable = next && (!quote || (quote == '"' && (next == '"' || next == '\\')));
    if (c == '\\' && escapable)
      words.back() += text[++i];
    else if (quote && c == quote)
      quote = 0;
    else if (!quote && (c == '"' || c == '\''))
      quote = c;
    else
      words.back() += c;
  }
  return words;
}

Words splitList(std::string_view text) {
  Words items(1);
  bool quoted = false;
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      if (text[i + 1] != ',') items.back() += c;
      items.back() += text[++i];
    } else if (c == ',' && !quoted && depth <= 0) {
      items.emplace_back();
    } else {
      if (c == '"') quoted = !quoted;
      if (!quoted) depth += (c == '(' || c == '[') - (c == ')' || c == ']');
      items.back() += c;
    }
  }
  std::erase(items, "");
  return items;
}

std::string unquoted(const std::string& path) {
  const bool quoted = path.size() >= 2 && path.front() == '"' && path.back() == '"';
  return quoted ? path.substr(1, path.size() - 2) : path;
}

std::string joinWords(const Words& words) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\r\v\f\"'\\()<>;&|*?") == std::string::npos) {
      text += word;
      continue;
    }
    text += '"';
    for (const char c : word) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
    text += '"';
  }
  return text;
}

} // namespace culantro::driver

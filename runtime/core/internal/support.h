// Small helpers for numbers, addresses and text.
#pragma once

#include "runtime/core/immortal.h"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace culantro::core {

inline constexpr size_t kKibibyte = 1024;
inline constexpr size_t kMebibyte = 1024 * kKibibyte;

constexpr uint64_t divideUp(uint64_t value, uint64_t step) { return (value + step - 1) / step; }
constexpr uint64_t roundUp(uint64_t value, uint64_t step) { return divideUp(value, step) * step; }
constexpr uint64_t roundDown(uint64_t value, uint64_t step) { return value / step * step; }

inline uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
inline char* pointerTo(uintptr_t address) {
  return reinterpret_cast<char*>(address); // NOLINT(performance-no-int-to-ptr)
}

inline uint64_t hostNanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// FNV-1a. Names things; nothing relies on it being free of collisions.
inline uint64_t hashOf(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

inline std::string hexadecimal(uint64_t value, int digits = 16) {
  std::string text;
  while (digits-- > 0) text += "0123456789abcdef"[(value >> (4 * digits)) & 15];
  return text;
}

inline std::string lowerCase(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The items of a comma-separated list, without the spaces around them.
inline std::vector<std::string> splitList(std::string_view list) {
  std::vector<std::string> items;
  while (!list.empty()) {
    std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    while (item.starts_with(' ')) item.remove_prefix(1);
    while (item.ends_with(' ')) item.remove_suffix(1);
    items.emplace_back(item);
  }
  return items;
}

} // namespace culantro::core

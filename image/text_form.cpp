#include "image/text_form.h"

#include <cstdint>

namespace culantro::image {
namespace {

constexpr std::string_view kLinePrefix = "// culantro-image: ";
constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr size_t kBytesPerLine = 57;

void appendBase64(std::string& text, std::string_view bytes) {
  uint32_t bits = 0;
  int count = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) text += kDigits[bits >> (count - 6) & 63];
  }
  if (count > 0) text += kDigits[bits << (6 - count) & 63];
}

/// Stops at the first character that is not a digit.
void appendBytes(std::string& bytes, std::string_view text) {
  uint32_t bits = 0;
  int count = 0;
  for (const char digit : text) {
    const size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) return;
    bits = bits << 6 | value;
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
}

} // namespace

std::string toText(std::string_view encoded) {
  std::string text = "// A Culantro kernel image. Load it with cuModuleLoad.\n\n"
                     ".version 8.0\n.target sm_61\n.address_size 64\n\n";
  for (size_t at = 0; at < encoded.size(); at += kBytesPerLine) {
    text += kLinePrefix;
    appendBase64(text, encoded.substr(at, kBytesPerLine));
    text += '\n';
  }
  return text;
}

std::optional<std::string> fromText(std::string_view text) {
  std::string bytes;
  for (size_t at = 0; (at = text.find(kLinePrefix, at)) != std::string_view::npos;)
    appendBytes(bytes, text.substr(at += kLinePrefix.size()));
  if (bytes.empty()) return std::nullopt;
  return bytes;
}

} // namespace culantro::image

// Formats a kernel's printf record. Each conversion goes to the host's printf on its own, with a
// specification rebuilt from parts that were checked, so a bad format cannot harm the host.
#include "image/format.h"
#include "runtime/core/internal/messages.h"
#include "runtime/core/internal/support.h"

#include <cstdio>
#include <cstring>

namespace culantro::core {
namespace {

std::string_view takeFront(std::string_view& text, size_t count) {
  const std::string_view front = text.substr(0, count);
  text.remove_prefix(front.size());
  return front;
}

std::string_view takeWhile(std::string_view& text, const char* letters) {
  return takeFront(text, text.find_first_not_of(letters));
}

std::string_view takeString(std::string_view& text) {
  const std::string_view string = takeFront(text, text.find('\0'));
  takeFront(text, 1);
  return string;
}

template <typename Value>
std::string printed(const std::string& specification, Value value) {
  std::string text(std::max(0, std::snprintf(nullptr, 0, specification.c_str(), value)), '\0');
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

class Formatter {
public:
  Formatter(std::string_view record, const StringReader& readString) : readString_(readString) {
    image::MessageRecord header{};
    record.copy(reinterpret_cast<char*>(&header), sizeof header);
    takeFront(record, sizeof header);
    arguments_ = takeFront(record, header.argumentBytes);
    format_ = takeString(record);
    strings_ = record;
    stringCount_ = header.stringCount;
  }

  std::string run() {
    std::string text;
    while (true) {
      text += takeFront(format_, format_.find('%'));
      if (format_.empty()) return text;
      text += convert();
    }
  }

private:
  /// Zero once the arguments have run out.
  template <typename Value>
  Value next() {
    Value value{};
    offset_ = roundUp(offset_, sizeof value);
    if (offset_ + sizeof value <= arguments_.size())
      std::memcpy(&value, &arguments_[offset_], sizeof value);
    offset_ += sizeof value;
    return value;
  }

  std::string nextString() {
    const auto address = next<uint64_t>();
    if (stringCount_ == 0) return address == 0 ? "(null)" : readString_(address);
    --stringCount_;
    return std::string(takeString(strings_));
  }

  /// A width or a precision.
  std::string number() {
    if (!format_.starts_with('*')) return std::string(takeWhile(format_, "0123456789"));
    takeFront(format_, 1);
    return std::to_string(next<int32_t>());
  }

  std::string convert() {
    const std::string_view start = format_;
    std::string specification(takeFront(format_, 1));
    specification += takeWhile(format_, "-+ #0");
    specification += number();
    if (format_.starts_with('.')) {
      takeFront(format_, 1);
      if (const std::string precision = number(); !precision.starts_with('-'))
        specification += "." + precision;
    }
    const std::string length(takeWhile(format_, "hlLjzt"));
    const std::string letter(takeFront(format_, 1));
    const auto isOneOf = [&](const char* letters) {
      return !letter.empty() && contains(letters, letter);
    };
    if (letter == "%") return letter;
    if (letter == "c") return printed(specification + letter, next<int>());
    if (letter == "s") return printed(specification + letter, nextString().c_str());
    if (letter == "p")
      return printed(specification + letter, static_cast<void*>(pointerTo(next<uint64_t>())));
    if (isOneOf("aAeEfFgG")) return printed(specification + letter, next<double>());
    if (!isOneOf("diouxX")) return std::string(start.substr(0, start.size() - format_.size()));
    if (length.empty() || length == "h" || length == "hh")
      return printed(specification + length + letter, next<int>());
    return printed(specification + "ll" + letter, next<long long>());
  }

  const StringReader& readString_;
  std::string_view arguments_;
  std::string_view format_;
  std::string_view strings_;
  size_t offset_ = 0;
  uint32_t stringCount_ = 0;
};

} // namespace

std::string formatRecord(std::string_view record, const StringReader& readString) {
  return Formatter(record, readString).run();
}

} // namespace culantro::core

// Every option that nvcc takes.
#pragma once

#include "compiler/driver/options.h"

#include <span>

namespace culantro::driver {

enum class Takes : uint8_t {
  Nothing,
  Value,
  List, ///< Separated by commas; the option is applied to each item.
};

struct OptionSpec {
  std::string_view longName;
  std::string_view shortName;
  Takes takes = Takes::Nothing;
  /// Null for an option that means nothing here. Throws Fatal for a value that it does not know.
  void (*apply)(Options&, const std::string& value) = nullptr;
  std::string_view help;
};

std::span<const OptionSpec> optionTable();

} // namespace culantro::driver

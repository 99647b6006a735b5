// Lines on stderr, each starting with "culantro: ".
#pragma once

#include <cstdint>
#include <string_view>

namespace culantro::core {

/// The words of CULANTRO_LOG, as bits.
enum class Topic : uint8_t {
  Devices = 1,
  Builds = 2,
  Launches = 4,
  Memory = 8,
  Errors = 16,
  Summary = 32,
};

/// Test this before composing a line on a fast path.
bool isLogged(Topic topic);
void log(Topic topic, std::string_view line);
/// For what the user must see whatever the settings.
void warn(std::string_view line);
/// Prints each distinct line only once.
void warnOnce(std::string_view line);

} // namespace culantro::core

#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace culantro::core {

enum class Setting : uint8_t {
#define SETTING(identifier, variable) identifier,
#include "runtime/core/settings.def"
#undef SETTING
};

const char* settingName(Setting setting);
/// Reads the environment now, so a program may set a variable until its first CUDA call.
std::optional<std::string> readSetting(Setting setting);
/// Tells the user that a value makes no sense, and what would.
void rejectSetting(Setting setting, const std::string& value, const char* expected);

} // namespace culantro::core

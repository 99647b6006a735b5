#include "runtime/core/settings.h"

#include <array>
#include <cstdlib>

namespace culantro::core {

const char* settingName(Setting setting) {
  static constexpr std::array kNames{
#define SETTING(identifier, variable) variable,
#include "runtime/core/settings.def"
#undef SETTING
  };
  return kNames.at(static_cast<size_t>(setting));
}

std::optional<std::string> readSetting(Setting setting) {
  const char* value = secure_getenv(settingName(setting));
  return value ? std::optional<std::string>(value) : std::nullopt;
}

} // namespace culantro::core

#include "runtime/core/settings.h"

#include "runtime/core/log.h"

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

void rejectSetting(Setting setting, const std::string& value, const char* expected) {
  warnOnce(std::string("ignoring ") + settingName(setting) + "=" + value + "; expected " +
           expected);
}

} // namespace culantro::core

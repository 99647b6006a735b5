#include "runtime/core/log.h"

#include "runtime/core/internal/support.h"
#include "runtime/core/settings.h"

#include <array>
#include <cstdio>
#include <mutex>
#include <set>

namespace culantro::core {
namespace {

template <typename... Topics>
constexpr unsigned bitsOf(Topics... topics) {
  return (static_cast<unsigned>(topics) | ...);
}

constexpr unsigned kUsual = bitsOf(Topic::Devices, Topic::Builds, Topic::Launches, Topic::Errors);

constexpr auto kWords = std::to_array<std::pair<std::string_view, unsigned>>({
    {"", 0},
    {"0", 0},
    {"1", kUsual},
    {"devices", bitsOf(Topic::Devices)},
    {"builds", bitsOf(Topic::Builds)},
    {"launches", bitsOf(Topic::Launches)},
    {"memory", bitsOf(Topic::Memory)},
    {"errors", bitsOf(Topic::Errors)},
    {"summary", bitsOf(Topic::Summary)},
    {"all", ~0U},
});

unsigned readTopics() {
  unsigned topics = 0;
  for (const std::string& word : splitList(lowerCase(readSetting(Setting::Log).value_or("")))) {
    const auto* known = std::ranges::find(kWords, word, &decltype(kWords)::value_type::first);
    if (known == kWords.end())
      warn("CULANTRO_LOG takes 1, all, devices, builds, launches, memory, errors and summary; "
           "reading '" +
           word + "' as 1");
    topics |= known == kWords.end() ? kUsual : known->second;
  }
  return topics;
}

struct Warnings {
  std::mutex mutex;
  std::set<std::string> given;
};

} // namespace

bool isLogged(Topic topic) {
  static const unsigned topics = readTopics();
  return (topics & bitsOf(topic)) != 0;
}

void log(Topic topic, std::string_view line) {
  if (isLogged(topic)) warn(line);
}

void warn(std::string_view line) {
  std::fprintf(stderr, "culantro: %.*s\n", static_cast<int>(line.size()), line.data());
}

void warnOnce(std::string_view line) {
  auto& warnings = immortal<Warnings>();
  const std::scoped_lock lock(warnings.mutex);
  if (warnings.given.emplace(line).second) warn(line);
}

} // namespace culantro::core

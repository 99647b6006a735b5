#include "runtime/blas/tuning.h"

#include "runtime/blas/clblast_parameters.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/files.h"
#include "runtime/core/log.h"

#include <cmath>
#include <sstream>

namespace culantro::blas {
namespace {

constexpr std::string_view kHeading = "culantro-tuning";
constexpr int kVersion = 1;
constexpr size_t kMostBytes = 1 << 20;

void requireSound(bool condition, const std::string& reason) {
  if (!condition) throw core::Error(core::Status::InvalidValue, reason);
}

std::istringstream wordsOf(const std::string& line) {
  std::istringstream words(line);
  words.imbue(std::locale::classic());
  return words;
}

void parseLine(const std::string& line, Tuning& tuning) {
  std::istringstream words = wordsOf(line);
  std::string kind, name;
  char letter = 0;
  double number = 0;
  words >> kind;
  // A later release may add kinds of line.
  if (kind != "speed" && kind != "clblast") return;
  words >> letter >> name >> number;
  requireSound(!words.fail() && number >= 0 && number < 1e9, "cannot read '" + line + "'");
  if (kind == "speed") {
    if (number > 0) tuning[letter].speeds[name] = number;
  } else if (name == "from") {
    tuning[letter].clblastFrom = std::lround(number);
  } else {
    tuning[letter].clblastParameters[name] = std::lround(number);
  }
}

} // namespace

std::string formatTuning(const Tuning& tuning, const core::DeviceProperties& device) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << kHeading << ' ' << kVersion << "\ndevice " << device.name << "\ndriver "
       << device.driverVersion << '\n';
  for (const auto& [letter, type] : tuning) {
    for (const auto& [name, speed] : type.speeds)
      text << "speed " << letter << ' ' << name << ' ' << speed << '\n';
    if (type.clblastFrom != 0) text << "clblast " << letter << " from " << type.clblastFrom << '\n';
    for (const auto& [name, value] : type.clblastParameters)
      text << "clblast " << letter << ' ' << name << ' ' << value << '\n';
  }
  return text.str();
}

Tuning parseTuning(const std::string& text) {
  std::istringstream lines = wordsOf(text);
  std::string heading;
  int version = 0;
  lines >> heading >> version;
  requireSound(heading == kHeading && version > 0, "it is not a tuning file");
  requireSound(version <= kVersion, "it needs a newer Culantro");
  Tuning tuning;
  for (std::string line; std::getline(lines, line);) parseLine(line, tuning);
  for (const auto& [letter, type] : tuning)
    requireSound(type.clblastParameters.empty() || areValid(type.clblastParameters),
                 "CLBlast's parameters do not fit together");
  return tuning;
}

std::string tuningPath(const core::DeviceProperties& device) {
  if (core::cacheDirectory().empty()) return {};
  std::string name;
  for (const unsigned char letter : device.platform + " " + device.name) {
    if (std::isalnum(letter) != 0 && letter < 128)
      name += static_cast<char>(letter);
    else if (!name.ends_with('-'))
      name += '-';
  }
  return core::cacheDirectory() + "/tuning/" + name.substr(0, 200) + ".txt";
}

Tuning loadTuning(const core::DeviceProperties& device) {
  const std::string path = tuningPath(device);
  const std::optional<std::string> text = core::readPrivateFile(path, kMostBytes);
  if (!text) return {};
  try {
    Tuning tuning = parseTuning(*text);
    core::log(core::Topic::Devices, "using the tuning in " + path);
    return tuning;
  } catch (const core::Error& error) {
    core::warnOnce("ignoring " + path + ": " + error.what());
    return {};
  }
}

} // namespace culantro::blas

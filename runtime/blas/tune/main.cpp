// `culantro tune`. It is a program of its own, since it needs CLBlast and the GEMM kernels.
#include "runtime/blas/tune/search.h"
#include "runtime/core/internal/files.h"
#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace culantro::blas {
namespace {

constexpr int kUsageError = 2;
constexpr const char* kUsage =
    "usage: culantro tune [OPTION...]\n"
    "Finds the fastest matrix product for a device, and stores the result for cuBLAS.\n\n"
    "  --device N    The device's number in `culantro devices`; 0 by default\n"
    "  --doubles     Tune for doubles instead of floats\n"
    "  --seconds N   Time to spend on CLBlast's parameters; 120 by default, and 0 leaves it out\n"
    "  --reset       Remove the device's tuning\n";

struct Options {
  int device = 0;
  int seconds = 120;
  bool doubles = false;
  bool reset = false;
};

bool readNumber(std::string_view text, int& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number >= 0;
}

std::optional<Options> readOptions(std::span<char* const> words) {
  Options options;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (word == "--doubles") {
      options.doubles = true;
    } else if (word == "--reset") {
      options.reset = true;
    } else if ((word != "--device" && word != "--seconds") || ++index == words.size() ||
               !readNumber(words[index], word == "--device" ? options.device : options.seconds)) {
      return std::nullopt;
    }
  }
  return options;
}

void tune(const Options& options) {
  // Neither may decide what a trial runs.
  unsetenv(core::settingName(core::Setting::Gemm));
  setenv(core::settingName(core::Setting::Specialise), "never", 1);
  core::setCurrentDevice(options.device);
  const core::DeviceProperties& device = core::deviceProperties(options.device);
  const std::string path = tuningPath(device);
  core::require(!path.empty(), core::Status::InvalidValue,
                "the cache is off, so there is nowhere to store a tuning");
  if (options.reset) {
    std::printf(std::filesystem::remove(path) ? "Removed %s\n" : "There is no %s\n", path.c_str());
    return;
  }
  core::require(!options.doubles || core::deviceAbilities(options.device).doubles,
                core::Status::NotSupported, "the device has no doubles of its own");

  std::printf("Tuning %s for %s\n", device.name.c_str(), options.doubles ? "doubles" : "floats");
  const Type type = options.doubles ? CUDA_R_64F : CUDA_R_32F;
  const TypeTuning found = tuneType(type, options.seconds);
  Tuning tuning = loadTuning(device);
  tuning[letterOf(type)] = found;
  if (!core::writePrivateFile(path, formatTuning(tuning, device)))
    throw core::Error(core::Status::InvalidValue, "cannot write " + path);
  if (found.clblastFrom != 0)
    std::printf("CLBlast takes products with all sides from %zu\n", found.clblastFrom);
  std::printf("Stored in %s\n", path.c_str());
}

} // namespace
} // namespace culantro::blas

int main(int count, char** words) {
  using namespace culantro::blas;
  const std::span<char* const> arguments(words + 1, count - 1);
  const std::optional<Options> options = readOptions(arguments);
  if (!options) {
    const bool asked = std::string_view(arguments[0]) == "--help";
    std::fputs(kUsage, asked ? stdout : stderr);
    return asked ? 0 : kUsageError;
  }
  try {
    tune(*options);
    return 0;
  } catch (const std::exception& error) {
    culantro::core::warn(error.what());
    return 1;
  }
}

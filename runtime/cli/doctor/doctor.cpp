#include "runtime/cli/commands.h"
#include "runtime/cli/doctor/checks.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/log.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <fstream>
#include <set>
#include <sys/utsname.h>
#include <unistd.h>

namespace culantro::cli {
namespace {

/// A CPU driver may take a minute to build CLBlast's kernels.
constexpr int kDefaultSeconds = 180;

struct InstallationCheck {
  const char* name;
  void (*run)(const Children&, Report&);
};

constexpr auto kInstallationChecks = std::to_array<InstallationCheck>({
    {"libraries", checkLibraries},
    {"compiler", checkCompiler},
    {"thrust", checkCccl},
    {"cache", checkCache},
    {"shadowing", checkShadowing},
    {"drivers", checkDrivers},
});

std::string distribution() {
  constexpr std::string_view kKey = "PRETTY_NAME=";
  std::ifstream file("/etc/os-release");
  for (std::string line; std::getline(file, line);) {
    std::erase(line, '"');
    if (line.starts_with(kKey)) return line.substr(kKey.size());
  }
  return "an unknown distribution";
}

void describeMachine() {
  utsname system{};
  uname(&system);
  std::printf("Culantro " CULANTRO_VERSION " in %s\n%s, %s %s, %s\n",
              core::toolkitDirectory().c_str(), distribution().c_str(), system.sysname,
              system.release, system.machine);
  // Only the variables that steer us or a driver, since the output is meant to be published.
  for (char** entry = environ; *entry; ++entry)
    for (const char* prefix : {"CULANTRO_", "CUDA_VISIBLE_", "CUDA_LAUNCH_", "NVCC_", "OCL_ICD_",
                               "RUSTICL_", "POCL_", "HSA_", "LD_LIBRARY_PATH=", "LD_PRELOAD="})
      if (std::string_view(*entry).starts_with(prefix)) std::printf("  %s\n", *entry);
}

template <typename Check>
std::vector<Check> chosenAmong(std::span<const Check> all,
                               const std::set<std::string_view>& names) {
  std::vector<Check> chosen;
  for (const Check& check : all)
    if (names.empty() || names.contains(check.name)) chosen.push_back(check);
  return chosen;
}

void listChecks() {
  std::string names;
  for (const InstallationCheck& check : kInstallationChecks) names.append(" ").append(check.name);
  for (const DeviceCheck& check : deviceChecks()) names.append(" ").append(check.name);
  core::warn("the checks are" + names);
}

} // namespace

int diagnose(Arguments arguments) {
  constexpr std::string_view kLimit = "--time-limit=";
  int seconds = kDefaultSeconds;
  std::set<std::string_view> names;
  for (const std::string_view word : arguments) {
    if (!word.starts_with(kLimit))
      names.insert(word);
    else if (std::from_chars(word.data() + kLimit.size(), word.data() + word.size(), seconds = 0)
                     .ptr != word.data() + word.size() ||
             seconds <= 0)
      return kUsageError;
  }
  const auto ofInstallation = chosenAmong<InstallationCheck>(kInstallationChecks, names);
  const auto ofDevices = chosenAmong(deviceChecks(), names);
  if (ofInstallation.size() + ofDevices.size() < names.size()) {
    listChecks();
    return kUsageError;
  }

  describeMachine();
  const Children children{std::chrono::seconds(seconds)};
  Report report;
  if (!ofInstallation.empty()) std::puts("\nInstallation");
  for (const InstallationCheck& check : ofInstallation) {
    try {
      check.run(children, report);
    } catch (const std::exception& error) {
      report.add(Verdict::Failed, check.name, error.what());
    }
  }
  if (!ofDevices.empty()) checkDevices(ofDevices, children, report);
  return report.finish();
}

} // namespace culantro::cli

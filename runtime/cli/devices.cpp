#include "runtime/cli/commands.h"
#include "runtime/core/internal/hardware.h"
#include "runtime/core/internal/support.h"

#include <cstdio>

namespace culantro::cli {
namespace {

using namespace core;

void printRow(const char* label, std::string_view value) {
  std::printf("  %-20s%.*s\n", label, static_cast<int>(value.size()), value.data());
}

std::string kindOf(const DeviceProperties& device) {
  if (device.isCpu) return "CPU";
  return device.integrated ? "integrated GPU" : "discrete GPU";
}

const char* warpsOf(const Hardware& hardware) {
  if (hardware.warp == WarpSource::None) return "through local memory";
  if (hardware.properties.isCpu) return "through local memory, which beats its sub-groups";
  switch (hardware.warp) {
  case WarpSource::Ptx: return "native (inline PTX), after a self-test";
  case WarpSource::Amd: return "native (AMD's builtins), after a self-test";
  default: return "native (sub-groups of 32), after a self-test";
  }
}

void print(const std::string& heading, const Hardware& hardware) {
  const DeviceProperties& device = hardware.properties;
  const auto inUnits = [](size_t bytes, size_t unit) { return std::to_string(bytes / unit); };
  std::printf("%s: %s\n", heading.c_str(), device.name.c_str());
  printRow("Driver", device.platform + " " + device.driverVersion);
  printRow("Kind",
           kindOf(device) + ", " + std::to_string(device.multiprocessors) + " compute units");
  printRow("UUID", uuidText(device));
  if (hardware.portable) printRow("Profile", "portable");
  printRow("Compute capability",
           std::to_string(device.computeMajor) + "." + std::to_string(device.computeMinor));
  printRow("Memory", inUnits(device.totalMemory, kMebibyte) + " MiB, up to " +
                         inUnits(device.largestAllocation, kMebibyte) + " MiB in one allocation");
  printRow("Pointers", hardware.realAddresses ? "real addresses" : "virtual addresses");
  printRow("Managed memory", hardware.fineGrainedMemory ? "shared with the host" : "migrates");
  printRow("Work-group", std::to_string(hardware.fixedGroupItems) + " work-items, " +
                             inUnits(hardware.localBytes, kKibibyte) + " KiB of local memory");
  printRow("Warps", warpsOf(hardware));
  printRow("Doubles", hardware.doubles ? "in hardware" : "in software");
  printRow("64-bit atomics", hardware.wideAtomics ? "in hardware" : "under a lock");
  printRow("Grid sync", device.cooperativeLaunch ? "one block per compute unit" : "one block");
  for (const std::string_view reason : hardware.quirks.reasons()) printRow("Quirk", reason);
}

} // namespace

int listDevices(Arguments arguments) {
  if (!arguments.empty()) return kUsageError;
  std::vector<Hardware> visible;
  guarded("devices", [&] { visible = visibleHardware(); });
  for (size_t index = 0; index < visible.size(); ++index)
    print((index == 0 ? "Device " : "\nDevice ") + std::to_string(index), visible[index]);
  const char* separator = visible.empty() ? "" : "\n";
  for (const Hardware& hardware : probeHardware())
    if (std::ranges::count(visible, hardware.device, &Hardware::device) == 0)
      std::printf("%sNot selected: %s (%s, %s)\n", std::exchange(separator, ""),
                  hardware.properties.name.c_str(), kindOf(hardware.properties).c_str(),
                  hardware.properties.platform.c_str());
  return visible.empty() ? 1 : 0;
}

} // namespace culantro::cli

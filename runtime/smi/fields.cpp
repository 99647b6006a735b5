#include "runtime/smi/fields.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>

namespace culantro::smi {
namespace {

template <nvmlReturn_t (*Query)(nvmlDevice_t, char*, unsigned)>
Value text(nvmlDevice_t device) {
  std::array<char, 256> buffer{};
  return Query(device, buffer.data(), buffer.size()) == NVML_SUCCESS ? Value(buffer.data())
                                                                     : Value();
}

Value timestamp(nvmlDevice_t) {
  const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
  const auto thousandths = sinceEpoch / std::chrono::milliseconds(1) % 1000;
  return now("%Y/%m/%d %H:%M:%S.") + std::to_string(1000 + thousandths).substr(1);
}

Value indexOf(nvmlDevice_t device) {
  unsigned index = 0;
  return nvmlDeviceGetIndex(device, &index) == NVML_SUCCESS ? std::to_string(index) : Value();
}

Value capability(nvmlDevice_t device) {
  int major = 0, minor = 0;
  if (nvmlDeviceGetCudaComputeCapability(device, &major, &minor) != NVML_SUCCESS) return {};
  return std::to_string(major) + "." + std::to_string(minor);
}

Value totalMemory(nvmlDevice_t device) {
  nvmlMemory_t memory{};
  if (nvmlDeviceGetMemoryInfo(device, &memory) != NVML_SUCCESS) return {};
  return std::to_string(memory.total >> 20);
}

Value highestClock(nvmlDevice_t device) {
  unsigned megahertz = 0;
  if (nvmlDeviceGetMaxClockInfo(device, NVML_CLOCK_SM, &megahertz) != NVML_SUCCESS) return {};
  return std::to_string(megahertz);
}

Value busId(nvmlDevice_t device) {
  nvmlPciInfo_t pci{};
  return nvmlDeviceGetPciInfo(device, &pci) == NVML_SUCCESS ? Value(pci.busId) : Value();
}

/// Some of the digits of "00000000:3B:00.0".
template <size_t First, size_t Count>
Value partOfBusId(nvmlDevice_t device) {
  const Value whole = busId(device);
  return whole ? "0x" + whole->substr(First, Count) : whole;
}

constexpr auto kFields = std::to_array<Field>({
    {"timestamp", "", "", timestamp},
    {"driver_version", "", "", [](nvmlDevice_t) { return Value(driverVersion()); }},
    {"count", "", "", [](nvmlDevice_t) { return Value(std::to_string(deviceCount())); }},
    {"index", "", "", indexOf},
    {"name", "gpu_name", "", text<nvmlDeviceGetName>},
    {"uuid", "gpu_uuid", "", text<nvmlDeviceGetUUID>},
    {"compute_cap", "", "", capability},
    {"compute_mode", "", "", [](nvmlDevice_t) { return Value("Default"); }},
    {"memory.total", "", "MiB", totalMemory},
    {"clocks.max.sm", "", "MHz", highestClock},
    {"clocks.max.graphics", "clocks.max.gr", "MHz", highestClock},
    {"pci.bus_id", "gpu_bus_id", "", busId},
    {"pci.domain", "", "", partOfBusId<4, 4>},
    {"pci.bus", "", "", partOfBusId<9, 2>},
    {"pci.device", "", "", partOfBusId<12, 2>},
    // NVML counts only the calling process's memory, which here would always be none.
    {"memory.used", "", "MiB"},
    {"memory.free", "", "MiB"},
    {"memory.reserved", "", "MiB"},
    {"serial", "gpu_serial"},
    {"pci.device_id"},
    {"pci.sub_device_id"},
    {"vbios_version"},
    {"pstate"},
    {"persistence_mode"},
    {"display_mode"},
    {"display_attached"},
    {"display_active"},
    {"addressing_mode"},
    {"fan.speed", "", "%"},
    {"clocks.current.graphics", "clocks.gr", "MHz"},
    {"clocks.current.sm", "clocks.sm", "MHz"},
    {"clocks.current.memory", "clocks.mem", "MHz"},
    {"clocks.max.memory", "clocks.max.mem", "MHz"},
    {"power.management"},
    {"enforced.power.limit", "", "W"},
});

/// Sensors and settings, by the start of their names.
constexpr auto kFamilies = std::to_array<Field>({
    {"utilization.", "", "%"},
    {"power.", "", "W"},
    {"clocks.", "", "MHz"},
    {"temperature."},
    {"clocks_throttle_reasons."},
    {"clocks_event_reasons."},
    {"pcie."},
    {"ecc."},
    {"mig."},
    {"accounting."},
    {"driver_model."},
    {"encoder."},
    {"inforom."},
    {"gom."},
    {"gsp."},
    {"retired_pages."},
    {"remapped_rows."},
    {"fabric."},
});

bool startsWith(std::string_view text, std::string_view start) {
  return std::ranges::equal(text.substr(0, start.size()), start, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

} // namespace

Value Field::of(nvmlDevice_t device, bool withUnit) const {
  Value value = read ? read(device) : Value();
  if (value && withUnit && !unit.empty()) value->append(" ").append(unit);
  return value;
}

std::optional<Field> findField(std::string_view name) {
  for (const Field& field : kFields)
    for (const std::string_view known : {field.name, field.alias})
      if (!known.empty() && name.size() == known.size() && startsWith(name, known)) return field;
  for (const Field& family : kFamilies)
    if (startsWith(name, family.name)) return Field{name, "", family.unit};
  return std::nullopt;
}

std::string describeFields() {
  std::string known, unknown;
  for (const Field& field : kFields) {
    std::string& list = field.read ? known : unknown;
    list.append("\"").append(field.name);
    if (!field.alias.empty()) list.append("\" or \"").append(field.alias);
    list += "\"\n";
  }
  for (const Field& family : kFamilies) unknown.append("\"").append(family.name) += "*\"\n";
  return "Fields for --query-gpu:\n\n" + known +
         "\nOpenCL does not show these, so they are [N/A]:\n\n" + unknown;
}

std::string driverVersion() {
  std::array<char, 256> version{};
  nvmlSystemGetDriverVersion(version.data(), version.size());
  return version.data();
}

std::string cudaVersion() {
  int version = 0;
  nvmlSystemGetCudaDriverVersion(&version);
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

unsigned deviceCount() {
  unsigned count = 0;
  nvmlDeviceGetCount(&count);
  return count;
}

std::string now(const char* format) {
  const std::time_t seconds =
      std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  std::array<char, 64> buffer{};
  return {buffer.data(),
          std::strftime(buffer.data(), buffer.size(), format, std::localtime(&seconds))};
}

} // namespace culantro::smi

// Which of the machine's devices a program sees, and in what order.
#include "runtime/core/internal/hardware.h"
#include "runtime/core/internal/process.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#include <charconv>

namespace culantro::core {
namespace {

/// Discrete GPUs by memory, then integrated ones, then CPUs; equals keep the loader's order.
std::vector<Hardware> sortedByRank(const std::vector<Hardware>& found) {
  std::vector<Hardware> sorted;
  const auto rank = [](const Hardware& hardware) {
    const DeviceProperties& device = hardware.properties;
    return std::pair(int{device.isCpu} + int{device.integrated},
                     device.integrated ? 0 : ~device.totalMemory);
  };
  for (const Hardware& hardware : found)
    sorted.insert(std::ranges::upper_bound(sorted, rank(hardware), {}, rank), hardware);
  return sorted;
}

bool matches(const Hardware& hardware, const std::string& word) {
  const DeviceProperties& device = hardware.properties;
  if (word == "all") return true;
  if (word == "cpu") return device.isCpu;
  if (word == "gpu") return !device.isCpu && (hardware.type & CL_DEVICE_TYPE_GPU) != 0;
  if (word == "accelerator")
    return !device.isCpu && (hardware.type & CL_DEVICE_TYPE_ACCELERATOR) != 0;
  return !word.empty() &&
         contains(lowerCase(device.name + "\n" + device.platform + "\n" + hardware.identity), word);
}

/// Whether two drivers offer the same card.
bool isSameCard(const Hardware& first, const Hardware& second) {
  const DeviceProperties& one = first.properties;
  const DeviceProperties& other = second.properties;
  return first.platform != second.platform && !one.isCpu &&
         (one.uuid == other.uuid ||
          (one.hasPciAddress && other.hasPciAddress && one.pciDomain == other.pciDomain &&
           one.pciBus == other.pciBus && one.pciDevice == other.pciDevice));
}

std::vector<Hardware> chooseByDefault(const std::vector<Hardware>& sorted) {
  std::vector<Hardware> chosen;
  for (const Hardware& hardware : sorted) {
    if (hardware.properties.isCpu && !sorted.front().properties.isCpu) break;
    if (std::ranges::none_of(chosen, [&](const auto& kept) { return isSameCard(kept, hardware); }))
      chosen.push_back(hardware);
  }
  return chosen;
}

std::vector<Hardware> chooseByWords(const std::vector<Hardware>& sorted, const std::string& words) {
  std::vector<Hardware> chosen;
  std::vector<bool> taken(sorted.size());
  for (const std::string& word : splitList(lowerCase(words)))
    for (size_t index = 0; index < sorted.size(); ++index) {
      if (taken[index] || !matches(sorted[index], word)) continue;
      taken[index] = true;
      chosen.push_back(sorted[index]);
    }
  return chosen;
}

/// The device that an index or the start of a UUID names; past the end if there is none.
size_t indexNamed(const std::vector<Hardware>& devices, const std::string& name) {
  size_t index = devices.size();
  if (!name.starts_with("GPU-")) {
    std::from_chars(name.c_str(), name.c_str() + name.size(), index);
    return index;
  }
  const auto named = [&](const Hardware& one) {
    return uuidText(one.properties).starts_with(name);
  };
  if (std::ranges::count_if(devices, named) != 1) return index;
  return std::ranges::find_if(devices, named) - devices.begin();
}

std::vector<Hardware> discover() {
  const LoadingDrivers loading;
  const std::vector<Hardware> found = probeHardware();
  const std::string wanted = readSetting(Setting::Devices).value_or("");
  std::vector<Hardware> devices = selectHardware(found, wanted);
  if (found.empty()) {
    warn("no OpenCL device found: install your GPU's OpenCL driver (mesa-opencl-icd, "
         "intel-opencl-icd, rocm-opencl-icd or nvidia-opencl-icd), or pocl-opencl-icd for the CPU");
  } else if (devices.empty()) {
    warn("no device matches CULANTRO_DEVICES=" + wanted + "; `culantro devices` lists them");
  }
  return devices;
}

} // namespace

std::string uuidText(const DeviceProperties& properties) {
  std::string text = "GPU-";
  for (size_t index = 0; index < properties.uuid.size(); ++index) {
    if (index >= 4 && index <= 10 && index % 2 == 0) text += '-';
    text += hexadecimal(properties.uuid[index], 2);
  }
  return text;
}

std::vector<Hardware> selectHardware(const std::vector<Hardware>& found,
                                     const std::string& wanted) {
  const std::vector<Hardware> sorted = sortedByRank(found);
  return wanted.empty() ? chooseByDefault(sorted) : chooseByWords(sorted, wanted);
}

std::vector<Hardware> keepVisible(const std::vector<Hardware>& devices, const std::string& list) {
  std::vector<Hardware> visible;
  std::vector<bool> taken(devices.size());
  for (const std::string& name : splitList(list)) {
    const size_t index = indexNamed(devices, name);
    if (index >= devices.size() || taken[index]) break;
    taken[index] = true;
    visible.push_back(devices[index]);
  }
  return visible;
}

const std::vector<Hardware>& installedHardware() {
  checkProcess();
  static const auto* const devices = new std::vector<Hardware>(discover());
  require(!devices->empty(), Status::NoDevice, "there is no OpenCL device");
  return *devices;
}

const std::vector<Hardware>& visibleHardware() {
  const std::vector<Hardware>& installed = installedHardware();
  static const auto* const devices = [&] {
    const std::optional<std::string> list = readSetting(Setting::VisibleDevices);
    return list ? new std::vector<Hardware>(keepVisible(installed, *list)) : &installed;
  }();
  require(!devices->empty(), Status::NoDevice, "CUDA_VISIBLE_DEVICES hides every device");
  return *devices;
}

} // namespace culantro::core

#include "runtime/core/internal/hardware.h"

#include "runtime/core/capability.h"
#include "runtime/core/internal/driver_files.h"
#include "runtime/core/internal/process.h"
#include "runtime/core/internal/slab.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#include <CL/cl_ext.h>
#include <cstring>

namespace culantro::core {
namespace {

/// The image format's bound on the arguments other than the slab table, and on the table.
constexpr size_t kOrdinaryArgumentBytes = 640;
constexpr size_t kMostSlabTableEntries = 96;

class Probe {
public:
  explicit Probe(cl_device_id device)
      : device_(device), extensions_(" " + text(CL_DEVICE_EXTENSIONS) + " ") {}

  template <typename Value>
  [[nodiscard]] Value value(cl_device_info question) const {
    return queryValue<Value>(clGetDeviceInfo, device_, question);
  }
  [[nodiscard]] int number(cl_device_info question) const {
    return static_cast<int>(value<cl_uint>(question));
  }
  [[nodiscard]] std::string text(cl_device_info question) const {
    return queryText(clGetDeviceInfo, device_, question);
  }
  [[nodiscard]] std::vector<size_t> sizes(cl_device_info question) const {
    const std::string bytes = queryBytes(clGetDeviceInfo, device_, question);
    std::vector<size_t> sizes(bytes.size() / sizeof(size_t));
    if (!sizes.empty()) std::memcpy(sizes.data(), bytes.data(), sizes.size() * sizeof(size_t));
    return sizes;
  }
  [[nodiscard]] bool has(const std::string& extension) const {
    return contains(extensions_, " " + extension + " ");
  }

private:
  cl_device_id device_;
  std::string extensions_;
};

void probeProperties(const Probe& probe, size_t index, Hardware& hardware) {
  DeviceProperties& properties = hardware.properties;
  properties.name = probe.text(CL_DEVICE_NAME);
  properties.vendor = probe.text(CL_DEVICE_VENDOR);
  properties.platform = queryText(clGetPlatformInfo, hardware.platform, CL_PLATFORM_NAME);
  properties.driverVersion = probe.text(CL_DRIVER_VERSION);
  properties.isCpu = (hardware.type & CL_DEVICE_TYPE_CPU) != 0;
  properties.integrated = properties.isCpu || probe.number(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  properties.errorCorrection = probe.number(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0;
  properties.multiprocessors = std::max(1, probe.number(CL_DEVICE_MAX_COMPUTE_UNITS));
  properties.clockKilohertz = probe.number(CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;
  properties.totalMemory = probe.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  properties.cacheBytes = probe.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  hardware.identity = properties.platform + "\n" + properties.name + "\n" +
                      probe.text(CL_DEVICE_VERSION) + "\n" + properties.driverVersion;

  if (probe.has("cl_khr_pci_bus_info")) {
    const auto bus = probe.value<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    properties.hasPciAddress = true;
    properties.pciDomain = static_cast<int>(bus.pci_domain);
    properties.pciBus = static_cast<int>(bus.pci_bus);
    properties.pciDevice = static_cast<int>(bus.pci_device);
  }
  // Several CPU devices may stand for one processor, and then share its UUID.
  if (probe.has("cl_khr_device_uuid") && !properties.isCpu)
    properties.uuid = probe.value<decltype(properties.uuid)>(CL_DEVICE_UUID_KHR);
  if (properties.uuid == decltype(properties.uuid){}) {
    const std::string name = std::to_string(index) + properties.platform + properties.name;
    const std::array halves{hashOf(name), hashOf(name + name)};
    std::memcpy(properties.uuid.data(), halves.data(), properties.uuid.size());
  }
}

WarpSource probeWarp(const Probe& probe, const Hardware& hardware) {
  if (hardware.quirks.has(Quirk::InlinePtx)) return WarpSource::Ptx;
  if (hardware.quirks.has(Quirk::AmdBuiltins)) return WarpSource::Amd;
  if (probe.has("cl_intel_subgroups") && probe.has("cl_intel_required_subgroup_size") &&
      std::ranges::count(probe.sizes(CL_DEVICE_SUB_GROUP_SIZES_INTEL), 32) != 0)
    return WarpSource::IntelSubGroups;
  // Their size cannot be pinned, so each launch shape of each build is checked, by a query
  // that came with OpenCL 2.1.
  const bool hasQuery =
      hardware.openClMajor >= 2 && !probe.text(CL_DEVICE_VERSION).starts_with("OpenCL 2.0");
  const bool shuffles =
      hasQuery && probe.has("cl_khr_subgroup_shuffle") && probe.has("cl_khr_subgroup_ballot");
  return shuffles ? WarpSource::SubGroups : WarpSource::None;
}

void probeKernelLimits(const Probe& probe, Hardware& hardware) {
  const auto atMostBlock = [](size_t items) {
    return static_cast<uint32_t>(std::clamp<size_t>(items, 1, 1024));
  };
  hardware.groupItems = atMostBlock(probe.value<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  hardware.fixedGroupItems = hardware.groupItems;
  if (probe.has("cl_amd_device_attribute_query"))
    hardware.fixedGroupItems = std::max(
        hardware.groupItems, atMostBlock(probe.value<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD)));
  std::vector<size_t> extent = probe.sizes(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  extent.resize(3, 1);
  hardware.groupExtent = {atMostBlock(extent[0]), atMostBlock(extent[1]), atMostBlock(extent[2])};
  hardware.localBytes = probe.value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  if (hardware.quirks.has(Quirk::ReservesLocalMemory)) hardware.localBytes -= kKibibyte;

  const size_t argumentBytes =
      hardware.portable ? kKibibyte
                        : std::max(probe.value<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE), kKibibyte);
  const size_t buffers = (argumentBytes - kOrdinaryArgumentBytes) / sizeof(cl_mem);
  hardware.slabTableEntries = std::min(roundDown(buffers - 1, 4), kMostSlabTableEntries);
}

void probeAbilities(const Probe& probe, Hardware& hardware) {
  const std::string version = probe.text(CL_DEVICE_VERSION); // "OpenCL 3.0 ..."
  constexpr size_t kMajorAt = std::string_view("OpenCL ").size();
  if (version.size() > kMajorAt) hardware.openClMajor = version[kMajorAt] - '0';
  // A device of OpenCL 3.0 answers this question with 1.2 unless it has all of OpenCL C 2.0.
  if (hardware.openClMajor >= 3)
    hardware.newestLanguage = "3.0";
  else if (probe.text(CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 2."))
    hardware.newestLanguage = "2.0";
  const auto sharing = hardware.openClMajor >= 2 && probe.number(CL_DEVICE_ADDRESS_BITS) == 64
                           ? probe.value<cl_bitfield>(CL_DEVICE_SVM_CAPABILITIES)
                           : 0;
  hardware.realAddresses = (sharing & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;
  hardware.fineGrainedMemory = (sharing & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
  hardware.largestBuffer = probe.value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);

  const auto floats = probe.value<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  hardware.fastFma = (floats & CL_FP_FMA) != 0;
  hardware.exactDivide = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  hardware.floatLanes = std::max(1, probe.number(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  hardware.doubles = probe.has("cl_khr_fp64");
  hardware.halves = probe.has("cl_khr_fp16");
  hardware.wideAtomics = probe.has("cl_khr_int64_base_atomics");
  hardware.eventTimes = probe.value<size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION) != 0;
  if (hardware.quirks.has(Quirk::InlinePtx))
    hardware.ptxArchitecture = (10 * probe.number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)) +
                               probe.number(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  hardware.warp = probeWarp(probe, hardware);
}

void weakenToPortable(Hardware& hardware) {
  hardware.newestLanguage = "1.2";
  hardware.realAddresses = false;
  hardware.fineGrainedMemory = false;
  hardware.warp = WarpSource::None;
  hardware.groupItems = std::min(hardware.groupItems, 256U);
  hardware.fixedGroupItems = hardware.groupItems;
  hardware.localBytes = std::min(hardware.localBytes, 32 * kKibibyte);
}

void raiseCapabilityToProgram(DeviceProperties& properties) {
  const auto architecture = static_cast<int>(embeddedArchitecture());
  if (architecture <= (100 * properties.computeMajor) + (10 * properties.computeMinor)) return;
  properties.computeMajor = architecture / 100;
  properties.computeMinor = architecture / 10 % 10;
}

/// What the setting's word stands for; `otherwise` if it is unset or makes no sense.
template <typename Value>
Value choice(Setting setting, Value otherwise,
             std::initializer_list<std::pair<std::string_view, Value>> words) {
  const std::string given = readSetting(setting).value_or("");
  std::string expected;
  for (size_t left = words.size(); const auto& [word, value] : words) {
    if (given == word) return value;
    expected += word;
    if (--left != 0) expected += left == 1 ? " or " : ", ";
  }
  if (!given.empty()) rejectSetting(setting, given, expected.c_str());
  return otherwise;
}

void applySettings(Hardware& hardware) {
  using enum image::FormKind;
  hardware.portable = choice(Setting::Profile, false, {{"portable", true}});
  hardware.launchesBlock = readSetting(Setting::LaunchBlocking) == "1";
  hardware.serialStreams = choice(Setting::Streams, false, {{"serial", true}});
  hardware.serialBlocks = choice(Setting::SerialBlocks, SerialBlocks::None,
                                 {{"waiting", SerialBlocks::Waiting}, {"all", SerialBlocks::All}});
  hardware.forcedForm = choice<std::optional<image::FormKind>>(
      Setting::Form, {}, {{"native", Native}, {"lockstep", Lockstep}, {"resumable", Resumable}});
  hardware.specialise = choice(
      Setting::Specialise, Specialise::Hot,
      {{"never", Specialise::Never}, {"hot", Specialise::Hot}, {"always", Specialise::Always}});
  hardware.checksBounds = choice(Setting::Check, false, {{"bounds", true}});

  std::string capability = readSetting(Setting::ComputeCapability).value_or("");
  if (capability.empty()) return;
  const bool isFloor = capability.ends_with('+');
  if (isFloor) capability.pop_back();
  const size_t dot = capability.find_first_not_of("0123456789");
  if ((dot == 1 || dot == 2) && capability.size() == dot + 2 && capability[dot] == '.' &&
      std::isdigit(static_cast<unsigned char>(capability.back())) != 0) {
    hardware.properties.computeMajor = std::stoi(capability);
    hardware.properties.computeMinor = capability.back() - '0';
    if (isFloor) raiseCapabilityToProgram(hardware.properties);
  } else {
    rejectSetting(Setting::ComputeCapability, capability, "a version such as 8.0");
  }
}

Relay chooseRelay(const Hardware& hardware) {
  // The relay's thread polls, so it needs a processor that neither the program nor the device
  // wants.
  constexpr size_t kFewestProcessors = 4;
  const Relay chosen =
      choice(Setting::Relay, Relay::Runs,
             {{"never", Relay::Never}, {"runs", Relay::Runs}, {"always", Relay::Always}});
  const bool lacksProcessor = hardware.properties.isCpu || usableProcessors() < kFewestProcessors;
  if (hardware.launchesBlock || hardware.quirks.has(Quirk::RunsOnlyWhenAwaited) ||
      (chosen == Relay::Runs && lacksProcessor))
    return Relay::Never;
  return chosen;
}

/// Why the device cannot run our kernels; null if it can.
const char* shortcoming(const Probe& probe) {
  const std::string version = probe.text(CL_DEVICE_VERSION);
  if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
    return "older than OpenCL 1.2";
  if ((probe.value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CUSTOM) != 0)
    return "a custom device, which need not conform to OpenCL";
  if (probe.number(CL_DEVICE_AVAILABLE) == 0) return "not available";
  if (probe.number(CL_DEVICE_ENDIAN_LITTLE) == 0) return "big-endian";
  if (probe.number(CL_DEVICE_COMPILER_AVAILABLE) == 0) return "no compiler";
  // The rest is optional only in the embedded profile.
  if (probe.text(CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE" && !probe.has("cles_khr_int64"))
    return "no 64-bit integers";
  const auto floats = probe.value<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  if ((floats & CL_FP_ROUND_TO_NEAREST) == 0) return "its floats round towards zero";
  if ((floats & CL_FP_INF_NAN) == 0) return "its floats have no infinity or NaN";
  return nullptr;
}

Hardware describe(cl_platform_id platform, cl_device_id device, const Probe& probe, size_t index) {
  Hardware hardware{platform, device, probe.value<cl_device_type>(CL_DEVICE_TYPE)};
  DeviceProperties& properties = hardware.properties;
  raiseCapabilityToProgram(properties);
  applySettings(hardware);
  probeProperties(probe, index, hardware);
  hardware.quirks = Quirks(properties.platform, properties.name);
  if (hardware.portable) hardware.quirks.dropVendorFeatures();
  hardware.logsCommands =
      hardware.launchesBlock || !hardware.quirks.has(Quirk::WaitsReportFailures);
  hardware.relay = chooseRelay(hardware);
  probeAbilities(probe, hardware);
  probeKernelLimits(probe, hardware);
  if (hardware.portable) weakenToPortable(hardware);

  properties.largestAllocation = largestAllocationIn(hardware.largestBuffer);
  properties.concurrentKernels = !hardware.quirks.has(Quirk::OneQueue) && !hardware.serialStreams;
  properties.cooperativeLaunch = hardware.quirks.has(Quirk::OneGroupPerUnitIsResident) &&
                                 hardware.serialBlocks == SerialBlocks::None;
  properties.concurrentManagedAccess = hardware.fineGrainedMemory;
  return hardware;
}

} // namespace

uint32_t Hardware::offeredNeeds() const {
  switch (warp) {
  case WarpSource::None: return 0;
  case WarpSource::Ptx:
    // Before Volta, the lanes of a warp share one program counter.
    return image::NeedsNativeWarp | image::NeedsLooseBarriers |
           (ptxArchitecture >= 70 ? image::NeedsIndependentLanes : 0);
  case WarpSource::Amd: return image::NeedsNativeWarp | image::NeedsLooseBarriers;
  default: return image::NeedsNativeWarp;
  }
}

std::vector<Hardware> probeHardware() {
  shieldDriversFromOtherLlvm();
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  if (clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) return {};

  std::vector<Hardware> found;
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl_device_id> devices(count);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr) != CL_SUCCESS)
      continue;
    for (size_t index = 0; index < devices.size(); ++index) {
      const Probe probe(devices[index]);
      if (const char* reason = shortcoming(probe))
        log(Topic::Devices, "passing over " + probe.text(CL_DEVICE_NAME) + ": " + reason);
      else
        found.push_back(describe(platform, devices[index], probe, index));
    }
  }
  return found;
}

} // namespace culantro::core

// NVML lists every installed device, whatever CUDA_VISIBLE_DEVICES says.
#include "runtime/api/attributes.h"
#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"
#include "runtime/core/device.h"

#include <nvml.h>

#include <atomic>
#include <cstdio>

using namespace culantro;
using api::Result;

namespace {

/// The series of NVIDIA's driver whose API this is. Tools compare it with the least that they need.
constexpr std::string_view kDriverVersion = "580.00";

/// A handle is this plus the device's index.
constexpr uintptr_t kFirstHandle = 0x4E564D4C00;

std::atomic<int> initializations{0};

/// Thrown for the codes that CUDA has no number for.
struct Refusal {
  nvmlReturn_t code;
};

void require(bool condition, nvmlReturn_t code) {
  if (!condition) throw Refusal{code};
}

template <typename Body>
nvmlReturn_t translate(Body body) {
  try {
    body();
    return NVML_SUCCESS;
  } catch (const Refusal& refusal) {
    return refusal.code;
  } catch (const core::Error& error) {
    if (error.status() == core::Status::NoDevice) return NVML_ERROR_DRIVER_NOT_LOADED;
    const bool isArgument = error.status() == core::Status::InvalidValue ||
                            error.status() == core::Status::InvalidDevice;
    return isArgument ? NVML_ERROR_INVALID_ARGUMENT : NVML_ERROR_UNKNOWN;
  } catch (...) {
    return NVML_ERROR_UNKNOWN;
  }
}

template <typename Body>
nvmlReturn_t run(Body body) {
  return initializations > 0 ? translate(body) : NVML_ERROR_UNINITIALIZED;
}

nvmlDevice_t handleOf(unsigned index) {
  api::requireValue(index < static_cast<unsigned>(core::installedDeviceCount()),
                    "there is no such device");
  return reinterpret_cast<nvmlDevice_t>(kFirstHandle + index);
}

int indexOf(nvmlDevice_t device) {
  const auto index = static_cast<unsigned>(reinterpret_cast<uintptr_t>(device) - kFirstHandle);
  api::requireValue(handleOf(index) == device, "not a device's handle");
  return static_cast<int>(index);
}

const core::DeviceProperties& propertiesOf(nvmlDevice_t device) {
  return core::installedDeviceProperties(indexOf(device));
}

template <typename Predicate>
nvmlDevice_t findDevice(Predicate matches) {
  for (int index = 0; index < core::installedDeviceCount(); ++index)
    if (matches(core::installedDeviceProperties(index))) return handleOf(index);
  throw Refusal{NVML_ERROR_NOT_FOUND};
}

void writeText(char* buffer, unsigned capacity, std::string_view text) {
  api::nonNull(buffer);
  // A buffer of the size that the header names must do, however long an OpenCL device's name is.
  require(text.size() < capacity || capacity >= NVML_DEVICE_NAME_BUFFER_SIZE,
          NVML_ERROR_INSUFFICIENT_SIZE);
  api::copyText(buffer, capacity, text);
}

nvmlMemory_t memoryOf(nvmlDevice_t device) {
  const core::MemoryUse use = core::installedMemoryUse(indexOf(device));
  const size_t used = std::min(use.used, use.total);
  return {use.total, use.total - used, used};
}

nvmlPciInfo_t pciInfoOf(const core::DeviceProperties& device) {
  require(device.hasPciAddress, NVML_ERROR_NOT_SUPPORTED);
  nvmlPciInfo_t pci{};
  pci.domain = device.pciDomain;
  pci.bus = device.pciBus;
  pci.device = device.pciDevice;
  std::snprintf(pci.busId, sizeof pci.busId, NVML_DEVICE_PCI_BUS_ID_FMT, pci.domain, pci.bus,
                pci.device);
  std::snprintf(pci.busIdLegacy, sizeof pci.busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT,
                pci.domain & 0xFFFF, pci.bus & 0xFF, pci.device & 0xFF);
  return pci;
}

} // namespace

nvmlReturn_t nvmlInit() { return nvmlInitWithFlags(0); }

nvmlReturn_t nvmlInitWithFlags(unsigned /*flags*/) {
  // An OpenCL driver that the core is loading may be the caller.
  if (core::isLoadingDrivers()) return NVML_ERROR_DRIVER_NOT_LOADED;
  return translate([] {
    require(core::installedDeviceCount() > 0, NVML_ERROR_DRIVER_NOT_LOADED);
    ++initializations;
  });
}

nvmlReturn_t nvmlShutdown() {
  int count = initializations;
  while (count > 0 && !initializations.compare_exchange_weak(count, count - 1)) {
  }
  return count > 0 ? NVML_SUCCESS : NVML_ERROR_UNINITIALIZED;
}

const char* nvmlErrorString(nvmlReturn_t error) {
  switch (error) {
  case NVML_SUCCESS: return "Success";
  case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
  case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
  case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
  case NVML_ERROR_NOT_FOUND: return "Not Found";
  case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
  case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
  case NVML_ERROR_ARGUMENT_VERSION_MISMATCH: return "Argument Version Mismatch";
  default: return "Unknown Error";
  }
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) {
  return translate([&] { Result(version).set(api::kCudaVersion); });
}

nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned capacity) {
  return run([&] { writeText(version, capacity, kDriverVersion); });
}

nvmlReturn_t nvmlSystemGetNVMLVersion(char* version, unsigned capacity) {
  return translate([&] {
    writeText(version, capacity, std::string(NVML_API_VERSION_STR ".").append(kDriverVersion));
  });
}

nvmlReturn_t nvmlDeviceGetCount(unsigned* count) {
  return run([&] { Result(count).set(core::installedDeviceCount()); });
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  return run([&] { Result(device).set(handleOf(index)); });
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device) {
  return run([&] {
    const std::string_view wanted = api::nonNull(uuid);
    Result(device).set(
        findDevice([&](const auto& found) { return core::uuidText(found) == wanted; }));
  });
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* address, nvmlDevice_t* device) {
  return run([&] {
    const api::PciAddress wanted = api::parsePciAddress(address);
    Result(device).set(findDevice([&](const auto& found) {
      return found.hasPciAddress &&
             wanted == api::PciAddress{found.pciDomain, found.pciBus, found.pciDevice};
    }));
  });
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index) {
  return run([&] { Result(index).set(indexOf(device)); });
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned capacity) {
  return run([&] { writeText(name, capacity, propertiesOf(device).name); });
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned capacity) {
  return run([&] { writeText(uuid, capacity, core::uuidText(propertiesOf(device))); });
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t* pci) {
  return run([&] { Result(pci).set(pciInfoOf(propertiesOf(device))); });
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor) {
  return run([&] {
    Result(major).set(propertiesOf(device).computeMajor);
    Result(minor).set(propertiesOf(device).computeMinor);
  });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  return run([&] { Result(memory).set(memoryOf(device)); });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t* memory) {
  return run([&] {
    require(api::nonNull(memory)->version == nvmlMemory_v2, NVML_ERROR_ARGUMENT_VERSION_MISMATCH);
    const auto [total, free, used] = memoryOf(device);
    *memory = {nvmlMemory_v2, total, 0, free, used};
  });
}

nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t* mode) {
  return run([&] {
    indexOf(device);
    Result(mode).set(NVML_COMPUTEMODE_DEFAULT);
  });
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t clock,
                                       unsigned* megahertz) {
  return run([&] {
    const int kilohertz = propertiesOf(device).clockKilohertz;
    require(kilohertz > 0 && (clock == NVML_CLOCK_SM || clock == NVML_CLOCK_GRAPHICS),
            NVML_ERROR_NOT_SUPPORTED);
    Result(megahertz).set(kilohertz / 1000);
  });
}

// Devices, by their CUDA ordinal. A device is opened by the first call that needs it.
#pragma once

#include "runtime/core/error.h"
#include "runtime/core/handles.h"

#include <array>
#include <string>

namespace culantro::core {

/// What the APIs report about a device. The limits are those that launches are checked against.
struct DeviceProperties {
  std::string name;
  std::string vendor;
  std::string platform;
  std::string driverVersion;
  std::array<uint8_t, 16> uuid{};
  bool isCpu = false;
  bool integrated = false;
  bool errorCorrection = false;
  bool hasPciAddress = false;
  int pciDomain = 0;
  int pciBus = 0;
  int pciDevice = 0;
  int computeMajor = 6;
  int computeMinor = 1;
  int multiprocessors = 0;
  int clockKilohertz = 0;
  size_t totalMemory = 0;
  size_t largestAllocation = 0;
  size_t cacheBytes = 0;
  size_t constantMemory = 65536;
  size_t sharedPerBlock = 49152;
  size_t sharedPerBlockOptIn = 98304;
  size_t sharedPerMultiprocessor = 98304;
  int warpSize = 32;
  int maxThreadsPerBlock = 1024;
  int maxThreadsPerMultiprocessor = 2048;
  int maxBlocksPerMultiprocessor = 32;
  int registersPerBlock = 65536;
  Dim3 maxBlock{1024, 1024, 64};
  Dim3 maxGrid{0x7fffffff, 65535, 65535};
  bool concurrentKernels = false;
  bool cooperativeLaunch = false;
  /// Whether the host may touch managed memory while kernels run.
  bool concurrentManagedAccess = false;
};

/// As nvidia-smi writes it: GPU-xxxxxxxx-xxxx-...
std::string uuidText(const DeviceProperties& properties);

/// Finds the devices on the first call. Throws NoDevice if there is none.
int deviceCount();
/// Does not open the device. Throws InvalidDevice.
const DeviceProperties& deviceProperties(int device);

/// The calling thread's device, 0 until it selects one.
int currentDevice();
void setCurrentDevice(int device);
/// Forgets this thread's selection.
void unbindDevice() noexcept;

/// Opens the device now, and throws its sticky error if it has one.
void openDevice(int device);
bool isDeviceOpen(int device);
/// Waits for all its streams, prints what kernels printed, and throws any sticky error.
void synchronizeDevice(int device);
/// Releases its memory, streams and events, clears its error and restores module variables.
void resetDevice(int device);
/// The error that every call on the current device returns until a reset. Opens nothing.
Status stickyError() noexcept;

/// Numbered as cudaLimit.
enum class Limit : uint8_t { StackBytes = 0, PrintfBytes = 1, HeapBytes = 2 };
size_t deviceLimit(int device, Limit limit);
void setDeviceLimit(int device, Limit limit, size_t value);

struct MemoryUse {
  size_t total = 0;
  size_t used = 0; ///< By this process's live allocations; OpenCL cannot see other processes.
};
/// Does not open the device.
MemoryUse memoryUse(int device);

/// For NVML, which ignores CUDA_VISIBLE_DEVICES. These leave that variable unread, so a program
/// may still set it afterwards.
int installedDeviceCount();
const DeviceProperties& installedDeviceProperties(int index);
MemoryUse installedMemoryUse(int index);

/// Whether this thread is inside the core, loading OpenCL drivers. A driver may itself load libcuda
/// or NVML, so cuInit and nvmlInit must then fail at once. Takes no lock.
bool isLoadingDrivers() noexcept;

} // namespace culantro::core

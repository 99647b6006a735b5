// What an OpenCL device can do, after the profile and the quirks have had their say.
#pragma once

#include "image/format.h"
#include "runtime/core/device.h"
#include "runtime/core/internal/opencl.h"
#include "runtime/core/internal/quirks.h"

#include <array>
#include <optional>
#include <vector>

namespace culantro::core {

/// Numbered as CULANTRO_WARP.
enum class WarpSource : uint8_t { None = 0, Ptx = 1, Amd = 2, IntelSubGroups = 3, SubGroups = 4 };

/// Which kernels are built again with constants.
enum class Specialise : uint8_t { Never, Hot, Always };

/// Which launches another thread hands to the driver.
enum class Relay : uint8_t { Never, Runs, Always };

/// Which kernels run their blocks one at a time, in order.
enum class SerialBlocks : uint8_t { None, Waiting, All };

struct Hardware {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_device_type type = 0;
  DeviceProperties properties;
  Quirks quirks;
  /// All that a built program depends on.
  std::string identity;
  int openClMajor = 1;
  std::string newestLanguage = "1.2"; ///< Of OpenCL C, as -cl-std names it.
  bool portable = false;
  /// Streams share one queue, and host functions run on the thread that enqueues them.
  bool serialStreams = false;
  SerialBlocks serialBlocks = SerialBlocks::None;
  bool launchesBlock = false;
  /// Whether each command's event is kept, to learn of its failure.
  bool logsCommands = true;
  std::optional<image::FormKind> forcedForm;
  Specialise specialise = Specialise::Hot;
  Relay relay = Relay::Never;
  bool checksBounds = false;

  bool realAddresses = false; ///< Coarse-grained SVM with 64-bit addresses.
  bool fineGrainedMemory = false;
  size_t largestBuffer = 0;
  /// How many slabs fit in a kernel's arguments.
  uint32_t slabTableEntries = 0;

  bool doubles = false;
  bool halves = false;
  bool wideAtomics = false;
  bool fastFma = false;
  bool exactDivide = false;
  bool eventTimes = false;
  unsigned floatLanes = 1;
  int ptxArchitecture = 0;
  /// A candidate, until the self-test has passed.
  WarpSource warp = WarpSource::None;

  /// The work-group limit of any kernel, and of one built for a single size.
  uint32_t groupItems = 0;
  uint32_t fixedGroupItems = 0;
  Dim3 groupExtent;
  size_t localBytes = 0;

  /// The image::Need bits that the device meets if its shuffle passes the self-test.
  [[nodiscard]] uint32_t offeredNeeds() const;
};

/// Every usable device of every OpenCL platform, in the loader's order.
std::vector<Hardware> probeHardware();

/// The devices that this value of CULANTRO_DEVICES chooses, in CUDA's order.
std::vector<Hardware> selectHardware(const std::vector<Hardware>& found, const std::string& wanted);
/// Applies CUDA_VISIBLE_DEVICES. As in CUDA, the list ends at its first invalid entry.
std::vector<Hardware> keepVisible(const std::vector<Hardware>& devices, const std::string& list);

/// This process's devices before and after CUDA_VISIBLE_DEVICES. Both throw NoDevice.
const std::vector<Hardware>& installedHardware();
const std::vector<Hardware>& visibleHardware();

} // namespace culantro::core

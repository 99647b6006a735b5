// Modules, their kernels and variables, and launches. A module serves every device and outlives a
// reset; its kernels are built, and its variables allocated, on a device's first use of them.
#pragma once

#include "image/format.h"
#include "runtime/core/error.h"
#include "runtime/core/handles.h"

#include <optional>
#include <string_view>
#include <vector>

namespace culantro::core {

/// Copies and checks an image, or PTX text, now. PTX files that follow each other are linked, and a
/// kernel is translated when it is first used. Throws InvalidImage, or for PTX, BuildFailed.
ModuleHandle loadModule(std::string_view image);
/// Whether `code` is text that starts as PTX does, or is meant to.
bool isPtx(std::string_view code);
enum class PtxCheck : uint8_t { Part, Complete };
/// Throws BuildFailed for malformed PTX, and if it must be complete, for an undefined name.
void checkPtx(std::string_view text, PtxCheck check);
/// For an image that stays in memory until unloadModule. Reads nothing and loads no driver, so it
/// suits static constructors; a damaged image is reported on first use.
ModuleHandle registerModule(const void* image);
/// Safe during exit.
void unloadModule(ModuleHandle module);

/// By mangled name; always the same handle. Throws NotFound.
KernelHandle findKernel(ModuleHandle module, std::string_view name);
std::vector<KernelHandle> moduleKernels(ModuleHandle module);

struct DeviceVariable {
  void* address = nullptr;
  size_t size = 0;
};
/// On the current device; a reset moves it. Throws NotFound.
DeviceVariable findVariable(ModuleHandle module, std::string_view name);
/// The variable or literal that holds the address, on any device. All of a module's share one
/// allocation, where CUDA gives each its own.
std::optional<DeviceVariable> variableAt(const void* pointer);
/// For __cudaRegisterManagedVar: says that the module has a __managed__ variable, so that its
/// variables lie in managed memory, at one address for the host and all devices. Call it before the
/// module's first use; findVariable then gives that address, which no reset moves.
void makeVariablesManaged(ModuleHandle module);

struct KernelInfo {
  ModuleHandle module = nullptr;
  /// Name, parameters, static shared and private sizes. Valid while the module is loaded.
  const image::Kernel* manifest = nullptr;
  int architecture = 0; ///< As __CUDA_ARCH__.
  size_t constantBytes = 0;
  int maxThreadsPerBlock = 0;
  size_t maxDynamicSharedBytes = 0;
};
/// On the current device. Builds nothing.
KernelInfo kernelInfo(KernelHandle kernel);
/// The opt-in to more than 48 KiB of shared memory, on the current device.
void setMaxDynamicSharedBytes(KernelHandle kernel, size_t bytes);
/// Occupancy on the current device; 0 if such a block cannot be launched. For a kernel that
/// synchronises its grid, this times the multiprocessor count is the largest cooperative launch.
int activeBlocksPerMultiprocessor(KernelHandle kernel, int blockThreads, size_t dynamicSharedBytes);

struct LaunchShape {
  Dim3 grid;
  Dim3 block;
  size_t dynamicSharedBytes = 0;
  bool cooperative = false;
};

/// `arguments` has one pointer per parameter. Their values are copied before this returns.
void launch(KernelHandle kernel, const LaunchShape& shape, const void* const* arguments,
            StreamHandle stream);
/// The same with the parameters laid out in one block, as CU_LAUNCH_PARAM_BUFFER_POINTER has them.
void launchPacked(KernelHandle kernel, const LaunchShape& shape, std::string_view parameters,
                  StreamHandle stream);
/// The block that launchPacked and a graph's KernelLaunch take.
std::string packParameters(KernelHandle kernel, const void* const* arguments);

} // namespace culantro::core

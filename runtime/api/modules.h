// Modules and libraries made from what nvcc or NVRTC wrote. A library is a module, and a CUkernel a
// CUfunction, since the core's serve every device already.
#pragma once

#include "runtime/core/module.h"

#include <driver_types.h>

#include <string>
#include <string_view>

namespace culantro::api {

/// The structure through which a compiler hands embedded device code to the runtime.
struct FatBinaryWrapper {
  static constexpr uint32_t kMagic = 0x466243b1;
  static constexpr uint32_t kLinkedVersion = 2;
  uint32_t magic;
  uint32_t version;
  const void* code;
  /// In the linked version only: the fat binary of each object that was linked, then a null.
  const void* const* objects;
};

/// Whether `code` is one of our images. Reads no further than the first byte that differs.
bool isImage(const void* code);
/// All of an image or of a fat binary, or else the text up to the first NUL.
std::string_view codeAt(const void* code);
std::string readCodeFile(const char* path);
/// The image or PTX that `code` is or holds. Throws for anything else, and says why.
std::string imageOf(std::string_view code);
/// The same for a program's embedded code, which may have been linked from several objects.
std::string imageOf(const FatBinaryWrapper& wrapper);

core::ModuleHandle loadModule(std::string_view code);
void unloadModule(core::ModuleHandle module);
/// Returns a __managed__ variable's address, and lets the module's kernels find it there.
void* bindManagedVariable(core::ModuleHandle module, const std::string& name);
/// One of the results may be null.
void describeVariable(core::ModuleHandle module, const char* name, void** address, size_t* bytes);
void listKernels(core::ModuleHandle module, core::KernelHandle* kernels, unsigned room);

inline core::ModuleHandle moduleOf(cudaLibrary_t library) {
  return reinterpret_cast<core::ModuleHandle>(library);
}
inline cudaLibrary_t libraryOf(core::ModuleHandle module) {
  return reinterpret_cast<cudaLibrary_t>(module);
}
inline core::KernelHandle functionOf(cudaKernel_t kernel) {
  return reinterpret_cast<core::KernelHandle>(kernel);
}
inline cudaKernel_t kernelOf(core::KernelHandle function) {
  return reinterpret_cast<cudaKernel_t>(function);
}

/// The logs among a call's JIT options. The other options tune NVIDIA's compiler, and are ignored.
class JitLogs {
public:
  /// Empties the logs.
  JitLogs(unsigned count, const void* options, void** values);

  /// Writes any error that `action` throws to the error log.
  template <typename Action>
  auto during(Action action) const {
    try {
      return action();
    } catch (const std::exception& error) {
      reportError(error.what());
      throw;
    }
  }

private:
  void reportError(std::string_view text) const;

  char* errorLog_ = nullptr;
  size_t errorCapacity_ = 0;
  void** errorLength_ = nullptr;
};

/// Unlike a module, a library belongs to no context.
cudaLibrary_t loadLibrary(std::string_view code, const JitLogs& logs);

} // namespace culantro::api

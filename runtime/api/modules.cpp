#include "runtime/api/modules.h"

#include "image/text_form.h"
#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"
#include "runtime/api/fat_binary.h"
#include "runtime/core/device.h"
#include "runtime/core/log.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <memory>
#include <sys/uio.h>
#include <unistd.h>
#include <utility>

namespace culantro::api {
namespace {

/// Ends the name of the pointer through which kernels reach a __managed__ variable.
constexpr std::string_view kManagedSuffix = ".managed";

[[noreturn]] void refuse(cudaError_t code, const std::string& why) {
  core::warnOnce(why);
  fail(code, why.c_str());
}

/// The file that `code` was loaded from, if any, for messages.
std::string originOf(std::string_view code) {
  Dl_info file{};
  return dladdr(code.data(), &file) != 0 ? std::string("the device code in ") + file.dli_fname
                                         : "this device code";
}

std::string machineCodeMessage(std::string_view code) {
  return originOf(code) +
         " is NVIDIA's machine code and has no PTX; rebuild it with Culantro's nvcc, or with "
         "NVIDIA's and -gencode arch=compute_75,code=compute_75";
}

/// A size that comes from the data itself may lead off the end of the mapping.
bool isReadable(std::string_view bytes) {
  constexpr size_t kPageBytes = 4096;
  const auto canRead = [&](size_t offset) {
    char byte = 0;
    const iovec to{&byte, 1};
    const iovec from{const_cast<char*>(bytes.data() + offset), 1};
    return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1 || errno != EFAULT;
  };
  if (!bytes.empty() && !canRead(bytes.size() - 1)) return false;
  for (size_t offset = 0; offset < bytes.size(); offset += kPageBytes)
    if (!canRead(offset)) return false;
  return true;
}

std::string_view fatBinaryAt(const char* start) {
  constexpr uint64_t kLargest = uint64_t{1} << 32;
  const auto checked = [&](uint64_t size) {
    if (size > kLargest || !isReadable({start, size}))
      refuse(cudaErrorInvalidKernelImage, "the fat binary is truncated");
    return std::string_view(start, size);
  };
  return checked(fatbin::claimedSize(checked(fatbin::kHeaderBytes)));
}

std::optional<std::string> ptxIn(std::string_view fatBinary) {
  const core::DeviceProperties& device = core::deviceProperties(core::currentDevice());
  try {
    return fatbin::bestPtx(fatBinary, device.computeMajor * 10 + device.computeMinor);
  } catch (const fatbin::FormatError& error) {
    refuse(cudaErrorInvalidKernelImage, error.what());
  }
}

/// NVIDIA's device link adds its runtime for kernels that launch kernels, whether or not any does.
/// Without it, a kernel that does is refused by the name of what it calls.
bool isDeviceRuntime(std::string_view ptx) {
  return ptx.find("cnpLaunchDevice") != std::string_view::npos;
}

void bindManagedVariables(core::ModuleHandle module, std::string_view image) {
  if (core::isPtx(image) || image.find(kManagedSuffix) == std::string_view::npos) return;
  std::vector<std::string> names;
  for (const image::Variable& variable : image::decode(image).variables)
    if (variable.name.ends_with(kManagedSuffix))
      names.push_back(variable.name.substr(0, variable.name.size() - kManagedSuffix.size()));
  if (!names.empty()) core::makeVariablesManaged(module);
  for (const std::string& name : names) bindManagedVariable(module, name);
}

} // namespace

bool isImage(const void* code) {
  return std::strncmp(static_cast<const char*>(code), image::kMagic.data(), image::kMagic.size()) ==
         0;
}

std::string_view codeAt(const void* code) {
  const char* bytes = static_cast<const char*>(nonNull(code));
  if (std::strncmp(bytes, reinterpret_cast<const char*>(&FatBinaryWrapper::kMagic), 4) == 0)
    return codeAt(static_cast<const FatBinaryWrapper*>(code)->code);
  if (std::strncmp(bytes, fatbin::kMagic.data(), fatbin::kMagic.size()) == 0)
    return fatBinaryAt(bytes);
  if (!isImage(code)) return bytes;
  try {
    return {bytes, image::encodedSize(code)};
  } catch (const image::FormatError& error) {
    refuse(cudaErrorInvalidKernelImage, error.what());
  }
}

std::string readCodeFile(const char* path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(nonNull(path), "rb"), std::fclose);
  require(file != nullptr, cudaErrorFileNotFound, "the file cannot be opened");
  std::string bytes;
  char chunk[8192];
  while (const size_t count = std::fread(chunk, 1, sizeof chunk, file.get()))
    bytes.append(chunk, count);
  return bytes;
}

std::string imageOf(std::string_view code) {
  if (image::hasMagic(code)) return std::string(code);
  const bool isFatBinary = code.starts_with(fatbin::kMagic);
  if (auto ptx = isFatBinary ? ptxIn(code) : std::nullopt) return *std::move(ptx);
  if (isFatBinary || code.starts_with("\177ELF"))
    refuse(cudaErrorNoKernelImageForDevice, machineCodeMessage(code));
  try {
    if (auto image = image::fromText(code)) return *std::move(image);
  } catch (const image::FormatError& error) {
    refuse(cudaErrorInvalidPtx, error.what());
  }
  if (core::isPtx(code)) return std::string(code.substr(0, code.find('\0')));
  fail(cudaErrorInvalidKernelImage, "this is not device code");
}

std::string imageOf(const FatBinaryWrapper& wrapper) {
  if (wrapper.version != FatBinaryWrapper::kLinkedVersion) return imageOf(codeAt(wrapper.code));
  // The link's result is machine code, so link the objects' PTX again.
  std::string linked;
  for (const void* const* object = nonNull(wrapper.objects); *object; ++object) {
    const std::string_view code = codeAt(*object);
    const std::optional<std::string> ptx = ptxIn(code);
    if (!ptx) core::warnOnce(machineCodeMessage(code));
    if (ptx && !isDeviceRuntime(*ptx)) linked += *ptx + "\n";
  }
  require(!linked.empty(), cudaErrorNoKernelImageForDevice, "no linked object has PTX");
  return linked;
}

core::ModuleHandle loadModule(std::string_view code) {
  const std::string image = imageOf(code);
  core::ModuleHandle module = core::loadModule(image);
  own(module, [](void* handle) { core::unloadModule(static_cast<core::ModuleHandle>(handle)); });
  bindManagedVariables(module, image);
  return module;
}

cudaLibrary_t loadLibrary(std::string_view code, const JitLogs& logs) {
  core::ModuleHandle module = logs.during([&] { return loadModule(code); });
  disown(module);
  return libraryOf(module);
}

void unloadModule(core::ModuleHandle module) {
  disown(module);
  core::unloadModule(module);
}

void* bindManagedVariable(core::ModuleHandle module, const std::string& name) {
  void* address = core::findVariable(module, name).address;
  try {
    std::memcpy(core::findVariable(module, name + std::string(kManagedSuffix)).address, &address,
                sizeof address);
  } catch (const core::Error& error) {
    // Kernels from PTX name the variable itself.
    if (error.status() != core::Status::NotFound) throw;
  }
  return address;
}

void describeVariable(core::ModuleHandle module, const char* name, void** address, size_t* bytes) {
  requireValue(address || bytes, "no result is wanted");
  const core::DeviceVariable variable = core::findVariable(module, nonNull(name));
  setIfWanted(address, variable.address);
  setIfWanted(bytes, variable.size);
}

void listKernels(core::ModuleHandle module, core::KernelHandle* kernels, unsigned room) {
  const std::vector<core::KernelHandle> all = core::moduleKernels(module);
  std::copy_n(all.begin(), std::min<size_t>(room, all.size()), nonNull(kernels));
}

JitLogs::JitLogs(unsigned count, const void* options, void** values) {
  const auto keys = listOf(static_cast<const cudaJitOption*>(options), count);
  const auto valueOf = [&](cudaJitOption key) -> void** {
    const auto found = std::ranges::find(keys, key);
    return found == keys.end() ? nullptr : nonNull(values) + (found - keys.begin());
  };
  // A number is stored in the pointer's place, and the caller may have set only its low half.
  const auto takeCapacity = [](void** size) -> size_t {
    return static_cast<unsigned>(reinterpret_cast<uintptr_t>(std::exchange(*size, nullptr)));
  };
  void** infoLog = valueOf(cudaJitInfoLogBuffer);
  void** infoLength = valueOf(cudaJitInfoLogBufferSizeBytes);
  if (infoLog && *infoLog && infoLength)
    copyText(static_cast<char*>(*infoLog), takeCapacity(infoLength), "");
  if (void** wallTime = valueOf(cudaJitWallTime)) *wallTime = nullptr;

  void** errorLog = valueOf(cudaJitErrorLogBuffer);
  errorLength_ = valueOf(cudaJitErrorLogBufferSizeBytes);
  if (!errorLog || !*errorLog || !errorLength_) return;
  errorLog_ = static_cast<char*>(*errorLog);
  errorCapacity_ = takeCapacity(errorLength_);
  reportError("");
}

void JitLogs::reportError(std::string_view text) const {
  if (errorCapacity_ == 0) return;
  copyText(errorLog_, errorCapacity_, text);
  *errorLength_ = reinterpret_cast<void*>(std::strlen(errorLog_));
}

} // namespace culantro::api

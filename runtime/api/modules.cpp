#include "runtime/api/modules.h"

#include "image/text_form.h"
#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"
#include "runtime/core/log.h"

#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

namespace culantro::api {
namespace {

/// Ends the name of the pointer through which kernels reach a __managed__ variable.
constexpr std::string_view kManagedSuffix = ".managed";

[[noreturn]] void refuse(cudaError_t code, const char* why) {
  core::warnOnce(why);
  fail(code, why);
}

void bindManagedVariables(core::ModuleHandle module, std::string_view image) {
  if (image.find(kManagedSuffix) == std::string_view::npos) return;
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
  if (code.starts_with("\177ELF") || code.starts_with("\x50\xED\x55\xBA"))
    refuse(cudaErrorNoKernelImageForDevice,
           "this device code was built by NVIDIA's compiler; rebuild it with Culantro's nvcc");
  try {
    if (auto image = image::fromText(code)) return *std::move(image);
  } catch (const image::FormatError& error) {
    refuse(cudaErrorInvalidPtx, error.what());
  }
  if (code.find(".version") != std::string_view::npos)
    refuse(cudaErrorInvalidPtx,
           "PTX modules cannot be loaded; compile the source with Culantro's nvcc or NVRTC");
  fail(cudaErrorInvalidKernelImage, "this is not device code");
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
  std::memcpy(core::findVariable(module, name + std::string(kManagedSuffix)).address, &address,
              sizeof address);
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

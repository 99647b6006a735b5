#pragma once

#include "runtime/core/internal/context.h"
#include "runtime/core/module.h"

namespace culantro::core {

class PtxModule;

struct Module {
  uint64_t id = 0;
  ModuleHandle handle = nullptr;

  std::mutex mutex; ///< Guards what follows. The image never changes once it is decoded.
  const void* encoded = nullptr; ///< Null once decoded.
  image::Image image;
  std::unordered_map<std::string_view, size_t> kernelIndices;
  std::vector<KernelHandle> kernels; ///< Null until first asked for.
  /// If set, the image's kernels have only their names until they are first used.
  std::shared_ptr<PtxModule> ptx;
  bool managed = false;
  uintptr_t managedVariables = 0;
};

struct Kernel {
  uint64_t id = 0;
  std::shared_ptr<Module> module;
  const image::Kernel& manifest;

  // Only for a kernel of a PTX module.
  std::once_flag translated;
  image::Image translation; ///< Its manifest has moved to the module's image.
  std::string refusal;

  /// The image that has the kernel's prelude and options.
  [[nodiscard]] const image::Image& image() const {
    return module->ptx ? translation : module->image;
  }
};

/// Translates the kernel if that is still to do.
std::shared_ptr<Kernel> kernelOf(KernelHandle handle);

/// The address of the module's variables on this device, where they are made on first use.
uintptr_t variablesOf(Module& module, Context& context);

} // namespace culantro::core

#pragma once

#include "runtime/core/internal/context.h"
#include "runtime/core/module.h"

namespace culantro::core {

struct Module {
  uint64_t id = 0;
  ModuleHandle handle = nullptr;

  std::mutex mutex; ///< Guards what follows. The image never changes once it is decoded.
  const void* encoded = nullptr; ///< Null once decoded.
  image::Image image;
  std::unordered_map<std::string_view, size_t> kernelIndices;
  std::vector<KernelHandle> kernels; ///< Null until first asked for.
  bool managed = false;
  uintptr_t managedVariables = 0;
};

struct Kernel {
  uint64_t id = 0;
  std::shared_ptr<Module> module;
  const image::Kernel& manifest;
};

std::shared_ptr<Kernel> kernelOf(KernelHandle handle);

/// The address of the module's variables on this device, where they are made on first use.
uintptr_t variablesOf(Module& module, Context& context);

} // namespace culantro::core

#include "runtime/core/module.h"

#include "runtime/core/internal/built_kernel.h"
#include "runtime/core/internal/handle_table.h"
#include "runtime/core/internal/launcher.h"
#include "runtime/core/internal/migration.h"
#include "runtime/core/internal/ptx_module.h"
#include "runtime/core/log.h"

#include <cstring>

namespace culantro::core {
namespace {

auto& modules() { return immortal<HandleTable<ModuleHandle, Module>>(); }
auto& kernels() { return immortal<HandleTable<KernelHandle, Kernel>>(); }

struct ManagedVariablePool : Pool {
  ManagedVariablePool() : Pool(nullptr, MemoryKind::Managed) {}
};

void decode(Module& module, std::string_view bytes) {
  if (!isPtx(bytes)) {
    module.image = image::decode(bytes);
  } else {
    module.ptx = std::make_shared<PtxModule>(bytes);
    module.image = module.ptx->outline();
    module.managed = module.ptx->hasManagedVariables();
  }
  module.kernels.resize(module.image.kernels.size());
  for (size_t index = 0; index < module.image.kernels.size(); ++index)
    module.kernelIndices.emplace(module.ptx ? module.ptx->kernelName(index)
                                            : std::string_view(module.image.kernels[index].name),
                                 index);
  module.encoded = nullptr;
}

std::shared_ptr<Module> decodedModule(ModuleHandle handle) {
  std::shared_ptr<Module> module = modules().at(handle);
  const std::scoped_lock lock(module->mutex);
  if (module->encoded)
    decode(*module,
           {static_cast<const char*>(module->encoded), image::encodedSize(module->encoded)});
  return module;
}

ModuleHandle addModule(const std::shared_ptr<Module>& module) {
  module->id = uniqueId();
  return module->handle = modules().add(module);
}

KernelHandle kernelAt(const std::shared_ptr<Module>& module, size_t index) {
  const std::scoped_lock lock(module->mutex);
  KernelHandle& handle = module->kernels[index];
  if (!handle)
    handle =
        kernels().add(std::make_shared<Kernel>(uniqueId(), module, module->image.kernels[index]));
  return handle;
}

void translate(Kernel& kernel) {
  Module& module = *kernel.module;
  const size_t index = &kernel.manifest - module.image.kernels.data();
  try {
    kernel.translation = module.ptx->translate(index);
  } catch (const Error& error) {
    warn(kernel.refusal = error.what());
    return;
  }
  module.image.kernels[index] = std::move(kernel.translation.kernels.front());
}

/// The variables' first bytes when they lie at `address`; zeros follow.
std::string initialValues(const image::Image& image, uint64_t address) {
  std::string bytes = image.initialBytes.frame.empty() ? "" : image.initialBytes.unpack();
  require(bytes.size() <= image.variableBytes, Status::InvalidImage, "the variables overrun");
  for (const uint64_t offset : image.relocations) {
    uint64_t word = 0;
    bytes.resize(std::max(bytes.size(), offset + sizeof word));
    std::memcpy(&word, &bytes[offset], sizeof word);
    word += address;
    std::memcpy(&bytes[offset], &word, sizeof word);
  }
  return bytes;
}

uintptr_t allocateVariables(const image::Image& image, Pool& pool) {
  const size_t slack = image.variableAlignment > kAllocationAlignment ? image.variableAlignment : 0;
  require(image.variableBytes < SIZE_MAX - slack, Status::OutOfMemory,
          "the variables are too large");
  return roundUp(addressOf(pool.allocate(image.variableBytes + slack, Keeper::Core)),
                 image.variableAlignment);
}

/// Null if they are not managed. Their pool never takes memory back, so they start as zeros.
uintptr_t managedVariablesOf(Module& module) {
  const std::scoped_lock lock(module.mutex);
  if (!module.managed || module.managedVariables != 0) return module.managedVariables;
  const uintptr_t address = allocateVariables(module.image, immortal<ManagedVariablePool>());
  bringHome(*addressSpace().slabAt(address));
  const std::string values = initialValues(module.image, address);
  values.copy(pointerTo(address), values.size());
  return module.managedVariables = address;
}

/// Where the module's variables have been made so far.
std::vector<uintptr_t> placesOfVariables(Module& module) {
  std::vector<uintptr_t> places;
  for (Context* context : openContexts()) {
    const std::scoped_lock lock(context->setupMutex);
    const auto found = context->moduleVariables.find(module.id);
    if (found != context->moduleVariables.end() && found->second != 0)
      places.push_back(found->second);
  }
  const std::scoped_lock lock(module.mutex);
  if (module.managedVariables != 0) places.push_back(module.managedVariables);
  return places;
}

void releaseVariables(uintptr_t address) {
  const std::optional<Allocation> allocation = addressSpace().allocationAt(address);
  if (allocation && addressSpace().remove(allocation->begin(), [](const auto&) { return true; }))
    reclaimAfterPendingWork(*allocation);
}

} // namespace

std::shared_ptr<Kernel> kernelOf(KernelHandle handle) {
  std::shared_ptr<Kernel> kernel = kernels().at(handle);
  if (!kernel->module->ptx) return kernel;
  std::call_once(kernel->translated, translate, *kernel);
  if (!kernel->refusal.empty()) throw Error(Status::BuildFailed, kernel->refusal);
  return kernel;
}

uintptr_t variablesOf(Module& module, Context& context) {
  const image::Image& image = module.image;
  if (image.variableBytes == 0) return 0;
  if (const uintptr_t address = managedVariablesOf(module)) return address;
  const std::scoped_lock lock(context.setupMutex);
  uintptr_t& known = context.moduleVariables[module.id];
  if (known != 0) return known;
  const uintptr_t address = allocateVariables(image, context.pool(MemoryKind::Device));
  context.initialize(address, image.variableBytes, initialValues(image, address));
  return known = address;
}

ModuleHandle loadModule(std::string_view image) {
  checkProcess();
  const auto module = std::make_shared<Module>();
  try {
    decode(*module, image);
  } catch (const image::FormatError& error) {
    throw Error(Status::InvalidImage, error.what());
  }
  return addModule(module);
}

void checkPtx(std::string_view text, PtxCheck check) {
  const PtxModule module(text);
  if (check == PtxCheck::Complete) module.checkLinked();
}

ModuleHandle registerModule(const void* image) {
  require(image != nullptr, Status::InvalidValue, "the image is null");
  const auto module = std::make_shared<Module>();
  module->encoded = image;
  return addModule(module);
}

void unloadModule(ModuleHandle handle) {
  if (!isProcessUsable()) return;
  const std::shared_ptr<Module> module = modules().remove(handle);
  std::vector<uint64_t> kernelIds;
  for (KernelHandle kernel : module->kernels)
    if (kernel) kernelIds.push_back(kernels().remove(kernel)->id);
  if (kernelIds.empty() && module->image.variableBytes == 0) return;
  for (Context* context : openContexts()) {
    guarded("unloading a module", [&] {
      waitForContext(*context);
      const std::scoped_lock setup(context->setupMutex);
      if (const auto variables = context->moduleVariables.extract(module->id))
        releaseVariables(variables.mapped());
    });
    const ContextLock lock(context->mutex);
    for (const uint64_t id : kernelIds) context->kernels.erase(id);
  }
}

KernelHandle findKernel(ModuleHandle handle, std::string_view name) {
  const std::shared_ptr<Module> module = decodedModule(handle);
  const auto found = module->kernelIndices.find(name);
  if (found == module->kernelIndices.end())
    throw Error(Status::NotFound, "the module has no kernel " + std::string(name));
  return kernelAt(module, found->second);
}

std::vector<KernelHandle> moduleKernels(ModuleHandle handle) {
  const std::shared_ptr<Module> module = decodedModule(handle);
  std::vector<KernelHandle> handles(module->image.kernels.size());
  for (size_t index = 0; index < handles.size(); ++index) handles[index] = kernelAt(module, index);
  return handles;
}

DeviceVariable findVariable(ModuleHandle handle, std::string_view name) {
  const std::shared_ptr<Module> module = decodedModule(handle);
  const auto& variables = module->image.variables;
  const auto found = std::ranges::find(variables, name, &image::Variable::name);
  if (name.empty() || found == variables.end())
    throw Error(Status::NotFound, "the module has no variable " + std::string(name));
  uintptr_t address = managedVariablesOf(*module);
  if (address == 0) address = variablesOf(*module, currentContext());
  return {pointerTo(address + found->offset), found->size};
}

std::optional<DeviceVariable> variableAt(const void* pointer) {
  const uintptr_t address = addressOf(pointer);
  const std::optional<Allocation> allocation = addressSpace().allocationAt(address);
  if (!allocation || allocation->keeper != Keeper::Core) return std::nullopt;
  for (const auto& module : modules().all())
    for (const uintptr_t place : placesOfVariables(*module))
      for (const image::Variable& variable : module->image.variables)
        if (address - (place + variable.offset) < variable.size)
          return DeviceVariable{pointerTo(place + variable.offset), variable.size};
  return std::nullopt;
}

void makeVariablesManaged(ModuleHandle handle) {
  const std::shared_ptr<Module> module = modules().at(handle);
  const std::scoped_lock lock(module->mutex);
  module->managed = true;
}

KernelInfo kernelInfo(KernelHandle handle) {
  Context& context = currentContext();
  const std::shared_ptr<Kernel> kernel = kernelOf(handle);
  const image::Image& image = kernel->module->image;
  KernelInfo info{kernel->module->handle, &kernel->manifest, static_cast<int>(image.architecture)};
  for (const image::Variable& variable : image.variables)
    if (variable.isConstant != 0) info.constantBytes += variable.size;
  info.maxThreadsPerBlock = maxThreadsPerBlock(kernel->manifest, context.hardware.properties);
  const ContextLock lock(context.mutex);
  info.maxDynamicSharedBytes = builtKernelOf(*kernel, context).maxDynamicSharedBytes;
  return info;
}

void setMaxDynamicSharedBytes(KernelHandle handle, size_t bytes) {
  Context& context = currentContext();
  const std::shared_ptr<Kernel> kernel = kernelOf(handle);
  const size_t limit = context.hardware.properties.sharedPerBlockOptIn;
  require(bytes <= limit && bytes + kernel->manifest.staticSharedBytes <= limit,
          Status::InvalidValue, "the device does not offer so much shared memory");
  const ContextLock lock(context.mutex);
  builtKernelOf(*kernel, context).maxDynamicSharedBytes = bytes;
}

int activeBlocksPerMultiprocessor(KernelHandle handle, int blockThreads,
                                  size_t dynamicSharedBytes) {
  require(blockThreads > 0, Status::InvalidValue, "the block is empty");
  const KernelInfo info = kernelInfo(handle);
  if (blockThreads > info.maxThreadsPerBlock || dynamicSharedBytes > info.maxDynamicSharedBytes)
    return 0;
  // OpenCL cannot say how many work-groups share a compute unit.
  if (hasArgument(*info.manifest, image::ArgumentKind::GridBarrierAddress)) return 1;
  const DeviceProperties& device = currentContext().hardware.properties;
  const size_t shared = std::max<size_t>(info.manifest->staticSharedBytes + dynamicSharedBytes, 1);
  return static_cast<int>(
      std::min<size_t>({static_cast<size_t>(device.maxBlocksPerMultiprocessor),
                        device.maxThreadsPerMultiprocessor / roundUp(blockThreads, device.warpSize),
                        device.sharedPerMultiprocessor / shared}));
}

} // namespace culantro::core

#include "runtime/api/kernels.h"

#include "runtime/api/handle_table.h"
#include "runtime/core/device.h"
#include "runtime/core/stream.h"

namespace culantro::api {
namespace {

struct Carveout {
  int percent = cudaSharedmemCarveoutDefault;
};

auto& carveouts() { return immortal<HandleTable<core::KernelHandle, Carveout>>(); }

const core::DeviceProperties& currentProperties() {
  return core::deviceProperties(core::currentDevice());
}

std::string_view parameterBlock(void** extra) {
  constexpr uintptr_t kBufferPointer = 1;
  constexpr uintptr_t kBufferSize = 2;
  const char* block = nullptr;
  size_t bytes = 0;
  for (; *extra; extra += 2) {
    const auto key = reinterpret_cast<uintptr_t>(extra[0]);
    requireValue(key == kBufferPointer || key == kBufferSize, "unknown launch parameter");
    if (key == kBufferPointer)
      block = static_cast<const char*>(extra[1]);
    else
      bytes = *nonNull(static_cast<const size_t*>(extra[1]));
  }
  return {listOf(block, bytes).data(), bytes};
}

/// The event that an attribute asks to have recorded with the launch, if any.
cudaEvent_t eventOf(const cudaLaunchAttribute& attribute) {
  if (attribute.id == cudaLaunchAttributeProgrammaticEvent)
    return attribute.val.programmaticEvent.event;
  if (attribute.id == cudaLaunchAttributeLaunchCompletionEvent)
    return attribute.val.launchCompletionEvent.event;
  return nullptr;
}

/// A block that can never run is left for the launch itself to refuse.
void checkResidency(core::KernelHandle kernel, const core::LaunchShape& shape) {
  const core::DeviceProperties& device = currentProperties();
  const uint64_t threads = shape.block.volume();
  if (threads == 0 || threads > static_cast<uint64_t>(device.maxThreadsPerBlock)) return;
  const uint64_t blocks = core::activeBlocksPerMultiprocessor(kernel, static_cast<int>(threads),
                                                              shape.dynamicSharedBytes);
  require(blocks == 0 || shape.grid.volume() <= blocks * device.multiprocessors,
          cudaErrorCooperativeLaunchTooLarge, "the blocks cannot all run at once");
}

} // namespace

cudaFuncAttributes kernelAttributes(core::KernelHandle kernel) {
  const core::KernelInfo info = core::kernelInfo(kernel);
  const core::DeviceProperties& device = currentProperties();
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = info.manifest->staticSharedBytes;
  attributes.constSizeBytes = info.constantBytes;
  attributes.localSizeBytes = info.manifest->privateBytes;
  attributes.maxThreadsPerBlock = info.maxThreadsPerBlock;
  // OpenCL does not count registers. This many never limit occupancy, and may be divided by.
  attributes.numRegs = device.registersPerBlock / device.maxThreadsPerMultiprocessor;
  attributes.ptxVersion = attributes.binaryVersion = info.architecture / 10;
  attributes.maxDynamicSharedSizeBytes = static_cast<int>(info.maxDynamicSharedBytes);
  attributes.preferredShmemCarveout = carveouts().find(kernel).value_or(Carveout{}).percent;
  return attributes;
}

void setKernelAttribute(core::KernelHandle kernel, cudaFuncAttribute attribute, int value) {
  core::kernelInfo(kernel);
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    requireValue(value >= 0, "the size is negative");
    core::setMaxDynamicSharedBytes(kernel, value);
    return;
  }
  requireValue(attribute == cudaFuncAttributePreferredSharedMemoryCarveout,
               "the attribute cannot be set");
  requireValue(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared,
               "not a percentage");
  carveouts().set(kernel, {value});
}

void checkKernelHint(core::KernelHandle kernel, unsigned hint, unsigned largest) {
  core::kernelInfo(kernel);
  requireValue(hint <= largest, "unknown preference");
}

const char* kernelName(core::KernelHandle kernel) {
  return core::kernelInfo(kernel).manifest->name.c_str();
}

void describeParameter(core::KernelHandle kernel, size_t index, size_t* offset, size_t* bytes) {
  const auto& parameters = core::kernelInfo(kernel).manifest->parameters;
  requireValue(index < parameters.size(), "the kernel has no such parameter");
  Result(offset).set(parameters[index].offset);
  setIfWanted(bytes, parameters[index].size);
}

int activeBlocks(core::KernelHandle kernel, int threads, size_t sharedBytes, unsigned flags) {
  requireFlags(flags, cudaOccupancyDisableCachingOverride);
  requireValue(threads > 0, "a block has threads");
  return core::activeBlocksPerMultiprocessor(kernel, threads, sharedBytes);
}

size_t availableSharedBytes(core::KernelHandle kernel, int blocks, int threads) {
  requireValue(blocks > 0 && activeBlocks(kernel, threads, 0, 0) >= blocks,
               "so many blocks never fit");
  size_t fitting = 0;
  size_t tooMany = core::kernelInfo(kernel).maxDynamicSharedBytes + 1;
  while (tooMany - fitting > 1) {
    const size_t middle = (fitting + tooMany) / 2;
    (activeBlocks(kernel, threads, middle, 0) >= blocks ? fitting : tooMany) = middle;
  }
  return fitting;
}

void suggestBlockSize(int* blocks, int* threads, core::KernelHandle kernel,
                      const std::function<size_t(int)>& sharedBytesFor, int threadLimit,
                      unsigned flags) {
  requireValue(blocks && threads && threadLimit >= 0, "a result is null or the limit negative");
  const core::DeviceProperties& device = currentProperties();
  int size = core::kernelInfo(kernel).maxThreadsPerBlock;
  if (threadLimit > 0) size = std::min(size, threadLimit);
  int bestActive = 0;
  int bestSize = 0;
  for (; size > 0; size = (size - 1) / device.warpSize * device.warpSize) {
    const int active = activeBlocks(kernel, size, sharedBytesFor(size), flags);
    if (active * size <= bestActive * bestSize) continue;
    bestActive = active;
    bestSize = size;
  }
  *blocks = bestActive * device.multiprocessors;
  *threads = bestSize;
}

std::string packArguments(core::KernelHandle kernel, Arguments arguments) {
  if (!arguments.extra) return core::packParameters(kernel, arguments.each);
  requireValue(!arguments.each, "the arguments are given twice");
  const image::Kernel& manifest = *core::kernelInfo(kernel).manifest;
  std::string block(parameterBlock(arguments.extra));
  // The caller's structure may have more or less padding at its end than our block.
  const size_t needed = manifest.parameters.empty()
                            ? 0
                            : manifest.parameters.back().offset + manifest.parameters.back().size;
  requireValue(block.size() >= needed, "the parameter block is too short");
  block.resize(manifest.parameterBytes);
  return block;
}

/// The attributes not named here only allow an earlier start or tune a cache.
void applyAttribute(const cudaLaunchAttribute& attribute, core::LaunchShape& shape) {
  requireValue(static_cast<unsigned>(attribute.id) <=
                   cudaLaunchAttributeNvlinkUtilCentricScheduling,
               "unknown launch attribute");
  if (attribute.id == cudaLaunchAttributeCooperative)
    shape.cooperative = attribute.val.cooperative != 0;
  if (attribute.id == cudaLaunchAttributeClusterDimension) {
    const auto [x, y, z] = attribute.val.clusterDim;
    require(std::max({x, y, z}) <= 1, cudaErrorInvalidClusterSize, "a cluster is one block");
  }
}

void launch(core::KernelHandle kernel, core::LaunchShape shape, Arguments arguments,
            cudaStream_t stream, std::span<const cudaLaunchAttribute> attributes) {
  for (const cudaLaunchAttribute& attribute : attributes) applyAttribute(attribute, shape);
  if (shape.cooperative) checkResidency(kernel, shape);
  if (arguments.extra)
    core::launchPacked(kernel, shape, packArguments(kernel, arguments), stream);
  else
    core::launch(kernel, shape, arguments.each, stream);
  for (const cudaLaunchAttribute& attribute : attributes)
    if (cudaEvent_t event = eventOf(attribute)) core::recordEvent(event, stream);
}

} // namespace culantro::api

#include "runtime/api/memory.h"

#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"
#include "runtime/api/pools.h"
#include "runtime/core/device.h"
#include "runtime/core/stream.h"

namespace culantro::api {
namespace {

constexpr size_t kPitchAlignment = 512;

void* owned(void* memory, void (*release)(void*)) {
  own(memory, release);
  return memory;
}

core::AllocationInfo hostAllocation(const void* memory) {
  const auto allocation = core::findAllocation(memory);
  requireValue(allocation && allocation->kind != core::MemoryKind::Device,
               "the memory is neither pinned nor registered");
  return *allocation;
}

void requireManaged(const void* memory, size_t bytes) {
  const auto allocation = core::findAllocation(memory);
  requireValue(allocation && allocation->kind == core::MemoryKind::Managed,
               "the memory is not managed");
  const size_t offset = static_cast<const char*>(memory) - static_cast<char*>(allocation->base);
  requireValue(fits(offset, bytes, allocation->size), "the range passes the allocation's end");
}

void checkLocation(cudaMemLocation location) {
  requireValue(location.type >= cudaMemLocationTypeDevice &&
                   location.type <= cudaMemLocationTypeHostNumaCurrent,
               "unknown kind of location");
  if (location.type == cudaMemLocationTypeDevice) core::deviceProperties(location.id);
}

} // namespace

void* allocateDevice(size_t bytes) { return owned(core::allocateDevice(bytes), core::freeDevice); }

cudaPitchedPtr allocatePitched(cudaExtent extent) {
  const size_t units = extent.width / kPitchAlignment + (extent.width % kPitchAlignment != 0);
  const size_t pitch = checkedProduct(units, kPitchAlignment, cudaErrorMemoryAllocation);
  const size_t rows = checkedProduct(extent.height, extent.depth, cudaErrorMemoryAllocation);
  return {allocateDevice(checkedProduct(pitch, rows, cudaErrorMemoryAllocation)), pitch,
          extent.width, extent.height};
}

void* allocateManaged(size_t bytes, unsigned flags) {
  requireValue(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost, "unknown attachment");
  return owned(core::allocateManaged(bytes, flags), core::freeDevice);
}

void freeDevice(void* memory) {
  // Forgotten first: once it is free, another thread may be given the same address.
  disown(memory);
  forgetPoolAllocation(memory);
  core::freeDevice(memory);
}

void describeMemoryUse(size_t* freeBytes, size_t* totalBytes) {
  const core::MemoryUse use = core::memoryUse(core::currentDevice());
  setIfWanted(freeBytes, use.total - std::min(use.used, use.total));
  setIfWanted(totalBytes, use.total);
}

void* allocatePinned(size_t bytes, unsigned flags) {
  requireFlags(flags, cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
  return owned(core::allocatePinned(bytes, flags), core::freePinned);
}

void freePinned(void* memory) {
  disown(memory);
  core::freePinned(memory);
}

void registerHost(void* memory, size_t bytes, unsigned flags) {
  requireFlags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory |
                          cudaHostRegisterReadOnly);
  require((flags & cudaHostRegisterIoMemory) == 0, cudaErrorNotSupported,
          "I/O memory cannot be registered");
  requireValue(bytes > 0, "the range is empty");
  core::registerHost(nonNull(memory), bytes, flags);
  own(memory, core::unregisterHost);
}

void unregisterHost(void* memory) {
  core::unregisterHost(nonNull(memory));
  disown(memory);
}

void* mappedAddress(void* host, unsigned flags) {
  requireFlags(flags, 0);
  hostAllocation(host);
  return host;
}

unsigned pinnedFlags(const void* memory) {
  const core::AllocationInfo allocation = hostAllocation(memory);
  requireValue(allocation.kind != core::MemoryKind::Managed, "the memory is managed");
  return allocation.flags | cudaHostAllocMapped;
}

void prefetch(const void* memory, size_t bytes, cudaMemLocation location, unsigned flags,
              cudaStream_t stream) {
  requireFlags(flags, 0);
  checkLocation(location);
  core::streamInfo(stream);
  requireManaged(memory, bytes);
}

void advise(const void* memory, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  requireValue(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy,
               "unknown advice");
  if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
    checkLocation(location);
  requireManaged(memory, bytes);
}

void attachToStream(cudaStream_t stream, const void* memory, size_t bytes, unsigned flags) {
  requireValue(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
                   flags == cudaMemAttachSingle,
               "unknown attachment");
  core::streamInfo(stream);
  requireManaged(memory, bytes);
}

} // namespace culantro::api

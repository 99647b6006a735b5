#include "runtime/core/memory.h"

#include "runtime/core/internal/capture.h"
#include "runtime/core/internal/host_access.h"
#include "runtime/core/internal/migration.h"
#include "runtime/core/internal/transfer.h"

namespace culantro::core {
namespace {

/// cudaHostAllocMapped, cudaHostRegisterMapped and their driver twins.
constexpr unsigned kMappedFlag = 2;

void* allocate(MemoryKind kind, size_t bytes, unsigned flags) {
  Context& context = currentContext();
  return bytes == 0 ? nullptr : context.pool(kind).allocate(bytes, Keeper::Program, flags);
}

template <typename... Kinds>
std::optional<Allocation> takeFromProgram(const void* pointer, Kinds... kinds) {
  return addressSpace().remove(addressOf(pointer), [&](const Allocation& allocation) {
    return allocation.keeper == Keeper::Program && ((allocation.info.kind == kinds) || ...);
  });
}

template <typename... Kinds>
void freeNow(void* pointer, Kinds... kinds) {
  currentContext();
  if (!pointer || addressSpace().leaveToGraph(addressOf(pointer))) return;
  const std::optional<Allocation> allocation = takeFromProgram(pointer, kinds...);
  require(allocation.has_value(), Status::InvalidValue,
          "the pointer is not a live allocation of this kind");
  reclaimAfterPendingWork(*allocation);
}

/// A block that the stream has freed, and that would not be more than half wasted.
std::optional<AddressRange> reuseFreedBlock(Stream& stream, size_t bytes) {
  const ContextLock lock(stream.context.mutex);
  auto& blocks = stream.freedBlocks;
  const auto fit = std::ranges::find_if(blocks, [&](const Stream::FreedBlock& block) {
    const size_t size = block.range.end - block.range.begin;
    return bytes <= size && size <= 2 * roundUp(bytes, kAllocationAlignment);
  });
  if (fit == blocks.end()) return std::nullopt;
  const AddressRange range = fit->range;
  blocks.erase(fit);
  return range;
}

} // namespace

void reclaimAfterPendingWork(const Allocation& allocation) {
  Slab& slab = *allocation.slab;
  Context* owner = slab.owner;
  if (slab.kind != MemoryKind::Device)
    for (Context* other : openContexts())
      if (other != owner) guarded("free", [&] { waitForContext(*other); });
  if (owner) waitForContext(*owner);
  if (slab.kind == MemoryKind::Registered) {
    addressSpace().removeSlab(slab);
  } else if (owner) {
    owner->pool(slab.kind).reclaim(allocation.reservation());
  }
}

void* allocateDevice(size_t bytes) { return allocate(MemoryKind::Device, bytes, 0); }

void* allocatePinned(size_t bytes, unsigned flags) {
  if ((flags & kMappedFlag) != 0) notePinnedMemoryUse();
  return allocate(MemoryKind::Pinned, bytes, flags);
}

void* allocateManaged(size_t bytes, unsigned flags) {
  void* pointer = allocate(MemoryKind::Managed, bytes, flags);
  // The program will fill it next, perhaps by a system call, which cannot fault it home.
  if (const auto slab = addressSpace().slabAt(addressOf(pointer))) bringHome(*slab);
  return pointer;
}

void freeDevice(void* pointer) { freeNow(pointer, MemoryKind::Device, MemoryKind::Managed); }

void freePinned(void* pointer) { freeNow(pointer, MemoryKind::Pinned); }

void registerHost(void* pointer, size_t bytes, unsigned flags) {
  Context& context = currentContext();
  const auto slab = std::make_shared<Slab>();
  slab->kind = MemoryKind::Registered;
  slab->owner = &context;
  slab->begin = addressOf(pointer);
  slab->end = slab->begin + bytes;
  require(pointer && slab->begin < slab->end, Status::InvalidValue, "the range is empty");
  if (!addressSpace().addSlab(slab)) {
    const auto other = addressSpace().slabAt(slab->begin);
    throw Error(other && other->kind != MemoryKind::Registered
                    ? Status::InvalidValue
                    : Status::HostMemoryAlreadyRegistered,
                "the range overlaps memory that CUDA already knows");
  }
  addressSpace().add({{pointer, bytes, MemoryKind::Registered, context.ordinal, flags}, bytes});
  if ((flags & kMappedFlag) != 0) notePinnedMemoryUse();
}

void unregisterHost(void* pointer) {
  currentContext();
  require(pointer != nullptr, Status::InvalidValue, "the pointer is null");
  const std::optional<Allocation> allocation = takeFromProgram(pointer, MemoryKind::Registered);
  require(allocation.has_value(), Status::HostMemoryNotRegistered,
          "the pointer does not start a registered range");
  reclaimAfterPendingWork(*allocation);
}

void* allocateAsync(size_t bytes, StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  if (bytes == 0) return nullptr;
  if (isCaptured(*stream)) return captureAllocation(*stream, bytes);
  Context& context = stream->context;
  const std::optional<AddressRange> block = reuseFreedBlock(*stream, bytes);
  if (!block) return context.pool(MemoryKind::Device).allocate(bytes, Keeper::Program);
  addressSpace().add({{pointerTo(block->begin), bytes, MemoryKind::Device, context.ordinal},
                      block->end - block->begin});
  return pointerTo(block->begin);
}

void freeAsync(void* pointer, StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  if (!pointer) return;
  if (isCaptured(*stream)) {
    captureFree(*stream, pointer);
    return;
  }
  if (addressSpace().leaveToGraph(addressOf(pointer))) return;
  const std::optional<Allocation> allocation = takeFromProgram(pointer, MemoryKind::Device);
  require(allocation.has_value(), Status::InvalidValue, "the pointer is not a live allocation");
  if (allocation->slab->owner != &stream->context) {
    waitForStream(*stream);
    reclaimAfterPendingWork(*allocation);
    return;
  }
  // Empty work, so that the free follows all that the stream follows.
  const Submission ordering(*stream);
  stream->freedBlocks.push_back({allocation->reservation(), stream->enqueued + 1});
}

std::optional<AllocationInfo> findAllocation(const void* pointer) {
  checkProcess();
  const std::optional<Allocation> allocation = addressSpace().allocationAt(addressOf(pointer));
  return allocation ? std::optional(allocation->info) : std::nullopt;
}

void copy(const Copy& copy, StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  forbidCapture(*stream);
  keepPace(*stream);
  if (enqueueCopy(copy, *stream, true)) waitForStream(*stream);
}

void copyAsync(const Copy& copy, StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  if (isCaptured(*stream)) {
    checkCopy(copy);
    captureStep(*stream, {copy});
  } else {
    keepPace(*stream);
    enqueueCopy(copy, *stream);
  }
}

void fill(const Fill& fill, StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  forbidCapture(*stream);
  keepPace(*stream);
  if (enqueueFill(fill, *stream)) waitForStream(*stream);
}

void fillAsync(const Fill& fill, StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  if (isCaptured(*stream)) {
    checkFill(fill);
    captureStep(*stream, {fill});
  } else {
    keepPace(*stream);
    enqueueFill(fill, *stream);
  }
}

} // namespace culantro::core

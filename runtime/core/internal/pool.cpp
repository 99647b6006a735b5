#include "runtime/core/internal/pool.h"

#include "runtime/core/internal/context.h"
#include "runtime/core/internal/host_access.h"
#include "runtime/core/log.h"

#include <unistd.h>

namespace culantro::core {
namespace {

constexpr size_t kFirstDeviceSlab = 16 * kMebibyte;
constexpr size_t kFirstHostSlab = 2 * kMebibyte;
/// Keeps offsets within the 32 bits that CLBlast has for them.
constexpr size_t kLargestSharedSlab = 2048 * kMebibyte;
/// The share of memory that may lie unused in empty slabs, and in the newest one.
constexpr size_t kSlackDivisor = 16;
/// The share of what is allocated that may lie stranded at the ends of older slabs.
constexpr size_t kStrandedDivisor = 12;
/// Keeps an overrun from landing in the next allocation, where it would pass the check.
constexpr size_t kCheckedGap = 64 * kKibibyte;
constexpr size_t kSmallestWithGap = 16 * kKibibyte;

size_t hostMemoryBytes() {
  static const size_t bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return bytes;
}

} // namespace

Pool::~Pool() {
  for (const auto& slab : slabs_) addressSpace().removeSlab(*slab);
}

size_t Pool::capacity() const {
  return kind_ == MemoryKind::Device ? owner_->hardware.properties.totalMemory : hostMemoryBytes();
}

void* Pool::allocate(size_t bytes, Keeper keeper, unsigned flags) {
  require(bytes < capacity(), Status::OutOfMemory, "the allocation is larger than the memory");
  size_t gap = kind_ == MemoryKind::Device ? 0 : kHostAllocationGap;
  // A pointer to the end of a large array is then not taken for the start of the next.
  if (gap == 0 && bytes >= kSmallestWithGap && bytes % kAllocationAlignment == 0 &&
      bytes < owner_->hardware.properties.largestAllocation)
    gap = kAllocationAlignment;
  if (owner_ && owner_->hardware.checksBounds) gap += kCheckedGap;
  const size_t reserved = roundUp(bytes, kAllocationAlignment) + gap;
  if (const size_t cap = owner_ ? owner_->hardware.properties.largestAllocation : reserved;
      reserved > cap && kind_ != MemoryKind::Pinned) {
    const std::string message = "cannot allocate " + std::to_string(bytes) +
                                " bytes at once: " + owner_->hardware.properties.name +
                                " caps an allocation at " + std::to_string(cap) + " bytes";
    warnOnce(message);
    throw Error(Status::OutOfMemory, message);
  }
  std::optional<uintptr_t> address = tryTake(reserved);
  if (!address && owner_) {
    // Waiting frees stream-ordered memory, and lets empty slabs go.
    waitForContext(*owner_);
    address = tryTake(reserved);
  }
  if (!address) throw Error(Status::OutOfMemory, "the memory is exhausted");
  addressSpace().add(
      {{pointerTo(*address), bytes, kind_, owner_ ? owner_->ordinal : 0, flags}, reserved, keeper});
  return pointerTo(*address);
}

std::optional<uintptr_t> Pool::tryTake(size_t bytes) {
  const std::scoped_lock lock(mutex_);
  std::optional<uintptr_t> address = free_.take(bytes);
  if (!address) {
    trim(0);
    grow(bytes);
    address = free_.take(bytes);
  }
  if (address) takenBytes_ += bytes;
  return address;
}

void Pool::grow(size_t bytes) {
  const size_t needed = roundUp(bytes, kSlabPadding) + (2 * kSlabPadding);
  const size_t ceiling = std::min({kLargestSharedSlab, capacity() / kSlackDivisor,
                                   owner_ ? owner_->hardware.largestBuffer : kLargestSharedSlab});
  const size_t first = kind_ == MemoryKind::Device ? kFirstDeviceSlab : kFirstHostSlab;
  size_t generous = std::min(std::max(first, slabBytes_), ceiling);
  // A run of equal large allocations would otherwise strand up to half of each slab. Unequal ones
  // still do, so once too much lies stranded they get slabs of their own size.
  if (needed <= generous && needed > generous / kSlackDivisor) {
    const bool isWasteful = slabBytes_ - takenBytes_ > takenBytes_ / kStrandedDivisor;
    generous = isWasteful ? needed : roundDown(generous, needed);
  }
  for (const size_t size : {std::max(roundDown(generous, kSlabPadding), needed), needed}) {
    // Drivers hand out buffers lazily, and would only fail when the memory is first used.
    if (slabBytes_ + size > capacity()) continue;
    std::shared_ptr<Slab> slab;
    if (guarded("allocate", [&] { slab = createSlab(owner_, kind_, size); }) != Status::Success)
      continue;
    require(addressSpace().addSlab(slab), Status::Unknown,
            "a new slab overlaps host memory that was freed while still registered");
    if (owner_) owner_->attach(*slab);
    free_.give(slab->usableBegin(), slab->usableBytes());
    slabBytes_ += size;
    log(Topic::Memory, "new slab of " + std::to_string(size / kKibibyte) + " KiB at 0x" +
                           hexadecimal(slab->begin));
    slabs_.push_back(std::move(slab));
    return;
  }
}

void Pool::reclaim(AddressRange range) {
  const std::scoped_lock lock(mutex_);
  free_.give(range.begin, range.end - range.begin);
  takenBytes_ -= range.end - range.begin;
  trim(capacity() / kSlackDivisor);
}

void Pool::trim(size_t keptBytes) {
  if (!owner_ || slabBytes_ - takenBytes_ <= keptBytes) return;
  std::vector<std::shared_ptr<Slab>> empty;
  size_t emptyBytes = 0;
  for (const auto& slab : slabs_) {
    if (!free_.withdraw(slab->usableBegin(), slab->usableBytes())) continue;
    empty.push_back(slab);
    emptyBytes += slab->usableBytes();
  }
  for (const auto& slab : empty) {
    if (emptyBytes <= keptBytes || !owner_->detachIfIdle(*slab)) {
      free_.give(slab->usableBegin(), slab->usableBytes());
      continue;
    }
    emptyBytes -= slab->usableBytes();
    slabBytes_ -= slab->end - slab->begin;
    addressSpace().removeSlab(*slab);
    std::erase(slabs_, slab);
    log(Topic::Memory, "released the slab at 0x" + hexadecimal(slab->begin));
  }
}

} // namespace culantro::core

// Serves allocations of one kind from slabs that grow geometrically. Drivers allocate slowly, and
// every slab that a kernel may reach costs its launch an argument or a declaration.
#pragma once

#include "runtime/core/internal/address_space.h"
#include "runtime/core/internal/range_allocator.h"

namespace culantro::core {

class Pool {
public:
  Pool(Context* owner, MemoryKind kind) : owner_(owner), kind_(kind) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// Enters the allocation in the address space. Throws OutOfMemory.
  void* allocate(size_t bytes, Keeper keeper, unsigned flags = 0);
  /// Takes back the bytes of an allocation that has left the address space, and that no work uses.
  void reclaim(AddressRange range);

private:
  std::optional<uintptr_t> tryTake(size_t bytes);
  void grow(size_t bytes);
  /// Releases empty slabs, oldest first, until they hold no more than `keptBytes`.
  void trim(size_t keptBytes);
  [[nodiscard]] size_t capacity() const;

  Context* owner_;
  MemoryKind kind_;
  std::mutex mutex_;
  RangeAllocator free_;
  std::vector<std::shared_ptr<Slab>> slabs_;
  size_t slabBytes_ = 0;
  size_t takenBytes_ = 0;
};

} // namespace culantro::core

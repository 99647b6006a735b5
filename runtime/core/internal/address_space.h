// The process's one address space: every slab and every allocation, of all devices.
#pragma once

#include "runtime/core/internal/slab.h"

#include <atomic>
#include <map>
#include <optional>
#include <span>

namespace culantro::core {

/// Who frees an allocation.
enum class Keeper : uint8_t {
  Program,
  Core,
  Graph,      ///< Each replay uses it again, so it stays while its graph does.
  GraphAlone, ///< The same, and the program has freed it.
};

struct AddressRange {
  uintptr_t begin = 0;
  uintptr_t end = 0;
};

struct Allocation {
  AllocationInfo info;
  size_t reservedBytes = 0; ///< What it takes from its pool.
  Keeper keeper = Keeper::Program;
  Slab* slab = nullptr;

  [[nodiscard]] uintptr_t begin() const { return addressOf(info.base); }
  [[nodiscard]] uintptr_t end() const { return begin() + info.size; }
  [[nodiscard]] AddressRange reservation() const { return {begin(), begin() + reservedBytes}; }
};

class AddressSpace {
public:
  /// False if it overlaps another slab.
  bool addSlab(std::shared_ptr<Slab> slab);
  /// With its allocations.
  void removeSlab(const Slab& slab);
  std::shared_ptr<Slab> slabAt(uintptr_t address);
  /// All but those of device memory.
  std::vector<std::shared_ptr<Slab>> hostSlabs();
  [[nodiscard]] size_t hostSlabCount() const { return hostSlabCount_; }
  [[nodiscard]] bool hasManagedSlabs() const { return managedSlabCount_ != 0; }
  /// Whether one of these aligned words points into pinned or registered memory that the device
  /// cannot address.
  bool holdsMirroredAddress(std::string_view words, const Context& context);

  /// Fills in the slab, and the id if it has none.
  void add(Allocation allocation);
  /// The allocation that starts here, if `accept` agrees.
  std::optional<Allocation> remove(uintptr_t address,
                                   const std::function<bool(const Allocation&)>& accept);
  /// Whether an allocation starts here that a graph keeps; if so, notes that the program freed it.
  bool leaveToGraph(uintptr_t address);
  std::optional<Allocation> allocationAt(uintptr_t address);
  /// The allocations that overlap `range`, in address order.
  std::vector<AddressRange> allocationsIn(AddressRange range);
  /// Whether each of these starts an allocation of ours, and none also ends that of another.
  bool areUnambiguousStarts(std::span<const uintptr_t> addresses);
  /// From the first allocation of a pool's slab to the end of the padding of its last. CUDA lets
  /// programs overrun into that padding, and some do.
  AddressRange usedPart(const Slab& slab);
  size_t usedBytes(int device);

  /// The slab that holds these bytes, or null for pageable memory. Throws InvalidValue if they
  /// start in a slab and do not lie within one live allocation.
  std::shared_ptr<Slab> locate(uintptr_t address, size_t bytes);

private:
  [[nodiscard]] const std::shared_ptr<Slab>* findSlab(uintptr_t address) const;
  [[nodiscard]] const Allocation* findAllocation(uintptr_t address) const;
  void account(const Allocation& allocation, bool added);

  std::mutex mutex_;
  std::map<uintptr_t, std::shared_ptr<Slab>> slabs_;
  std::map<uintptr_t, Allocation> allocations_;
  std::map<int, size_t> usedBytes_;
  std::atomic<size_t> hostSlabCount_{0};
  std::atomic<size_t> managedSlabCount_{0};
};

inline AddressSpace& addressSpace() { return immortal<AddressSpace>(); }

} // namespace culantro::core

#include "runtime/core/internal/address_space.h"

#include "runtime/core/internal/handle_table.h"

#include <cstring>

namespace culantro::core {

bool AddressSpace::addSlab(std::shared_ptr<Slab> slab) {
  const std::scoped_lock lock(mutex_);
  const auto after = slabs_.lower_bound(slab->end);
  if (after != slabs_.begin() && std::prev(after)->second->end > slab->begin) return false;
  if (slab->kind != MemoryKind::Device) ++hostSlabCount_;
  if (slab->kind == MemoryKind::Managed) ++managedSlabCount_;
  const uintptr_t begin = slab->begin;
  slabs_.emplace(begin, std::move(slab));
  return true;
}

void AddressSpace::removeSlab(const Slab& slab) {
  std::shared_ptr<Slab> releasedAfterUnlocking;
  const std::scoped_lock lock(mutex_);
  const auto found = slabs_.find(slab.begin);
  if (found == slabs_.end()) return;
  releasedAfterUnlocking = std::move(found->second);
  slabs_.erase(found);
  if (slab.kind != MemoryKind::Device) --hostSlabCount_;
  if (slab.kind == MemoryKind::Managed) --managedSlabCount_;
  auto next = allocations_.lower_bound(slab.begin);
  while (next != allocations_.end() && next->first < slab.end) {
    account(next->second, false);
    next = allocations_.erase(next);
  }
}

std::shared_ptr<Slab> AddressSpace::slabAt(uintptr_t address) {
  const std::scoped_lock lock(mutex_);
  const auto* slab = findSlab(address);
  return slab ? *slab : nullptr;
}

std::vector<std::shared_ptr<Slab>> AddressSpace::hostSlabs() {
  std::vector<std::shared_ptr<Slab>> slabs;
  if (hostSlabCount_ == 0) return slabs;
  const std::scoped_lock lock(mutex_);
  for (const auto& entry : slabs_)
    if (entry.second->kind != MemoryKind::Device) slabs.push_back(entry.second);
  return slabs;
}

bool AddressSpace::holdsMirroredAddress(std::string_view words, const Context& context) {
  const std::scoped_lock lock(mutex_);
  if (slabs_.empty()) return false;
  const AddressRange all{slabs_.begin()->first, slabs_.rbegin()->second->end};
  for (uintptr_t word = 0; words.size() >= sizeof word; words.remove_prefix(sizeof word)) {
    std::memcpy(&word, words.data(), sizeof word);
    const auto* slab = word >= all.begin && word < all.end ? findSlab(word) : nullptr;
    if (slab && (*slab)->kind != MemoryKind::Device && !(*slab)->migrates() &&
        !(*slab)->isAddressableBy(context))
      return true;
  }
  return false;
}

void AddressSpace::add(Allocation allocation) {
  if (allocation.info.id == 0) allocation.info.id = uniqueId();
  const std::scoped_lock lock(mutex_);
  allocation.slab = findSlab(allocation.begin())->get();
  account(allocation, true);
  allocations_.emplace(allocation.begin(), allocation);
}

std::optional<Allocation>
AddressSpace::remove(uintptr_t address, const std::function<bool(const Allocation&)>& accept) {
  const std::scoped_lock lock(mutex_);
  const auto found = allocations_.find(address);
  if (found == allocations_.end() || !accept(found->second)) return std::nullopt;
  const Allocation allocation = found->second;
  account(allocation, false);
  allocations_.erase(found);
  return allocation;
}

bool AddressSpace::leaveToGraph(uintptr_t address) {
  const std::scoped_lock lock(mutex_);
  const auto found = allocations_.find(address);
  if (found == allocations_.end() || found->second.keeper < Keeper::Graph) return false;
  found->second.keeper = Keeper::GraphAlone;
  return true;
}

std::optional<Allocation> AddressSpace::allocationAt(uintptr_t address) {
  const std::scoped_lock lock(mutex_);
  const Allocation* allocation = findAllocation(address);
  return allocation ? std::optional(*allocation) : std::nullopt;
}

std::vector<AddressRange> AddressSpace::allocationsIn(AddressRange range) {
  const std::scoped_lock lock(mutex_);
  if (const Allocation* first = findAllocation(range.begin)) range.begin = first->begin();
  std::vector<AddressRange> ranges;
  for (auto next = allocations_.lower_bound(range.begin);
       next != allocations_.end() && next->first < range.end; ++next)
    ranges.push_back({next->second.begin(), next->second.end()});
  return ranges;
}

bool AddressSpace::areUnambiguousStarts(std::span<const uintptr_t> addresses) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(addresses, [&](uintptr_t address) {
    const auto found = allocations_.find(address);
    // One array may be registered in several parts.
    if (found == allocations_.end() || found->second.info.kind == MemoryKind::Registered)
      return false;
    if (found == allocations_.begin()) return true;
    const Allocation& before = std::prev(found)->second;
    return before.end() != address || std::ranges::count(addresses, before.begin()) == 0;
  });
}

AddressRange AddressSpace::usedPart(const Slab& slab) {
  const std::scoped_lock lock(mutex_);
  const auto first = allocations_.lower_bound(slab.begin);
  const auto last = allocations_.lower_bound(slab.end);
  if (first == last) return {slab.begin, slab.begin};
  return {first->first, roundUp(std::prev(last)->second.end(), kAllocationAlignment)};
}

size_t AddressSpace::usedBytes(int device) {
  const std::scoped_lock lock(mutex_);
  return usedBytes_[device];
}

std::shared_ptr<Slab> AddressSpace::locate(uintptr_t address, size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const auto* slab = findSlab(address);
  if (!slab) return nullptr;
  const Allocation* allocation = findAllocation(address);
  require(allocation != nullptr, Status::InvalidValue, "the pointer is in no live allocation");
  require(bytes <= allocation->end() - address, Status::InvalidValue,
          "the range runs past the end of its allocation");
  return *slab;
}

const std::shared_ptr<Slab>* AddressSpace::findSlab(uintptr_t address) const {
  const auto after = slabs_.upper_bound(address);
  if (after == slabs_.begin()) return nullptr;
  const std::shared_ptr<Slab>& slab = std::prev(after)->second;
  return address < slab->end ? &slab : nullptr;
}

const Allocation* AddressSpace::findAllocation(uintptr_t address) const {
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin()) return nullptr;
  const Allocation& allocation = std::prev(after)->second;
  return address < allocation.end() ? &allocation : nullptr;
}

void AddressSpace::account(const Allocation& allocation, bool added) {
  if (allocation.info.kind != MemoryKind::Device) return;
  size_t& used = usedBytes_[allocation.info.device];
  used = added ? used + allocation.reservedBytes : used - allocation.reservedBytes;
}

} // namespace culantro::core

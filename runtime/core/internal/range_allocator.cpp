#include "runtime/core/internal/range_allocator.h"

namespace culantro::core {

std::optional<uintptr_t> RangeAllocator::take(size_t bytes) {
  const auto fit = bySize_.lower_bound({bytes, 0});
  if (fit == bySize_.end()) return std::nullopt;
  const auto [size, address] = *fit;
  withdraw(address, size);
  if (size > bytes) insert(address + bytes, size - bytes);
  return address;
}

void RangeAllocator::give(uintptr_t address, size_t bytes) {
  if (const auto next = byAddress_.find(address + bytes); next != byAddress_.end()) {
    bytes += next->second;
    withdraw(next->first, next->second);
  }
  if (const auto next = byAddress_.lower_bound(address); next != byAddress_.begin()) {
    const auto [previous, size] = *std::prev(next);
    if (previous + size == address) {
      withdraw(previous, size);
      address = previous;
      bytes += size;
    }
  }
  insert(address, bytes);
}

bool RangeAllocator::withdraw(uintptr_t address, size_t bytes) {
  if (bySize_.erase({bytes, address}) == 0) return false;
  byAddress_.erase(address);
  return true;
}

void RangeAllocator::insert(uintptr_t address, size_t bytes) {
  byAddress_.emplace(address, bytes);
  bySize_.emplace(bytes, address);
}

} // namespace culantro::core

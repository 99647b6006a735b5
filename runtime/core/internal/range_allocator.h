#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace culantro::core {

/// Hands out parts of address ranges, best fit first, and joins neighbours that come back.
class RangeAllocator {
public:
  std::optional<uintptr_t> take(size_t bytes);
  void give(uintptr_t address, size_t bytes);
  /// Removes exactly this range, if it is free and has no free neighbour.
  bool withdraw(uintptr_t address, size_t bytes);

private:
  void insert(uintptr_t address, size_t bytes);

  std::map<uintptr_t, size_t> byAddress_;
  std::set<std::pair<size_t, uintptr_t>> bySize_;
};

} // namespace culantro::core

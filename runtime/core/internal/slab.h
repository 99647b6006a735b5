// A slab is one OpenCL allocation, or one range of host memory, that holds many CUDA allocations.
#pragma once

#include "runtime/core/internal/opencl.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/memory.h"

#include <functional>
#include <memory>
#include <mutex>

namespace culantro::core {

struct Context;
struct Stream;

/// Unused bytes at each end of a slab. A pointer just outside an allocation then still tells its
/// slab, and a kernel that reads slightly too far does not fault, as it would not on CUDA.
inline constexpr size_t kSlabPadding = 4096;

constexpr size_t largestAllocationIn(size_t bufferBytes) {
  return roundDown(std::max(bufferBytes, 3 * kSlabPadding), kSlabPadding) - (2 * kSlabPadding);
}

/// A copy, on one device, of a host slab which that device cannot address.
struct Shadow {
  Context* context = nullptr;
  ClBuffer buffer;
  /// What the buffer held before and after a kernel; see host_access.h.
  std::shared_ptr<char> before;
  std::shared_ptr<char> after;
};

struct Slab {
  Slab() = default;
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  ~Slab() {
    if (release) release(*this);
  }

  MemoryKind kind = MemoryKind::Device;
  /// Null for the __managed__ variables, which outlive every reset.
  Context* owner = nullptr;
  uintptr_t begin = 0;
  uintptr_t end = 0;
  /// The owner's view, if it can address the slab. Its first byte is at `begin`.
  ClBuffer buffer;
  std::function<void(Slab&)> release;

  bool isMappedBuffer = false;

  /// For migrating managed memory: a second mapping of the same pages, which is never protected.
  char* backDoor = nullptr;

  std::mutex mutex; ///< Guards what follows.
  std::vector<Shadow> shadows;
  /// Where migrating memory is now, if not on the host, and the streams' work that uses it there.
  Context* holder = nullptr;
  std::vector<std::pair<std::shared_ptr<Stream>, uint64_t>> users;
  uintptr_t migratedBegin = 0;
  uintptr_t migratedEnd = 0;

  /// The address of a shadow's first byte: aligned, so that offsets keep their addresses'
  /// alignment.
  [[nodiscard]] uintptr_t shadowOrigin() const { return roundDown(begin, kAllocationAlignment); }
  /// Where allocations may lie.
  [[nodiscard]] uintptr_t usableBegin() const {
    return roundDown(begin + kSlabPadding, kAllocationAlignment);
  }
  [[nodiscard]] size_t usableBytes() const { return end - begin - (2 * kSlabPadding); }
  [[nodiscard]] bool migrates() const { return backDoor != nullptr; }
  [[nodiscard]] bool isAddressableBy(const Context& context) const {
    return owner == &context && buffer;
  }
};

/// Throws OutOfMemory. Without an owner, the kind must be Managed.
std::shared_ptr<Slab> createSlab(Context* owner, MemoryKind kind, size_t bytes);

} // namespace culantro::core

// One end of a copy or a fill: rows of bytes, and where they lie.
#pragma once

#include "runtime/core/internal/host_access.h"

namespace culantro::core {

struct Extent {
  size_t width = 0; ///< In bytes.
  size_t height = 1;
  size_t depth = 1;

  [[nodiscard]] bool empty() const { return width == 0 || height == 0 || depth == 0; }
  [[nodiscard]] size_t bytes() const { return width * height * depth; }
};

struct Region {
  uintptr_t address = 0;
  size_t pitch = 0;
  size_t slicePitch = 0;
  size_t span = 0;            ///< From the first byte to the last.
  std::shared_ptr<Slab> slab; ///< Null for pageable memory.

  /// Throws unless the rows lie within one allocation, or in pageable memory where that is allowed.
  Region(const void* pointer, size_t pitch, size_t slicePitch, const Extent& extent, Side side);

  /// Whether a device, not the host, holds the bytes while work uses them.
  [[nodiscard]] bool isOnDevice() const {
    return slab && (slab->kind == MemoryKind::Device || slab->migrates());
  }
  /// The device that holds them, if not that of `context`.
  [[nodiscard]] Context* otherOwner(const Context& context) const {
    return slab && slab->kind == MemoryKind::Device && slab->owner != &context ? slab->owner
                                                                               : nullptr;
  }
  [[nodiscard]] bool isHostVisible() const { return !slab || slab->kind != MemoryKind::Device; }
  [[nodiscard]] uintptr_t rowAt(size_t row, size_t slice) const {
    return address + (slice * slicePitch) + (row * pitch);
  }
};

/// Joins slices into rows and rows into one, where no region has gaps between them.
void flatten(Extent& extent, std::initializer_list<Region*> regions);

/// Rows of one slice in a buffer.
struct Rows {
  cl_mem buffer = nullptr;
  size_t offset = 0;
  size_t pitch = 0;

  /// As OpenCL's rectangular commands want it.
  [[nodiscard]] std::array<size_t, 3> origin() const { return {offset % pitch, offset / pitch, 0}; }
};

Rows rowsOf(const Region& region, size_t slice, const HostAccess& access);
/// The two may overlap.
void copyRows(Submission& submission, const Rows& to, const Rows& from, size_t width,
              size_t height);

} // namespace culantro::core

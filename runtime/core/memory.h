// Allocations, copies and fills. Addresses are unified: the core tells from a pointer's value
// whether it is host memory, and which device it belongs to.
#pragma once

#include "runtime/core/error.h"
#include "runtime/core/handles.h"

#include <optional>

namespace culantro::core {

/// Every allocation starts at a multiple of this.
inline constexpr size_t kAllocationAlignment = 256;

enum class MemoryKind : uint8_t { Device, Pinned, Registered, Managed };

/// A pointer has the same value on the host and on the device.
struct AllocationInfo {
  void* base = nullptr;
  size_t size = 0;
  MemoryKind kind = MemoryKind::Device;
  int device = 0;
  unsigned flags = 0; ///< As given at allocation; the core only stores them.
  uint64_t id = 0;    ///< Never reused.
};

/// These allocate on the current device, and return null for 0 bytes.
void* allocateDevice(size_t bytes);
void* allocatePinned(size_t bytes, unsigned flags);
void* allocateManaged(size_t bytes, unsigned flags);
/// Frees device or managed memory once the work already enqueued is done. Null is ignored.
void freeDevice(void* pointer);
void freePinned(void* pointer);
void registerHost(void* pointer, size_t bytes, unsigned flags);
void unregisterHost(void* pointer);

/// Stream-ordered allocation: never waits, and may be captured. Also a library's scratch memory.
void* allocateAsync(size_t bytes, StreamHandle stream);
void freeAsync(void* pointer, StreamHandle stream);

/// The live allocation that holds this address, if any.
std::optional<AllocationInfo> findAllocation(const void* pointer);

/// What the caller claims about one end of a copy. Device refuses pageable host memory.
enum class Side : uint8_t { Any, Host, Device };

/// `depth` slices of `height` rows of `width` bytes. Pitches are in bytes, and are read only where
/// there is more than one row or slice.
struct Copy {
  void* destination = nullptr;
  const void* source = nullptr;
  size_t width = 0;
  size_t height = 1;
  size_t depth = 1;
  size_t destinationPitch = 0;
  size_t sourcePitch = 0;
  size_t destinationSlicePitch = 0;
  size_t sourceSlicePitch = 0;
  Side destinationSide = Side::Any;
  Side sourceSide = Side::Any;
};

/// Like Copy, but `width` counts elements of 1, 2 or 4 bytes.
struct Fill {
  void* destination = nullptr;
  uint32_t value = 0;
  uint32_t elementBytes = 1;
  size_t width = 0;
  size_t height = 1;
  size_t depth = 1;
  size_t pitch = 0;
  size_t slicePitch = 0;
};

/// cudaMemcpy: returns once the host's side is done. The two ends may be on different devices.
void copy(const Copy& copy, StreamHandle stream = nullptr);
/// cudaMemcpyAsync: a pageable source is free, and a pageable destination filled, on return.
void copyAsync(const Copy& copy, StreamHandle stream);
/// cudaMemset: waits only where the host can see the destination.
void fill(const Fill& fill, StreamHandle stream = nullptr);
void fillAsync(const Fill& fill, StreamHandle stream);

} // namespace culantro::core

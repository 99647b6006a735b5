// What cuBLAS and the other libraries need beyond the public APIs: their own embedded kernels, and
// a way to put OpenCL work such as CLBlast's into a stream.
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/module.h"

#include <array>
#include <functional>
#include <span>
#include <vector>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): OpenCL's names.
struct _cl_command_queue;
struct _cl_mem;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace culantro::core {

/// Throws InvalidValue unless the kernel's parameters have these sizes.
void checkParameterSizes(KernelHandle kernel, std::span<const size_t> sizes);

/// Launches with C++ values, which must have the types of the kernel's parameters.
template <typename... Arguments>
void launchWith(KernelHandle kernel, const LaunchShape& shape, StreamHandle stream,
                const Arguments&... arguments) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer argument's size is the pointer's.
  checkParameterSizes(kernel, std::array<size_t, sizeof...(Arguments)>{sizeof(Arguments)...});
  const std::array<const void*, sizeof...(Arguments)> pointers{
      static_cast<const void*>(&arguments)...};
  launch(kernel, shape, pointers.data(), stream);
}

/// Device memory for the work enqueued on `stream` during this object's life. Cheap once warm.
class Scratch {
public:
  Scratch(size_t bytes, StreamHandle stream)
      : pointer_(allocateAsync(bytes, stream)), stream_(stream) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    guarded("Scratch", [&] { freeAsync(pointer_, stream_); });
  }

  template <typename T = void>
  [[nodiscard]] T* get() const {
    return static_cast<T*>(pointer_);
  }

private:
  void* pointer_;
  StreamHandle stream_;
};

struct MemoryRange {
  const void* pointer = nullptr;
  size_t bytes = 0;
  bool written = false;
};

/// Where a MemoryRange lies. Many allocations share one buffer, so the offset may be large.
struct BufferRange {
  _cl_mem* buffer = nullptr; ///< Null for an empty range.
  size_t offset = 0;         ///< In bytes.
};

/// Enqueues on an in-order queue, with one BufferRange per MemoryRange. It must not wait for the
/// queue or call the core. Under stream capture it is kept and called at each replay, so it must
/// capture by value.
using OpenClWork = std::function<void(_cl_command_queue*, std::span<const BufferRange>)>;

/// Puts `work` into the stream. Throws InvalidValue unless each range lies within one allocation
/// that the stream's device can reach. `name` is a literal, for the log and the trace.
void enqueueOpenCl(StreamHandle stream, const char* name, std::span<const MemoryRange> ranges,
                   const OpenClWork& work);

/// Only the check that enqueueOpenCl makes, for memory that a library hands to its own kernels.
void checkRange(StreamHandle stream, const MemoryRange& range);

/// What a library may want to know when it chooses between its kernels and CLBlast's.
struct DeviceAbilities {
  bool doubles = false; ///< In hardware; CLBlast's double routines need this.
  bool halves = false;  ///< cl_khr_fp16.
  bool inlinePtx = false;
  unsigned floatLanes = 1; ///< The native vector width.
  size_t workGroupItems = 0;
  size_t localBytes = 0;
};
DeviceAbilities deviceAbilities(int device);

} // namespace culantro::core

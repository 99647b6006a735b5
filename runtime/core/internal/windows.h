// The slabs as one kernel launch sees them: address ranges, each backed by an OpenCL buffer.
#pragma once

#include "runtime/core/internal/opencl.h"

#include <cstdint>
#include <span>
#include <vector>

namespace culantro::core {

struct Context;

struct Window {
  uintptr_t begin = 0;
  uintptr_t end = 0;
  uintptr_t origin = 0; ///< The address of the buffer's first byte.
  cl_mem buffer = nullptr;
};

class Windows {
public:
  void add(const Window& window);
  void remove(uintptr_t begin);

  [[nodiscard]] std::span<const Window> all() const { return sorted_; }
  /// Null only if there is no window.
  [[nodiscard]] const Window* nearest(uintptr_t address) const;
  [[nodiscard]] bool contains(uintptr_t address) const;
  /// Differs between any two sets of windows that have ever existed.
  [[nodiscard]] uint64_t version() const { return version_; }

  /// CULANTRO_SLABS. It grows in steps, since each value is another build.
  [[nodiscard]] uint32_t tableEntries(uint32_t limit) const;
  /// The table of the image format's SlabTable argument.
  const ClBuffer& table(Context& context);

private:
  [[nodiscard]] uintptr_t lowestAddressOf(size_t index) const;
  void changed();

  std::vector<Window> sorted_;
  uint64_t version_ = 1;
  ClBuffer table_;
};

} // namespace culantro::core

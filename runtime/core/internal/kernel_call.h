#pragma once

#include "runtime/core/internal/opencl.h"

#include <array>
#include <optional>
#include <vector>

namespace culantro::core {

/// The OpenCL calls of one launch, written down so that any thread can make them.
class KernelCall {
public:
  /// Keeps the memory of the last call, so that a launch allocates nothing.
  void begin(cl_kernel kernel);
  /// Without `data`, it is that much local memory.
  void setArgument(cl_uint index, size_t size, const void* data);
  void setSvmPointer(cl_uint index, void* pointer);
  void declareSlabs(std::vector<void*> slabs) { slabs_ = std::move(slabs); }

  /// These return the driver's first error.
  [[nodiscard]] cl_int passArguments() const;
  cl_int enqueue(cl_command_queue queue, cl_event* event) const;

  cl_uint dimensions = 0;
  std::array<size_t, 3> global{};
  std::array<size_t, 3> local{};
  size_t localBytes = 0;
  /// Whether an argument is a buffer that may be released before the stream is next waited for.
  bool usesPassingBuffer = false;

private:
  enum class Kind : uint8_t { Value, Local, SvmPointer };
  struct Argument {
    Kind kind;
    cl_uint index;
    size_t size;
  };
  void append(const Argument& argument, const void* data);

  cl_kernel kernel_ = nullptr;
  /// Each Argument, followed by its value.
  std::vector<char> arguments_;
  std::optional<std::vector<void*>> slabs_;
};

} // namespace culantro::core

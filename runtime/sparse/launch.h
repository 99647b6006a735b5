// cuSPARSE's kernels, and the device memory that it holds.
#pragma once

#include "runtime/blas/launch.h"
#include "runtime/sparse/descriptors.h"

#include <utility>

namespace culantro::sparse {

using blas::KernelFamily;
using blas::piecesOf;

core::ModuleHandle kernelModule();

/// What kernels for coordinates alone compute in.
inline constexpr Type kCoordinates = CUDA_R_64I;

template <typename Arguments>
void launch(KernelFamily& kernels, Stream stream, Type type, Index threads,
            const Arguments& arguments) {
  kernels.launch(stream, blas::computedIn(type), piecesOf(threads, kThreads), arguments);
}

/// Throws NotSupported unless all are floating-point types that are summed in one type.
inline void requireTypes(Type computed, std::initializer_list<Type> types) {
  blas::requireComputedIn(computed, types);
  requireSupported(blas::letterOf(computed) != 'I', "integer matrices are not supported");
}

/// Waits for the stream.
template <typename T>
T download(Stream stream, const T* from) {
  T value;
  core::copy({.destination = &value, .source = from, .width = sizeof value}, stream);
  return value;
}

/// Device memory that outlives a call.
class Buffer {
public:
  explicit Buffer(size_t bytes)
      : data_(core::allocateDevice(std::max<size_t>(bytes, 1))),
        allocationId_(core::findAllocation(data_).value_or(core::AllocationInfo()).id) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() {
    // After a device reset the address may be another allocation's.
    core::guarded("cuSPARSE", [&] {
      if (const auto found = core::findAllocation(data_); found && found->id == allocationId_)
        core::freeDevice(data_);
    });
  }

  template <typename T = void>
  [[nodiscard]] T* get() const {
    return static_cast<T*>(data_);
  }

private:
  void* data_;
  uint64_t allocationId_;
};

void exchange(Stream stream, Exchange kind, const SparseOperand& sparse, const View& dense,
              const Scalar& alpha = {});

} // namespace culantro::sparse

// The core's handles are CUDA's own opaque types, so a cudaStream_t or a CUstream needs no cast.
// Every function checks the handles it gets, and throws InvalidHandle for a stale or foreign one.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming): CUDA's names.
struct CUstream_st;
struct CUevent_st;
struct CUmod_st;
struct CUfunc_st;
struct CUgraph_st;
struct CUgraphNode_st;
struct CUgraphExec_st;
// NOLINTEND(readability-identifier-naming)

namespace culantro::core {

/// Null and kLegacyStream name the current device's legacy stream.
using StreamHandle = CUstream_st*;
using EventHandle = CUevent_st*;
using ModuleHandle = CUmod_st*;
using KernelHandle = CUfunc_st*;
using GraphHandle = CUgraph_st*;
using NodeHandle = CUgraphNode_st*;
using ExecutableHandle = CUgraphExec_st*;

/// The numeric values of cudaStreamLegacy and cudaStreamPerThread.
inline constexpr uintptr_t kLegacyStream = 1;
inline constexpr uintptr_t kPerThreadStream = 2;

struct Dim3 {
  uint32_t x = 1;
  uint32_t y = 1;
  uint32_t z = 1;

  [[nodiscard]] uint64_t volume() const { return uint64_t{x} * y * z; }
  bool operator==(const Dim3&) const = default;
};

} // namespace culantro::core

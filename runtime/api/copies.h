// The APIs' many ways to describe a copy, reduced to the core's one.
#pragma once

#include "runtime/core/memory.h"

#include <driver_types.h>

namespace culantro::api {

/// One end of a copy: a place in an array if there is one, or else in pitched memory.
struct CopyEnd {
  const void* memory = nullptr;
  size_t pitch = 0;
  size_t rowsPerSlice = 0;
  cudaArray_const_t array = nullptr;
  cudaPos position{}; ///< x counts bytes.
  core::Side side = core::Side::Any;

  /// Throws for a null array, which would otherwise pass for memory.
  static CopyEnd inArray(cudaArray_const_t array, size_t xBytes, size_t y);
};

/// The extent's width counts bytes.
core::Copy describeCopy(const CopyEnd& to, const CopyEnd& from, cudaExtent extent);
/// The address of a run of bytes in an array, which may go on from one row to the next.
void* runInArray(cudaArray_const_t array, size_t xBytes, size_t y, size_t bytes);
/// cudaMemcpyPeer: comes after the work already in the legacy streams of both devices.
void copyBetweenDevices(const core::Copy& copy, int toDevice, int fromDevice);

} // namespace culantro::api

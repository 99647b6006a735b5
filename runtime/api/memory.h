// Allocations of linear memory, which belong to the current context.
#pragma once

#include "runtime/core/memory.h"

#include <driver_types.h>

namespace culantro::api {

void* allocateDevice(size_t bytes);
cudaPitchedPtr allocatePitched(cudaExtent extent);
void* allocateManaged(size_t bytes, unsigned flags);
void freeDevice(void* memory);
/// Of the current device. Either result may be null.
void describeMemoryUse(size_t* freeBytes, size_t* totalBytes);

void* allocatePinned(size_t bytes, unsigned flags);
void freePinned(void* memory);
void registerHost(void* memory, size_t bytes, unsigned flags);
void unregisterHost(void* memory);
/// The address by which kernels reach pinned or registered memory.
void* mappedAddress(void* host, unsigned flags);
unsigned pinnedFlags(const void* memory);

// The core moves managed memory by itself, so these hints are checked and then dropped.
void prefetch(const void* memory, size_t bytes, cudaMemLocation location, unsigned flags,
              cudaStream_t stream);
void advise(const void* memory, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location);
void attachToStream(cudaStream_t stream, const void* memory, size_t bytes, unsigned flags);

} // namespace culantro::api

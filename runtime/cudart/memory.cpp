// Allocations of linear memory, and pools.
#include "runtime/api/memory.h"

#include "runtime/api/batches.h"
#include "runtime/api/pools.h"
#include "runtime/core/device.h"
#include "runtime/cudart/entry.h"

namespace {

cudaPointerAttributes describePointer(void* pointer) {
  const auto allocation = core::findAllocation(pointer);
  if (!allocation) return {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, pointer};
  if (allocation->kind == core::MemoryKind::Device)
    return {cudaMemoryTypeDevice, allocation->device, pointer, nullptr};
  const bool isManaged = allocation->kind == core::MemoryKind::Managed;
  return {isManaged ? cudaMemoryTypeManaged : cudaMemoryTypeHost, allocation->device, pointer,
          pointer};
}

int deviceOfPools(const cudaMemLocation* location, cudaMemAllocationType type) {
  return api::deviceOfPool(cudaMemPoolProps{.allocType = type, .location = *nonNull(location)});
}

} // namespace

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  api::setIfWanted(memory, nullptr);
  return run([&] { Result(memory).set(api::allocateDevice(bytes)); });
}

cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height) {
  return run([&] {
    api::requireValue(memory && pitch, "a result is null");
    const cudaPitchedPtr allocation = api::allocatePitched({width, height, 1});
    *memory = allocation.ptr;
    *pitch = allocation.pitch;
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  return run([&] { Result(memory).set(api::allocatePitched(extent)); });
}

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  return run([&] { Result(memory).set(api::allocateManaged(bytes, flags)); });
}

cudaError_t cudaFree(void* memory) {
  return run([&] { api::freeDevice(memory); });
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) {
  return cudaHostAlloc(memory, bytes, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return run([&] { Result(memory).set(api::allocatePinned(bytes, flags)); });
}

cudaError_t cudaFreeHost(void* memory) {
  return run([&] { api::freePinned(memory); });
}

cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned flags) {
  return run([&] { api::registerHost(memory, bytes, flags); });
}

cudaError_t cudaHostUnregister(void* memory) {
  return run([&] { api::unregisterHost(memory); });
}

cudaError_t cudaHostGetDevicePointer(void** memory, void* host, unsigned flags) {
  return run([&] { Result(memory).set(api::mappedAddress(host, flags)); });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* memory) {
  return run([&] { Result(flags).set(api::pinnedFlags(memory)); });
}

cudaError_t cudaMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  return run([&] { api::describeMemoryUse(freeBytes, totalBytes); });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* memory) {
  return query([&] { Result(attributes).set(describePointer(const_cast<void*>(memory))); });
}

cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  return run([&] { api::prefetch(memory, bytes, location, flags, stream); });
}

cudaError_t cudaMemPrefetchBatchAsync(void** memory, size_t* bytes, size_t count,
                                      cudaMemLocation* locations, size_t* locationStarts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream) {
  return run([&] {
    api::requireValue(flags == 0, "unknown flags");
    const std::vector<size_t> runs = api::runOfEach(count, locationStarts, locationCount);
    for (size_t i = 0; i < count; ++i)
      api::prefetch(nonNull(memory)[i], nonNull(bytes)[i], nonNull(locations)[runs[i]], 0, stream);
  });
}

/// Discarded memory may hold anything, so it can keep what it has.
cudaError_t cudaMemDiscardBatchAsync(void** memory, size_t* bytes, size_t count,
                                     unsigned long long flags, cudaStream_t stream) {
  cudaMemLocation host{cudaMemLocationTypeHost};
  size_t start = 0;
  return cudaMemPrefetchBatchAsync(memory, bytes, count, &host, &start, 1, flags, stream);
}

cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void** memory, size_t* bytes, size_t count,
                                                cudaMemLocation* locations, size_t* locationStarts,
                                                size_t locationCount, unsigned long long flags,
                                                cudaStream_t stream) {
  return cudaMemPrefetchBatchAsync(memory, bytes, count, locations, locationStarts, locationCount,
                                   flags, stream);
}

cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return run([&] { api::advise(memory, bytes, advice, location); });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory, size_t bytes,
                                     unsigned flags) {
  return run([&] { api::attachToStream(stream, memory, bytes, flags); });
}

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  return run([&] { Result(memory).set(api::allocateAsync(bytes, stream)); });
}

cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return run([&] { Result(memory).set(api::allocateFromPool(bytes, pool, stream)); });
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return run([&] { api::freeAsync(memory, stream); });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return query([&] { Result(pool).set(api::defaultPool(device)); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return query([&] { Result(pool).set(api::currentPool(device)); });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return query([&] { api::setCurrentPool(device, pool); });
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t* pool, cudaMemLocation* location,
                                     cudaMemAllocationType type) {
  return query([&] { Result(pool).set(api::defaultPool(deviceOfPools(location, type))); });
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t* pool, cudaMemLocation* location,
                              cudaMemAllocationType type) {
  return query([&] { Result(pool).set(api::currentPool(deviceOfPools(location, type))); });
}

cudaError_t cudaMemSetMemPool(cudaMemLocation* location, cudaMemAllocationType type,
                              cudaMemPool_t pool) {
  return query([&] { api::setCurrentPool(deviceOfPools(location, type), pool); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return query([&] { Result(pool).set(api::createPool(*nonNull(properties))); });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return query([&] { api::destroyPool(pool); });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*keptBytes*/) {
  return query([&] { api::deviceOfPool(pool); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return query([&] { api::getPoolAttribute(pool, attribute, value); });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return query([&] { api::setPoolAttribute(pool, attribute, value); });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool,
                                 cudaMemLocation* location) {
  return query([&] { Result(flags).set(api::poolAccess(pool, *nonNull(location))); });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses,
                                 size_t count) {
  return query([&] { api::setPoolAccess(pool, accesses, count); });
}

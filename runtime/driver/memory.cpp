// Allocations of linear memory, their attributes, and pools.
#include "runtime/api/memory.h"

#include "runtime/api/pools.h"
#include "runtime/core/module.h"
#include "runtime/driver/entry.h"

namespace {

size_t nonZero(size_t bytes) {
  api::requireValue(bytes > 0, "the allocation is empty");
  return bytes;
}

std::optional<core::AllocationInfo> allocationAt(CUdeviceptr memory) {
  std::optional<core::AllocationInfo> allocation = core::findAllocation(pointerAt(memory));
  if (!allocation) return allocation;
  if (const auto variable = core::variableAt(pointerAt(memory))) {
    allocation->base = variable->address;
    allocation->size = variable->size;
  }
  return allocation;
}

template <typename T>
void store(void* place, T value) {
  std::memcpy(nonNull(place), &value, sizeof value);
}

/// An empty `allocation` stands for memory that CUDA does not know, whose attributes are zero.
void describePointer(void* value, CUpointer_attribute attribute, void* pointer,
                     const core::AllocationInfo& allocation) {
  const bool known = allocation.base != nullptr;
  const bool isManaged = allocation.kind == core::MemoryKind::Managed;
  const bool onHost = allocation.kind != core::MemoryKind::Device;
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return store(value, known ? &api::ownerOf(allocation.base, allocation.device) : nullptr);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return store<int>(value, !known                 ? 0
                             : onHost && !isManaged ? CU_MEMORYTYPE_HOST
                                                    : CU_MEMORYTYPE_DEVICE);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return store(value, known ? pointer : nullptr);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER: return store(value, onHost || !known ? pointer : nullptr);
  case CU_POINTER_ATTRIBUTE_BUFFER_ID: return store(value, allocation.id);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED: return store<int>(value, isManaged);
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return store(value, known ? allocation.device : CU_DEVICE_INVALID);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: return store(value, allocation.base);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE: return store(value, allocation.size);
  case CU_POINTER_ATTRIBUTE_MAPPED: return store(value, known);
  case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    return store<int>(value, known ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE : 0);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return store(value, api::poolOfAllocation(allocation.base));
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE: return store(value, false);
  default: api::fail(cudaErrorInvalidValue, "unknown pointer attribute");
  }
}

cudaMemLocation locationOf(CUdevice device) {
  return {device == CU_DEVICE_CPU ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

} // namespace

CUresult cuMemAlloc(CUdeviceptr* memory, size_t bytes) {
  return run([&] { Result(memory).set(addressOf(api::allocateDevice(nonZero(bytes)))); });
}

CUresult cuMemAllocPitch(CUdeviceptr* memory, size_t* pitch, size_t width, size_t height,
                         unsigned elementBytes) {
  return run([&] {
    api::requireValue(memory && pitch, "a result is null");
    api::requireValue(elementBytes == 4 || elementBytes == 8 || elementBytes == 16,
                      "an element has 4, 8 or 16 bytes");
    const cudaPitchedPtr allocation = api::allocatePitched({nonZero(width), nonZero(height), 1});
    *memory = addressOf(allocation.ptr);
    *pitch = allocation.pitch;
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* memory, size_t bytes, unsigned flags) {
  return run([&] { Result(memory).set(addressOf(api::allocateManaged(nonZero(bytes), flags))); });
}

CUresult cuMemFree(CUdeviceptr memory) {
  return query([&] { api::freeDevice(pointerAt(memory)); });
}

CUresult cuMemAllocHost(void** memory, size_t bytes) { return cuMemHostAlloc(memory, bytes, 0); }

CUresult cuMemHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return run([&] { Result(memory).set(api::allocatePinned(bytes, flags)); });
}

CUresult cuMemFreeHost(void* memory) {
  return query([&] { api::freePinned(memory); });
}

CUresult cuMemHostRegister(void* memory, size_t bytes, unsigned flags) {
  return run([&] { api::registerHost(memory, bytes, flags); });
}

CUresult cuMemHostUnregister(void* memory) {
  return query([&] { api::unregisterHost(memory); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* memory, void* host, unsigned flags) {
  return run([&] { Result(memory).set(addressOf(api::mappedAddress(host, flags))); });
}

CUresult cuMemHostGetFlags(unsigned* flags, void* memory) {
  return run([&] { Result(flags).set(api::pinnedFlags(memory)); });
}

CUresult cuMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  return run([&] { api::describeMemoryUse(freeBytes, totalBytes); });
}

CUresult cuMemGetAddressRange(CUdeviceptr* base, size_t* bytes, CUdeviceptr memory) {
  return run([&] {
    const auto allocation = allocationAt(memory);
    api::require(allocation.has_value(), cudaErrorSymbolNotFound,
                 "no allocation holds the address");
    api::setIfWanted(base, addressOf(allocation->base));
    api::setIfWanted(bytes, allocation->size);
  });
}

CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr memory) {
  return query([&] {
    const auto allocation = allocationAt(memory);
    api::requireValue(allocation.has_value(), "no allocation holds the address");
    api::requireValue(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER ||
                          allocation->kind != core::MemoryKind::Device,
                      "the host cannot reach the memory");
    describePointer(value, attribute, pointerAt(memory), *allocation);
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr memory) {
  return query([&] {
    const auto allocation = allocationAt(memory).value_or(core::AllocationInfo{});
    for (unsigned i = 0; i < count; ++i)
      describePointer(nonNull(values)[i], nonNull(attributes)[i], pointerAt(memory), allocation);
  });
}

CUresult cuMemPrefetchAsync_v2(CUdeviceptr memory, size_t bytes, CUmemLocation location,
                               unsigned flags, CUstream stream) {
  return onStream(stream, [&] {
    api::prefetch(pointerAt(memory), bytes, twin<cudaMemLocation>(location), flags, stream);
  });
}

CUresult cuMemAdvise_v2(CUdeviceptr memory, size_t bytes, CUmem_advise advice,
                        CUmemLocation location) {
  return query([&] {
    api::advise(pointerAt(memory), bytes, twin<cudaMemoryAdvise>(advice),
                twin<cudaMemLocation>(location));
  });
}

#undef cuMemPrefetchAsync
extern "C" CUresult cuMemPrefetchAsync(CUdeviceptr memory, size_t bytes, CUdevice device,
                                       CUstream stream) {
  return cuMemPrefetchAsync_v2(memory, bytes, twin<CUmemLocation>(locationOf(device)), 0, stream);
}

#undef cuMemAdvise
extern "C" CUresult cuMemAdvise(CUdeviceptr memory, size_t bytes, CUmem_advise advice,
                                CUdevice device) {
  return cuMemAdvise_v2(memory, bytes, advice, twin<CUmemLocation>(locationOf(device)));
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr memory, size_t bytes, unsigned flags) {
  return onStream(stream, [&] { api::attachToStream(stream, pointerAt(memory), bytes, flags); });
}

CUresult cuMemAllocAsync(CUdeviceptr* memory, size_t bytes, CUstream stream) {
  return onStream(stream,
                  [&] { Result(memory).set(addressOf(api::allocateAsync(bytes, stream))); });
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr* memory, size_t bytes, CUmemoryPool pool,
                                 CUstream stream) {
  return onStream(
      stream, [&] { Result(memory).set(addressOf(api::allocateFromPool(bytes, pool, stream))); });
}

CUresult cuMemFreeAsync(CUdeviceptr memory, CUstream stream) {
  return onStream(stream, [&] { api::freeAsync(pointerAt(memory), stream); });
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice device) {
  return query([&] { Result(pool).set(api::defaultPool(device)); });
}

CUresult cuMemGetDefaultMemPool(CUmemoryPool* pool, CUmemLocation* location,
                                CUmemAllocationType type) {
  if (!location) return CUDA_ERROR_INVALID_VALUE;
  if (location->type != CU_MEM_LOCATION_TYPE_DEVICE || type != CU_MEM_ALLOCATION_TYPE_PINNED)
    return CUDA_ERROR_NOT_SUPPORTED;
  return cuDeviceGetDefaultMemPool(pool, location->id);
}

CUresult cuDeviceGetMemPool(CUmemoryPool* pool, CUdevice device) {
  return query([&] { Result(pool).set(api::currentPool(device)); });
}

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
  return query([&] { api::setCurrentPool(device, pool); });
}

CUresult cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* properties) {
  return query(
      [&] { Result(pool).set(api::createPool(twin<cudaMemPoolProps>(*nonNull(properties)))); });
}

CUresult cuMemPoolDestroy(CUmemoryPool pool) {
  return query([&] { api::destroyPool(pool); });
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t /*keptBytes*/) {
  return query([&] { api::deviceOfPool(pool); });
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return query([&] { api::getPoolAttribute(pool, twin<cudaMemPoolAttr>(attribute), value); });
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return query([&] { api::setPoolAttribute(pool, twin<cudaMemPoolAttr>(attribute), value); });
}

CUresult cuMemPoolGetAccess(CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location) {
  return query(
      [&] { Result(flags).set(api::poolAccess(pool, twin<cudaMemLocation>(*nonNull(location)))); });
}

CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count) {
  return query([&] { api::setPoolAccess(pool, twinAt<const cudaMemAccessDesc>(accesses), count); });
}

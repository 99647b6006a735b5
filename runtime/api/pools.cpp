#include "runtime/api/pools.h"

#include "runtime/api/contexts.h"
#include "runtime/api/handle_table.h"
#include "runtime/core/device.h"
#include "runtime/core/graph.h"
#include "runtime/core/stream.h"

#include <cstring>

namespace culantro::api {
namespace {

struct Pool {
  int device = 0;
  size_t maxBytes = 0;
  std::array<int, 3> reuse{1, 1, 1};
  uint64_t releaseThreshold = 0;
  uint64_t used = 0;
  uint64_t usedHigh = 0;
  uint64_t reservedHigh = 0;
};

struct PoolAllocation {
  int device;
  cudaMemPool_t pool;
  size_t bytes;
};

struct Pools {
  HandleTable<cudaMemPool_t, Pool, cudaErrorInvalidValue> table;
  HandleTable<void*, PoolAllocation> allocations;
  std::vector<cudaMemPool_t> defaults;
  std::vector<std::atomic<cudaMemPool_t>> current;

  Pools() : current(core::deviceCount()) {
    for (auto& pool : current)
      pool = defaults.emplace_back(table.add({.device = static_cast<int>(defaults.size())}));
  }
};

Pools& pools() { return immortal<Pools>(); }

bool isReuseAttribute(cudaMemPoolAttr attribute) {
  return attribute >= cudaMemPoolReuseFollowEventDependencies &&
         attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

uint64_t& counter(Pool& pool, cudaMemPoolAttr attribute) {
  switch (attribute) {
  case cudaMemPoolAttrReleaseThreshold: return pool.releaseThreshold;
  case cudaMemPoolAttrReservedMemCurrent:
  case cudaMemPoolAttrUsedMemCurrent: return pool.used;
  case cudaMemPoolAttrReservedMemHigh: return pool.reservedHigh;
  case cudaMemPoolAttrUsedMemHigh: return pool.usedHigh;
  default: fail(cudaErrorInvalidValue, "unknown pool attribute");
  }
}

void subtract(const PoolAllocation& allocation) {
  // Allocations outlive a destroyed pool.
  if (pools().table.find(allocation.pool))
    pools().table.with(allocation.pool, [&](Pool& pool) { pool.used -= allocation.bytes; });
}

bool isCapturing(cudaStream_t stream) {
  return core::captureInfo(stream).status != core::CaptureStatus::None;
}

} // namespace

cudaMemPool_t defaultPool(int device) {
  core::deviceProperties(device);
  return pools().defaults[device];
}

cudaMemPool_t currentPool(int device) {
  core::deviceProperties(device);
  return pools().current[device];
}

void setCurrentPool(int device, cudaMemPool_t pool) {
  core::deviceProperties(device);
  requireValue(deviceOfPool(pool) == device, "the pool is another device's");
  pools().current[device] = pool;
}

int deviceOfPool(const cudaMemPoolProps& properties) {
  requireValue(properties.allocType == cudaMemAllocationTypePinned &&
                   properties.location.type != cudaMemLocationTypeInvalid,
               "the pool's type or location is not set");
  require(properties.location.type == cudaMemLocationTypeDevice &&
              properties.handleTypes == cudaMemHandleTypeNone,
          cudaErrorNotSupported, "a pool is on a device, and cannot be shared");
  requireValue(properties.location.id >= 0 && properties.location.id < core::deviceCount(),
               "there is no such device");
  return properties.location.id;
}

int deviceOfPool(cudaMemPool_t pool) { return pools().table.get(pool).device; }

cudaMemPool_t createPool(const cudaMemPoolProps& properties) {
  return pools().table.add({.device = deviceOfPool(properties), .maxBytes = properties.maxSize});
}

void destroyPool(cudaMemPool_t pool) {
  const int device = deviceOfPool(pool);
  requireValue(pool != defaultPool(device), "the default pool cannot be destroyed");
  pools().table.take(pool);
  pools().current[device].compare_exchange_strong(pool, defaultPool(device));
}

void getPoolAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  Pool state = pools().table.get(pool);
  if (isReuseAttribute(attribute))
    std::memcpy(nonNull(value), &state.reuse[attribute - 1], sizeof(int));
  else
    std::memcpy(nonNull(value), &counter(state, attribute), sizeof(uint64_t));
}

void setPoolAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void* value) {
  pools().table.with(pool, [&](Pool& state) {
    if (isReuseAttribute(attribute)) {
      std::memcpy(&state.reuse[attribute - 1], nonNull(value), sizeof(int));
      return;
    }
    uint64_t& target = counter(state, attribute);
    uint64_t number = 0;
    std::memcpy(&number, nonNull(value), sizeof number);
    const bool isPeak = attribute != cudaMemPoolAttrReleaseThreshold;
    requireValue(&target != &state.used && (!isPeak || number == 0),
                 "a count can only have its peak reset");
    target = isPeak ? state.used : number;
  });
}

cudaMemAccessFlags poolAccess(cudaMemPool_t pool, cudaMemLocation location) {
  const bool isOwner =
      deviceOfPool(pool) == location.id && location.type == cudaMemLocationTypeDevice;
  return isOwner ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
}

void setPoolAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count) {
  for (const cudaMemAccessDesc& access : listOf(accesses, count))
    require(access.flags == poolAccess(pool, access.location), cudaErrorInvalidDevice,
            "only a pool's own device can reach it");
}

void* allocateFromPool(size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  const Pool before = pools().table.get(pool);
  require(before.device == core::streamInfo(stream).device, cudaErrorNotSupported,
          "the pool and the stream are on different devices");
  // Captured memory belongs to the graph.
  if (bytes == 0 || isCapturing(stream)) return core::allocateAsync(bytes, stream);
  require(before.maxBytes == 0 || fits(before.used, bytes, before.maxBytes),
          cudaErrorMemoryAllocation, "the pool is full");
  void* memory = core::allocateAsync(bytes, stream);
  pools().allocations.set(memory, {before.device, pool, bytes});
  pools().table.with(pool, [&](Pool& state) {
    state.used += bytes;
    state.usedHigh = std::max(state.usedHigh, state.used);
    state.reservedHigh = std::max(state.reservedHigh, state.used);
  });
  return memory;
}

void* allocateAsync(size_t bytes, cudaStream_t stream) {
  return allocateFromPool(bytes, currentPool(core::streamInfo(stream).device), stream);
}

void freeAsync(void* memory, cudaStream_t stream) {
  if (!isCapturing(stream)) {
    disown(memory);
    forgetPoolAllocation(memory);
  }
  if (memory) core::freeAsync(memory, stream);
}

cudaMemPool_t poolOfAllocation(void* memory) {
  const auto allocation = pools().allocations.find(memory);
  return allocation ? allocation->pool : nullptr;
}

void forgetPoolAllocation(void* memory) {
  if (const auto allocation = pools().allocations.erase(memory)) subtract(*allocation);
}

void forgetPoolAllocations(int device) {
  pools().allocations.eraseIf([&](const PoolAllocation& allocation) {
    if (allocation.device == device) subtract(allocation);
    return allocation.device == device;
  });
}

} // namespace culantro::api

// Stream-ordered allocation. All pools of a device draw on the core's one allocator, so a pool is
// a set of counters and reserves no more than it uses.
#pragma once

#include <driver_types.h>

namespace culantro::api {

cudaMemPool_t defaultPool(int device);
cudaMemPool_t currentPool(int device);
void setCurrentPool(int device, cudaMemPool_t pool);
cudaMemPool_t createPool(const cudaMemPoolProps& properties);
void destroyPool(cudaMemPool_t pool);
/// The device of a pool that has these properties. Throws unless there can be such a pool.
int deviceOfPool(const cudaMemPoolProps& properties);
int deviceOfPool(cudaMemPool_t pool);

void getPoolAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value);
void setPoolAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void* value);
cudaMemAccessFlags poolAccess(cudaMemPool_t pool, cudaMemLocation location);
void setPoolAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count);

void* allocateFromPool(size_t bytes, cudaMemPool_t pool, cudaStream_t stream);
/// From the current pool of the stream's device.
void* allocateAsync(size_t bytes, cudaStream_t stream);
void freeAsync(void* memory, cudaStream_t stream);
/// Null unless the allocation that starts here is from a pool.
cudaMemPool_t poolOfAllocation(void* memory);

void forgetPoolAllocation(void* memory);
void forgetPoolAllocations(int device);

} // namespace culantro::api

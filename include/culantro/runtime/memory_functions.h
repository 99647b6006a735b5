// The part of cuda_runtime_api.h for memory, copies, arrays and textures.
#pragma once

#include "../../builtin_types.h"

// Allocation

cudaError_t cudaMalloc(void** memory, size_t bytes);
cudaError_t cudaMallocPitch(void** memory, size_t* pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr* memory, struct cudaExtent extent);
cudaError_t cudaMallocManaged(void** memory, size_t bytes,
                              unsigned int flags __CULANTRO_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaFree(void* memory);
cudaError_t cudaMallocHost(void** memory, size_t bytes);
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned int flags);
cudaError_t cudaFreeHost(void* memory);
cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned int flags);
cudaError_t cudaHostUnregister(void* memory);
cudaError_t cudaHostGetDevicePointer(void** memory, void* host, unsigned int flags);
cudaError_t cudaHostGetFlags(unsigned int* flags, void* memory);
cudaError_t cudaMemGetInfo(size_t* freeBytes, size_t* totalBytes);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes* attributes, const void* memory);

// Hints for managed memory

cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, struct cudaMemLocation location,
                                 unsigned int flags, cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemPrefetchAsync);
cudaError_t cudaMemPrefetchBatchAsync(void** memory, size_t* bytes, size_t count,
                                      struct cudaMemLocation* locations, size_t* locationStarts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream)
    __CULANTRO_PTSZ(cudaMemPrefetchBatchAsync);
cudaError_t cudaMemDiscardBatchAsync(void** memory, size_t* bytes, size_t count,
                                     unsigned long long flags, cudaStream_t stream)
    __CULANTRO_PTSZ(cudaMemDiscardBatchAsync);
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void** memory, size_t* bytes, size_t count,
                                                struct cudaMemLocation* locations,
                                                size_t* locationStarts, size_t locationCount,
                                                unsigned long long flags, cudaStream_t stream)
    __CULANTRO_PTSZ(cudaMemDiscardAndPrefetchBatchAsync);
cudaError_t cudaMemAdvise(const void* memory, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaMemRangeGetAttribute(void* value, size_t valueBytes,
                                     enum cudaMemRangeAttribute attribute, const void* memory,
                                     size_t bytes);
cudaError_t cudaMemRangeGetAttributes(void** values, size_t* valueBytes,
                                      enum cudaMemRangeAttribute* attributes, size_t count,
                                      const void* memory, size_t bytes);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* memory,
                                     size_t bytes __CULANTRO_DEFAULT(0),
                                     unsigned int flags __CULANTRO_DEFAULT(cudaMemAttachSingle))
    __CULANTRO_PTSZ(cudaStreamAttachMemAsync);

// Stream-ordered allocation

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream)
    __CULANTRO_PTSZ(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) __CULANTRO_PTSZ(cudaMallocFromPoolAsync);
cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) __CULANTRO_PTSZ(cudaFreeAsync);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool);
cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t* pool, struct cudaMemLocation* location,
                                     enum cudaMemAllocationType type);
cudaError_t cudaMemGetMemPool(cudaMemPool_t* pool, struct cudaMemLocation* location,
                              enum cudaMemAllocationType type);
cudaError_t cudaMemSetMemPool(struct cudaMemLocation* location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const struct cudaMemPoolProps* properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keptBytes);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void* value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void* value);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags* flags, cudaMemPool_t pool,
                                 struct cudaMemLocation* location);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc* accesses,
                                 size_t count);

// Copies and fills

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, enum cudaMemcpyKind kind)
    __CULANTRO_PTDS(cudaMemcpy);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpyAsync);
cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                                size_t bytes, cudaStream_t stream __CULANTRO_DEFAULT(0));
cudaError_t cudaMemcpyBatchAsync(void* const* to, const void* const* from, const size_t* bytes,
                                 size_t count, struct cudaMemcpyAttributes* attributes,
                                 size_t* attributeStarts, size_t attributeCount,
                                 cudaStream_t stream) __CULANTRO_PTSZ(cudaMemcpyBatchAsync);
cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp* operations,
                                   unsigned long long flags, cudaStream_t stream)
    __CULANTRO_PTSZ(cudaMemcpy3DBatchAsync);
cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) __CULANTRO_PTDS(cudaMemcpy2D);
cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms* params) __CULANTRO_PTDS(cudaMemcpy3D);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms* params,
                              cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpy3DAsync);
cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms* params)
    __CULANTRO_PTDS(cudaMemcpy3DPeer);
cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms* params,
                                  cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpy3DPeerAsync);
cudaError_t cudaMemset(void* memory, int value, size_t bytes) __CULANTRO_PTDS(cudaMemset);
cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes,
                            cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemsetAsync);
cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height)
    __CULANTRO_PTDS(cudaMemset2D);
cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemset2DAsync);
cudaError_t cudaMemset3D(struct cudaPitchedPtr memory, int value, struct cudaExtent extent)
    __CULANTRO_PTDS(cudaMemset3D);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr memory, int value, struct cudaExtent extent,
                              cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemset3DAsync);

// __device__ and __constant__ variables

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol);
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol);
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes,
                               size_t offset __CULANTRO_DEFAULT(0),
                               enum cudaMemcpyKind kind __CULANTRO_DEFAULT(cudaMemcpyHostToDevice))
    __CULANTRO_PTDS(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpyToSymbolAsync);
cudaError_t
cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes,
                     size_t offset __CULANTRO_DEFAULT(0),
                     enum cudaMemcpyKind kind __CULANTRO_DEFAULT(cudaMemcpyDeviceToHost))
    __CULANTRO_PTDS(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind,
                                      cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpyFromSymbolAsync);

// Arrays. Widths and x offsets of the copies count bytes.

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind);
cudaError_t cudaMallocArray(cudaArray_t* array, const struct cudaChannelFormatDesc* format,
                            size_t width, size_t height __CULANTRO_DEFAULT(0),
                            unsigned int flags __CULANTRO_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t* array, const struct cudaChannelFormatDesc* format,
                              struct cudaExtent extent, unsigned int flags __CULANTRO_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap,
                                     const struct cudaChannelFormatDesc* format,
                                     struct cudaExtent extent, unsigned int levels,
                                     unsigned int flags __CULANTRO_DEFAULT(0));
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap,
                                       unsigned int level);
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap);
cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc* format, struct cudaExtent* extent,
                             unsigned int* flags, cudaArray_t array);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc* format, cudaArray_const_t array);
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from,
                                size_t fromPitch, size_t width, size_t height,
                                enum cudaMemcpyKind kind) __CULANTRO_PTDS(cudaMemcpy2DToArray);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t fromPitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind,
                                     cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpy2DToArrayAsync);
cudaError_t cudaMemcpy2DFromArray(void* to, size_t toPitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
    __CULANTRO_PTDS(cudaMemcpy2DFromArray);
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t toPitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind,
                                       cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpy2DFromArrayAsync);
cudaError_t
cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                         size_t fromX, size_t fromY, size_t width, size_t height,
                         enum cudaMemcpyKind kind __CULANTRO_DEFAULT(cudaMemcpyDeviceToDevice))
    __CULANTRO_PTDS(cudaMemcpy2DArrayToArray);
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              enum cudaMemcpyKind kind) __CULANTRO_PTDS(cudaMemcpyToArray);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, enum cudaMemcpyKind kind,
                                   cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpyToArrayAsync);
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind) __CULANTRO_PTDS(cudaMemcpyFromArray);
cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, enum cudaMemcpyKind kind,
                                     cudaStream_t stream __CULANTRO_DEFAULT(0))
    __CULANTRO_PTSZ(cudaMemcpyFromArrayAsync);
cudaError_t
cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                       size_t fromY, size_t bytes,
                       enum cudaMemcpyKind kind __CULANTRO_DEFAULT(cudaMemcpyDeviceToDevice))
    __CULANTRO_PTDS(cudaMemcpyArrayToArray);

// Texture and surface objects

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object,
                                    const struct cudaResourceDesc* resource,
                                    const struct cudaTextureDesc* sampling,
                                    const struct cudaResourceViewDesc* view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc* resource,
                                             cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc* sampling,
                                            cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc* view,
                                                 cudaTextureObject_t object);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object,
                                    const struct cudaResourceDesc* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object);
cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc* resource,
                                             cudaSurfaceObject_t object);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* elements,
                                                 const struct cudaChannelFormatDesc* format,
                                                 int device);

// The part of cuda.h for memory, copies, arrays and textures.
#pragma once

#include "../linkage.h"
#include "array_types.h"
#include "launch_types.h"

// Allocation

#define cuMemAlloc cuMemAlloc_v2
CUresult cuMemAlloc_v2(CUdeviceptr* memory, size_t bytes);
#define cuMemAllocPitch cuMemAllocPitch_v2
CUresult cuMemAllocPitch_v2(CUdeviceptr* memory, size_t* pitch, size_t width, size_t height,
                            unsigned int elementBytes);
CUresult cuMemAllocManaged(CUdeviceptr* memory, size_t bytes, unsigned int flags);
#define cuMemFree cuMemFree_v2
CUresult cuMemFree_v2(CUdeviceptr memory);
#define cuMemAllocHost cuMemAllocHost_v2
CUresult cuMemAllocHost_v2(void** memory, size_t bytes);
CUresult cuMemHostAlloc(void** memory, size_t bytes, unsigned int flags);
CUresult cuMemFreeHost(void* memory);
#define cuMemHostRegister cuMemHostRegister_v2
CUresult cuMemHostRegister_v2(void* memory, size_t bytes, unsigned int flags);
CUresult cuMemHostUnregister(void* memory);
#define cuMemHostGetDevicePointer cuMemHostGetDevicePointer_v2
CUresult cuMemHostGetDevicePointer_v2(CUdeviceptr* memory, void* host, unsigned int flags);
CUresult cuMemHostGetFlags(unsigned int* flags, void* memory);
#define cuMemGetInfo cuMemGetInfo_v2
CUresult cuMemGetInfo_v2(size_t* freeBytes, size_t* totalBytes);
#define cuMemGetAddressRange cuMemGetAddressRange_v2
CUresult cuMemGetAddressRange_v2(CUdeviceptr* base, size_t* bytes, CUdeviceptr memory);
CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr memory);
CUresult cuPointerGetAttributes(unsigned int count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr memory);
CUresult cuPointerSetAttribute(const void* value, CUpointer_attribute attribute,
                               CUdeviceptr memory);

// Hints for managed memory

#define cuMemPrefetchAsync cuMemPrefetchAsync_v2
CUresult cuMemPrefetchAsync_v2(CUdeviceptr memory, size_t bytes, CUmemLocation location,
                               unsigned int flags, CUstream stream)
    __CULANTRO_PTSZ(cuMemPrefetchAsync_v2);
#define cuMemAdvise cuMemAdvise_v2
CUresult cuMemAdvise_v2(CUdeviceptr memory, size_t bytes, CUmem_advise advice,
                        CUmemLocation location);
CUresult cuMemRangeGetAttribute(void* value, size_t valueBytes, CUmem_range_attribute attribute,
                                CUdeviceptr memory, size_t bytes);
CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr memory, size_t bytes,
                                unsigned int flags) __CULANTRO_PTSZ(cuStreamAttachMemAsync);

// Stream-ordered allocation

CUresult cuMemAllocAsync(CUdeviceptr* memory, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemAllocAsync);
CUresult cuMemAllocFromPoolAsync(CUdeviceptr* memory, size_t bytes, CUmemoryPool pool,
                                 CUstream stream) __CULANTRO_PTSZ(cuMemAllocFromPoolAsync);
CUresult cuMemFreeAsync(CUdeviceptr memory, CUstream stream) __CULANTRO_PTSZ(cuMemFreeAsync);
CUresult cuMemGetDefaultMemPool(CUmemoryPool* pool, CUmemLocation* location,
                                CUmemAllocationType type);
CUresult cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice device);
CUresult cuDeviceGetMemPool(CUmemoryPool* pool, CUdevice device);
CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool);
CUresult cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* properties);
CUresult cuMemPoolDestroy(CUmemoryPool pool);
CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t keptBytes);
CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value);
CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value);
CUresult cuMemPoolGetAccess(CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location);
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count);

// Copies

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) __CULANTRO_PTDS(cuMemcpy);
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyAsync);
#define cuMemcpyBatchAsync cuMemcpyBatchAsync_v2
CUresult cuMemcpyBatchAsync_v2(CUdeviceptr* to, CUdeviceptr* from, size_t* bytes, size_t count,
                               CUmemcpyAttributes* attributes, size_t* attributeStarts,
                               size_t attributeCount, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyBatchAsync_v2);
#define cuMemcpyHtoD cuMemcpyHtoD_v2
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyHtoD_v2);
#define cuMemcpyHtoDAsync cuMemcpyHtoDAsync_v2
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyHtoDAsync_v2);
#define cuMemcpyDtoH cuMemcpyDtoH_v2
CUresult cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t bytes) __CULANTRO_PTDS(cuMemcpyDtoH_v2);
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2
CUresult cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyDtoHAsync_v2);
#define cuMemcpyDtoD cuMemcpyDtoD_v2
CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyDtoD_v2);
#define cuMemcpyDtoDAsync cuMemcpyDtoDAsync_v2
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyDtoDAsync_v2);
CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                      size_t bytes) __CULANTRO_PTDS(cuMemcpyPeer);
CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                           CUcontext fromContext, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyPeerAsync);
#define cuMemcpyHtoA cuMemcpyHtoA_v2
CUresult cuMemcpyHtoA_v2(CUarray to, size_t offset, const void* from, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyHtoA_v2);
#define cuMemcpyHtoAAsync cuMemcpyHtoAAsync_v2
CUresult cuMemcpyHtoAAsync_v2(CUarray to, size_t offset, const void* from, size_t bytes,
                              CUstream stream) __CULANTRO_PTSZ(cuMemcpyHtoAAsync_v2);
#define cuMemcpyAtoH cuMemcpyAtoH_v2
CUresult cuMemcpyAtoH_v2(void* to, CUarray from, size_t offset, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyAtoH_v2);
#define cuMemcpyAtoHAsync cuMemcpyAtoHAsync_v2
CUresult cuMemcpyAtoHAsync_v2(void* to, CUarray from, size_t offset, size_t bytes, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpyAtoHAsync_v2);
#define cuMemcpyDtoA cuMemcpyDtoA_v2
CUresult cuMemcpyDtoA_v2(CUarray to, size_t offset, CUdeviceptr from, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyDtoA_v2);
#define cuMemcpyAtoD cuMemcpyAtoD_v2
CUresult cuMemcpyAtoD_v2(CUdeviceptr to, CUarray from, size_t offset, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyAtoD_v2);
#define cuMemcpyAtoA cuMemcpyAtoA_v2
CUresult cuMemcpyAtoA_v2(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t bytes)
    __CULANTRO_PTDS(cuMemcpyAtoA_v2);
#define cuMemcpy2D cuMemcpy2D_v2
CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D* params) __CULANTRO_PTDS(cuMemcpy2D_v2);
#define cuMemcpy2DUnaligned cuMemcpy2DUnaligned_v2
CUresult cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D* params)
    __CULANTRO_PTDS(cuMemcpy2DUnaligned_v2);
#define cuMemcpy2DAsync cuMemcpy2DAsync_v2
CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D* params, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpy2DAsync_v2);
#define cuMemcpy3D cuMemcpy3D_v2
CUresult cuMemcpy3D_v2(const CUDA_MEMCPY3D* params) __CULANTRO_PTDS(cuMemcpy3D_v2);
#define cuMemcpy3DAsync cuMemcpy3DAsync_v2
CUresult cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D* params, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpy3DAsync_v2);
CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER* params) __CULANTRO_PTDS(cuMemcpy3DPeer);
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* params, CUstream stream)
    __CULANTRO_PTSZ(cuMemcpy3DPeerAsync);

// Fills. Counts and widths are in elements.

#define cuMemsetD8 cuMemsetD8_v2
CUresult cuMemsetD8_v2(CUdeviceptr memory, unsigned char value, size_t count)
    __CULANTRO_PTDS(cuMemsetD8_v2);
#define cuMemsetD16 cuMemsetD16_v2
CUresult cuMemsetD16_v2(CUdeviceptr memory, unsigned short value, size_t count)
    __CULANTRO_PTDS(cuMemsetD16_v2);
#define cuMemsetD32 cuMemsetD32_v2
CUresult cuMemsetD32_v2(CUdeviceptr memory, unsigned int value, size_t count)
    __CULANTRO_PTDS(cuMemsetD32_v2);
CUresult cuMemsetD8Async(CUdeviceptr memory, unsigned char value, size_t count, CUstream stream)
    __CULANTRO_PTSZ(cuMemsetD8Async);
CUresult cuMemsetD16Async(CUdeviceptr memory, unsigned short value, size_t count, CUstream stream)
    __CULANTRO_PTSZ(cuMemsetD16Async);
CUresult cuMemsetD32Async(CUdeviceptr memory, unsigned int value, size_t count, CUstream stream)
    __CULANTRO_PTSZ(cuMemsetD32Async);
#define cuMemsetD2D8 cuMemsetD2D8_v2
CUresult cuMemsetD2D8_v2(CUdeviceptr memory, size_t pitch, unsigned char value, size_t width,
                         size_t height) __CULANTRO_PTDS(cuMemsetD2D8_v2);
#define cuMemsetD2D16 cuMemsetD2D16_v2
CUresult cuMemsetD2D16_v2(CUdeviceptr memory, size_t pitch, unsigned short value, size_t width,
                          size_t height) __CULANTRO_PTDS(cuMemsetD2D16_v2);
#define cuMemsetD2D32 cuMemsetD2D32_v2
CUresult cuMemsetD2D32_v2(CUdeviceptr memory, size_t pitch, unsigned int value, size_t width,
                          size_t height) __CULANTRO_PTDS(cuMemsetD2D32_v2);
CUresult cuMemsetD2D8Async(CUdeviceptr memory, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream) __CULANTRO_PTSZ(cuMemsetD2D8Async);
CUresult cuMemsetD2D16Async(CUdeviceptr memory, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream) __CULANTRO_PTSZ(cuMemsetD2D16Async);
CUresult cuMemsetD2D32Async(CUdeviceptr memory, size_t pitch, unsigned int value, size_t width,
                            size_t height, CUstream stream) __CULANTRO_PTSZ(cuMemsetD2D32Async);

// Arrays

#define cuArrayCreate cuArrayCreate_v2
CUresult cuArrayCreate_v2(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* description);
#define cuArray3DCreate cuArray3DCreate_v2
CUresult cuArray3DCreate_v2(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* description);
#define cuArrayGetDescriptor cuArrayGetDescriptor_v2
CUresult cuArrayGetDescriptor_v2(CUDA_ARRAY_DESCRIPTOR* description, CUarray array);
#define cuArray3DGetDescriptor cuArray3DGetDescriptor_v2
CUresult cuArray3DGetDescriptor_v2(CUDA_ARRAY3D_DESCRIPTOR* description, CUarray array);
CUresult cuArrayDestroy(CUarray array);
CUresult cuMipmappedArrayCreate(CUmipmappedArray* mipmap,
                                const CUDA_ARRAY3D_DESCRIPTOR* description, unsigned int levels);
CUresult cuMipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned int level);
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap);

// Texture and surface objects

CUresult cuTexObjectCreate(CUtexObject* object, const CUDA_RESOURCE_DESC* resource,
                           const CUDA_TEXTURE_DESC* sampling, const CUDA_RESOURCE_VIEW_DESC* view);
CUresult cuTexObjectDestroy(CUtexObject object);
CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject object);
CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* sampling, CUtexObject object);
CUresult cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC* view, CUtexObject object);
CUresult cuSurfObjectCreate(CUsurfObject* object, const CUDA_RESOURCE_DESC* resource);
CUresult cuSurfObjectDestroy(CUsurfObject object);
CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject object);

// Virtual memory, and sharing with other processes

CUresult cuMemAddressReserve(CUdeviceptr* memory, size_t bytes, size_t alignment,
                             CUdeviceptr wanted, unsigned long long flags);
CUresult cuMemAddressFree(CUdeviceptr memory, size_t bytes);
CUresult cuMemCreate(CUmemGenericAllocationHandle* handle, size_t bytes,
                     const CUmemAllocationProp* properties, unsigned long long flags);
CUresult cuMemRelease(CUmemGenericAllocationHandle handle);
CUresult cuMemMap(CUdeviceptr memory, size_t bytes, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags);
CUresult cuMemUnmap(CUdeviceptr memory, size_t bytes);
CUresult cuMemSetAccess(CUdeviceptr memory, size_t bytes, const CUmemAccessDesc* accesses,
                        size_t count);
CUresult cuMemGetAllocationGranularity(size_t* bytes, const CUmemAllocationProp* properties,
                                       CUmemAllocationGranularity_flags kind);
CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp* properties,
                                                CUmemGenericAllocationHandle handle);
CUresult cuMemExportToShareableHandle(void* shareable, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType type, unsigned long long flags);
CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle* handle, void* shareable,
                                        CUmemAllocationHandleType type);
CUresult cuIpcGetEventHandle(CUipcEventHandle* handle, CUevent event);
CUresult cuIpcOpenEventHandle(CUevent* event, CUipcEventHandle handle);
CUresult cuIpcGetMemHandle(CUipcMemHandle* handle, CUdeviceptr memory);
#define cuIpcOpenMemHandle cuIpcOpenMemHandle_v2
CUresult cuIpcOpenMemHandle_v2(CUdeviceptr* memory, CUipcMemHandle handle, unsigned int flags);
CUresult cuIpcCloseMemHandle(CUdeviceptr memory);

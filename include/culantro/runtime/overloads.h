// The runtime API's C++ overloads: typed pointers, symbols by reference, and older argument lists.
#pragma once

#include "../../cuda_runtime_api.h"

// Some programs include cuda_runtime.h inside extern "C".
extern "C++" {

template <class T>
inline cudaError_t cudaMalloc(T** memory, size_t bytes) {
  return ::cudaMalloc((void**)memory, bytes);
}
template <class T>
inline cudaError_t cudaMallocPitch(T** memory, size_t* pitch, size_t width, size_t height) {
  return ::cudaMallocPitch((void**)memory, pitch, width, height);
}
template <class T>
inline cudaError_t cudaMallocManaged(T** memory, size_t bytes,
                                     unsigned int flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void**)memory, bytes, flags);
}
template <class T>
inline cudaError_t cudaHostAlloc(T** memory, size_t bytes, unsigned int flags) {
  return ::cudaHostAlloc((void**)memory, bytes, flags);
}
template <class T>
inline cudaError_t cudaMallocHost(T** memory, size_t bytes, unsigned int flags = 0) {
  return ::cudaHostAlloc((void**)memory, bytes, flags);
}
template <class T>
inline cudaError_t cudaHostGetDevicePointer(T** memory, void* host, unsigned int flags) {
  return ::cudaHostGetDevicePointer((void**)memory, host, flags);
}
template <class T>
inline cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaStream_t stream) {
  return ::cudaMallocAsync((void**)memory, bytes, stream);
}
template <class T>
inline cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaMemPool_t pool,
                                   cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void**)memory, bytes, pool, stream);
}
template <class T>
inline cudaError_t cudaMallocFromPoolAsync(T** memory, size_t bytes, cudaMemPool_t pool,
                                           cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void**)memory, bytes, pool, stream);
}
template <class T>
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T* memory, size_t bytes = 0,
                                            unsigned int flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void*)memory, bytes, flags);
}
template <class T, class U>
inline cudaError_t cudaMemcpyBatchAsync(T* const* to, U* const* from, const size_t* bytes,
                                        size_t count, cudaMemcpyAttributes* attributes,
                                        size_t* attributeStarts, size_t attributeCount,
                                        cudaStream_t stream) {
  return ::cudaMemcpyBatchAsync((void* const*)to, (const void* const*)from, bytes, count,
                                attributes, attributeStarts, attributeCount, stream);
}
template <class T, class U>
inline cudaError_t cudaMemcpyBatchAsync(T* const* to, U* const* from, const size_t* bytes,
                                        size_t count, cudaMemcpyAttributes attributes,
                                        cudaStream_t stream) {
  size_t start = 0;
  return cudaMemcpyBatchAsync(to, from, bytes, count, &attributes, &start, 1, stream);
}
template <class T>
inline cudaError_t cudaMemPrefetchBatchAsync(T** memory, size_t* bytes, size_t count,
                                             cudaMemLocation* locations, size_t* locationStarts,
                                             size_t locationCount, unsigned long long flags,
                                             cudaStream_t stream) {
  return ::cudaMemPrefetchBatchAsync((void**)memory, bytes, count, locations, locationStarts,
                                     locationCount, flags, stream);
}
template <class T>
inline cudaError_t cudaMemPrefetchBatchAsync(T** memory, size_t* bytes, size_t count,
                                             cudaMemLocation location, unsigned long long flags,
                                             cudaStream_t stream) {
  size_t start = 0;
  return cudaMemPrefetchBatchAsync(memory, bytes, count, &location, &start, 1, flags, stream);
}
template <class T>
inline cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T** memory, size_t* bytes, size_t count,
                                                       cudaMemLocation* locations,
                                                       size_t* locationStarts, size_t locationCount,
                                                       unsigned long long flags,
                                                       cudaStream_t stream) {
  return ::cudaMemDiscardAndPrefetchBatchAsync((void**)memory, bytes, count, locations,
                                               locationStarts, locationCount, flags, stream);
}
template <class T>
inline cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T** memory, size_t* bytes, size_t count,
                                                       cudaMemLocation location,
                                                       unsigned long long flags,
                                                       cudaStream_t stream) {
  size_t start = 0;
  return cudaMemDiscardAndPrefetchBatchAsync(memory, bytes, count, &location, &start, 1, flags,
                                             stream);
}
template <class T>
inline cudaError_t cudaLibraryGetGlobal(T** address, size_t* bytes, cudaLibrary_t library,
                                        const char* name) {
  return ::cudaLibraryGetGlobal((void**)address, bytes, library, name);
}
template <class T>
inline cudaError_t cudaLibraryGetManaged(T** address, size_t* bytes, cudaLibrary_t library,
                                         const char* name) {
  return ::cudaLibraryGetManaged((void**)address, bytes, library, name);
}

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned int flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

#define __CULANTRO_SYMBOL(symbol) ((const void*)__builtin_addressof(symbol))

template <class T>
inline cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__CULANTRO_SYMBOL(symbol), from, bytes, offset, kind);
}
template <class T>
inline cudaError_t
cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__CULANTRO_SYMBOL(symbol), from, bytes, offset, kind, stream);
}
template <class T>
inline cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(to, __CULANTRO_SYMBOL(symbol), bytes, offset, kind);
}
template <class T>
inline cudaError_t
cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(to, __CULANTRO_SYMBOL(symbol), bytes, offset, kind, stream);
}
template <class T>
inline cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  return ::cudaGetSymbolAddress(address, __CULANTRO_SYMBOL(symbol));
}
template <class T>
inline cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return ::cudaGetSymbolSize(bytes, __CULANTRO_SYMBOL(symbol));
}
template <class T>
inline cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                                  const cudaGraphNode_t* after, size_t afterCount,
                                                  const T& symbol, const void* from, size_t bytes,
                                                  size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, after, afterCount, __CULANTRO_SYMBOL(symbol),
                                          from, bytes, offset, kind);
}
template <class T>
inline cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                                    const cudaGraphNode_t* after, size_t afterCount,
                                                    void* to, const T& symbol, size_t bytes,
                                                    size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, afterCount, to,
                                            __CULANTRO_SYMBOL(symbol), bytes, offset, kind);
}
template <class T>
inline cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T& symbol,
                                                        const void* from, size_t bytes,
                                                        size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, __CULANTRO_SYMBOL(symbol), from, bytes,
                                                offset, kind);
}
template <class T>
inline cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to,
                                                          const T& symbol, size_t bytes,
                                                          size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, __CULANTRO_SYMBOL(symbol), bytes,
                                                  offset, kind);
}
template <class T>
inline cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec,
                                                            cudaGraphNode_t node, const T& symbol,
                                                            const void* from, size_t bytes,
                                                            size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, node, __CULANTRO_SYMBOL(symbol), from,
                                                    bytes, offset, kind);
}
template <class T>
inline cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec,
                                                              cudaGraphNode_t node, void* to,
                                                              const T& symbol, size_t bytes,
                                                              size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, to, __CULANTRO_SYMBOL(symbol),
                                                      bytes, offset, kind);
}

#undef __CULANTRO_SYMBOL

template <class T>
inline cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                                    size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void*)kernel, grid, block, arguments, sharedBytes, stream);
}
template <class T>
inline cudaError_t cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                                               size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, sharedBytes,
                                       stream);
}

#if __cplusplus >= 201103L
template <class... Parameters>
inline cudaError_t __culantro_launch(const cudaLaunchConfig_t* config, const void* kernel,
                                     Parameters... values) {
  void* arguments[] = {(void*)__builtin_addressof(values)..., nullptr};
  return ::cudaLaunchKernelExC(config, kernel, arguments);
}
/// Converts each argument to its parameter's type, as kernel<<<...>>> does.
template <class... Parameters, class... Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                                      void (*kernel)(Parameters...), Arguments&&... arguments) {
  return __culantro_launch<Parameters...>(config, (const void*)kernel,
                                          static_cast<Arguments&&>(arguments)...);
}
#endif

template <class T>
inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
  return ::cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <class T>
inline cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
  return ::cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class T>
inline cudaError_t cudaFuncSetCacheConfig(T* kernel, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void*)kernel, config);
}
template <class T>
inline cudaError_t cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void*)kernel, config);
}
template <class T>
inline cudaError_t cudaFuncGetName(const char** name, T* kernel) {
  return ::cudaFuncGetName(name, (const void*)kernel);
}
template <class T>
inline cudaError_t cudaGetKernel(cudaKernel_t* handle, T* kernel) {
  return ::cudaGetKernel(handle, (const void*)kernel);
}

template <class T>
inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T kernel, int threads,
                                                                 size_t sharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads,
                                                         sharedBytes);
}
template <class T>
inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, T kernel, int threads,
                                                       size_t sharedBytes, unsigned int flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void*)kernel,
                                                                  threads, sharedBytes, flags);
}
template <class T>
inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* sharedBytes, T* kernel,
                                                             int blocks, int threads) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(sharedBytes, (const void*)kernel, blocks,
                                                     threads);
}
template <class T>
inline cudaError_t cudaOccupancyMaxPotentialClusterSize(int* blocks, T* kernel,
                                                        const cudaLaunchConfig_t* config) {
  return ::cudaOccupancyMaxPotentialClusterSize(blocks, (const void*)kernel, config);
}
template <class T>
inline cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, T* kernel,
                                                  const cudaLaunchConfig_t* config) {
  return ::cudaOccupancyMaxActiveClusters(clusters, (const void*)kernel, config);
}

template <class SharedBytesFor>
inline size_t __culantro_shared_bytes_for(void* function, int threads) {
  return (*static_cast<SharedBytesFor*>(function))(threads);
}
template <class SharedBytesFor, class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int* blocks, int* threads, T kernel, SharedBytesFor sharedBytesFor, int threadLimit = 0,
    unsigned int flags = 0) {
  return ::__culantroSuggestBlockSize(blocks, threads, (const void*)kernel,
                                      __culantro_shared_bytes_for<SharedBytesFor>, &sharedBytesFor,
                                      0, threadLimit, flags);
}
template <class SharedBytesFor, class T>
inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* threads, T kernel,
                                               SharedBytesFor sharedBytesFor, int threadLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(blocks, threads, kernel,
                                                                 sharedBytesFor, threadLimit);
}
template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, T kernel,
                                                               size_t sharedBytes = 0,
                                                               int threadLimit = 0,
                                                               unsigned int flags = 0) {
  return ::__culantroSuggestBlockSize(blocks, threads, (const void*)kernel, 0, 0, sharedBytes,
                                      threadLimit, flags);
}
template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, T kernel,
                                                      size_t sharedBytes = 0, int threadLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, kernel, sharedBytes,
                                                     threadLimit);
}

// The argument lists of CUDA 11 and 12.

inline cudaMemLocation __culantro_location(int device) {
  cudaMemLocation location = {
      device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}
inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, int device,
                                        cudaStream_t stream = 0) {
  return ::cudaMemPrefetchAsync(memory, bytes, __culantro_location(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
  return ::cudaMemAdvise(memory, bytes, advice, __culantro_location(device));
}
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph,
                                        cudaGraphNode_t* errorNode, char* log, size_t logBytes) {
  if (errorNode) *errorNode = 0;
  if (log && logBytes) *log = 0;
  return ::cudaGraphInstantiate(exec, graph, 0);
}
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                       cudaGraphNode_t* errorNode,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  cudaError_t status = ::cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode) *errorNode = info.errorNode;
  if (result) *result = info.result;
  return status;
}
inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                            const cudaGraphNode_t* to, size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, 0, count);
}
inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                               const cudaGraphNode_t* to, size_t count) {
  return ::cudaGraphRemoveDependencies(graph, from, to, 0, count);
}
inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                                     size_t* count) {
  return ::cudaGraphGetEdges(graph, from, to, 0, count);
}
inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                                size_t* count) {
  return ::cudaGraphNodeGetDependencies(node, nodes, 0, count);
}
inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                                  size_t* count) {
  return ::cudaGraphNodeGetDependentNodes(node, nodes, 0, count);
}
inline cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* after, size_t afterCount,
                                    cudaGraphNodeParams* params) {
  return ::cudaGraphAddNode(node, graph, after, 0, afterCount, params);
}
inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                            unsigned long long* id, cudaGraph_t* graph,
                                            const cudaGraphNode_t** after, size_t* afterCount) {
  return ::cudaStreamGetCaptureInfo(stream, status, id, graph, after, 0, afterCount);
}
inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after,
                                                       size_t afterCount, unsigned int flags = 0) {
  return ::cudaStreamUpdateCaptureDependencies(stream, after, 0, afterCount, flags);
}
}

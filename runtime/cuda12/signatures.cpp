// The functions whose parameters CUDA 13 changed, and those that report a version.
#include "runtime/cuda12/forward.h"

#include <cuda_runtime_api.h>

#include <cstdint>

#define CULANTRO_NEWER_TWINS(name)                                                                 \
  CULANTRO_NEWER(name)                                                                             \
  CULANTRO_IMPORT(decltype(::name), name##_ptsz13, name##_ptsz)

CULANTRO_NEWER(cudaRuntimeGetVersion)
CULANTRO_NEWER_TWINS(cudaGetDriverEntryPointByVersion)
CULANTRO_NEWER(cudaMemAdvise)
CULANTRO_NEWER_TWINS(cudaMemPrefetchAsync)
CULANTRO_NEWER_TWINS(cudaMemcpyBatchAsync)
CULANTRO_NEWER_TWINS(cudaMemcpy3DBatchAsync)
CULANTRO_NEWER_TWINS(cudaStreamGetCaptureInfo)
CULANTRO_NEWER_TWINS(cudaStreamUpdateCaptureDependencies)
CULANTRO_NEWER(cudaGraphAddNode)
CULANTRO_NEWER(cudaGraphAddDependencies)
CULANTRO_NEWER(cudaGraphRemoveDependencies)
CULANTRO_NEWER(cudaGraphGetEdges)
CULANTRO_NEWER(cudaGraphNodeGetDependencies)
CULANTRO_NEWER(cudaGraphNodeGetDependentNodes)

namespace {

constexpr int kVersion = 12080;
/// Later releases of CUDA 12 revised driver functions that callers of this lookup may not expect.
constexpr int kDriverFunctionVersion = 12000;

cudaMemLocation locationOf(int device) {
  if (device == cudaCpuDeviceId) return {cudaMemLocationTypeHost, 0};
  return {cudaMemLocationTypeDevice, device};
}

} // namespace

CULANTRO_OLDER(cudaRuntimeGetVersion, int* version) {
  const cudaError_t status = cudaRuntimeGetVersion13(version);
  if (status == cudaSuccess) *version = kVersion;
  return status;
}

CULANTRO_OLDER(cudaMemAdvise, const void* memory, size_t bytes, cudaMemoryAdvise advice,
               int device) {
  return cudaMemAdvise13(memory, bytes, advice, locationOf(device));
}

/// `suffix` is _ptsz for the twins that take the null stream to be the thread's own.
#define STREAM_FUNCTIONS(suffix)                                                                   \
  CULANTRO_OLDER(cudaGetDriverEntryPoint##suffix, const char* name, void** function,               \
                 unsigned long long flags, cudaDriverEntryPointQueryResult* result) {              \
    return cudaGetDriverEntryPointByVersion##suffix##13(name, function, kDriverFunctionVersion,    \
                                                        flags, result);                            \
  }                                                                                                \
  CULANTRO_OLDER(cudaMemPrefetchAsync##suffix, const void* memory, size_t bytes, int device,       \
                 cudaStream_t stream) {                                                            \
    return cudaMemPrefetchAsync##suffix##13(memory, bytes, locationOf(device), 0, stream);         \
  }                                                                                                \
  CULANTRO_OLDER(cudaMemcpyBatchAsync##suffix, void** to, void** from, size_t* sizes,              \
                 size_t count, cudaMemcpyAttributes* attributes, size_t* firstCopies,              \
                 size_t attributeCount, size_t* failedCopy, cudaStream_t stream) {                 \
    if (failedCopy) *failedCopy = SIZE_MAX;                                                        \
    return cudaMemcpyBatchAsync##suffix##13(to, from, sizes, count, attributes, firstCopies,       \
                                            attributeCount, stream);                               \
  }                                                                                                \
  CULANTRO_OLDER(cudaMemcpy3DBatchAsync##suffix, size_t count, cudaMemcpy3DBatchOp* operations,    \
                 size_t* failedCopy, unsigned long long flags, cudaStream_t stream) {              \
    if (failedCopy) *failedCopy = SIZE_MAX;                                                        \
    return cudaMemcpy3DBatchAsync##suffix##13(count, operations, flags, stream);                   \
  }                                                                                                \
  CULANTRO_OLDER(cudaStreamGetCaptureInfo##suffix, cudaStream_t stream,                            \
                 cudaStreamCaptureStatus* status, unsigned long long* id) {                        \
    return cudaStreamGetCaptureInfo##suffix##13(stream, status, id, nullptr, nullptr, nullptr,     \
                                                nullptr);                                          \
  }                                                                                                \
  CULANTRO_OLDER(cudaStreamGetCaptureInfo_v2##suffix, cudaStream_t stream,                         \
                 cudaStreamCaptureStatus* status, unsigned long long* id, cudaGraph_t* graph,      \
                 const cudaGraphNode_t** nodes, size_t* count) {                                   \
    return cudaStreamGetCaptureInfo##suffix##13(stream, status, id, graph, nodes, nullptr, count); \
  }                                                                                                \
  CULANTRO_OLDER(cudaStreamUpdateCaptureDependencies##suffix, cudaStream_t stream,                 \
                 cudaGraphNode_t* nodes, size_t count, unsigned flags) {                           \
    return cudaStreamUpdateCaptureDependencies##suffix##13(stream, nodes, nullptr, count, flags);  \
  }
STREAM_FUNCTIONS()
STREAM_FUNCTIONS(_ptsz)

CULANTRO_OLDER(cudaGraphAddNode, cudaGraphNode_t* node, cudaGraph_t graph,
               const cudaGraphNode_t* after, size_t count, cudaGraphNodeParams* parameters) {
  return cudaGraphAddNode13(node, graph, after, nullptr, count, parameters);
}

CULANTRO_OLDER(cudaGraphAddDependencies, cudaGraph_t graph, const cudaGraphNode_t* from,
               const cudaGraphNode_t* to, size_t count) {
  return cudaGraphAddDependencies13(graph, from, to, nullptr, count);
}

CULANTRO_OLDER(cudaGraphRemoveDependencies, cudaGraph_t graph, const cudaGraphNode_t* from,
               const cudaGraphNode_t* to, size_t count) {
  return cudaGraphRemoveDependencies13(graph, from, to, nullptr, count);
}

CULANTRO_OLDER(cudaGraphGetEdges, cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
               size_t* count) {
  return cudaGraphGetEdges13(graph, from, to, nullptr, count);
}

CULANTRO_OLDER(cudaGraphNodeGetDependencies, cudaGraphNode_t node, cudaGraphNode_t* nodes,
               size_t* count) {
  return cudaGraphNodeGetDependencies13(node, nodes, nullptr, count);
}

CULANTRO_OLDER(cudaGraphNodeGetDependentNodes, cudaGraphNode_t node, cudaGraphNode_t* nodes,
               size_t* count) {
  return cudaGraphNodeGetDependentNodes13(node, nodes, nullptr, count);
}

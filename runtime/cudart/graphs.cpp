#include "runtime/api/graphs.h"

#include "runtime/api/kernels.h"
#include "runtime/core/device.h"
#include "runtime/cudart/copies.h"
#include "runtime/cudart/entry.h"
#include "runtime/cudart/kernels.h"
#include "runtime/cudart/registry.h"

using api::NodeSite;
using api::operationOf;
using cudart::linearCopy;
using cudart::volumeCopy;

namespace {

core::KernelLaunch kernelOperation(const cudaKernelNodeParams* params) {
  const cudaKernelNodeParams& p = *nonNull(params);
  core::KernelHandle kernel = cudart::findKernel(p.func);
  return {kernel, cudart::shapeOf(p.gridDim, p.blockDim, p.sharedMemBytes),
          api::packArguments(kernel, {p.kernelParams, p.extra})};
}

cudaKernelNodeParams kernelParams(cudaGraphNode_t node) {
  // What ggml, for one, expects of a library's kernel.
  api::require(!std::holds_alternative<core::LibraryCall>(core::nodeOperation(node)),
               cudaErrorInvalidDeviceFunction, "the kernel is a library's");
  const auto& launch = operationOf<core::KernelLaunch>(node);
  const auto [grid, block, sharedBytes, cooperative] = launch.shape;
  return {const_cast<void*>(cudart::stubOf(launch.kernel)),
          {grid.x, grid.y, grid.z},
          {block.x, block.y, block.z},
          static_cast<unsigned>(sharedBytes),
          api::argumentsOfNode(node),
          nullptr};
}

cudaPitchedPtr pitched(const void* memory, const core::Copy& copy, size_t pitch,
                       size_t slicePitch) {
  return {const_cast<void*>(memory), pitch, copy.width,
          pitch && slicePitch ? slicePitch / pitch : copy.height};
}

/// An equal copy between pitched pointers, also where an array was named.
cudaMemcpy3DParms copyParams(const core::Copy& copy) {
  const bool fromDevice = copy.sourceSide == core::Side::Device;
  const bool toDevice = copy.destinationSide == core::Side::Device;
  return {.srcPtr = pitched(copy.source, copy, copy.sourcePitch, copy.sourceSlicePitch),
          .dstPtr =
              pitched(copy.destination, copy, copy.destinationPitch, copy.destinationSlicePitch),
          .extent = {copy.width, copy.height, copy.depth},
          .kind = copy.sourceSide == core::Side::Any
                      ? cudaMemcpyDefault
                      : static_cast<cudaMemcpyKind>(2 * fromDevice + toDevice)};
}

core::Operation anyOperation(const cudaGraphNodeParams* params) {
  switch (nonNull(params)->type) {
  case cudaGraphNodeTypeEmpty: return core::EmptyNode{};
  case cudaGraphNodeTypeKernel: return kernelOperation(&params->kernel);
  case cudaGraphNodeTypeMemcpy: return volumeCopy(&params->memcpy.copyParams);
  case cudaGraphNodeTypeMemset: return api::fillOperation(params->memset);
  case cudaGraphNodeTypeHost: return api::hostOperation(params->host);
  case cudaGraphNodeTypeGraph: return core::ChildGraph{params->graph.graph};
  case cudaGraphNodeTypeWaitEvent: return core::EventWait{params->eventWait.event};
  case cudaGraphNodeTypeEventRecord: return core::EventRecord{params->eventRecord.event};
  case cudaGraphNodeTypeMemFree: return core::MemoryFree{params->free.dptr};
  default: api::fail(cudaErrorNotSupported, "this type of node is not supported here");
  }
}

} // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return run([&] { Result(graph).set(api::createGraph(flags)); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return run([&] { api::destroyGraph(graph); });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return run([&] { Result(clone).set(core::cloneGraph(graph)); });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t node,
                                     cudaGraph_t clone) {
  return run([&] { Result(found).set(core::findInClone(node, clone)); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return run([&] { api::listNodes(core::graphNodes(graph), nodes, nullptr, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return run([&] { api::listNodes(api::rootNodes(graph), nodes, nullptr, count); });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData* edges, size_t* count) {
  return run([&] { api::listEdges(graph, from, to, edges, count); });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return run([&] { Result(type).set(api::nodeType(node)); });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                         cudaGraphEdgeData* edges, size_t* count) {
  return run([&] { api::listNodes(core::nodeDependencies(node), nodes, edges, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                           cudaGraphEdgeData* edges, size_t* count) {
  return run([&] { api::listNodes(core::nodeDependents(node), nodes, edges, count); });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData* /*edges*/,
                                     size_t count) {
  return run([&] { api::addEdges(graph, from, to, count); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edges*/, size_t count) {
  return run([&] { api::removeEdges(graph, from, to, count); });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return run([&] { api::destroyNode(node); });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned /*flags*/) {
  return run([&] { api::writeGraph(graph, path); });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             const cudaGraphEdgeData* /*edges*/, size_t afterCount,
                             cudaGraphNodeParams* params) {
  if (params && params->type == cudaGraphNodeTypeMemAlloc)
    return cudaGraphAddMemAllocNode(node, graph, after, afterCount, &params->alloc);
  return run([&] { NodeSite{node, graph, after, afterCount}.add(anyOperation(params)); });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t afterCount) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(core::EmptyNode{}); });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t afterCount,
                                   const cudaKernelNodeParams* params) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(kernelOperation(params)); });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t afterCount,
                                   const cudaMemcpy3DParms* params) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(volumeCopy(params)); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t afterCount, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
  return run(
      [&] { NodeSite{node, graph, after, afterCount}.add(linearCopy(to, from, bytes, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* after, size_t afterCount,
                                           const void* symbol, const void* from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind) {
  return run([&] {
    NodeSite{node, graph, after, afterCount}.add(
        cudart::copyToSymbol(symbol, from, bytes, offset, kind));
  });
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* after, size_t afterCount,
                                             void* to, const void* symbol, size_t bytes,
                                             size_t offset, cudaMemcpyKind kind) {
  return run([&] {
    NodeSite{node, graph, after, afterCount}.add(
        cudart::copyFromSymbol(to, symbol, bytes, offset, kind));
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t afterCount,
                                   const cudaMemsetParams* params) {
  return run(
      [&] { NodeSite{node, graph, after, afterCount}.add(api::fillOperation(*nonNull(params))); });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t afterCount,
                                 const cudaHostNodeParams* params) {
  return run(
      [&] { NodeSite{node, graph, after, afterCount}.add(api::hostOperation(*nonNull(params))); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, size_t afterCount,
                                       cudaGraph_t child) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(core::ChildGraph{child}); });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                        const cudaGraphNode_t* after, size_t afterCount,
                                        cudaEvent_t event) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(core::EventRecord{event}); });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* after, size_t afterCount,
                                      cudaEvent_t event) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(core::EventWait{event}); });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t afterCount,
                                     cudaMemAllocNodeParams* params) {
  return run([&] {
    cudaMemAllocNodeParams& p = *nonNull(params);
    p.dptr = NodeSite{node, graph, after, afterCount}.addAllocation(p.poolProps, p.bytesize);
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* after, size_t afterCount, void* memory) {
  return run([&] { NodeSite{node, graph, after, afterCount}.add(core::MemoryFree{memory}); });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* params) {
  return run([&] { Result(params).set(kernelParams(node)); });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* params) {
  return run([&] { Result(params).set(copyParams(operationOf<core::Copy>(node))); });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* params) {
  return run([&] { Result(params).set(api::fillParams(node)); });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* params) {
  return run([&] { Result(params).set(api::hostParams(node)); });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child) {
  return run([&] { Result(child).set(operationOf<core::ChildGraph>(node).graph); });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return run([&] { Result(event).set(operationOf<core::EventRecord>(node).event); });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return run([&] { Result(event).set(operationOf<core::EventWait>(node).event); });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams* params) {
  return run([&] {
    const auto [memory, bytes] = operationOf<core::MemoryAllocation>(node);
    const int device = core::findAllocation(memory).value_or(core::AllocationInfo{}).device;
    const cudaMemPoolProps pool{.allocType = cudaMemAllocationTypePinned,
                                .location = {cudaMemLocationTypeDevice, device}};
    Result(params).set(cudaMemAllocNodeParams{pool, nullptr, 0, bytes, memory});
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* memory) {
  return run([&] {
    Result(static_cast<void**>(memory)).set(operationOf<core::MemoryFree>(node).pointer);
  });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* params) {
  return run([&] { core::setNodeOperation(node, anyOperation(params)); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* params) {
  return run([&] { core::setNodeOperation(node, kernelOperation(params)); });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue* value) {
  return run([&] { Result(value).set(api::kernelNodeAttribute(node, attribute)); });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue* value) {
  return run([&] { api::setKernelNodeAttribute(node, {.id = attribute, .val = *nonNull(value)}); });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return run([&] { api::copyKernelNodeAttributes(to, from); });
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* params) {
  return run([&] { core::setNodeOperation(node, volumeCopy(params)); });
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from,
                                           size_t bytes, cudaMemcpyKind kind) {
  return run([&] { core::setNodeOperation(node, linearCopy(to, from, bytes, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol,
                                                 const void* from, size_t bytes, size_t offset,
                                                 cudaMemcpyKind kind) {
  return run([&] {
    core::setNodeOperation(node, cudart::copyToSymbol(symbol, from, bytes, offset, kind));
  });
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to,
                                                   const void* symbol, size_t bytes, size_t offset,
                                                   cudaMemcpyKind kind) {
  return run([&] {
    core::setNodeOperation(node, cudart::copyFromSymbol(to, symbol, bytes, offset, kind));
  });
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* params) {
  return run([&] { core::setNodeOperation(node, api::fillOperation(*nonNull(params))); });
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* params) {
  return run([&] { core::setNodeOperation(node, api::hostOperation(*nonNull(params))); });
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return run([&] { core::setNodeOperation(node, core::EventRecord{event}); });
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return run([&] { core::setNodeOperation(node, core::EventWait{event}); });
}

/// No memory is kept beyond what live graphs use, so there is nothing to give back.
cudaError_t cudaDeviceGraphMemTrim(int device) {
  return query([&] { core::deviceProperties(device); });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return run([&] { Result(exec).set(api::instantiate(graph, flags)); });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* params) {
  return run([&] { Result(exec).set(api::instantiate(graph, *nonNull(params))); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return run([&] { api::destroyExecutable(exec); });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long* flags) {
  return run([&] { Result(flags).set(api::executableFlags(exec)); });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return run([&] { api::uploadExecutable(exec, stream); });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  return run([&] { core::launchGraph(exec, stream); });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* info) {
  return run([&] { api::updateExecutable(exec, graph, *nonNull(info)); });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                       cudaGraphNodeParams* params) {
  return run([&] { core::setExecutableOperation(exec, node, anyOperation(params)); });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* params) {
  return run([&] { core::setExecutableOperation(exec, node, kernelOperation(params)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* params) {
  return run([&] { core::setExecutableOperation(exec, node, volumeCopy(params)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void* to,
                                               const void* from, size_t bytes,
                                               cudaMemcpyKind kind) {
  return run([&] { core::setExecutableOperation(exec, node, linearCopy(to, from, bytes, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                     const void* symbol, const void* from,
                                                     size_t bytes, size_t offset,
                                                     cudaMemcpyKind kind) {
  return run([&] {
    core::setExecutableOperation(exec, node,
                                 cudart::copyToSymbol(symbol, from, bytes, offset, kind));
  });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                       void* to, const void* symbol, size_t bytes,
                                                       size_t offset, cudaMemcpyKind kind) {
  return run([&] {
    core::setExecutableOperation(exec, node,
                                 cudart::copyFromSymbol(to, symbol, bytes, offset, kind));
  });
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaMemsetParams* params) {
  return run(
      [&] { core::setExecutableOperation(exec, node, api::fillOperation(*nonNull(params))); });
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const cudaHostNodeParams* params) {
  return run(
      [&] { core::setExecutableOperation(exec, node, api::hostOperation(*nonNull(params))); });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return run([&] { core::setExecutableOperation(exec, node, core::ChildGraph{child}); });
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaEvent_t event) {
  return run([&] { core::setExecutableOperation(exec, node, core::EventRecord{event}); });
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node,
                                               cudaEvent_t event) {
  return run([&] { core::setExecutableOperation(exec, node, core::EventWait{event}); });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned* enabled) {
  return run([&] { Result(enabled).set(core::isNodeEnabled(exec, node)); });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned enabled) {
  return run([&] { core::setNodeEnabled(exec, node, enabled != 0); });
}

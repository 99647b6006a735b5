// Stream capture and graphs.
#include "runtime/api/graphs.h"

#include "runtime/api/kernels.h"
#include "runtime/api/modules.h"
#include "runtime/driver/copies.h"
#include "runtime/driver/entry.h"

using api::NodeSite;

namespace {

core::KernelLaunch kernelOperation(const CUDA_KERNEL_NODE_PARAMS* params) {
  const CUDA_KERNEL_NODE_PARAMS& p = *nonNull(params);
  CUfunction function = p.func ? p.func : api::functionOf(p.kern);
  return {function,
          {{p.gridDimX, p.gridDimY, p.gridDimZ},
           {p.blockDimX, p.blockDimY, p.blockDimZ},
           p.sharedMemBytes},
          api::packArguments(function, {p.kernelParams, p.extra})};
}

CUDA_KERNEL_NODE_PARAMS kernelParams(CUgraphNode node) {
  const auto& launch = api::operationOf<core::KernelLaunch>(node);
  const auto [grid, block, sharedBytes, cooperative] = launch.shape;
  return {launch.kernel,
          grid.x,
          grid.y,
          grid.z,
          block.x,
          block.y,
          block.z,
          static_cast<unsigned>(sharedBytes),
          api::argumentsOfNode(node),
          nullptr,
          api::kernelOf(launch.kernel)};
}

core::Fill fillOperation(const CUDA_MEMSET_NODE_PARAMS* params) {
  return api::fillOperation(twin<cudaMemsetParams>(*nonNull(params)));
}

} // namespace

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  return onStream(stream, [&] { core::beginCapture(stream, api::captureMode(mode)); });
}

CUresult cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph, const CUgraphNode* after,
                                     const CUgraphEdgeData* /*edges*/, size_t afterCount,
                                     CUstreamCaptureMode mode) {
  return onStream(stream, [&] {
    core::beginCapture(stream, api::captureMode(mode), nonNull(graph),
                       api::listOf(after, afterCount));
  });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  api::setIfWanted(graph, nullptr);
  return onStream(stream, [&] { api::setIfWanted(graph, core::endCapture(stream)); });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return cuStreamGetCaptureInfo_v2(stream, status, nullptr, nullptr, nullptr, nullptr);
}

CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id,
                                   CUgraph* graph, const CUgraphNode** after, size_t* afterCount) {
  return cuStreamGetCaptureInfo_v3(stream, status, id, graph, after, nullptr, afterCount);
}

CUresult cuStreamGetCaptureInfo_v3(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id,
                                   CUgraph* graph, const CUgraphNode** after,
                                   const CUgraphEdgeData** edges, size_t* afterCount) {
  return onStream(stream, [&] {
    api::describeCapture(stream, twinAt<cudaStreamCaptureStatus>(status),
                         twinAt<unsigned long long>(id), graph, after,
                         twinAt<const cudaGraphEdgeData*>(edges), afterCount);
  });
}

CUresult cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode* after,
                                           const CUgraphEdgeData* /*edges*/, size_t afterCount,
                                           unsigned flags) {
  return onStream(stream, [&] { api::updateCapture(stream, after, afterCount, flags); });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return query([&] { Result(mode).set(core::exchangeCaptureMode(api::captureMode(*mode))); });
}

CUresult cuGraphCreate(CUgraph* graph, unsigned flags) {
  return query([&] { Result(graph).set(api::createGraph(flags)); });
}

CUresult cuGraphDestroy(CUgraph graph) {
  return query([&] { api::destroyGraph(graph); });
}

CUresult cuGraphClone(CUgraph* clone, CUgraph graph) {
  return query([&] { Result(clone).set(core::cloneGraph(graph)); });
}

CUresult cuGraphNodeFindInClone(CUgraphNode* found, CUgraphNode node, CUgraph clone) {
  return query([&] { Result(found).set(core::findInClone(node, clone)); });
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, size_t* count) {
  return query([&] { api::listNodes(core::graphNodes(graph), nodes, nullptr, count); });
}

CUresult cuGraphGetRootNodes(CUgraph graph, CUgraphNode* nodes, size_t* count) {
  return query([&] { api::listNodes(api::rootNodes(graph), nodes, nullptr, count); });
}

CUresult cuGraphGetEdges(CUgraph graph, CUgraphNode* from, CUgraphNode* to, CUgraphEdgeData* edges,
                         size_t* count) {
  return query([&] { api::listEdges(graph, from, to, twinAt<cudaGraphEdgeData>(edges), count); });
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType* type) {
  return query([&] { Result(type).set(api::nodeType(node)); });
}

CUresult cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode* nodes, CUgraphEdgeData* edges,
                                    size_t* count) {
  return query([&] {
    api::listNodes(core::nodeDependencies(node), nodes, twinAt<cudaGraphEdgeData>(edges), count);
  });
}

CUresult cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode* nodes, CUgraphEdgeData* edges,
                                      size_t* count) {
  return query([&] {
    api::listNodes(core::nodeDependents(node), nodes, twinAt<cudaGraphEdgeData>(edges), count);
  });
}

CUresult cuGraphAddDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to,
                                const CUgraphEdgeData* /*edges*/, size_t count) {
  return query([&] { api::addEdges(graph, from, to, count); });
}

CUresult cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to,
                                   const CUgraphEdgeData* /*edges*/, size_t count) {
  return query([&] { api::removeEdges(graph, from, to, count); });
}

CUresult cuGraphDestroyNode(CUgraphNode node) {
  return query([&] { api::destroyNode(node); });
}

CUresult cuGraphDebugDotPrint(CUgraph graph, const char* path, unsigned /*flags*/) {
  return query([&] { api::writeGraph(graph, path); });
}

CUresult cuGraphAddEmptyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                             size_t afterCount) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(core::EmptyNode{}); });
}

CUresult cuGraphAddKernelNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                              size_t afterCount, const CUDA_KERNEL_NODE_PARAMS* params) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(kernelOperation(params)); });
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS* params) {
  return query([&] { Result(params).set(kernelParams(node)); });
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* params) {
  return query([&] { core::setNodeOperation(node, kernelOperation(params)); });
}

CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       CUkernelNodeAttrValue* value) {
  return query([&] {
    Result(value).set(twin<CUkernelNodeAttrValue>(
        api::kernelNodeAttribute(node, twin<cudaLaunchAttributeID>(attribute))));
  });
}

CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       const CUkernelNodeAttrValue* value) {
  return query([&] {
    api::setKernelNodeAttribute(node, {.id = twin<cudaLaunchAttributeID>(attribute),
                                       .val = twin<cudaLaunchAttributeValue>(*nonNull(value))});
  });
}

CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from) {
  return query([&] { api::copyKernelNodeAttributes(to, from); });
}

CUresult cuGraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                              size_t afterCount, const CUDA_MEMCPY3D* params,
                              CUcontext /*context*/) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(volumeCopy(params)); });
}

CUresult cuGraphAddMemsetNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                              size_t afterCount, const CUDA_MEMSET_NODE_PARAMS* params,
                              CUcontext /*context*/) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(fillOperation(params)); });
}

CUresult cuGraphAddHostNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                            size_t afterCount, const CUDA_HOST_NODE_PARAMS* params) {
  return query([&] {
    NodeSite{node, graph, after, afterCount}.add(
        api::hostOperation(twin<cudaHostNodeParams>(*nonNull(params))));
  });
}

CUresult cuGraphAddChildGraphNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                                  size_t afterCount, CUgraph child) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(core::ChildGraph{child}); });
}

CUresult cuGraphAddEventRecordNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                                   size_t afterCount, CUevent event) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(core::EventRecord{event}); });
}

CUresult cuGraphAddEventWaitNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after,
                                 size_t afterCount, CUevent event) {
  return query([&] { NodeSite{node, graph, after, afterCount}.add(core::EventWait{event}); });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* exec, CUgraph graph, unsigned long long flags) {
  return query([&] { Result(exec).set(api::instantiate(graph, flags)); });
}

CUresult cuGraphInstantiateWithParams(CUgraphExec* exec, CUgraph graph,
                                      CUDA_GRAPH_INSTANTIATE_PARAMS* params) {
  return query([&] {
    Result(exec).set(api::instantiate(graph, *twinAt<cudaGraphInstantiateParams>(nonNull(params))));
  });
}

CUresult cuGraphExecDestroy(CUgraphExec exec) {
  return query([&] { api::destroyExecutable(exec); });
}

CUresult cuGraphUpload(CUgraphExec exec, CUstream stream) {
  return onStream(stream, [&] { api::uploadExecutable(exec, stream); });
}

CUresult cuGraphLaunch(CUgraphExec exec, CUstream stream) {
  return onStream(stream, [&] { core::launchGraph(exec, stream); });
}

CUresult cuGraphExecUpdate(CUgraphExec exec, CUgraph graph, CUgraphExecUpdateResultInfo* info) {
  return query([&] {
    api::updateExecutable(exec, graph, *twinAt<cudaGraphExecUpdateResultInfo>(nonNull(info)));
  });
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS* params) {
  return query([&] { core::setExecutableOperation(exec, node, kernelOperation(params)); });
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                        const CUDA_MEMCPY3D* params, CUcontext /*context*/) {
  return query([&] { core::setExecutableOperation(exec, node, volumeCopy(params)); });
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS* params,
                                        CUcontext /*context*/) {
  return query([&] { core::setExecutableOperation(exec, node, fillOperation(params)); });
}

CUresult cuGraphNodeSetEnabled(CUgraphExec exec, CUgraphNode node, unsigned enabled) {
  return query([&] { core::setNodeEnabled(exec, node, enabled != 0); });
}

// Graphs as the APIs present them. Every edge is a full dependency, so edge data reads as zero.
#pragma once

#include "runtime/api/checks.h"
#include "runtime/core/graph.h"

namespace culantro::api {

/// Where a new node goes.
struct NodeSite {
  cudaGraphNode_t* node;
  cudaGraph_t graph;
  const cudaGraphNode_t* after;
  size_t afterCount;

  void add(core::Operation operation) const;
  /// Adds an allocation node, and returns its address.
  [[nodiscard]] void* addAllocation(const cudaMemPoolProps& pool, size_t bytes) const;
};

template <typename Kind>
const Kind& operationOf(cudaGraphNode_t node) {
  const Kind* operation = std::get_if<Kind>(&core::nodeOperation(node));
  requireValue(operation != nullptr, "the node is of another type");
  return *operation;
}

cudaGraphNodeType nodeType(cudaGraphNode_t node);
core::Fill fillOperation(const cudaMemsetParams& params);
cudaMemsetParams fillParams(cudaGraphNode_t node);
core::HostCall hostOperation(const cudaHostNodeParams& params);
cudaHostNodeParams hostParams(cudaGraphNode_t node);
/// A pointer to each of a kernel node's arguments. They last until the node changes.
void** argumentsOfNode(cudaGraphNode_t node);
cudaLaunchAttributeValue kernelNodeAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute);
void setKernelNodeAttribute(cudaGraphNode_t node, const cudaLaunchAttribute& attribute);
void copyKernelNodeAttributes(cudaGraphNode_t to, cudaGraphNode_t from);

cudaGraph_t createGraph(unsigned flags);
void destroyGraph(cudaGraph_t graph);
void destroyNode(cudaGraphNode_t node);

/// Counts the nodes if `out` is null, or else stores as many as `*count` has room for.
void listNodes(std::span<const cudaGraphNode_t> nodes, cudaGraphNode_t* out,
               cudaGraphEdgeData* edges, size_t* count);
std::vector<cudaGraphNode_t> rootNodes(cudaGraph_t graph);
void listEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
               cudaGraphEdgeData* edges, size_t* count);
void addEdges(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
              size_t count);
void removeEdges(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                 size_t count);
/// Writes the graph for Graphviz.
void writeGraph(cudaGraph_t graph, const char* path);

cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags);
cudaGraphExec_t instantiate(cudaGraph_t graph, cudaGraphInstantiateParams& params);
unsigned long long executableFlags(cudaGraphExec_t executable);
void destroyExecutable(cudaGraphExec_t executable);
/// Kernels are built at their first launch, so this only checks the handles.
void uploadExecutable(cudaGraphExec_t executable, cudaStream_t stream);
void updateExecutable(cudaGraphExec_t executable, cudaGraph_t graph,
                      cudaGraphExecUpdateResultInfo& info);

core::CaptureMode captureMode(int mode);
/// Each result but the status may be null.
void describeCapture(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                     cudaGraph_t* graph, const cudaGraphNode_t** after,
                     const cudaGraphEdgeData** edges, size_t* afterCount);
void updateCapture(cudaStream_t stream, const cudaGraphNode_t* after, size_t afterCount,
                   unsigned flags);

} // namespace culantro::api

#include "runtime/api/graphs.h"

#include "runtime/api/contexts.h"
#include "runtime/api/handle_table.h"
#include "runtime/api/kernels.h"
#include "runtime/api/pools.h"
#include "runtime/core/stream.h"

#include <cstdio>
#include <cstring>
#include <memory>

namespace culantro::api {
namespace {

struct HostFunction {
  cudaHostNodeParams params;
  void operator()() const { params.fn(params.userData); }
};

struct NodeKind {
  cudaGraphNodeType type;
  const char* label;
};

/// In the order of core::Operation's alternatives.
constexpr NodeKind kNodeKinds[] = {
    {cudaGraphNodeTypeEmpty, "empty"},         {cudaGraphNodeTypeKernel, "kernel"},
    {cudaGraphNodeTypeMemcpy, "copy"},         {cudaGraphNodeTypeMemset, "fill"},
    {cudaGraphNodeTypeHost, "host function"},  {cudaGraphNodeTypeGraph, "graph"},
    {cudaGraphNodeTypeEventRecord, "record"},  {cudaGraphNodeTypeWaitEvent, "wait"},
    {cudaGraphNodeTypeKernel, "library call"}, {cudaGraphNodeTypeMemAlloc, "allocate"},
    {cudaGraphNodeTypeMemFree, "free"}};
static_assert(std::size(kNodeKinds) == std::variant_size_v<core::Operation>);

auto& argumentLists() { return immortal<HandleTable<cudaGraphNode_t, std::vector<void*>>>(); }
auto& instantiationFlags() {
  return immortal<HandleTable<cudaGraphExec_t, unsigned long long, cudaErrorInvalidValue>>();
}

const char* labelOf(cudaGraphNode_t node) {
  const core::Operation& operation = core::nodeOperation(node);
  const auto* launch = std::get_if<core::KernelLaunch>(&operation);
  return launch ? kernelName(launch->kernel) : kNodeKinds[operation.index()].label;
}

/// Where in a launch's hints the attribute's value lies.
size_t hintOffset(cudaLaunchAttributeID attribute) {
  switch (attribute) {
  case cudaKernelNodeAttributeAccessPolicyWindow:
  case cudaKernelNodeAttributeCooperative:
  case cudaKernelNodeAttributeClusterDimension:
  case cudaKernelNodeAttributeClusterSchedulingPolicyPreference:
  case cudaKernelNodeAttributePriority:
  case cudaKernelNodeAttributeMemSyncDomainMap:
  case cudaKernelNodeAttributeMemSyncDomain:
  case cudaKernelNodeAttributePreferredSharedMemoryCarveout:
  case cudaKernelNodeAttributeNvlinkUtilCentricScheduling:
    return attribute * sizeof(cudaLaunchAttributeValue);
  default: fail(cudaErrorInvalidValue, "a kernel node cannot have this attribute here");
  }
}

} // namespace

void NodeSite::add(core::Operation operation) const {
  Result(node).set(core::addNode(graph, listOf(after, afterCount), std::move(operation)));
}

void* NodeSite::addAllocation(const cudaMemPoolProps& pool, size_t bytes) const {
  requireValue(bytes > 0, "the allocation is empty");
  const DeviceScope scope(deviceOfPool(pool));
  add(core::MemoryAllocation{nullptr, bytes});
  return operationOf<core::MemoryAllocation>(*node).pointer;
}

cudaGraphNodeType nodeType(cudaGraphNode_t node) {
  return kNodeKinds[core::nodeOperation(node).index()].type;
}

core::Fill fillOperation(const cudaMemsetParams& params) {
  const unsigned size = params.elementSize;
  requireValue(size == 1 || size == 2 || size == 4, "an element has 1, 2 or 4 bytes");
  requireValue(params.width > 0 && params.height > 0, "the fill is empty");
  return {.destination = nonNull(params.dst),
          .value = params.value,
          .elementBytes = size,
          .width = params.width,
          .height = params.height,
          .pitch = params.pitch};
}

cudaMemsetParams fillParams(cudaGraphNode_t node) {
  const auto& fill = operationOf<core::Fill>(node);
  return {fill.destination, fill.pitch, fill.value, fill.elementBytes, fill.width, fill.height};
}

core::HostCall hostOperation(const cudaHostNodeParams& params) {
  nonNull(params.fn);
  return {HostFunction{params}};
}

cudaHostNodeParams hostParams(cudaGraphNode_t node) {
  return nonNull(operationOf<core::HostCall>(node).function.target<HostFunction>())->params;
}

void** argumentsOfNode(cudaGraphNode_t node) {
  const auto& launch = operationOf<core::KernelLaunch>(node);
  std::vector<void*> pointers;
  for (const image::Parameter& parameter : core::kernelInfo(launch.kernel).manifest->parameters)
    pointers.push_back(const_cast<char*>(launch.parameters.data()) + parameter.offset);
  if (argumentLists().find(node) != pointers) argumentLists().set(node, std::move(pointers));
  return argumentLists().with(node, [](std::vector<void*>& list) { return list.data(); });
}

cudaLaunchAttributeValue kernelNodeAttribute(cudaGraphNode_t node,
                                             cudaLaunchAttributeID attribute) {
  const auto& launch = operationOf<core::KernelLaunch>(node);
  cudaLaunchAttributeValue value{};
  if (const size_t offset = hintOffset(attribute); offset < launch.hints.size())
    std::memcpy(&value, &launch.hints[offset], sizeof value);
  if (attribute == cudaKernelNodeAttributeCooperative) value.cooperative = launch.shape.cooperative;
  return value;
}

void setKernelNodeAttribute(cudaGraphNode_t node, const cudaLaunchAttribute& attribute) {
  core::KernelLaunch launch = operationOf<core::KernelLaunch>(node);
  const size_t offset = hintOffset(attribute.id);
  applyAttribute(attribute, launch.shape);
  launch.hints.resize(std::max(launch.hints.size(), offset + sizeof attribute.val));
  std::memcpy(&launch.hints[offset], &attribute.val, sizeof attribute.val);
  core::setLaunchAttributes(node, launch.shape.cooperative, std::move(launch.hints));
}

void copyKernelNodeAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  const auto& launch = operationOf<core::KernelLaunch>(from);
  operationOf<core::KernelLaunch>(to);
  core::setLaunchAttributes(to, launch.shape.cooperative, launch.hints);
}

cudaGraph_t createGraph(unsigned flags) {
  requireFlags(flags, 0);
  return core::createGraph();
}

void destroyGraph(cudaGraph_t graph) {
  for (cudaGraphNode_t node : core::graphNodes(graph)) argumentLists().erase(node);
  core::destroyGraph(graph);
}

void destroyNode(cudaGraphNode_t node) {
  argumentLists().erase(node);
  core::destroyNode(node);
}

void listNodes(std::span<const cudaGraphNode_t> nodes, cudaGraphNode_t* out,
               cudaGraphEdgeData* edges, size_t* count) {
  const size_t room = *nonNull(count);
  *count = out ? std::min(room, nodes.size()) : nodes.size();
  if (!out) return;
  std::fill(std::copy_n(nodes.begin(), *count, out), out + room, nullptr);
  if (edges) std::fill_n(edges, room, cudaGraphEdgeData{});
}

std::vector<cudaGraphNode_t> rootNodes(cudaGraph_t graph) {
  std::vector<cudaGraphNode_t> nodes = core::graphNodes(graph);
  std::erase_if(nodes, [](cudaGraphNode_t node) { return !core::nodeDependencies(node).empty(); });
  return nodes;
}

void listEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
               cudaGraphEdgeData* edges, size_t* count) {
  requireValue((from == nullptr) == (to == nullptr), "only one end of the edges is wanted");
  std::vector<cudaGraphNode_t> sources;
  std::vector<cudaGraphNode_t> targets;
  for (cudaGraphNode_t node : core::graphNodes(graph))
    for (cudaGraphNode_t dependency : core::nodeDependencies(node)) {
      sources.push_back(dependency);
      targets.push_back(node);
    }
  size_t room = *nonNull(count);
  listNodes(sources, from, edges, &room);
  listNodes(targets, to, nullptr, count);
}

void addEdges(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
              size_t count) {
  for (size_t i = 0; i < count; ++i) core::addEdge(graph, nonNull(from)[i], nonNull(to)[i]);
}

void removeEdges(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                 size_t count) {
  for (size_t i = 0; i < count; ++i) core::removeEdge(graph, nonNull(from)[i], nonNull(to)[i]);
}

void writeGraph(cudaGraph_t graph, const char* path) {
  const std::vector<cudaGraphNode_t> nodes = core::graphNodes(graph);
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(nonNull(path), "w"), std::fclose);
  require(file != nullptr, cudaErrorOperatingSystem, "the file cannot be written");
  std::fputs("digraph dot {\n", file.get());
  for (cudaGraphNode_t node : nodes) {
    std::fprintf(file.get(), "  \"%p\" [label=\"%s\"];\n", static_cast<void*>(node), labelOf(node));
    for (void* dependency : core::nodeDependencies(node))
      std::fprintf(file.get(), "  \"%p\" -> \"%p\";\n", dependency, static_cast<void*>(node));
  }
  std::fputs("}\n", file.get());
}

cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags) {
  require((flags & cudaGraphInstantiateFlagDeviceLaunch) == 0, cudaErrorNotSupported,
          "kernels cannot launch graphs");
  requireFlags(flags,
               cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority);
  cudaGraphExec_t executable = core::instantiateGraph(graph);
  instantiationFlags().set(executable, flags);
  return executable;
}

cudaGraphExec_t instantiate(cudaGraph_t graph, cudaGraphInstantiateParams& params) {
  params.errNode_out = nullptr;
  params.result_out = cudaGraphInstantiateError;
  cudaGraphExec_t executable =
      instantiate(graph, params.flags & ~uint64_t{cudaGraphInstantiateFlagUpload});
  params.result_out = cudaGraphInstantiateSuccess;
  return executable;
}

unsigned long long executableFlags(cudaGraphExec_t executable) {
  return instantiationFlags().get(executable);
}

void destroyExecutable(cudaGraphExec_t executable) {
  instantiationFlags().take(executable);
  core::destroyExecutable(executable);
}

void uploadExecutable(cudaGraphExec_t executable, cudaStream_t stream) {
  executableFlags(executable);
  core::streamInfo(stream);
}

void updateExecutable(cudaGraphExec_t executable, cudaGraph_t graph,
                      cudaGraphExecUpdateResultInfo& info) {
  info = {cudaGraphExecUpdateError, nullptr, nullptr};
  info.result = static_cast<cudaGraphExecUpdateResult>(core::updateExecutable(executable, graph));
  require(info.result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure,
          "the graph has another shape");
}

core::CaptureMode captureMode(int mode) {
  requireValue(mode >= cudaStreamCaptureModeGlobal && mode <= cudaStreamCaptureModeRelaxed,
               "unknown capture mode");
  return static_cast<core::CaptureMode>(mode);
}

void describeCapture(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                     cudaGraph_t* graph, const cudaGraphNode_t** after,
                     const cudaGraphEdgeData** edges, size_t* afterCount) {
  const core::CaptureInfo capture = core::captureInfo(stream);
  Result(status).set(capture.status);
  setIfWanted(id, capture.id);
  setIfWanted(graph, capture.graph);
  setIfWanted(after, capture.dependencies.data());
  setIfWanted(afterCount, capture.dependencies.size());
  if (!edges) return;
  thread_local std::vector<cudaGraphEdgeData> zeros;
  zeros.resize(std::max(zeros.size(), capture.dependencies.size()));
  *edges = zeros.data();
}

void updateCapture(cudaStream_t stream, const cudaGraphNode_t* after, size_t afterCount,
                   unsigned flags) {
  requireFlags(flags, cudaStreamSetCaptureDependencies);
  core::updateCaptureDependencies(stream, listOf(after, afterCount),
                                  flags == cudaStreamSetCaptureDependencies);
}

} // namespace culantro::api

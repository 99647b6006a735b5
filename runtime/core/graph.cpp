#include "runtime/core/internal/graph_state.h"
#include "runtime/core/internal/launcher.h"
#include "runtime/core/internal/transfer.h"

namespace culantro::core {
namespace {

auto& graphs() { return immortal<HandleTable<GraphHandle, Graph, Status::InvalidValue>>(); }
auto& nodes() { return immortal<HandleTable<NodeHandle, Node, Status::InvalidValue>>(); }

/// Gives a ChildGraph its own clone.
void adoptChild(Operation& operation) {
  auto* child = std::get_if<ChildGraph>(&operation);
  if (!child) return;
  child->graph = cloneGraph(child->graph);
  graphOf(child->graph)->borrowed = true;
}

void releaseChild(const Operation& operation) {
  const auto* child = std::get_if<ChildGraph>(&operation);
  if (!child) return;
  graphOf(child->graph)->borrowed = false;
  destroyGraph(child->graph);
}

} // namespace

std::shared_ptr<Graph> graphOf(GraphHandle handle) { return graphs().at(handle); }

std::shared_ptr<Node> nodeIn(const Graph& graph, NodeHandle handle) {
  std::shared_ptr<Node> node = nodes().at(handle);
  require(node->graph == &graph, Status::InvalidValue, "the node is in another graph");
  return node;
}

void checkOperation(const Operation& operation) {
  if (const auto* launch = std::get_if<KernelLaunch>(&operation))
    checkLaunch(*kernelOf(launch->kernel), launch->shape, currentContext());
  if (const auto* copy = std::get_if<Copy>(&operation)) checkCopy(*copy);
  if (const auto* fill = std::get_if<Fill>(&operation)) checkFill(*fill);
  if (const auto* call = std::get_if<HostCall>(&operation))
    require(call->function != nullptr, Status::InvalidValue, "the function is null");
}

void replaceOperation(Operation& current, Operation fresh) {
  if (auto* launch = std::get_if<KernelLaunch>(&fresh)) {
    const auto& old = std::get<KernelLaunch>(current);
    launch->hints = old.hints;
    if (old.shape.cooperative) {
      launch->shape.cooperative = true;
      checkOperation(fresh);
    }
  }
  current = std::move(fresh);
}

NodeHandle appendNode(Graph& graph, std::span<const NodeHandle> dependencies, Step step) {
  for (NodeHandle dependency : dependencies) {
    nodeIn(graph, dependency);
    require(std::ranges::count(dependencies, dependency) == 1, Status::InvalidValue,
            "a dependency is named twice");
  }
  adoptChild(step.operation);
  const auto node = std::make_shared<Node>(
      Node{nullptr, nullptr, &graph, std::move(step), {dependencies.begin(), dependencies.end()}});
  graph.nodes.push_back(node);
  return node->handle = nodes().add(node);
}

GraphHandle createGraph() {
  checkProcess();
  const auto graph = std::make_shared<Graph>();
  return graph->handle = graphs().add(graph);
}

GraphHandle cloneGraph(GraphHandle handle) {
  const std::shared_ptr<Graph> original = graphOf(handle);
  const std::shared_ptr<Graph> clone = graphOf(createGraph());
  std::unordered_map<NodeHandle, NodeHandle> clones;
  for (const auto& node : original->nodes) {
    clones[node->handle] = appendNode(*clone, {}, node->step);
    clone->nodes.back()->original = node->handle;
  }
  for (size_t index = 0; index < clone->nodes.size(); ++index)
    for (NodeHandle dependency : original->nodes[index]->dependencies)
      clone->nodes[index]->dependencies.push_back(clones[dependency]);
  return clone->handle;
}

void destroyGraph(GraphHandle handle) {
  require(!graphOf(handle)->borrowed, Status::InvalidValue,
          "the graph belongs to a node or to a capture");
  const std::shared_ptr<Graph> graph = graphs().remove(handle);
  for (const auto& node : graph->nodes) releaseChild(nodes().remove(node->handle)->step.operation);
}

NodeHandle addNode(GraphHandle graph, std::span<const NodeHandle> dependencies,
                   Operation operation) {
  checkOperation(operation);
  if (const auto* allocation = std::get_if<MemoryAllocation>(&operation))
    return appendNode(*graphOf(graph), dependencies,
                      allocationStep(currentContext(), allocation->bytes));
  if (const auto* free = std::get_if<MemoryFree>(&operation))
    noteFree(*graphOf(graph), free->pointer);
  return appendNode(*graphOf(graph), dependencies, {std::move(operation)});
}

void destroyNode(NodeHandle handle) {
  const std::shared_ptr<Node> node = nodes().remove(handle);
  std::erase(node->graph->nodes, node);
  for (const auto& other : node->graph->nodes) std::erase(other->dependencies, handle);
  releaseChild(node->step.operation);
}

void addEdge(GraphHandle handle, NodeHandle from, NodeHandle to) {
  const std::shared_ptr<Graph> graph = graphOf(handle);
  nodeIn(*graph, from);
  std::vector<NodeHandle>& dependencies = nodeIn(*graph, to)->dependencies;
  require(from != to && std::ranges::count(dependencies, from) == 0, Status::InvalidValue,
          "the edge exists, or is a loop");
  dependencies.push_back(from);
}

void removeEdge(GraphHandle handle, NodeHandle from, NodeHandle to) {
  require(std::erase(nodeIn(*graphOf(handle), to)->dependencies, from) != 0, Status::InvalidValue,
          "there is no such edge");
}

std::vector<NodeHandle> graphNodes(GraphHandle handle) {
  const std::shared_ptr<Graph> graph = graphOf(handle);
  std::vector<NodeHandle> handles;
  for (const auto& node : graph->nodes) handles.push_back(node->handle);
  return handles;
}

std::vector<NodeHandle> nodeDependencies(NodeHandle node) { return nodes().at(node)->dependencies; }

std::vector<NodeHandle> nodeDependents(NodeHandle handle) {
  const Graph& graph = *nodes().at(handle)->graph;
  std::vector<NodeHandle> dependents;
  for (const auto& node : graph.nodes)
    if (std::ranges::count(node->dependencies, handle) != 0) dependents.push_back(node->handle);
  return dependents;
}

NodeHandle findInClone(NodeHandle original, GraphHandle handle) {
  nodes().at(original);
  const std::shared_ptr<Graph> clone = graphOf(handle);
  for (const auto& node : clone->nodes)
    if (node->original == original) return node->handle;
  throw Error(Status::InvalidValue, "the graph has no clone of the node");
}

const Operation& nodeOperation(NodeHandle node) { return nodes().at(node)->step.operation; }

void setNodeOperation(NodeHandle handle, Operation operation) {
  Operation& current = nodes().at(handle)->step.operation;
  require(current.index() == operation.index(), Status::InvalidValue,
          "the node is of another kind");
  checkOperation(operation);
  adoptChild(operation);
  releaseChild(current);
  replaceOperation(current, std::move(operation));
}

void setLaunchAttributes(NodeHandle handle, bool cooperative, std::string hints) {
  Operation& current = nodes().at(handle)->step.operation;
  Operation changed = current;
  auto& launch = std::get<KernelLaunch>(changed);
  launch.shape.cooperative = cooperative;
  launch.hints = std::move(hints);
  checkOperation(changed);
  current = std::move(changed);
}

} // namespace culantro::core

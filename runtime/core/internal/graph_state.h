#pragma once

#include "runtime/core/graph.h"
#include "runtime/core/internal/handle_table.h"

namespace culantro::core {

struct Context;
struct Graph;

/// A graph's allocation. It goes with its last graph, unless that left it for the program to free.
struct GraphMemory {
  GraphMemory(Context& context, size_t bytes);
  GraphMemory(const GraphMemory&) = delete;
  GraphMemory& operator=(const GraphMemory&) = delete;
  ~GraphMemory();

  void* const pointer;
  const size_t bytes;
  const uint64_t id;
  bool freedByGraph = false;
};

/// An operation and what it keeps alive.
struct Step {
  Operation operation;
  std::shared_ptr<GraphMemory> memory; ///< Of a MemoryAllocation.
};

struct Node {
  NodeHandle handle = nullptr;
  NodeHandle original = nullptr; ///< What it is a clone of.
  Graph* graph = nullptr;
  Step step;
  std::vector<NodeHandle> dependencies;
};

struct Graph {
  GraphHandle handle = nullptr;
  std::vector<std::shared_ptr<Node>> nodes;
  /// A child graph, or one under capture, is not the program's to destroy.
  bool borrowed = false;
};

/// As in CUDA, a program must not use one graph from two threads at once, so graphs have no lock.
std::shared_ptr<Graph> graphOf(GraphHandle handle);
/// Throws unless the node is in this graph.
std::shared_ptr<Node> nodeIn(const Graph& graph, NodeHandle handle);
/// Throws for an operation that could not be run.
void checkOperation(const Operation& operation);
/// By one of the same kind. A launch keeps its attributes, which are no part of its parameters.
void replaceOperation(Operation& current, Operation fresh);
NodeHandle appendNode(Graph& graph, std::span<const NodeHandle> dependencies, Step step);

Step allocationStep(Context& context, size_t bytes);
/// For a new MemoryFree node. Returns the memory if this same graph allocated it.
std::shared_ptr<GraphMemory> noteFree(const Graph& graph, const void* pointer);

} // namespace culantro::core

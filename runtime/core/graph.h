// Stream capture and graphs. A replay enqueues the nodes on one stream, in dependency order.
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/module.h"

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace culantro::core {

struct EmptyNode {};
struct KernelLaunch {
  KernelHandle kernel = nullptr;
  LaunchShape shape;
  std::string parameters; ///< From packParameters.
  std::string hints{};    ///< Attributes without effect, which the APIs read back.
};
struct HostCall {
  std::function<void()> function;
};
/// The node holds a clone; nodeOperation gives the clone's handle.
struct ChildGraph {
  GraphHandle graph = nullptr;
};
struct EventRecord {
  EventHandle event = nullptr;
};
struct EventWait {
  EventHandle event = nullptr;
};
/// A library's captured OpenCL work, which the APIs report as a kernel node.
struct LibraryCall {
  std::function<void(StreamHandle)> enqueue;
};
/// Captured stream-ordered memory. It keeps its address in every replay.
struct MemoryAllocation {
  void* pointer = nullptr;
  size_t bytes = 0;
};
struct MemoryFree {
  void* pointer = nullptr;
};

using Operation = std::variant<EmptyNode, KernelLaunch, Copy, Fill, HostCall, ChildGraph,
                               EventRecord, EventWait, LibraryCall, MemoryAllocation, MemoryFree>;

/// Numbered as cudaStreamCaptureMode and cudaStreamCaptureStatus.
enum class CaptureMode : uint8_t { Global = 0, ThreadLocal = 1, Relaxed = 2 };
enum class CaptureStatus : uint8_t { None = 0, Active = 1, Invalidated = 2 };

struct CaptureInfo {
  CaptureStatus status = CaptureStatus::None;
  uint64_t id = 0;
  GraphHandle graph = nullptr;
  /// What the next captured node will depend on. Valid until the next call on the stream.
  std::span<const NodeHandle> dependencies;
};

/// Captures into a new graph, or into the program's own after the given nodes.
void beginCapture(StreamHandle stream, CaptureMode mode, GraphHandle into = nullptr,
                  std::span<const NodeHandle> after = {});
/// The calling thread's mode. It is only stored, since every mode allows allocation here.
CaptureMode exchangeCaptureMode(CaptureMode mode);
GraphHandle endCapture(StreamHandle stream);
CaptureInfo captureInfo(StreamHandle stream);
void updateCaptureDependencies(StreamHandle stream, std::span<const NodeHandle> nodes,
                               bool replace);

GraphHandle createGraph();
GraphHandle cloneGraph(GraphHandle graph);
void destroyGraph(GraphHandle graph);
/// A MemoryAllocation gets its pointer here, on the current device; nodeOperation shows it.
NodeHandle addNode(GraphHandle graph, std::span<const NodeHandle> dependencies,
                   Operation operation);
void destroyNode(NodeHandle node);
void addEdge(GraphHandle graph, NodeHandle from, NodeHandle to);
void removeEdge(GraphHandle graph, NodeHandle from, NodeHandle to);
/// In the order in which they were added.
std::vector<NodeHandle> graphNodes(GraphHandle graph);
std::vector<NodeHandle> nodeDependencies(NodeHandle node);
std::vector<NodeHandle> nodeDependents(NodeHandle node);
NodeHandle findInClone(NodeHandle original, GraphHandle clone);
/// Valid until the node changes.
const Operation& nodeOperation(NodeHandle node);
/// The operation must be of the node's kind.
void setNodeOperation(NodeHandle node, Operation operation);
/// Sets what setNodeOperation leaves alone in a KernelLaunch.
void setLaunchAttributes(NodeHandle node, bool cooperative, std::string hints);

/// A snapshot that outlives the graph. Throws InvalidValue for a cycle.
ExecutableHandle instantiateGraph(GraphHandle graph);
void destroyExecutable(ExecutableHandle executable);
void launchGraph(ExecutableHandle executable, StreamHandle stream);
/// `node` is from the graph that was instantiated.
void setExecutableOperation(ExecutableHandle executable, NodeHandle node, Operation operation);
void setNodeEnabled(ExecutableHandle executable, NodeHandle node, bool enabled);
bool isNodeEnabled(ExecutableHandle executable, NodeHandle node);

/// Numbered as cudaGraphExecUpdateResult.
enum class UpdateResult : uint8_t { Success = 0, TopologyChanged = 2, NodeTypeChanged = 3 };
/// Takes the operations of a graph of the same shape; changes nothing unless it succeeds.
UpdateResult updateExecutable(ExecutableHandle executable, GraphHandle graph);

} // namespace culantro::core

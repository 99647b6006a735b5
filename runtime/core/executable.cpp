// Instantiated graphs.
#include "runtime/core/internal/capture.h"
#include "runtime/core/stream.h"

#include <set>

namespace culantro::core {
namespace {

/// A graph's nodes, in the order in which they were added, and an order to run them in.
struct Snapshot {
  struct Entry {
    NodeHandle node = nullptr;
    Step step;
    std::vector<size_t> dependencies;
    std::shared_ptr<Snapshot> child;
    bool enabled = true;
  };
  std::vector<Entry> entries;
  std::vector<size_t> order;
};

struct Executable {
  std::mutex mutex;
  Snapshot snapshot;
  /// Launches of one executable run one after the other, even on different streams.
  std::weak_ptr<Stream> lastStream;
};

auto& executables() {
  return immortal<HandleTable<ExecutableHandle, Executable, Status::InvalidValue>>();
}

/// Always takes the earliest node that is ready, so a captured graph runs in the order of capture.
std::vector<size_t> runningOrder(const std::vector<Snapshot::Entry>& entries) {
  std::vector<std::vector<size_t>> dependents(entries.size());
  std::vector<size_t> awaited(entries.size());
  std::set<size_t> ready;
  for (size_t index = 0; index < entries.size(); ++index) {
    for (const size_t dependency : entries[index].dependencies)
      dependents[dependency].push_back(index);
    awaited[index] = entries[index].dependencies.size();
    if (awaited[index] == 0) ready.insert(index);
  }
  std::vector<size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).value());
    for (const size_t dependent : dependents[order.back()])
      if (--awaited[dependent] == 0) ready.insert(dependent);
  }
  require(order.size() == entries.size(), Status::InvalidValue, "the graph has a cycle");
  return order;
}

Snapshot snapshotOf(GraphHandle handle);

std::shared_ptr<Snapshot> childOf(const Operation& operation) {
  const auto* child = std::get_if<ChildGraph>(&operation);
  return child ? std::make_shared<Snapshot>(snapshotOf(child->graph)) : nullptr;
}

Snapshot snapshotOf(GraphHandle handle) {
  const std::shared_ptr<Graph> graph = graphOf(handle);
  std::unordered_map<NodeHandle, size_t> indices;
  for (const auto& node : graph->nodes) indices.emplace(node->handle, indices.size());
  Snapshot snapshot;
  for (const auto& node : graph->nodes) {
    Snapshot::Entry entry{node->handle, node->step, {}, childOf(node->step.operation)};
    for (NodeHandle dependency : node->dependencies)
      entry.dependencies.push_back(indices[dependency]);
    std::ranges::sort(entry.dependencies);
    snapshot.entries.push_back(std::move(entry));
  }
  snapshot.order = runningOrder(snapshot.entries);
  return snapshot;
}

struct Replay {
  StreamHandle stream;

  void operator()(const KernelLaunch& launch) const {
    launchPacked(launch.kernel, launch.shape, launch.parameters, stream);
  }
  void operator()(const Copy& copy) const {
    // A pageable source is read when the node runs, and an earlier node may be what fills it.
    if (!findAllocation(copy.source) && !isCaptured(*streamOf(stream))) {
      core::copy(copy, stream);
    } else {
      copyAsync(copy, stream);
    }
  }
  void operator()(const Fill& fill) const { fillAsync(fill, stream); }
  void operator()(const HostCall& call) const { enqueueHostFunction(stream, call.function); }
  void operator()(const EventRecord& record) const { recordEvent(record.event, stream); }
  void operator()(const EventWait& wait) const { waitForEvent(stream, wait.event); }
  void operator()(const LibraryCall& call) const { call.enqueue(stream); }
  /// The other nodes only order work, or hold memory that the graph keeps anyway.
  void operator()(const auto& /*operation*/) const {}

  void run(const Snapshot& snapshot) const {
    for (const size_t index : snapshot.order) {
      const Snapshot::Entry& entry = snapshot.entries[index];
      if (entry.child) run(*entry.child);
      if (entry.enabled) std::visit(*this, entry.step.operation);
    }
  }
};

/// Most drivers hand work to the device at each flush, which costs more than enqueueing it.
class BatchedFlushes {
public:
  explicit BatchedFlushes(Stream& stream) : stream_(stream) { ++stream_.replays; }
  BatchedFlushes(const BatchedFlushes&) = delete;
  BatchedFlushes& operator=(const BatchedFlushes&) = delete;
  ~BatchedFlushes() {
    --stream_.replays;
    const ContextLock lock(stream_.context.mutex);
    stream_.context.start(stream_.queue);
  }

private:
  Stream& stream_;
};

template <typename Use>
auto withEntry(ExecutableHandle handle, NodeHandle node, Use use) {
  const std::shared_ptr<Executable> executable = executables().at(handle);
  const std::scoped_lock lock(executable->mutex);
  auto& entries = executable->snapshot.entries;
  const auto entry = std::ranges::find(entries, node, &Snapshot::Entry::node);
  require(entry != entries.end(), Status::InvalidValue, "the node was not instantiated");
  return use(*entry);
}

UpdateResult compare(const Snapshot& old, const Snapshot& fresh) {
  if (!std::ranges::equal(old.entries, fresh.entries, {}, &Snapshot::Entry::dependencies,
                          &Snapshot::Entry::dependencies))
    return UpdateResult::TopologyChanged;
  for (size_t index = 0; index < old.entries.size(); ++index) {
    const Snapshot::Entry& before = old.entries[index];
    const Snapshot::Entry& after = fresh.entries[index];
    if (before.step.operation.index() != after.step.operation.index())
      return UpdateResult::NodeTypeChanged;
    if (!before.child) continue;
    if (const UpdateResult result = compare(*before.child, *after.child);
        result != UpdateResult::Success)
      return result;
  }
  return UpdateResult::Success;
}

void followLastLaunch(Executable& executable, const std::shared_ptr<Stream>& stream) {
  const std::shared_ptr<Stream> last = std::exchange(executable.lastStream, stream).lock();
  if (!last || last == stream) return;
  if (&last->context != &stream->context) {
    finishQueue(*last);
    return;
  }
  const Submission submission(*stream);
  if (last->isBusy()) stream->follow(last->tail(), *last, last->enqueued);
}

} // namespace

ExecutableHandle instantiateGraph(GraphHandle graph) {
  const auto executable = std::make_shared<Executable>();
  executable->snapshot = snapshotOf(graph);
  return executables().add(executable);
}

void destroyExecutable(ExecutableHandle executable) { executables().remove(executable); }

void launchGraph(ExecutableHandle handle, StreamHandle streamHandle) {
  const std::shared_ptr<Executable> executable = executables().at(handle);
  const std::shared_ptr<Stream> stream = streamOf(streamHandle);
  const std::scoped_lock lock(executable->mutex);
  if (!isCaptured(*stream)) followLastLaunch(*executable, stream);
  const BatchedFlushes batched(*stream);
  Replay{streamHandle}.run(executable->snapshot);
}

void setExecutableOperation(ExecutableHandle executable, NodeHandle node, Operation operation) {
  checkOperation(operation);
  withEntry(executable, node, [&](Snapshot::Entry& entry) {
    require(entry.step.operation.index() == operation.index(), Status::InvalidValue,
            "the node is of another kind");
    entry.child = childOf(operation);
    replaceOperation(entry.step.operation, std::move(operation));
  });
}

void setNodeEnabled(ExecutableHandle executable, NodeHandle node, bool enabled) {
  withEntry(executable, node, [&](Snapshot::Entry& entry) {
    require(!entry.child, Status::InvalidValue, "a child graph cannot be disabled");
    entry.enabled = enabled;
  });
}

bool isNodeEnabled(ExecutableHandle executable, NodeHandle node) {
  return withEntry(executable, node, [](const Snapshot::Entry& entry) { return entry.enabled; });
}

UpdateResult updateExecutable(ExecutableHandle handle, GraphHandle graph) {
  const std::shared_ptr<Executable> executable = executables().at(handle);
  Snapshot fresh = snapshotOf(graph);
  const std::scoped_lock lock(executable->mutex);
  auto& entries = executable->snapshot.entries;
  const UpdateResult result = compare(executable->snapshot, fresh);
  if (result != UpdateResult::Success) return result;
  for (size_t index = 0; index < entries.size(); ++index) {
    entries[index].step = std::move(fresh.entries[index].step);
    entries[index].child = std::move(fresh.entries[index].child);
  }
  return result;
}

} // namespace culantro::core

#include "runtime/core/internal/context.h"
#include "runtime/core/internal/graph_state.h"

namespace culantro::core {

GraphMemory::GraphMemory(Context& context, size_t bytes)
    : pointer(context.pool(MemoryKind::Device).allocate(bytes, Keeper::Graph)), bytes(bytes),
      id(findAllocation(pointer).value_or(AllocationInfo()).id) {}

GraphMemory::~GraphMemory() {
  guarded("releasing a graph's memory", [&] {
    checkProcess();
    // A reset may have freed it, and another allocation taken its place.
    std::optional<Allocation> allocation = addressSpace().remove(
        addressOf(pointer), [&](const Allocation& found) { return found.info.id == id; });
    if (!allocation) return;
    if (freedByGraph || allocation->keeper == Keeper::GraphAlone) {
      reclaimAfterPendingWork(*allocation);
      return;
    }
    allocation->keeper = Keeper::Program;
    addressSpace().add(*allocation);
  });
}

Step allocationStep(Context& context, size_t bytes) {
  require(bytes != 0, Status::InvalidValue, "the allocation is empty");
  const auto memory = std::make_shared<GraphMemory>(context, bytes);
  return {MemoryAllocation{memory->pointer, bytes}, memory};
}

std::shared_ptr<GraphMemory> noteFree(const Graph& graph, const void* pointer) {
  for (size_t index = graph.nodes.size(); index-- > 0;) {
    const std::shared_ptr<GraphMemory>& memory = graph.nodes[index]->step.memory;
    if (!memory || memory->pointer != pointer) continue;
    require(!std::exchange(memory->freedByGraph, true), Status::InvalidValue,
            "the graph already frees this memory");
    return memory;
  }
  require(addressSpace().leaveToGraph(addressOf(pointer)), Status::InvalidValue,
          "a graph can free only what a graph allocated");
  return nullptr;
}

} // namespace culantro::core

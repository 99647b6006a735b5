// The graph API's entry points, and what finalising adds to each kind of descriptor.
#include "runtime/dnn/graph/convolution_graph.h"

#include <algorithm>

using namespace culantro::dnn;

namespace {

/// The attributes of one kind of descriptor have consecutive numbers, of which we know these.
struct Kind {
  cudnnBackendDescriptorType_t kind;
  int firstAttribute;
  int lastAttribute;
};

#define KIND(kind, prefix, first, last)                                                            \
  {CUDNN_BACKEND_##kind##_DESCRIPTOR, CUDNN_ATTR_##prefix##_##first, CUDNN_ATTR_##prefix##_##last}
constexpr Kind kKinds[] = {
    KIND(TENSOR, TENSOR, BYTE_ALIGNMENT, IS_BY_VALUE),
    KIND(POINTWISE, POINTWISE, MODE, ELU_ALPHA),
    KIND(CONVOLUTION, CONVOLUTION, COMP_TYPE, SPATIAL_DIMS),
    KIND(OPERATION_CONVOLUTION_FORWARD, OPERATION_CONVOLUTION_FORWARD, ALPHA, Y),
    KIND(OPERATION_CONVOLUTION_BACKWARD_DATA, OPERATION_CONVOLUTION_BWD_DATA, ALPHA, DY),
    KIND(OPERATION_CONVOLUTION_BACKWARD_FILTER, OPERATION_CONVOLUTION_BWD_FILTER, ALPHA, DY),
    KIND(OPERATION_POINTWISE, OPERATION_POINTWISE, PW_DESCRIPTOR, ALPHA2),
    KIND(OPERATIONGRAPH, OPERATIONGRAPH, HANDLE, OPS),
    KIND(ENGINEHEUR, ENGINEHEUR, MODE, OPERATION_GRAPH),
    KIND(ENGINE, ENGINE, OPERATION_GRAPH, GLOBAL_INDEX),
    KIND(ENGINECFG, ENGINECFG, ENGINE, KNOB_CHOICES),
    KIND(EXECUTION_PLAN, EXECUTION_PLAN, HANDLE, ENGINE_CONFIG),
    KIND(VARIANT_PACK, VARIANT_PACK, UNIQUE_IDS, WORKSPACE),
    // Our engines have no knobs, but callers make room for some before they ask.
    {CUDNN_BACKEND_KNOB_INFO_DESCRIPTOR, 0, -1},
    {CUDNN_BACKEND_KNOB_CHOICE_DESCRIPTOR, 0, -1},
};
#undef KIND

const Kind& kindOf(cudnnBackendDescriptorType_t kind) {
  const Kind* found = std::ranges::find(kKinds, kind, &Kind::kind);
  requireSupported(found != std::end(kKinds), "only the descriptors of convolutions are supported");
  return *found;
}

Descriptor& descriptorAt(cudnnBackendDescriptor_t handle) {
  return pointee(static_cast<Descriptor*>(handle));
}

const Descriptor& finalAt(cudnnBackendDescriptor_t handle, cudnnBackendDescriptorType_t kind) {
  const Descriptor& descriptor = descriptorAt(handle);
  requireValid(descriptor.isFinal && descriptor.kind == kind,
               "a descriptor is not finalised, or is of another kind");
  return descriptor;
}

void finalize(Descriptor& descriptor);

void finalizeGraph(Descriptor& graph) {
  graph.graph = std::make_shared<ConvolutionGraph>(graph.children(CUDNN_ATTR_OPERATIONGRAPH_OPS));
  graph.set(CUDNN_ATTR_OPERATIONGRAPH_ENGINE_GLOBAL_COUNT, CUDNN_TYPE_INT64,
            std::vector{static_cast<int64_t>(graph.graph->engines().size())});
}

void finalizeEngine(Descriptor& engine) {
  engine.graph =
      engine.child(CUDNN_ATTR_ENGINE_OPERATION_GRAPH, CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR)
          .graph;
  const auto index = engine.one<uint64_t>(CUDNN_ATTR_ENGINE_GLOBAL_INDEX, CUDNN_TYPE_INT64);
  requireSupported(index < engine.graph->engines().size(), "the graph has no such engine");
  engine.engine = static_cast<int>(index);
  std::vector<cudnnBackendNumericalNote_t> notes;
  if (static_cast<Method>(index) == Method::Winograd)
    notes = {CUDNN_NUMERICAL_NOTE_WINOGRAD, CUDNN_NUMERICAL_NOTE_WINOGRAD_TILE_4x4};
  engine.set(CUDNN_ATTR_ENGINE_NUMERICAL_NOTE, CUDNN_TYPE_NUMERICAL_NOTE, notes);
  engine.set(CUDNN_ATTR_ENGINE_BEHAVIOR_NOTE, CUDNN_TYPE_BEHAVIOR_NOTE, std::vector<int>{});
  engine.setChildren(CUDNN_ATTR_ENGINE_KNOB_INFO, {});
}

/// A configuration and a plan add nothing to the engine that they hold.
void adoptEngine(Descriptor& descriptor, const Descriptor& holder, Descriptor::Name workspace) {
  descriptor.graph = holder.graph;
  descriptor.engine = holder.engine;
  descriptor.set(
      workspace, CUDNN_TYPE_INT64,
      std::vector<uint64_t>{holder.graph->workspace(static_cast<Method>(holder.engine))});
}

void finalizeHeuristics(Descriptor& heuristics) {
  const Descriptor& graph = heuristics.child(CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH,
                                             CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
  std::vector<Descriptor> results;
  for (const Method method : graph.graph->engines()) {
    Descriptor engine{CUDNN_BACKEND_ENGINE_DESCRIPTOR};
    engine.setChildren(CUDNN_ATTR_ENGINE_OPERATION_GRAPH, {graph});
    engine.set(CUDNN_ATTR_ENGINE_GLOBAL_INDEX, CUDNN_TYPE_INT64,
               std::vector{static_cast<int64_t>(method)});
    finalize(engine);
    results.push_back({CUDNN_BACKEND_ENGINECFG_DESCRIPTOR});
    results.back().setChildren(CUDNN_ATTR_ENGINECFG_ENGINE, {engine});
    finalize(results.back());
  }
  heuristics.setChildren(CUDNN_ATTR_ENGINEHEUR_RESULTS, std::move(results));
}

/// The other kinds are checked with the graph, or the plan, that uses them.
void finalize(Descriptor& descriptor) {
  switch (descriptor.kind) {
  case CUDNN_BACKEND_TENSOR_DESCRIPTOR: layoutOf(descriptor); break;
  case CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR: finalizeGraph(descriptor); break;
  case CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR: finalizeHeuristics(descriptor); break;
  case CUDNN_BACKEND_ENGINE_DESCRIPTOR: finalizeEngine(descriptor); break;
  case CUDNN_BACKEND_ENGINECFG_DESCRIPTOR:
    adoptEngine(descriptor,
                descriptor.child(CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_BACKEND_ENGINE_DESCRIPTOR),
                CUDNN_ATTR_ENGINECFG_WORKSPACE_SIZE);
    descriptor.setChildren(CUDNN_ATTR_ENGINECFG_KNOB_CHOICES, {});
    break;
  case CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR:
    adoptEngine(descriptor,
                descriptor.child(CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG,
                                 CUDNN_BACKEND_ENGINECFG_DESCRIPTOR),
                CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE);
    break;
  default: break;
  }
  descriptor.isFinal = true;
}

} // namespace

cudnnStatus_t cudnnBackendCreateDescriptor(cudnnBackendDescriptorType_t type,
                                           cudnnBackendDescriptor_t* descriptor) {
  return guarded(__func__, [&] {
    cudnnBackendDescriptor_t& result = pointee(descriptor);
    result = new Descriptor{kindOf(type).kind};
  });
}

cudnnStatus_t cudnnBackendDestroyDescriptor(cudnnBackendDescriptor_t descriptor) {
  delete static_cast<Descriptor*>(descriptor);
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendSetAttribute(cudnnBackendDescriptor_t descriptor,
                                       cudnnBackendAttributeName_t name,
                                       cudnnBackendAttributeType_t type, int64_t count,
                                       const void* values) {
  return guarded(__func__, [&] {
    Descriptor& target = descriptorAt(descriptor);
    requireValid(!target.isFinal, "the descriptor is finalised");
    const Kind& kind = kindOf(target.kind);
    if (name < kind.firstAttribute || name > kind.lastAttribute)
      throw culantro::core::Error(culantro::core::Status::NotSupported,
                                  "attribute " + std::to_string(name) + " is not supported here");
    target.store(name, type, count, values);
  });
}

cudnnStatus_t cudnnBackendFinalize(cudnnBackendDescriptor_t descriptor) {
  return guarded(__func__, [&] { finalize(descriptorAt(descriptor)); });
}

cudnnStatus_t cudnnBackendGetAttribute(cudnnBackendDescriptor_t descriptor,
                                       cudnnBackendAttributeName_t name,
                                       cudnnBackendAttributeType_t type, int64_t capacity,
                                       int64_t* count, void* values) {
  return guarded(__func__, [&] {
    finalAt(descriptor, descriptorAt(descriptor).kind).load(name, type, capacity, count, values);
  });
}

cudnnStatus_t cudnnBackendExecute(cudnnHandle_t handle, cudnnBackendDescriptor_t plan,
                                  cudnnBackendDescriptor_t variantPack) {
  return guarded(__func__, [&] {
    const Descriptor& chosen = finalAt(plan, CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
    chosen.graph->run(handle, static_cast<Method>(chosen.engine),
                      finalAt(variantPack, CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR));
  });
}

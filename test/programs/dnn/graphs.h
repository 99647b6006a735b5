// Builds and runs graphs through the backend API, in the order of calls that cudnn_frontend makes.
#pragma once

#include <cudnn_backend.h>

#include "tensors.h"

/// Owns the descriptors that it makes, and remembers the tensors' memory.
class Graph {
public:
  using Handle = cudnnBackendDescriptor_t;
  using Name = cudnnBackendAttributeName_t;

  struct Attribute {
    template <class T>
    Attribute(Name name, cudnnBackendAttributeType_t type, const std::vector<T>& values)
        : name(name), type(type), count(values.size()),
          bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)) {}
    Attribute(Name name, const std::vector<int>& values)
        : Attribute(name, CUDNN_TYPE_INT64, std::vector<int64_t>(values.begin(), values.end())) {}
    Attribute(Name name, Handle child)
        : Attribute(name, CUDNN_TYPE_BACKEND_DESCRIPTOR, std::vector{child}) {}
    Attribute(Name name, double value) : Attribute(name, CUDNN_TYPE_DOUBLE, std::vector{value}) {}

    Name name;
    cudnnBackendAttributeType_t type;
    int64_t count;
    std::string bytes;
  };

  explicit Graph(const Storage& storage) : storage_(storage) {}
  ~Graph() {
    for (Handle handle : handles_) DNN_OK(cudnnBackendDestroyDescriptor(handle));
  }

  Handle make(cudnnBackendDescriptorType_t kind, const std::vector<Attribute>& attributes,
              cudnnStatus_t expected = CUDNN_STATUS_SUCCESS) {
    Handle handle = create(kind);
    for (const Attribute& a : attributes)
      DNN_OK(cudnnBackendSetAttribute(handle, a.name, a.type, a.count, a.bytes.data()));
    EXPECT(cudnnBackendFinalize(handle) == expected);
    return handle;
  }

  /// A virtual tensor takes only the layout.
  Handle tensor(const Tensor& tensor, bool isVirtual = false) {
    std::vector<int> extents(tensor.shape.rank), strides(tensor.shape.rank);
    DNN_OK(cudnnGetTensorNdDescriptor(tensor.desc, tensor.shape.rank, nullptr, nullptr,
                                      extents.data(), strides.data()));
    const int id = 100 - int(handles_.size());
    if (!isVirtual) ids_.push_back(id), data_.push_back(tensor.data);
    return make(CUDNN_BACKEND_TENSOR_DESCRIPTOR,
                {{CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, std::vector{storage_.type}},
                 {CUDNN_ATTR_TENSOR_DIMENSIONS, extents},
                 {CUDNN_ATTR_TENSOR_STRIDES, strides},
                 {CUDNN_ATTR_TENSOR_UNIQUE_ID, std::vector{id}},
                 {CUDNN_ATTR_TENSOR_IS_VIRTUAL, CUDNN_TYPE_BOOLEAN, std::vector<char>{isVirtual}}});
  }

  /// `b` may be null.
  Handle pointwise(cudnnPointwiseMode_t mode, Handle x, Handle b, Handle y, double xScale = 1,
                   double bScale = 1) {
    Handle function =
        make(CUDNN_BACKEND_POINTWISE_DESCRIPTOR,
             {{CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE, std::vector{mode}}});
    std::vector<Attribute> attributes{{CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR, function},
                                      {CUDNN_ATTR_OPERATION_POINTWISE_XDESC, x},
                                      {CUDNN_ATTR_OPERATION_POINTWISE_YDESC, y},
                                      {CUDNN_ATTR_OPERATION_POINTWISE_ALPHA1, xScale},
                                      {CUDNN_ATTR_OPERATION_POINTWISE_ALPHA2, bScale}};
    if (b) attributes.emplace_back(CUDNN_ATTR_OPERATION_POINTWISE_BDESC, b);
    return make(CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR, attributes);
  }

  Handle join(const std::vector<Handle>& operations,
              cudnnStatus_t expected = CUDNN_STATUS_SUCCESS) {
    return make(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR,
                {{CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, operations}},
                expected);
  }

  /// Runs the first engine of the heuristics' choice that is Winograd's, or that is not.
  cudnnStatus_t run(const std::vector<Handle>& operations, bool winograd) {
    Handle heuristics = make(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR,
                             {{CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, join(operations)}});
    for (Handle config :
         children(heuristics, CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_BACKEND_ENGINECFG_DESCRIPTOR)) {
      Handle engine =
          children(config, CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_BACKEND_ENGINE_DESCRIPTOR).at(0);
      cudnnBackendNumericalNote_t note{};
      DNN_OK(cudnnBackendGetAttribute(engine, CUDNN_ATTR_ENGINE_NUMERICAL_NOTE,
                                      CUDNN_TYPE_NUMERICAL_NOTE, 1, nullptr, &note));
      if ((note == CUDNN_NUMERICAL_NOTE_WINOGRAD) == winograd) return execute(config);
    }
    return CUDNN_STATUS_NOT_SUPPORTED;
  }

private:
  Handle create(cudnnBackendDescriptorType_t kind) {
    DNN_OK(cudnnBackendCreateDescriptor(kind, &handles_.emplace_back()));
    return handles_.back();
  }

  std::vector<Handle> children(Handle parent, Name name, cudnnBackendDescriptorType_t kind) {
    int64_t count = 0;
    DNN_OK(
        cudnnBackendGetAttribute(parent, name, CUDNN_TYPE_BACKEND_DESCRIPTOR, 0, &count, nullptr));
    std::vector<Handle> all(count);
    for (Handle& child : all) child = create(kind);
    DNN_OK(cudnnBackendGetAttribute(parent, name, CUDNN_TYPE_BACKEND_DESCRIPTOR, count, &count,
                                    all.data()));
    return all;
  }

  cudnnStatus_t execute(Handle config) {
    Handle plan = make(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR,
                       {{CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, config}});
    int64_t bytes = 0;
    DNN_OK(cudnnBackendGetAttribute(plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE,
                                    CUDNN_TYPE_INT64, 1, nullptr, &bytes));
    const Memory room(bytes);
    return cudnnBackendExecute(
        dnn, plan,
        make(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR,
             {{CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, ids_},
              {CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, data_},
              {CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, std::vector{room.data}}}));
  }

  Storage storage_;
  std::vector<Handle> handles_;
  std::vector<int> ids_;
  std::vector<void*> data_;
};

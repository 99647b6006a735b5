// A descriptor of the graph API: a bag of attributes, which finalising checks and freezes.
#pragma once

#include "runtime/dnn/handle.h"

#include <cudnn_backend.h>

#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace culantro::dnn {

class ConvolutionGraph;

struct Descriptor {
  using Name = cudnnBackendAttributeName_t;
  using ValueType = cudnnBackendAttributeType_t;

  struct Value {
    ValueType type;
    std::string bytes;
    /// Copies, so that the caller may destroy its own.
    std::vector<Descriptor> descriptors;
  };

  /// Copy to and from the arrays of cudnnBackendSetAttribute and cudnnBackendGetAttribute.
  void store(Name name, ValueType type, int64_t count, const void* values);
  void load(Name name, ValueType type, int64_t capacity, int64_t* count, void* values) const;

  template <typename T>
  void set(Name name, ValueType type, const std::vector<T>& values) {
    store(name, type, static_cast<int64_t>(values.size()), values.data());
  }
  void setChildren(Name name, std::vector<Descriptor> children);

  /// These throw InvalidValue if the attribute is missing, or of another type.
  template <typename T>
  [[nodiscard]] std::vector<T> list(Name name, ValueType type) const {
    const std::string& bytes = valueOf(name, type).bytes;
    std::vector<T> values(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
    return values;
  }
  template <typename T>
  [[nodiscard]] T one(Name name, ValueType type) const {
    const std::vector<T> values = list<T>(name, type);
    requireValid(values.size() == 1, "an attribute must have one value");
    return values.front();
  }
  [[nodiscard]] const std::vector<Descriptor>& children(Name name) const;
  [[nodiscard]] const Descriptor& child(Name name, cudnnBackendDescriptorType_t childKind) const;

  /// For attributes that may be missing.
  [[nodiscard]] bool flag(Name name) const;
  [[nodiscard]] double real(Name name, double fallback) const;

  cudnnBackendDescriptorType_t kind;
  bool isFinal = false;
  std::map<Name, Value> attributes;
  /// From an operation graph on to a plan: what is computed, and from an engine on, how.
  std::shared_ptr<const ConvolutionGraph> graph;
  int engine = 0;

private:
  [[nodiscard]] const Value& valueOf(Name name, ValueType type) const;
};

} // namespace culantro::dnn

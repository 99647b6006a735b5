#include "runtime/dnn/graph/descriptor.h"

#include <algorithm>
#include <span>

namespace culantro::dnn {
namespace {

size_t bytesOf(cudnnBackendAttributeType_t type) {
  switch (type) {
  case CUDNN_TYPE_BOOLEAN: return sizeof(bool);
  case CUDNN_TYPE_HANDLE:
  case CUDNN_TYPE_INT64:
  case CUDNN_TYPE_DOUBLE:
  case CUDNN_TYPE_VOID_PTR:
  case CUDNN_TYPE_BACKEND_DESCRIPTOR: return sizeof(int64_t);
  case CUDNN_TYPE_DATA_TYPE:
  case CUDNN_TYPE_FLOAT:
  case CUDNN_TYPE_CONVOLUTION_MODE:
  case CUDNN_TYPE_HEUR_MODE:
  case CUDNN_TYPE_NAN_PROPOGATION:
  case CUDNN_TYPE_NUMERICAL_NOTE:
  case CUDNN_TYPE_POINTWISE_MODE:
  case CUDNN_TYPE_BEHAVIOR_NOTE: return sizeof(int32_t);
  }
  throw core::Error(core::Status::NotSupported, "attributes of this type are not supported");
}

} // namespace

void Descriptor::store(Name name, ValueType type, int64_t count, const void* values) {
  constexpr int64_t kMostValues = 1 << 16;
  requireValid(count >= 0 && count <= kMostValues && (count == 0 || values),
               "the attribute's values are null, or their count is out of range");
  Value value{type};
  if (type == CUDNN_TYPE_BACKEND_DESCRIPTOR) {
    for (const Descriptor* child :
         std::span(static_cast<const Descriptor* const*>(values), count)) {
      requireValid(pointee(child).isFinal, "a descriptor is used before it is finalised");
      value.descriptors.push_back(*child);
    }
  } else if (count > 0) {
    value.bytes.assign(static_cast<const char*>(values), count * bytesOf(type));
  }
  attributes.insert_or_assign(name, std::move(value));
}

void Descriptor::load(Name name, ValueType type, int64_t capacity, int64_t* count,
                      void* values) const {
  requireValid(capacity >= 0, "the number of values asked for is negative");
  requireSupported(attributes.contains(name), "the descriptor does not have this attribute");
  const Value& value = valueOf(name, type);
  const size_t available = value.descriptors.size() + value.bytes.size() / bytesOf(type);
  const size_t given = values ? std::min<size_t>(capacity, available) : 0;
  report(count, values && capacity > 0 ? given : available);
  if (type != CUDNN_TYPE_BACKEND_DESCRIPTOR) {
    value.bytes.copy(static_cast<char*>(values), given * bytesOf(type));
    return;
  }
  for (size_t index = 0; index < given; ++index) {
    Descriptor& copy = pointee(static_cast<Descriptor**>(values)[index]);
    requireValid(copy.kind == value.descriptors[index].kind,
                 "the descriptor to fill in is of another kind");
    copy = value.descriptors[index];
  }
}

void Descriptor::setChildren(Name name, std::vector<Descriptor> children) {
  attributes.insert_or_assign(name, Value{CUDNN_TYPE_BACKEND_DESCRIPTOR, "", std::move(children)});
}

const std::vector<Descriptor>& Descriptor::children(Name name) const {
  return valueOf(name, CUDNN_TYPE_BACKEND_DESCRIPTOR).descriptors;
}

const Descriptor& Descriptor::child(Name name, cudnnBackendDescriptorType_t childKind) const {
  const std::vector<Descriptor>& all = children(name);
  requireValid(all.size() == 1 && all.front().kind == childKind,
               "an attribute is not one descriptor of the right kind");
  return all.front();
}

bool Descriptor::flag(Name name) const {
  return attributes.contains(name) && one<char>(name, CUDNN_TYPE_BOOLEAN) != 0;
}

double Descriptor::real(Name name, double fallback) const {
  const auto found = attributes.find(name);
  if (found == attributes.end()) return fallback;
  return found->second.type == CUDNN_TYPE_FLOAT ? one<float>(name, CUDNN_TYPE_FLOAT)
                                                : one<double>(name, CUDNN_TYPE_DOUBLE);
}

const Descriptor::Value& Descriptor::valueOf(Name name, ValueType type) const {
  const auto found = attributes.find(name);
  if (found == attributes.end() || found->second.type != type)
    throw core::Error(core::Status::InvalidValue,
                      "attribute " + std::to_string(name) + " is not set, or has another type");
  return found->second;
}

} // namespace culantro::dnn

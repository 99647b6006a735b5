#include "runtime/api/streams.h"

#include "runtime/api/contexts.h"
#include "runtime/api/graphs.h"
#include "runtime/api/handle_table.h"
#include "runtime/core/stream.h"

namespace culantro::api {
namespace {

constexpr int kStreamPriority = 0;

using Attributes = std::array<cudaLaunchAttributeValue, cudaLaunchAttributeMemSyncDomain + 1>;

auto& attributesByStreamId() { return immortal<HandleTable<uint64_t, Attributes>>(); }

Attributes attributesOf(cudaStream_t stream) {
  return attributesByStreamId().find(core::streamInfo(stream).id).value_or(Attributes{});
}

size_t indexOf(cudaLaunchAttributeID attribute) {
  requireValue(attribute == cudaStreamAttributeAccessPolicyWindow ||
                   attribute == cudaStreamAttributeSynchronizationPolicy ||
                   attribute == cudaStreamAttributePriority ||
                   attribute == cudaStreamAttributeMemSyncDomainMap ||
                   attribute == cudaStreamAttributeMemSyncDomain,
               "not an attribute of streams");
  return attribute;
}

/// Adds a node where the stream's capture has got to.
void captureNode(cudaStream_t stream, core::Operation operation) {
  const core::CaptureInfo capture = core::captureInfo(stream);
  require(capture.status != core::CaptureStatus::None, cudaErrorIllegalState,
          "an external event needs a capturing stream");
  require(capture.status == core::CaptureStatus::Active, cudaErrorStreamCaptureInvalidated,
          "the capture has failed");
  cudaGraphNode_t node = core::addNode(capture.graph, capture.dependencies, std::move(operation));
  core::updateCaptureDependencies(stream, {&node, 1}, true);
}

} // namespace

void describePriorities(int* least, int* greatest) {
  setIfWanted(least, kStreamPriority);
  setIfWanted(greatest, kStreamPriority);
}

cudaStream_t createStream(unsigned flags) {
  requireFlags(flags, cudaStreamNonBlocking);
  cudaStream_t stream = core::createStream(flags == cudaStreamNonBlocking, kStreamPriority);
  own(stream, [](void* handle) { destroyStream(static_cast<cudaStream_t>(handle)); });
  return stream;
}

void destroyStream(cudaStream_t stream) {
  require(reinterpret_cast<uintptr_t>(stream) > core::kPerThreadStream,
          cudaErrorInvalidResourceHandle, "a default stream cannot be destroyed");
  attributesByStreamId().erase(core::streamInfo(stream).id);
  disown(stream);
  core::destroyStream(stream);
}

unsigned streamFlags(cudaStream_t stream) {
  return core::streamInfo(stream).nonBlocking ? cudaStreamNonBlocking : cudaStreamDefault;
}

void addCallback(cudaStream_t stream, std::function<void(core::Status)> callback, unsigned flags) {
  requireFlags(flags, 0);
  core::enqueueCallback(stream, std::move(callback));
}

void launchHostFunction(cudaStream_t stream, cudaHostFn_t function, void* data) {
  core::enqueueHostFunction(stream, hostOperation({function, data}).function);
}

cudaLaunchAttributeValue streamAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute) {
  return attributesOf(stream)[indexOf(attribute)];
}

void setStreamAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                        const cudaLaunchAttributeValue& value) {
  Attributes attributes = attributesOf(stream);
  attributes[indexOf(attribute)] = value;
  attributes[cudaStreamAttributePriority].priority = kStreamPriority;
  attributesByStreamId().set(core::streamInfo(stream).id, attributes);
}

void copyStreamAttributes(cudaStream_t to, cudaStream_t from) {
  attributesByStreamId().set(core::streamInfo(to).id, attributesOf(from));
}

cudaEvent_t createEvent(unsigned flags) {
  requireFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
  const bool timing = (flags & cudaEventDisableTiming) == 0;
  requireValue(!timing || (flags & cudaEventInterprocess) == 0,
               "an interprocess event cannot be timed");
  cudaEvent_t event = core::createEvent(timing);
  own(event, [](void* handle) { core::destroyEvent(static_cast<cudaEvent_t>(handle)); });
  return event;
}

void destroyEvent(cudaEvent_t event) {
  disown(event);
  core::destroyEvent(event);
}

void recordEvent(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  requireFlags(flags, cudaEventRecordExternal);
  if (flags == cudaEventRecordExternal)
    captureNode(stream, core::EventRecord{event});
  else
    core::recordEvent(event, stream);
}

void waitForEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  requireFlags(flags, cudaEventWaitExternal);
  if (flags == cudaEventWaitExternal)
    captureNode(stream, core::EventWait{event});
  else
    core::waitForEvent(stream, event);
}

} // namespace culantro::api

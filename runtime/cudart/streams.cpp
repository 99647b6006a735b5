// Streams, events and stream capture.
#include "runtime/api/streams.h"

#include "runtime/api/graphs.h"
#include "runtime/core/stream.h"
#include "runtime/cudart/entry.h"

namespace {

/// For a query, whose "not ready" is an answer and no error.
template <typename Question>
cudaError_t poll(Question isDone, const char* function = __builtin_FUNCTION()) {
  bool done = true;
  const cudaError_t status = run([&] { done = isDone(); }, function);
  return done ? status : cudaErrorNotReady;
}

} // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return run([&] { Result(stream).set(api::createStream(flags)); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return run([&] { api::destroyStream(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return run([&] { core::synchronizeStream(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return poll([&] { return core::isStreamDone(stream); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return run([&] { api::waitForEvent(stream, event, flags); });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return run([&] { Result(flags).set(api::streamFlags(stream)); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return run([&] { Result(priority).set(core::streamInfo(stream).priority); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return run([&] { Result(id).set(core::streamInfo(stream).id); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return run([&] { Result(device).set(core::streamInfo(stream).device); });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue* value) {
  return run([&] { Result(value).set(api::streamAttribute(stream, attribute)); });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue* value) {
  return run([&] { api::setStreamAttribute(stream, attribute, *nonNull(value)); });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return run([&] { api::copyStreamAttributes(to, from); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* userData, unsigned flags) {
  return run([&] {
    nonNull(callback);
    const auto call = [=](core::Status status) {
      callback(stream, static_cast<cudaError_t>(status), userData);
    };
    api::addCallback(stream, call, flags);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* userData) {
  return run([&] { api::launchHostFunction(stream, function, userData); });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return run([&] { Result(event).set(api::createEvent(flags)); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return run([&] { api::destroyEvent(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return run([&] { core::recordEvent(event, stream); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return run([&] { api::recordEvent(event, stream, flags); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return poll([&] { return core::isEventDone(event); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return run([&] { core::synchronizeEvent(event); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return run([&] { Result(milliseconds).set(core::elapsedMilliseconds(start, end)); });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return run([&] { core::beginCapture(stream, api::captureMode(mode)); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t* after,
                                          const cudaGraphEdgeData* /*edges*/, size_t afterCount,
                                          cudaStreamCaptureMode mode) {
  return run([&] {
    core::beginCapture(stream, api::captureMode(mode), nonNull(graph),
                       api::listOf(after, afterCount));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  api::setIfWanted(graph, nullptr);
  return run([&] { api::setIfWanted(graph, core::endCapture(stream)); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** after, const cudaGraphEdgeData** edges,
                                     size_t* afterCount) {
  return run([&] { api::describeCapture(stream, status, id, graph, after, edges, afterCount); });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after,
                                                const cudaGraphEdgeData* /*edges*/,
                                                size_t afterCount, unsigned flags) {
  return run([&] { api::updateCapture(stream, after, afterCount, flags); });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return query([&] { Result(mode).set(core::exchangeCaptureMode(api::captureMode(*mode))); });
}

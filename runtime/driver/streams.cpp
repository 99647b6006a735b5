// Streams and events.
#include "runtime/api/streams.h"

#include "runtime/core/stream.h"
#include "runtime/driver/entry.h"

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return run([&] { Result(stream).set(api::createStream(flags)); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int /*priority*/) {
  return cuStreamCreate(stream, flags);
}

CUresult cuStreamDestroy(CUstream stream) {
  return query([&] { api::destroyStream(stream); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return onStream(stream, [&] { core::synchronizeStream(stream); });
}

CUresult cuStreamQuery(CUstream stream) {
  bool done = true;
  const CUresult result = onStream(stream, [&] { done = core::isStreamDone(stream); });
  return done ? result : CUDA_ERROR_NOT_READY;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return onStream(stream, [&] { api::waitForEvent(stream, event, flags); });
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* flags) {
  return onStream(stream, [&] { Result(flags).set(api::streamFlags(stream)); });
}

CUresult cuStreamGetPriority(CUstream stream, int* priority) {
  return onStream(stream, [&] { Result(priority).set(core::streamInfo(stream).priority); });
}

CUresult cuStreamGetId(CUstream stream, unsigned long long* id) {
  return onStream(stream, [&] { Result(id).set(core::streamInfo(stream).id); });
}

CUresult cuStreamGetDevice(CUstream stream, CUdevice* device) {
  return onStream(stream, [&] { Result(device).set(core::streamInfo(stream).device); });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  if (reinterpret_cast<uintptr_t>(stream) <= core::kPerThreadStream)
    return run([&] { Result(context).set(&current()); });
  return query(
      [&] { Result(context).set(&api::ownerOf(stream, core::streamInfo(stream).device)); });
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext* context, CUgreenCtx* green) {
  if (green) *green = nullptr;
  CUcontext unwanted = nullptr;
  return cuStreamGetCtx(stream, context ? context : &unwanted);
}

CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue* value) {
  return onStream(stream, [&] {
    Result(value).set(twin<CUstreamAttrValue>(
        api::streamAttribute(stream, twin<cudaLaunchAttributeID>(attribute))));
  });
}

CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute,
                              const CUstreamAttrValue* value) {
  return onStream(stream, [&] {
    api::setStreamAttribute(stream, twin<cudaLaunchAttributeID>(attribute),
                            twin<cudaLaunchAttributeValue>(*nonNull(value)));
  });
}

CUresult cuStreamCopyAttributes(CUstream to, CUstream from) {
  return onStream(to, [&] { api::copyStreamAttributes(to, from); });
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* userData,
                             unsigned flags) {
  return onStream(stream, [&] {
    nonNull(callback);
    const auto call = [=](core::Status status) { callback(stream, resultOf(status), userData); };
    api::addCallback(stream, call, flags);
  });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* userData) {
  return onStream(stream, [&] { api::launchHostFunction(stream, function, userData); });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return run([&] { Result(event).set(api::createEvent(flags)); });
}

CUresult cuEventDestroy(CUevent event) {
  return query([&] { api::destroyEvent(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return cuEventRecordWithFlags(event, stream, 0);
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  return onStream(stream, [&] { api::recordEvent(event, stream, flags); });
}

CUresult cuEventQuery(CUevent event) {
  bool done = true;
  const CUresult result = query([&] { done = core::isEventDone(event); });
  return done ? result : CUDA_ERROR_NOT_READY;
}

CUresult cuEventSynchronize(CUevent event) {
  return query([&] { core::synchronizeEvent(event); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return query([&] { Result(milliseconds).set(core::elapsedMilliseconds(start, end)); });
}

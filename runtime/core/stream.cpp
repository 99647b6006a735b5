#include "runtime/core/stream.h"

#include "runtime/core/internal/capture.h"
#include "runtime/core/internal/migration.h"

namespace culantro::core {
namespace {

auto& streams() { return immortal<HandleTable<StreamHandle, Stream>>(); }

/// Trivial, so that it still serves calls from static destructors.
thread_local std::array<StreamHandle, 256> perThreadStreams{};

struct PerThreadCleanup {
  PerThreadCleanup() = default;
  PerThreadCleanup(const PerThreadCleanup&) = delete;
  PerThreadCleanup& operator=(const PerThreadCleanup&) = delete;
  ~PerThreadCleanup() {
    for (StreamHandle stream : perThreadStreams)
      guarded("thread exit", [&] {
        if (stream && isProcessUsable() && streams().find(stream)) destroyStream(stream);
      });
  }
};

std::shared_ptr<Stream> perThreadStream() {
  thread_local const PerThreadCleanup cleanup;
  StreamHandle& handle = perThreadStreams.at(currentContext().ordinal);
  if (std::shared_ptr<Stream> stream = streams().find(handle)) return stream;
  handle = createStream(false);
  return streams().at(handle);
}

bool isDone(Stream& stream) {
  Context& context = stream.context;
  ContextLock lock(context.mutex);
  if (!stream.isBusy()) return true;
  const uint64_t serial = stream.enqueued;
  const bool seemsIdle = stream.seemsIdle();
  const ClEvent last = seemsIdle ? stream.lastWrite : stream.tail();
  lock.unlock();
  if (seemsIdle)
    waitForMarker(context, last);
  else if (!hasMarkerEnded(context, last))
    return false;
  noteCompletion(stream, serial);
  return true;
}

void submitCallback(Stream& stream, std::function<void(Status)> callback) {
  auto token = keepManagedMemoryHome();
  Submission submission(stream);
  // The fault becomes sticky only once the program waits, so that its message is printed first.
  submission.notifyHost([callback = std::move(callback), token = std::move(token),
                         fault = readFault(submission),
                         &reported = stream.reportedFault](Status status) {
    if (status == Status::Success && reported == Status::Success && fault)
      reported = statusOfFault(*fault);
    callback(status == Status::Success ? reported : status);
  });
}

} // namespace

std::shared_ptr<Stream> streamOf(StreamHandle handle) {
  if (!handle || addressOf(handle) == kLegacyStream) return currentContext().legacy;
  if (addressOf(handle) == kPerThreadStream) return perThreadStream();
  std::shared_ptr<Stream> stream = streams().at(handle);
  stream->context.checkHealth();
  return stream;
}

void dropStreams(Context& context) {
  for (const auto& stream : std::vector(context.streams)) abandonCapture(*stream);
  streams().removeIf([&](const Stream& stream) { return &stream.context == &context; });
}

StreamHandle createStream(bool nonBlocking, int priority) {
  return streams().add(addStream(
      currentContext(), nonBlocking ? StreamKind::NonBlocking : StreamKind::Blocking, priority));
}

void destroyStream(StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streams().remove(handle);
  abandonCapture(*stream);
  retire(*stream);
  settle(stream->context);
}

StreamInfo streamInfo(StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  return {stream->context.ordinal, stream->kind == StreamKind::NonBlocking, stream->priority,
          stream->id};
}

void synchronizeStream(StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  forbidCapture(*stream);
  waitForStream(*stream);
}

bool isStreamDone(StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  forbidCapture(*stream);
  Context& context = stream->context;
  std::vector<std::shared_ptr<Stream>> awaited{stream};
  if (stream->kind == StreamKind::Legacy) {
    const ContextLock lock(context.mutex);
    for (const auto& other : context.streams)
      if (other->kind == StreamKind::Blocking && other->isBusy()) awaited.push_back(other);
  }
  if (!std::ranges::all_of(awaited, [](const auto& one) { return isDone(*one); })) return false;
  settle(context);
  return true;
}

void enqueueHostFunction(StreamHandle handle, std::function<void()> function) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  require(function != nullptr, Status::InvalidValue, "the function is null");
  if (isCaptured(*stream)) {
    captureStep(*stream, {HostCall{std::move(function)}});
    return;
  }
  submitCallback(*stream, [function = std::move(function)](Status status) {
    if (status == Status::Success) function();
  });
}

void enqueueCallback(StreamHandle handle, std::function<void(Status)> callback) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  require(!isCaptured(*stream), Status::CaptureUnsupported, "a callback cannot be captured");
  submitCallback(*stream, std::move(callback));
}

} // namespace culantro::core

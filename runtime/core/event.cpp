#include "runtime/core/internal/capture.h"
#include "runtime/core/stream.h"

namespace culantro::core {
namespace {

/// What an event was last recorded after. Waits keep their own copy, so recording again is safe.
struct Record {
  ClEvent marker;
  std::weak_ptr<Stream> stream;
  uint64_t serial = 0;
  /// When the marker ended, on a device that has no clock of its own.
  std::shared_ptr<std::atomic<uint64_t>> hostTime;
  CapturePoint capturePoint;
};

struct Event {
  Event(Context& context, bool timing) : context(context), timing(timing) {}

  Record read() {
    context.checkHealth();
    const std::scoped_lock lock(mutex);
    return record;
  }

  Context& context;
  const bool timing;
  std::mutex mutex;
  Record record;
};

auto& events() { return immortal<HandleTable<EventHandle, Event>>(); }

Record mark(Stream& stream, bool timing) {
  Submission submission(stream, timing);
  Record record{{}, stream.weak_from_this(), stream.enqueued + 1};
  if (timing && !stream.context.hardware.eventTimes) {
    record.hostTime = std::make_shared<std::atomic<uint64_t>>(0);
    submission.callHost([time = record.hostTime] { *time = hostNanoseconds(); });
  }
  record.marker = stream.mark();
  return record;
}

void observe(Event& event, const Record& record) {
  if (const std::shared_ptr<Stream> stream = record.stream.lock())
    noteCompletion(*stream, record.serial);
  settle(event.context);
}

uint64_t timeOf(Event& event) {
  const Record record = event.read();
  forbidCapture(record.capturePoint);
  require(event.timing && record.marker, Status::InvalidHandle, "the event has no time");
  require(hasMarkerEnded(event.context, record.marker), Status::NotReady, "the event is pending");
  event.context.checkHealth();
  if (record.hostTime) return *record.hostTime;
  cl_ulong time = 0;
  event.context.check(clGetEventProfilingInfo(record.marker.get(), CL_PROFILING_COMMAND_END,
                                              sizeof time, &time, nullptr),
                      "reading an event's time");
  return time;
}

} // namespace

void dropEvents(const Context& context) {
  events().removeIf([&](const Event& event) { return &event.context == &context; });
}

EventHandle createEvent(bool timing) {
  return events().add(std::make_shared<Event>(currentContext(), timing));
}

void destroyEvent(EventHandle handle) { events().remove(handle); }

void recordEvent(EventHandle eventHandle, StreamHandle streamHandle) {
  const std::shared_ptr<Stream> stream = streamOf(streamHandle);
  const std::shared_ptr<Event> event = events().at(eventHandle);
  require(&event->context == &stream->context, Status::InvalidHandle,
          "the event and the stream belong to different devices");
  Record record = isCaptured(*stream) ? Record{.capturePoint = capturePointOf(*stream)}
                                      : mark(*stream, event->timing);
  const std::scoped_lock lock(event->mutex);
  std::swap(event->record, record);
}

void waitForEvent(StreamHandle streamHandle, EventHandle eventHandle) {
  const std::shared_ptr<Stream> stream = streamOf(streamHandle);
  const std::shared_ptr<Event> event = events().at(eventHandle);
  const Record record = event->read();
  if (!record.marker && !record.capturePoint.capture) return;
  if (record.capturePoint.capture || isCaptured(*stream)) {
    followCapturePoint(*stream, record.capturePoint);
  } else if (&event->context == &stream->context) {
    const Submission submission(*stream);
    // A stream goes only once its work is done.
    if (const std::shared_ptr<Stream> recorder = record.stream.lock())
      stream->follow(record.marker, *recorder, record.serial);
  } else {
    // An OpenCL event orders work only within its own context.
    Submission(*stream).callHost(
        [&context = event->context, marker = record.marker] { waitForMarker(context, marker); });
  }
}

void synchronizeEvent(EventHandle handle) {
  const std::shared_ptr<Event> event = events().at(handle);
  const Record record = event->read();
  forbidCapture(record.capturePoint);
  if (!record.marker) return;
  waitForMarker(event->context, record.marker);
  observe(*event, record);
}

bool isEventDone(EventHandle handle) {
  const std::shared_ptr<Event> event = events().at(handle);
  const Record record = event->read();
  forbidCapture(record.capturePoint);
  if (!record.marker) return true;
  if (!hasMarkerEnded(event->context, record.marker)) return false;
  observe(*event, record);
  return true;
}

float elapsedMilliseconds(EventHandle startHandle, EventHandle endHandle) {
  const std::shared_ptr<Event> start = events().at(startHandle);
  const std::shared_ptr<Event> end = events().at(endHandle);
  require(&start->context == &end->context, Status::InvalidHandle,
          "the events belong to different devices");
  const uint64_t endTime = timeOf(*end);
  return static_cast<float>(static_cast<double>(static_cast<int64_t>(endTime - timeOf(*start))) /
                            1e6);
}

} // namespace culantro::core

// Streams and events, with CUDA's ordering. Work runs on the device that its stream belongs to.
#pragma once

#include "runtime/core/error.h"
#include "runtime/core/handles.h"

#include <functional>

namespace culantro::core {

struct StreamInfo {
  int device = 0;
  bool nonBlocking = false;
  int priority = 0;
  uint64_t id = 0;
};

/// On the current device. The priority is only stored.
StreamHandle createStream(bool nonBlocking, int priority = 0);
/// Returns at once; the stream's work still runs.
void destroyStream(StreamHandle stream);
StreamInfo streamInfo(StreamHandle stream);
void synchronizeStream(StreamHandle stream);
bool isStreamDone(StreamHandle stream);
/// Runs `function` on a thread of the core's, after the stream's earlier work and before its later.
/// It is skipped if that work failed.
void enqueueHostFunction(StreamHandle stream, std::function<void()> function);
/// The same, but a callback always runs, is told how the earlier work ended, and cannot be
/// captured.
void enqueueCallback(StreamHandle stream, std::function<void(Status)> callback);

/// On the current device.
EventHandle createEvent(bool timing);
void destroyEvent(EventHandle event);
void recordEvent(EventHandle event, StreamHandle stream);
/// The event may belong to another device.
void waitForEvent(StreamHandle stream, EventHandle event);
void synchronizeEvent(EventHandle event);
bool isEventDone(EventHandle event);
/// By the device's clock. Throws NotReady, or InvalidHandle if either has no time.
float elapsedMilliseconds(EventHandle start, EventHandle end);

} // namespace culantro::core

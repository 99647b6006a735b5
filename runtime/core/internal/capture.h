// While a stream is captured, its work becomes nodes of a graph instead of running.
#pragma once

#include "runtime/core/internal/graph_state.h"
#include "runtime/core/internal/stream_state.h"

namespace culantro::core {

/// Whether the stream's work must go to captureStep. Throws, and spoils the captures concerned, if
/// it is the legacy stream and would wait for captured ones.
bool isCaptured(Stream& stream);
void captureStep(Stream& stream, Step step);
/// For a call that needs the stream's work to really run: throws, and spoils the capture.
void forbidCapture(Stream& stream);
/// The same for all the device's streams that this thread is capturing.
void forbidCapture(Context& context);

/// What an event stands for when it was last recorded under capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<NodeHandle> nodes;
};
CapturePoint capturePointOf(Stream& stream);
/// Makes the stream depend on the point, and join its capture.
void followCapturePoint(Stream& stream, const CapturePoint& point);
/// Throws, and spoils the capture, if the point's is still going on.
void forbidCapture(const CapturePoint& point);

void* captureAllocation(Stream& stream, size_t bytes);
void captureFree(Stream& stream, void* pointer);
/// For a stream that goes away while it is captured.
void abandonCapture(Stream& stream);

} // namespace culantro::core

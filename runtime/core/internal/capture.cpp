#include "runtime/core/internal/capture.h"

#include <thread>

namespace culantro::core {

struct Capture {
  uint64_t id = uniqueId();
  CaptureMode mode = CaptureMode::Global;
  std::thread::id thread = std::this_thread::get_id();
  std::shared_ptr<Graph> graph;
  /// The first began the capture. Empty once it has ended.
  std::vector<std::shared_ptr<Stream>> streams;
  bool ownsGraph = true;
  bool spoiled = false;
  /// Replays run nodes in the order of capture, so later nodes may reuse what earlier ones freed.
  std::multimap<size_t, std::shared_ptr<GraphMemory>> freed;
};

namespace {

/// Guards every Capture, and the streams' parts in them.
struct CaptureMutex : std::mutex {};
[[nodiscard]] std::unique_lock<std::mutex> lockCaptures() {
  return std::unique_lock<std::mutex>(immortal<CaptureMutex>());
}

[[noreturn]] void spoil(Capture& capture, Status status, const char* message) {
  capture.spoiled = true;
  throw Error(status, message);
}

Capture& activeCapture(const Stream& stream) {
  require(stream.capture != nullptr, Status::IllegalState, "the stream is not being captured");
  require(!stream.capture->spoiled, Status::CaptureInvalidated, "an error spoiled the capture");
  return *stream.capture;
}

void join(Stream& stream, const std::shared_ptr<Capture>& capture) {
  capture->streams.push_back(stream.shared_from_this());
  stream.capture = capture;
  stream.capturing = true;
  if (stream.kind == StreamKind::Blocking) ++stream.context.blockingCaptures;
}

void disband(Capture& capture) {
  for (const auto& stream : std::exchange(capture.streams, {})) {
    stream->capture = nullptr;
    stream->capturing = false;
    stream->captureDependencies.clear();
    if (stream->kind == StreamKind::Blocking) --stream->context.blockingCaptures;
  }
  capture.graph->borrowed = false;
  capture.freed.clear();
}

void addDependencies(Stream& stream, std::span<const NodeHandle> nodes) {
  for (NodeHandle node : nodes)
    if (std::ranges::count(stream.captureDependencies, node) == 0)
      stream.captureDependencies.push_back(node);
}

/// Whether the first stream's next node would follow all that the other streams captured.
bool isJoined(const Capture& capture) {
  std::unordered_map<NodeHandle, bool> reached;
  for (NodeHandle node : capture.streams.front()->captureDependencies) reached[node] = true;
  const auto& nodes = capture.graph->nodes;
  for (size_t index = nodes.size(); index-- > 0;)
    if (reached[nodes[index]->handle])
      for (NodeHandle dependency : nodes[index]->dependencies) reached[dependency] = true;
  return std::ranges::all_of(capture.streams, [&](const auto& stream) {
    return std::ranges::all_of(stream->captureDependencies,
                               [&](NodeHandle node) { return reached[node]; });
  });
}

void append(Stream& stream, Step step) {
  stream.captureDependencies = {
      appendNode(*activeCapture(stream).graph, stream.captureDependencies, std::move(step))};
}

} // namespace

bool isCaptured(Stream& stream) {
  if (stream.kind != StreamKind::Legacy || stream.context.blockingCaptures == 0)
    return stream.capturing;
  const auto lock = lockCaptures();
  const ContextLock streamsLock(stream.context.mutex);
  for (const auto& other : stream.context.streams)
    if (other->kind == StreamKind::Blocking && other->capture) other->capture->spoiled = true;
  throw Error(Status::CaptureImplicit, "the legacy stream would wait for a captured stream");
}

void captureStep(Stream& stream, Step step) {
  const auto lock = lockCaptures();
  append(stream, std::move(step));
}

void forbidCapture(Stream& stream) {
  if (!isCaptured(stream)) return;
  const auto lock = lockCaptures();
  spoil(activeCapture(stream), Status::CaptureUnsupported, "the stream is being captured");
}

void forbidCapture(Context& context) {
  const auto lock = lockCaptures();
  const ContextLock streamsLock(context.mutex);
  for (const auto& stream : context.streams)
    if (stream->capture && stream->capture->thread == std::this_thread::get_id())
      spoil(*stream->capture, Status::CaptureUnsupported, "a stream is being captured");
}

CapturePoint capturePointOf(Stream& stream) {
  const auto lock = lockCaptures();
  activeCapture(stream);
  return {stream.capture, stream.captureDependencies};
}

void followCapturePoint(Stream& stream, const CapturePoint& point) {
  const auto lock = lockCaptures();
  if (!point.capture || point.capture->streams.empty()) {
    require(stream.capture != nullptr, Status::InvalidValue, "the event's capture has ended");
    spoil(*stream.capture, Status::CaptureIsolation, "the event is not part of the capture");
  }
  if (stream.kind == StreamKind::Legacy)
    spoil(*point.capture, Status::CaptureImplicit, "the legacy stream cannot be captured");
  if (!stream.capture) join(stream, point.capture);
  if (stream.capture != point.capture)
    spoil(*stream.capture, Status::CaptureMerge, "the event is part of another capture");
  addDependencies(stream, point.nodes);
}

void forbidCapture(const CapturePoint& point) {
  if (!point.capture) return;
  const auto lock = lockCaptures();
  require(!point.capture->streams.empty(), Status::InvalidValue, "the event's capture has ended");
  spoil(*point.capture, Status::CapturedEvent, "the event was recorded under capture");
}

void* captureAllocation(Stream& stream, size_t bytes) {
  auto lock = lockCaptures();
  Capture& capture = activeCapture(stream);
  Step step;
  if (const auto same = capture.freed.find(bytes); same != capture.freed.end()) {
    step = {MemoryAllocation{same->second->pointer, bytes}, same->second};
    step.memory->freedByGraph = false;
    capture.freed.erase(same);
  } else {
    lock.unlock();
    step = allocationStep(stream.context, bytes);
    lock.lock();
  }
  append(stream, step);
  return step.memory->pointer;
}

void captureFree(Stream& stream, void* pointer) {
  const auto lock = lockCaptures();
  Capture& capture = activeCapture(stream);
  const std::shared_ptr<GraphMemory> memory = noteFree(*capture.graph, pointer);
  append(stream, {MemoryFree{pointer}});
  if (memory) capture.freed.emplace(memory->bytes, memory);
}

void abandonCapture(Stream& stream) {
  if (!stream.capturing) return;
  auto lock = lockCaptures();
  const std::shared_ptr<Capture> capture = stream.capture;
  if (!capture || capture->streams.front().get() != &stream) return;
  disband(*capture);
  lock.unlock();
  GraphHandle graph = std::exchange(capture->graph, nullptr)->handle;
  if (capture->ownsGraph) destroyGraph(graph);
}

CaptureMode exchangeCaptureMode(CaptureMode mode) {
  thread_local CaptureMode current = CaptureMode::Global;
  require(mode <= CaptureMode::Relaxed, Status::InvalidValue, "unknown capture mode");
  return std::exchange(current, mode);
}

void beginCapture(StreamHandle handle, CaptureMode mode, GraphHandle into,
                  std::span<const NodeHandle> after) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  require(mode <= CaptureMode::Relaxed, Status::InvalidValue, "unknown capture mode");
  require(stream->kind != StreamKind::Legacy, Status::CaptureUnsupported,
          "the legacy stream cannot be captured");
  const auto lock = lockCaptures();
  require(!stream->capture, Status::IllegalState, "the stream is already being captured");
  const auto capture = std::make_shared<Capture>();
  capture->mode = mode;
  require(into ? !graphOf(into)->borrowed : after.empty(), Status::InvalidValue,
          "the graph is missing or in use");
  for (NodeHandle node : after) nodeIn(*graphOf(into), node);
  capture->ownsGraph = into == nullptr;
  capture->graph = graphOf(into ? into : createGraph());
  capture->graph->borrowed = true;
  join(*stream, capture);
  addDependencies(*stream, after);
}

GraphHandle endCapture(StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  auto lock = lockCaptures();
  const std::shared_ptr<Capture> capture = stream->capture;
  require(capture != nullptr, Status::IllegalState, "the stream is not being captured");
  require(capture->streams.front() == stream, Status::CaptureUnmatched,
          "another stream began the capture");
  require(capture->mode == CaptureMode::Relaxed || capture->thread == std::this_thread::get_id(),
          Status::CaptureWrongThread, "another thread began the capture");
  const bool joined = isJoined(*capture);
  const bool spoiled = capture->spoiled;
  disband(*capture);
  GraphHandle graph = std::exchange(capture->graph, nullptr)->handle;
  lock.unlock();
  if ((spoiled || !joined) && capture->ownsGraph) destroyGraph(graph);
  require(!spoiled, Status::CaptureInvalidated, "an error spoiled the capture");
  require(joined, Status::CaptureUnjoined, "a forked stream's work was not joined");
  return graph;
}

CaptureInfo captureInfo(StreamHandle handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  require(stream->kind != StreamKind::Legacy || stream->context.blockingCaptures == 0,
          Status::CaptureImplicit, "a blocking stream is being captured");
  if (!stream->capturing) return {};
  const auto lock = lockCaptures();
  const Capture* capture = stream->capture.get();
  if (!capture) return {};
  return {capture->spoiled ? CaptureStatus::Invalidated : CaptureStatus::Active, capture->id,
          capture->graph->handle, stream->captureDependencies};
}

void updateCaptureDependencies(StreamHandle handle, std::span<const NodeHandle> nodes,
                               bool replace) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  // The caller may pass the list that captureInfo gave it.
  const std::vector<NodeHandle> wanted(nodes.begin(), nodes.end());
  const auto lock = lockCaptures();
  const Graph& graph = *activeCapture(*stream).graph;
  for (NodeHandle node : wanted) nodeIn(graph, node);
  if (replace) stream->captureDependencies.clear();
  addDependencies(*stream, wanted);
}

} // namespace culantro::core

#include "runtime/core/internal/stream_state.h"

#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/handle_table.h"
#include "runtime/core/internal/migration.h"
#include "runtime/core/log.h"

#include <cstring>

namespace culantro::core {
namespace {

void orderAfter(Stream& stream, Stream& earlier, uint64_t& seen) {
  if (seen == earlier.enqueued) return;
  if (earlier.isBusy())
    stream.follow(earlier.queue == stream.queue ? ClEvent() : earlier.tail(), earlier,
                  earlier.enqueued);
  seen = earlier.enqueued;
}

/// Each such write follows the one before it, so the last stands for all.
void orderAfterWrites(Stream& stream) {
  Context& context = stream.context;
  if (stream.writesSeen == context.unawaitedWrites) return;
  const std::shared_ptr<Stream> writer = context.lastWriter.lock();
  if (writer && writer->completed < writer->lastWriteSerial) {
    context.relay.drain();
    context.flush(writer->queue);
    stream.follow(writer->lastWrite, *writer, writer->lastWriteSerial);
  }
  stream.writesSeen = context.unawaitedWrites;
}

/// A wait fails only if a command did, and then what the stream computed cannot be trusted.
void checkWait(Context& context, cl_int code) {
  if (code == CL_SUCCESS) return;
  if (context.sticky == Status::Success)
    warn("work on " + context.hardware.properties.name + " failed with OpenCL error " +
         std::to_string(code) + "; the usual cause is a kernel's illegal memory access");
  context.fail(Status::LaunchFailed);
}

cl_int finish(const Context& context, cl_command_queue queue) {
  if (!context.hardware.quirks.has(Quirk::WaitsOnlyByEvent)) return clFinish(queue);
  ClEvent marker;
  const cl_int code = clEnqueueMarkerWithWaitList(queue, 0, nullptr, marker.receive());
  if (code != CL_SUCCESS) return code;
  clFlush(queue);
  return clWaitForEvents(1, marker.list());
}

ClEvent markQueue(Context& context, cl_command_queue queue) {
  ClEvent event;
  context.check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, event.receive()),
                "enqueueing a marker");
  // Another queue may wait for it only once it has been flushed.
  context.flush(queue);
  return event;
}

cl_command_queue chooseQueue(Stream& stream, bool isTimed) {
  // Enough that a program which times each of its steps does not move to and fro.
  constexpr unsigned kRestartsBeforeMoving = 16;
  const Hardware& hardware = stream.context.hardware;
  if (isTimed || isRecordingActivity() || !hardware.eventTimes ||
      !hardware.properties.concurrentKernels) {
    stream.untimedRestarts = 0;
    return stream.timedQueue.get();
  }
  if (stream.isBusy() || stream.queue == stream.plainQueue.get() ||
      ++stream.untimedRestarts < kRestartsBeforeMoving)
    return stream.queue;
  if (!stream.plainQueue) stream.plainQueue = stream.context.createQueue(false);
  return stream.plainQueue.get();
}

template <typename Predicate>
void finishQueues(Context& context, Predicate wanted) {
  std::vector<std::shared_ptr<Stream>> busy;
  {
    const ContextLock lock(context.mutex);
    for (const auto& stream : context.streams)
      if (stream->isBusy() && wanted(*stream)) busy.push_back(stream);
  }
  for (const auto& stream : busy) finishQueue(*stream);
}

void recycle(Context& context) {
  std::vector<AddressRange> unused;
  std::vector<std::shared_ptr<Stream>> releasedAfterUnlocking;
  {
    const ContextLock lock(context.mutex);
    for (const auto& stream : context.streams) {
      if (stream->destroyed && stream->isBusy() && hasMarkerEnded(context, stream->tail()))
        noteCompletion(*stream, stream->enqueued);
      std::erase_if(stream->freedBlocks, [&](const Stream::FreedBlock& block) {
        if (block.serial <= stream->completed) unused.push_back(block.range);
        return block.serial <= stream->completed;
      });
      if (stream->destroyed && !stream->isBusy() && !stream->messages)
        releasedAfterUnlocking.push_back(stream);
    }
    for (const auto& stream : releasedAfterUnlocking) std::erase(context.streams, stream);
  }
  for (const AddressRange& range : unused) context.pool(MemoryKind::Device).reclaim(range);
}

} // namespace

Stream::Stream(Context& context, ClQueue queue, StreamKind kind, int priority)
    : context(context), timedQueue(std::move(queue)), kind(kind), priority(priority),
      id(uniqueId()), commands(context.hardware.logsCommands), queue(timedQueue.get()) {}

cl_command_queue Stream::drainedQueue() {
  context.relay.endRun();
  return queue;
}

ClEvent Stream::mark() { return markQueue(context, drainedQueue()); }

const ClEvent& Stream::tail() {
  if (!tail_ || tailSerial_ != enqueued) {
    tail_ = mark();
    tailSerial_ = enqueued;
  }
  return tail_;
}

void Stream::follow(const ClEvent& event) {
  if (!event) return;
  context.check(clEnqueueBarrierWithWaitList(drainedQueue(), 1, event.list(), nullptr),
                "ordering two streams");
}

void Stream::follow(const ClEvent& event, Stream& other, uint64_t serial) {
  follow(event);
  // A stream that is never waited for must not collect these without end; the newest say most.
  constexpr size_t kMostDependencies = 64;
  if (dependencies.size() == kMostDependencies) dependencies.erase(dependencies.begin());
  dependencies.push_back({other.weak_from_this(), serial, enqueued + 1});
}

Submission::Submission(Stream& stream, bool isTimed)
    : stream(stream), context(stream.context), lock_(stream.context.mutex),
      queue_(chooseQueue(stream, isTimed)) {
  if (queue_ != stream.queue) {
    context.check(clEnqueueBarrierWithWaitList(queue_, 1, stream.mark().list(), nullptr),
                  "changing queues");
    stream.queue = queue_;
  }
  orderAfterWrites(stream);
  if (stream.kind == StreamKind::Blocking) {
    orderAfter(stream, *context.legacy, stream.legacySeen);
  } else if (stream.kind == StreamKind::Legacy && context.legacyIsBehind) {
    for (const auto& other : context.streams)
      if (other->kind == StreamKind::Blocking) orderAfter(stream, *other, other->seenByLegacy);
    context.legacyIsBehind = false;
  }
}

Submission::~Submission() {
  if (!lock_) lock_.lock();
  constexpr uint64_t kPaceInterval = 2048;
  if (++stream.enqueued % kPaceInterval == 0 && stream.enqueued - stream.completed >= kPaceInterval)
    stream.mustPace = true;
  if (stream.kind == StreamKind::Blocking) context.legacyIsBehind = true;
  constexpr uint64_t kReplayBatch = 16;
  if (stream.replays != 0 && stream.enqueued % kReplayBatch != 0) return;
  if (!endsRelayed_) context.start(queue_);
}

cl_int Submission::tryLaunch(ClEvent* kept, const KernelCall& call) {
  endsRelayed_ = false;
  context.relay.drain();
  context.check(call.passArguments(), "setting a kernel's arguments");
  return stream.commands.record(kept, [&](cl_event* event) { return call.enqueue(queue_, event); });
}

bool Submission::tryRelay(KernelCall& call) {
  return endsRelayed_ = context.relay.tryPost(call, queue_, stream.commands);
}

void Submission::withoutLock(const std::function<void()>& call) {
  if (context.hardware.quirks.has(Quirk::RunsOnlyWhenAwaited)) {
    call();
    return;
  }
  lock_.unlock();
  call();
  lock_.lock();
  if (queue_ == stream.queue) return;
  // Another thread has moved the stream meanwhile.
  stream.follow(markQueue(context, queue()));
  queue_ = stream.queue;
}

void Submission::notifyHost(std::function<void(Status)> function) {
  if (context.hardware.serialStreams || context.hardware.quirks.has(Quirk::RunsOnlyWhenAwaited)) {
    checkWait(context, finish(context, queue()));
    checkWait(context, stream.commands.failure());
    function(context.sticky);
    return;
  }
  cl_int code = CL_SUCCESS;
  const ClEvent done(clCreateUserEvent(context.handle.get(), &code));
  context.check(code, "creating a user event");
  try {
    const ClEvent ready = stream.mark();
    stream.follow(done);
    stream.hostWorker.add(
        [&context = context, &commands = stream.commands, ready, function = std::move(function)] {
          checkWait(context, clWaitForEvents(1, ready.list()));
          checkWait(context, commands.failure());
          function(context.sticky);
        },
        done);
  } catch (...) {
    clSetUserEventStatus(done.get(), CL_COMPLETE); // The queue may be waiting for it.
    throw;
  }
}

void Submission::callHost(std::function<void()> function) {
  notifyHost([function = std::move(function)](Status status) {
    if (status == Status::Success) function();
  });
}

void Submission::writeStaged(cl_mem buffer, size_t offset, const void* source, size_t bytes) {
  void* staged = std::memcpy(stream.staging.take(stream, bytes), source, bytes);
  enqueue("copying to the device", clEnqueueWriteBuffer, buffer, CL_FALSE, offset, bytes, staged);
}

void Submission::writeUnawaited(cl_mem buffer, size_t offset, const void* source, size_t bytes) {
  void* staged = std::memcpy(stream.staging.take(stream, bytes), source, bytes);
  context.check(
      tryEnqueue(&stream.lastWrite, clEnqueueWriteBuffer, buffer, CL_FALSE, offset, bytes, staged),
      "copying to the device");
  stream.lastWriteSerial = stream.enqueued + 1;
  stream.writesSeen = ++context.unawaitedWrites;
  context.lastWriter = stream.weak_from_this();
}

bool nothingToAwait(const Stream& stream) {
  const Context& context = stream.context;
  return std::ranges::all_of(context.streams, [&](const auto& other) {
    const auto [lesser, greater] = std::minmax(stream.kind, other->kind);
    const bool isOrdered = other->queue == stream.queue ||
                           (lesser == StreamKind::Legacy && greater == StreamKind::Blocking);
    return !isOrdered || other->seemsIdle();
  });
}

std::shared_ptr<Stream> addStream(Context& context, StreamKind kind, int priority) {
  const ContextLock lock(context.mutex);
  // With serial streams, not even the runtime's own transfers use a slab from a second queue.
  ClQueue queue = context.hardware.serialStreams ? context.serviceQueue : ClQueue();
  if (!context.hardware.properties.concurrentKernels && context.legacy)
    queue = context.legacy->timedQueue;
  return context.streams.emplace_back(
      std::make_shared<Stream>(context, queue ? queue : context.createQueue(true), kind, priority));
}

void retire(Stream& stream) {
  const ContextLock lock(stream.context.mutex);
  stream.destroyed = true;
}

void keepPace(Stream& stream) {
  if (!stream.mustPace || !stream.mustPace.exchange(false)) return;
  ContextLock lock(stream.context.mutex);
  const ClEvent earlier = std::exchange(stream.paceMarker, stream.tail());
  lock.unlock();
  if (earlier) waitForMarker(stream.context, earlier);
}

void noteCompletion(Stream& stream, uint64_t serial) {
  const ContextLock lock(stream.context.mutex);
  stream.hostWorker.quiesce();
  checkWait(stream.context, stream.commands.failure());
  stream.completed = std::max(stream.completed, serial);
  auto& dependencies = stream.dependencies;
  while (!dependencies.empty() && dependencies.front().ownSerial <= serial) {
    const Stream::Dependency met = dependencies.front();
    dependencies.erase(dependencies.begin());
    if (const std::shared_ptr<Stream> other = met.stream.lock()) noteCompletion(*other, met.serial);
  }
}

void finishQueue(Stream& stream) {
  Context& context = stream.context;
  ContextLock lock(context.mutex);
  if (!stream.isBusy()) return;
  const uint64_t serial = stream.enqueued;
  cl_command_queue queue = stream.queue;
  const auto guard = context.guardDriver();
  lock.unlock();
  context.relay.endRun();
  checkWait(context, finish(context, queue));
  noteCompletion(stream, serial);
}

void waitForStream(Stream& stream) {
  finishQueue(stream);
  if (stream.kind == StreamKind::Legacy)
    finishQueues(stream.context,
                 [](const Stream& other) { return other.kind == StreamKind::Blocking; });
  settle(stream.context);
}

void waitAsNextInStream(Stream& stream) {
  {
    const Submission empty(stream);
  }
  waitForStream(stream);
}

void waitForContext(Context& context) {
  finishQueues(context, [](const Stream&) { return true; });
  settle(context);
}

void waitForMarker(Context& context, const ClEvent& event) {
  const auto guard = context.guardDriver();
  checkWait(context, clWaitForEvents(1, event.list()));
}

bool hasMarkerEnded(Context& context, const ClEvent& event) {
  if (!context.hardware.quirks.has(Quirk::RunsOnlyWhenAwaited) && !hasEnded(event)) return false;
  waitForMarker(context, event);
  return true;
}

void settle(Context& context) {
  printMessages(context);
  context.checkHealth();
  bringIdleSlabsHome(context);
  context.checkHealth();
  recycle(context);
  collectActivity();
}

} // namespace culantro::core

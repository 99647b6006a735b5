// A stream is an in-order OpenCL queue that counts its work, so that it needs no marker until
// something must be ordered after it.
#pragma once

#include "runtime/core/internal/command_log.h"
#include "runtime/core/internal/context.h"
#include "runtime/core/internal/host_worker.h"
#include "runtime/core/internal/staging.h"

namespace culantro::core {

struct Capture;

enum class StreamKind : uint8_t { Legacy, Blocking, NonBlocking };

struct Stream : std::enable_shared_from_this<Stream> {
  Stream(Context& context, ClQueue queue, StreamKind kind, int priority = 0);

  Context& context;
  const ClQueue timedQueue;
  const StreamKind kind;
  const int priority;
  const uint64_t id;
  CommandLog commands;

  // Guarded by the context's mutex.
  /// A driver copies more slowly on a queue with profiling, so a stream that keeps running dry and
  /// is not being timed moves to one without.
  ClQueue plainQueue;
  cl_command_queue queue; ///< The one in use. To call the driver, see drainedQueue().
  unsigned untimedRestarts = 0;
  uint64_t enqueued = 0;
  uint64_t completed = 0;    ///< As far as the host has seen.
  uint64_t legacySeen = 0;   ///< The legacy stream's work that this stream already follows.
  uint64_t seenByLegacy = 0; ///< And the other way round.
  /// The latest unawaited write (see Submission::writeUnawaited), and its serial.
  ClEvent lastWrite;
  uint64_t lastWriteSerial = 0;
  uint64_t writesSeen = 0; ///< Of Context::unawaitedWrites.
  bool destroyed = false;
  ClEvent paceMarker; ///< See keepPace().
  Staging staging;
  HostWorker hostWorker;
  ClBuffer parameterBuffer;
  ClBuffer blockCounter;
  ClBuffer sharedMemoryBuffer;
  size_t sharedMemoryBytes = 0;
  std::optional<MessageBuffer> messages;
  /// Stream-ordered frees: this stream may reuse them at once, others once `serial` has completed.
  struct FreedBlock {
    AddressRange range;
    uint64_t serial;
  };
  std::vector<FreedBlock> freedBlocks;
  /// Once this stream's `ownSerial` has completed, so has the other's `serial`.
  struct Dependency {
    std::weak_ptr<Stream> stream;
    uint64_t serial;
    uint64_t ownSerial;
  };
  std::vector<Dependency> dependencies;

  /// The first fault that a callback was told of. Only callbacks touch it, and they run in turn.
  Status reportedFault = Status::Success;

  std::atomic<bool> mustPace{false};
  /// While a graph is replayed, its commands are flushed in batches.
  std::atomic<int> replays{0};

  // Guarded by the captures' mutex.
  std::atomic<bool> capturing{false};
  std::shared_ptr<Capture> capture;
  std::vector<NodeHandle> captureDependencies;

  // These need the context's mutex.
  [[nodiscard]] bool isBusy() const { return completed < enqueued; }
  /// Whether, as far as the program can tell, all its work is done.
  [[nodiscard]] bool seemsIdle() const { return !isBusy() || lastWriteSerial == enqueued; }
  /// The queue, once it has been given every launch.
  cl_command_queue drainedQueue();
  /// A new event that ends after all that is in the queue.
  ClEvent mark();
  /// Such an event, shared until more work is enqueued.
  const ClEvent& tail();
  /// Holds later work back until the event, which must be of this context, has ended.
  void follow(const ClEvent& event);
  /// The same for the open submission, where the event marks `serial` of another stream.
  void follow(const ClEvent& event, Stream& other, uint64_t serial);

private:
  ClEvent tail_;
  uint64_t tailSerial_ = 0;
};

/// One unit of a stream's work. Its life holds the context's mutex; it begins by ordering the
/// stream with the legacy one, and ends by counting and starting what was enqueued.
class Submission {
public:
  /// Only a timed one's events are sure to have times.
  explicit Submission(Stream& stream, bool isTimed = false);
  Submission(const Submission&) = delete;
  Submission& operator=(const Submission&) = delete;
  ~Submission();

  /// The queue, once it has been given every launch.
  [[nodiscard]] cl_command_queue queue() const {
    context.relay.endRun();
    return queue_;
  }
  /// Makes a clEnqueue call with the arguments between its queue and its wait list. The command's
  /// event is left in `kept`, unless that is null.
  template <typename Call, typename... Arguments>
  cl_int tryEnqueue(ClEvent* kept, Call call, Arguments... arguments) {
    return stream.commands.record(
        kept, [&](cl_event* event) { return call(queue(), arguments..., 0, nullptr, event); });
  }
  /// The same, and throws if the driver refuses.
  template <typename Call, typename... Arguments>
  void enqueue(const char* what, Call call, Arguments... arguments) {
    context.check(tryEnqueue(nullptr, call, arguments...), what);
  }
  /// As tryEnqueue, but throws if the driver refuses an argument.
  cl_int tryLaunch(ClEvent* kept, const KernelCall& call);
  /// See LaunchRelay::tryPost.
  bool tryRelay(KernelCall& call);
  /// Lets other threads enqueue during an OpenCL call that may take long.
  void withoutLock(const std::function<void()>& call);
  /// Calls `function` in stream order, with the device's sticky error if it has one by then.
  void notifyHost(std::function<void(Status)> function);
  /// The same, but skips it after an error, which the next wait reports.
  void callHost(std::function<void()> function);
  /// Copies now, writes in stream order. At most Staging::kLargestCopy bytes.
  void writeStaged(cl_mem buffer, size_t offset, const void* source, size_t bytes);
  /// The same for a write that the program takes to be done on return: all later work on the
  /// device follows it. It must be all of this submission, and nothingToAwait() must have held.
  /// At most Staging::kLargestUnawaited bytes.
  void writeUnawaited(cl_mem buffer, size_t offset, const void* source, size_t bytes);

  Stream& stream;
  Context& context;

private:
  ContextLock lock_;
  cl_command_queue queue_;
  bool endsRelayed_ = false; ///< The relay then flushes the queue.
};

std::shared_ptr<Stream> addStream(Context& context, StreamKind kind, int priority = 0);
/// The stream takes no more work, and goes once it has finished what it has.
void retire(Stream& stream);

/// Throws for a bad handle, and the device's sticky error.
std::shared_ptr<Stream> streamOf(StreamHandle handle);
/// For a reset.
void dropStreams(Context& context);
void dropEvents(const Context& context);

/// Drivers queue without limit, so this now and then holds back a thread that is thousands of
/// commands ahead of the device, as CUDA does. The caller must hold no lock.
void keepPace(Stream& stream);

/// Whether waitForStream would find nothing but unawaited writes. Needs the context's mutex.
bool nothingToAwait(const Stream& stream);

void noteCompletion(Stream& stream, uint64_t serial);
/// Waits for the stream's own work and nothing else; then neither prints nor throws.
void finishQueue(Stream& stream);
/// Waits as cudaStreamSynchronize does.
void waitForStream(Stream& stream);
/// Waits for all that the stream's next work would follow, in the legacy stream too.
void waitAsNextInStream(Stream& stream);
/// Waits for an event of this context.
void waitForMarker(Context& context, const ClEvent& event);
/// Polls it.
bool hasMarkerEnded(Context& context, const ClEvent& event);
/// What follows whenever the host learns that work is done: prints messages, brings managed memory
/// home, recycles memory and streams. Throws the sticky error.
void settle(Context& context);

} // namespace culantro::core

// An open device: its OpenCL context and everything that a reset discards.
//
// Locks are taken in this order: a Module's, Context::setupMutex, a Pool's, a Slab's, the
// captures', Context::mutex, the address space's. Context::mutex covers enqueueing, and is never
// held while waiting for a stream.
#pragma once

#include "runtime/core/internal/background_builder.h"
#include "runtime/core/internal/hardware.h"
#include "runtime/core/internal/launch_relay.h"
#include "runtime/core/internal/messages.h"
#include "runtime/core/internal/pool.h"
#include "runtime/core/internal/preloader.h"
#include "runtime/core/internal/windows.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace culantro::core {

class BuiltKernel;
using ContextLock = std::unique_lock<std::recursive_mutex>;

struct Context {
  Context(const Hardware& hardware, int ordinal);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Throws for a failed OpenCL call; a sticky error if the driver has given up on the device.
  void check(cl_int code, const char* what) {
    if (code != CL_SUCCESS) throwFailure(code, what);
  }
  void checkHealth() const {
    if (sticky != Status::Success) throw Error(sticky, "an earlier kernel failed");
  }
  /// Keeps the first such error until a reset.
  void fail(Status status);
  /// For a context about to close, while the driver's compiler is still whole.
  void buildForNextRun();
  void stopBackgroundWork();
  /// Whether the device still runs commands.
  bool responds();

  /// To hold around OpenCL calls made without `mutex`; empty unless the driver needs it.
  ContextLock guardDriver();
  /// A timed queue's events have times, if the device has a clock.
  ClQueue createQueue(bool timed);
  /// Another queue may wait for a command only after this.
  void flush(cl_command_queue queue);
  /// Sets the device to work on the queue. If that fails, the next marker or wait flushes again.
  void start(cl_command_queue queue) const;
  ClBuffer createBuffer(size_t bytes, cl_mem_flags flags = 0, void* host = nullptr);
  /// Transfers that belong to no stream, and are done on return.
  void readNow(cl_mem buffer, size_t offset, size_t bytes, void* host);
  void writeNow(cl_mem buffer, size_t offset, size_t bytes, const void* host);
  void zeroNow(cl_mem buffer, size_t offset, size_t bytes);

  Pool& pool(MemoryKind kind);
  /// Sets device memory that no work uses yet to `initial`, then zeros. If that fails, the
  /// allocation is freed.
  void initialize(uintptr_t address, size_t bytes, std::string_view initial);
  void attach(const Slab& slab);
  /// Fails while any work is pending, since each launch may have been told of every slab.
  bool detachIfIdle(const Slab& slab);

  const Hardware& hardware;
  const int ordinal;
  ClContext handle;
  ClQueue serviceQueue;
  ClBuffer locks;
  std::shared_ptr<Stream> legacy;
  std::atomic<Status> sticky{Status::Success};
  /// How many of the address space's host slabs the device addresses directly.
  std::atomic<size_t> addressableHostSlabs{0};
  /// Blocking streams under capture, with which the legacy stream must not synchronise.
  std::atomic<int> blockingCaptures{0};

  std::recursive_mutex mutex; ///< Guards this paragraph, and the streams' state.
  std::vector<std::shared_ptr<Stream>> streams;
  bool legacyIsBehind = false; ///< A blocking stream has work that the legacy stream must follow.
  /// The stream of the latest unawaited write, which all streams' later work follows.
  std::weak_ptr<Stream> lastWriter;
  uint64_t unawaitedWrites = 0;
  Windows windows;
  KernelCall call; ///< The launch being prepared.
  std::unordered_map<uint64_t, std::shared_ptr<BuiltKernel>> kernels; ///< By Kernel::id.
  std::vector<MessageBuffer> spareMessageBuffers;
  std::vector<std::shared_ptr<Slab>> spareCopyBuffers; ///< See parallel_copy.h.
  /// Work that shares a per-device resource is chained across streams by these.
  ClEvent lastMirroredWork;
  ClEvent lastGridBarrierWork;
  size_t stackBytes = kKibibyte;
  size_t printfBytes = 8 * kMebibyte;

  std::mutex setupMutex;                                   ///< Guards this paragraph.
  std::unordered_map<uint64_t, uintptr_t> moduleVariables; ///< By Module::id.
  size_t heapBytes = 8 * kMebibyte;
  uintptr_t heap = 0;
  uintptr_t gridBarrier = 0;

  std::mutex warpTestMutex;
  std::optional<bool> warpIsTrusted;

  std::mutex messageMutex; ///< Held while printing, so that no wait returns before its fault shows.

  BackgroundBuilder backgroundBuilder;
  Preloader preloader;
  LaunchRelay relay{*this};

private:
  [[noreturn]] void throwFailure(cl_int code, const char* what);

  Pool devicePool_{this, MemoryKind::Device};
  Pool pinnedPool_{this, MemoryKind::Pinned};
  Pool managedPool_{this, MemoryKind::Managed};
};

/// Opens the device if need be. Throws its sticky error.
Context& contextOf(int device);
Context& currentContext();
std::vector<Context*> openContexts();

/// Waits for all that has been enqueued on the device. Throws its sticky error.
void waitForContext(Context& context);
/// Waits for the devices that may be using an allocation that has left the address space, then
/// gives its bytes back.
void reclaimAfterPendingWork(const Allocation& allocation);

} // namespace culantro::core

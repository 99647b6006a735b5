// A driver takes some 5 microseconds to enqueue a kernel, which is longer than many kernels run and
// as long as a program takes to prepare the next. So in a run of launches the program's thread only
// writes each into a ring, and the relay's thread hands them to the driver meanwhile.
//
// Order is kept by one rule: whoever gives a stream's queue anything else first calls drain().
#pragma once

#include "runtime/core/internal/command_log.h"
#include "runtime/core/internal/kernel_call.h"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace culantro::core {

struct Context;

class LaunchRelay {
public:
  explicit LaunchRelay(Context& context) : context_(context) {}
  LaunchRelay(const LaunchRelay&) = delete;
  LaunchRelay& operator=(const LaunchRelay&) = delete;
  ~LaunchRelay() { stop(); }

  /// False if the caller had better make the call itself. Otherwise `call` is left with other
  /// contents, and a refusal by the driver becomes a sticky error. Needs the context's mutex.
  bool tryPost(KernelCall& call, cl_command_queue queue, CommandLog& commands);
  /// Returns once the driver has every launch that was posted.
  void drain() {
    if (const uint64_t posted = posted_; passed_ < posted) awaitPassing(posted);
  }
  /// The same before a command of another kind, which ends the run of launches.
  void endRun() {
    runLength_.store(0, std::memory_order_relaxed);
    drain();
  }
  /// Drains, and takes no more.
  void stop();

private:
  static constexpr size_t kCacheLine = 64;
  struct alignas(kCacheLine) Slot {
    KernelCall call;
    cl_command_queue queue = nullptr;
    CommandLog* commands = nullptr;
  };

  bool wake();
  void awaitPassing(uint64_t count);
  void passUpTo(uint64_t count);
  void pass(uint64_t index, bool isLast);
  bool awaitLaunches();
  void work();

  Context& context_;
  std::array<Slot, 256> ring_;
  alignas(kCacheLine) std::atomic<uint64_t> posted_{0};
  alignas(kCacheLine) std::atomic<uint64_t> passed_{0};
  std::mutex passing_; ///< Held by whichever thread is emptying the ring.
  alignas(kCacheLine) std::atomic<uint32_t> runLength_{0};
  alignas(kCacheLine) std::atomic<bool> isListening_{false};
  std::atomic<bool> isCalled_{false};
  std::atomic<bool> isStopped_{false};

  std::mutex sleepMutex_; ///< Guards the thread, and its falling asleep.
  std::condition_variable called_;
  std::thread thread_;
};

} // namespace culantro::core

#include "runtime/core/internal/launch_relay.h"

#include "runtime/core/internal/context.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/log.h"

namespace culantro::core {
namespace {

/// A program that waits after every few launches would only pay for the handing over.
constexpr uint32_t kDirectLaunches = 2;
/// Waking the thread costs about as much as a launch.
constexpr uint32_t kLaunchesBeforeWaking = 8;
/// How long the thread polls an empty ring, which bridges a copy or a short wait.
constexpr uint64_t kListeningNanoseconds = 1'000'000;
constexpr uint64_t kLaunchesPerFlush = 16;

} // namespace

bool LaunchRelay::tryPost(KernelCall& call, cl_command_queue queue, CommandLog& commands) {
  if (context_.hardware.relay == Relay::Never || isStopped_) return false;
  if (context_.hardware.relay == Relay::Always) {
    if (!wake()) return false;
  } else {
    const uint32_t earlier = runLength_.load(std::memory_order_relaxed);
    if (earlier < kLaunchesBeforeWaking) runLength_.store(earlier + 1, std::memory_order_relaxed);
    if (earlier < kDirectLaunches) return false;
    if (!isListening_) {
      if (earlier == kLaunchesBeforeWaking) {
        runLength_.store(kDirectLaunches, std::memory_order_relaxed);
        wake();
      }
      return false;
    }
  }
  const uint64_t index = posted_;
  if (index - passed_ == ring_.size()) awaitPassing(index - (ring_.size() / 2));
  Slot& slot = ring_[index % ring_.size()];
  std::swap(slot.call, call);
  slot.queue = queue;
  slot.commands = &commands;
  posted_ = index + 1;
  // The thread looks at the ring once more after it has stopped listening, so one of us sees this.
  if (!isListening_ && !wake()) drain();
  return true;
}

bool LaunchRelay::wake() {
  if (isCalled_) return !isStopped_;
  const std::scoped_lock lock(sleepMutex_);
  if (isStopped_) return false;
  if (!thread_.joinable()) {
    try {
      thread_ = std::thread(&LaunchRelay::work, this);
    } catch (const std::system_error&) {
      isStopped_ = true;
      return false;
    }
  }
  isCalled_ = true;
  called_.notify_one();
  return true;
}

void LaunchRelay::stop() {
  std::unique_lock lock(sleepMutex_);
  isStopped_ = true;
  called_.notify_one();
  // A driver may call exit() on that very thread.
  if (thread_.get_id() == std::this_thread::get_id()) {
    passed_ = UINT64_MAX;
    return;
  }
  std::thread thread = std::move(thread_);
  lock.unlock();
  if (thread.joinable()) thread.join();
  drain();
}

/// The thread has the driver's data in its cache, so it is left to do the work if it is awake.
void LaunchRelay::awaitPassing(uint64_t count) {
  while (passed_ < count && isListening_) std::this_thread::yield();
  if (passed_ < count) passUpTo(count);
}

void LaunchRelay::passUpTo(uint64_t count) {
  const std::scoped_lock lock(passing_);
  for (uint64_t index = passed_; index < count; passed_ = ++index) pass(index, index + 1 == count);
}

void LaunchRelay::pass(uint64_t index, bool isLast) {
  if (context_.sticky != Status::Success) return;
  const Slot& slot = ring_[index % ring_.size()];
  guarded("relaying a launch", [&] {
    cl_int code = slot.call.passArguments();
    if (code == CL_SUCCESS)
      code = slot.commands->record(
          nullptr, [&](cl_event* event) { return slot.call.enqueue(slot.queue, event); });
    if (code == CL_SUCCESS) return;
    context_.fail(Status::LaunchFailed);
    warn(context_.hardware.properties.name + " refused a launch with OpenCL error " +
         std::to_string(code) + "; the usual cause is an earlier kernel's illegal memory " +
         "access, and with CULANTRO_RELAY=never the launch itself returns the error");
  });
  if (isLast || index % kLaunchesPerFlush == 0 ||
      ring_[(index + 1) % ring_.size()].queue != slot.queue)
    context_.start(slot.queue);
}

/// False once the relay has been stopped.
bool LaunchRelay::awaitLaunches() {
  const auto isDue = [&] { return passed_ < posted_ || isStopped_; };
  while (!isDue()) {
    for (const uint64_t end = hostNanoseconds() + kListeningNanoseconds;
         !isDue() && hostNanoseconds() < end;)
      std::this_thread::yield();
    if (isDue()) break;
    std::unique_lock lock(sleepMutex_);
    isCalled_ = false;
    isListening_ = false;
    called_.wait(lock, [&] { return isCalled_ || isDue(); });
    isCalled_ = true;
    isListening_ = true;
  }
  return !isStopped_;
}

void LaunchRelay::work() {
  isListening_ = true;
  while (awaitLaunches()) passUpTo(posted_);
  passUpTo(posted_);
  isListening_ = false;
}

} // namespace culantro::core

#include "runtime/core/internal/process.h"

#include "runtime/core/device.h"
#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/context.h"

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace culantro::core {
namespace {

std::atomic<bool> forked{false};
std::atomic<bool> exiting{false};
thread_local bool loadingDrivers = false;
thread_local bool mayDrain = true;

/// Only address space, until it is used.
constexpr size_t kDriverStackBytes = 128 * kMebibyte;

size_t exchangeDefaultStackBytes(size_t bytes) {
  pthread_attr_t attributes;
  size_t previous = 0;
  if (pthread_getattr_default_np(&attributes) != 0) return previous;
  pthread_attr_getstacksize(&attributes, &previous);
  if (pthread_attr_setstacksize(&attributes, bytes) == 0) pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  return previous;
}

size_t processorQuota() {
  size_t time = 0;
  size_t period = 0;
  // Without a quota, the first word is "max".
  const bool isLimited = std::ifstream("/sys/fs/cgroup/cpu.max") >> time >> period && period != 0;
  return isLimited ? std::max<size_t>(time / period, 1) : SIZE_MAX;
}

void drain() {
  if (forked) return;
  for (Context* context : openContexts()) context->stopBackgroundWork();
  if (!mayDrain) return;
  for (Context* context : openContexts()) guarded("exit", [&] { waitForContext(*context); });
}

void onExit() {
  if (forked || exiting.exchange(true)) return;
  drain();
  guarded("exit", reportActivity);
}

/// exit() destroys the calling thread's locals before any static object. That is the only moment
/// known to precede the statics that a driver's compiler creates lazily, on the driver's threads.
struct MainThreadDrain {
  MainThreadDrain() = default;
  MainThreadDrain(const MainThreadDrain&) = delete;
  MainThreadDrain& operator=(const MainThreadDrain&) = delete;
  ~MainThreadDrain() {
    if (forked) return;
    for (Context* context : openContexts()) context->buildForNextRun();
    drain();
  }
};

[[gnu::constructor]] void watchMainThread() {
  if (gettid() != getpid()) return;
  thread_local const MainThreadDrain drainFirst;
}

} // namespace

size_t usableProcessors() {
  cpu_set_t allowed;
  static const size_t quota = processorQuota();
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? std::min<size_t>(CPU_COUNT(&allowed), quota)
             : 1;
}

bool isLoadingDrivers() noexcept { return loadingDrivers; }

bool isProcessUsable() noexcept { return !forked && !exiting && !loadingDrivers; }

void checkProcess() {
  require(!forked, Status::NotInitialized, "a forked child cannot use its parent's devices");
  require(!exiting, Status::Unloading, "the process is exiting");
  require(!loadingDrivers, Status::NotInitialized, "called by an OpenCL driver while it loads");
}

LoadingDrivers::LoadingDrivers() : usualStackBytes_(exchangeDefaultStackBytes(kDriverStackBytes)) {
  [[maybe_unused]] static const int watching =
      pthread_atfork(nullptr, nullptr, [] { forked = true; });
  loadingDrivers = true;
}

LoadingDrivers::~LoadingDrivers() {
  loadingDrivers = false;
  exchangeDefaultStackBytes(usualStackBytes_);
}

void drainAtExit() {
  [[maybe_unused]] static const int registered = std::atexit(onExit);
  if (gettid() != getpid()) return;
  // Locals go in reverse order, so this one precedes those that the driver has just made.
  thread_local const MainThreadDrain drainBeforeDriver;
}

void forbidDrainOnThisThread() { mayDrain = false; }

} // namespace culantro::core

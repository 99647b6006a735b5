#pragma once

#include "runtime/core/internal/opencl.h"

#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace culantro::core {

/// Runs one stream's host functions in order. OpenCL's own callbacks must return promptly, so these
/// get a thread, which lives while there are any.
class HostWorker {
public:
  HostWorker() = default;
  HostWorker(const HostWorker&) = delete;
  HostWorker& operator=(const HostWorker&) = delete;
  ~HostWorker();

  /// Calls `function`, which may wait, then completes the user event `done`.
  void add(std::function<void()> function, ClEvent done);
  /// After waiting for the stream: returns once the thread has left the driver, and makes what the
  /// functions wrote visible.
  void quiesce() { const std::scoped_lock lock(mutex_); }

private:
  struct Job {
    std::function<void()> function;
    ClEvent done;
  };
  void work();

  std::mutex mutex_;
  std::deque<Job> jobs_;
  bool working_ = false;
  std::thread thread_;
};

} // namespace culantro::core

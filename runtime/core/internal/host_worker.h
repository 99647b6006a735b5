#pragma once

#include "runtime/core/internal/opencl.h"

#include <functional>
#include <memory>

namespace culantro::core {

/// Runs one stream's host functions in order. OpenCL's own callbacks must return promptly, so these
/// get a thread, which lives while there are any.
class HostWorker {
public:
  /// Calls `function` once `ready` has ended, then completes the user event `done`.
  void add(ClEvent ready, std::function<void()> function, ClEvent done);
  /// After waiting for the stream: returns once the thread has left the driver, and makes what the
  /// functions wrote visible.
  void quiesce() const;

private:
  struct Backlog;
  std::shared_ptr<Backlog> backlog_;
};

} // namespace culantro::core

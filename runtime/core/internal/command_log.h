#pragma once

#include "runtime/core/internal/opencl.h"

#include <deque>
#include <mutex>

namespace culantro::core {

/// The events of one in-order queue's commands. OpenCL promises to report a command's failure only
/// through its own event: clFinish, and a marker after it, may well succeed.
class CommandLog {
public:
  explicit CommandLog(bool isOn) : isOn_(isOn) {}

  /// Calls `enqueue` with a place for the command's event, or null if nobody wants that. The event
  /// is also left in `kept`, unless that is null.
  template <typename Enqueue>
  cl_int record(ClEvent* kept, Enqueue enqueue) {
    ClEvent event;
    const cl_int code = enqueue(kept || isOn_ ? event.receive() : nullptr);
    if (code != CL_SUCCESS) return code;
    if (kept) *kept = event;
    if (isOn_) add(std::move(event));
    return code;
  }
  /// The error of the first command that has failed, or CL_SUCCESS.
  cl_int failure();

private:
  void add(ClEvent command);
  void dropEnded();

  const bool isOn_;
  std::mutex mutex_; ///< Its own, since a host function's thread must not need the context's.
  std::deque<ClEvent> commands_;
  cl_int failure_ = CL_SUCCESS;
};

} // namespace culantro::core

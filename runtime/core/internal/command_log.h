#pragma once

#include "runtime/core/internal/opencl.h"

#include <deque>
#include <mutex>

namespace culantro::core {

/// The events of one in-order queue's commands. OpenCL promises to report a command's failure only
/// through its own event: clFinish, and a marker after it, may well succeed.
class CommandLog {
public:
  void add(ClEvent command);
  /// The error of the first command that has failed, or CL_SUCCESS.
  cl_int failure();

private:
  void dropEnded();

  std::mutex mutex_; ///< Its own, since a host function's thread must not need the context's.
  std::deque<ClEvent> commands_;
  cl_int failure_ = CL_SUCCESS;
};

} // namespace culantro::core

#include "runtime/core/internal/command_log.h"

namespace culantro::core {

void CommandLog::add(ClEvent command) {
  constexpr size_t kInterval = 64;
  const std::scoped_lock lock(mutex_);
  commands_.push_back(std::move(command));
  if (commands_.size() % kInterval == 0) dropEnded();
}

cl_int CommandLog::failure() {
  const std::scoped_lock lock(mutex_);
  dropEnded();
  return failure_;
}

void CommandLog::dropEnded() {
  for (; !commands_.empty(); commands_.pop_front()) {
    const cl_int status = statusOf(commands_.front());
    if (status > CL_COMPLETE) return;
    if (failure_ == CL_SUCCESS) failure_ = status;
  }
}

} // namespace culantro::core

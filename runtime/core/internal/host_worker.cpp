#include "runtime/core/internal/host_worker.h"

#include "runtime/core/error.h"
#include "runtime/core/internal/process.h"

namespace culantro::core {

HostWorker::~HostWorker() {
  if (thread_.joinable()) thread_.join();
}

void HostWorker::add(std::function<void()> function, ClEvent done) {
  const std::scoped_lock lock(mutex_);
  if (!working_) {
    if (thread_.joinable()) thread_.join();
    thread_ = std::thread(&HostWorker::work, this);
    working_ = true;
  }
  jobs_.push_back({std::move(function), std::move(done)});
}

void HostWorker::work() {
  forbidDrainOnThisThread();
  std::unique_lock lock(mutex_);
  while (!jobs_.empty()) {
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    guarded("host function", job.function);
    job.function = nullptr;
    lock.lock();
    clSetUserEventStatus(job.done.get(), CL_COMPLETE);
  }
  working_ = false;
}

} // namespace culantro::core

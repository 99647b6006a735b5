#include "runtime/core/internal/host_worker.h"

#include "runtime/core/error.h"
#include "runtime/core/internal/process.h"

#include <deque>
#include <mutex>
#include <thread>

namespace culantro::core {

struct HostWorker::Backlog {
  struct Job {
    ClEvent ready;
    std::function<void()> function;
    ClEvent done;
  };

  std::mutex mutex;
  std::deque<Job> jobs;
  bool hasThread = false;

  void work() {
    forbidDrainOnThisThread();
    std::unique_lock lock(mutex);
    while (!jobs.empty()) {
      Job job = std::move(jobs.front());
      jobs.pop_front();
      lock.unlock();
      // As in CUDA, the function is skipped after a failure, which the next wait reports.
      if (clWaitForEvents(1, job.ready.list()) == CL_SUCCESS)
        guarded("host function", job.function);
      job.function = nullptr;
      job.ready = {};
      // Held for quiesce().
      lock.lock();
      clSetUserEventStatus(job.done.get(), CL_COMPLETE);
    }
    hasThread = false;
  }
};

void HostWorker::add(ClEvent ready, std::function<void()> function, ClEvent done) {
  if (!backlog_) backlog_ = std::make_shared<Backlog>();
  const std::scoped_lock lock(backlog_->mutex);
  if (!backlog_->hasThread) std::thread(&Backlog::work, backlog_).detach();
  backlog_->hasThread = true;
  backlog_->jobs.push_back({std::move(ready), std::move(function), std::move(done)});
}

void HostWorker::quiesce() const {
  if (backlog_) const std::scoped_lock lock(backlog_->mutex);
}

} // namespace culantro::core

#include "runtime/core/internal/background_builder.h"

#include "runtime/core/error.h"

#include <utility>

namespace culantro::core {
namespace {

/// Bounds the processor time and the memory that one process spends on them.
constexpr size_t kMostBuilds = 512;

} // namespace

BackgroundBuilder::Pause::Pause(BackgroundBuilder& builder) : builder_(builder) {
  const std::scoped_lock lock(builder_.mutex_);
  ++builder_.pauses_;
}

BackgroundBuilder::Pause::~Pause() {
  const std::scoped_lock lock(builder_.mutex_);
  --builder_.pauses_;
  builder_.changed_.notify_all();
}

void BackgroundBuilder::add(std::function<void()> build) {
  const std::scoped_lock lock(mutex_);
  if (stopped_ || accepted_ == kMostBuilds) return;
  if (!working_) {
    if (thread_.joinable()) thread_.join();
    try {
      thread_ = std::thread(&BackgroundBuilder::work, this);
    } catch (const std::system_error&) {
      return;
    }
    working_ = true;
  }
  ++accepted_;
  builds_.push_back({std::move(build), Clock::now() + delay_});
}

void BackgroundBuilder::catchUp(Clock::duration limit) {
  if (delay_ == Clock::duration::zero()) return;
  std::unique_lock lock(mutex_);
  hurried_ = true;
  changed_.notify_all();
  changed_.wait_for(lock, limit, [&] { return !working_; });
}

void BackgroundBuilder::stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  changed_.notify_all();
  // A driver's compiler may call exit() on this very thread.
  if (thread_.get_id() == std::this_thread::get_id()) return;
  std::thread thread = std::move(thread_);
  lock.unlock();
  if (thread.joinable()) thread.join();
}

void BackgroundBuilder::work() {
  std::unique_lock lock(mutex_);
  while (!builds_.empty()) {
    changed_.wait_until(lock, builds_.front().due, [&] { return stopped_ || hurried_; });
    changed_.wait(lock, [&] { return stopped_ || pauses_ == 0; });
    std::function<void()> build = std::move(builds_.front().run);
    builds_.pop_front();
    const bool wanted = !stopped_;
    lock.unlock();
    if (wanted) guarded("background build", build);
    build = nullptr;
    lock.lock();
  }
  working_ = false;
  changed_.notify_all();
}

} // namespace culantro::core

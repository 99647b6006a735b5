#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace culantro::core {

/// Runs the builds that no launch waits for, one at a time, on a thread that lives while there are
/// any.
class BackgroundBuilder {
public:
  /// Held during a build that a launch waits for, since some drivers compile one program at a time.
  class Pause {
  public:
    explicit Pause(BackgroundBuilder& builder);
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();

  private:
    BackgroundBuilder& builder_;
  };

  using Clock = std::chrono::steady_clock;

  /// Each build is held back for `delay`, so that a short run is over before it starts.
  explicit BackgroundBuilder(Clock::duration delay = {}) : delay_(delay) {}

  void add(std::function<void()> build);
  /// Starts what is being held back, and waits until that is done or `limit` has passed.
  void catchUp(Clock::duration limit);
  /// Waits for the build in progress, and drops all others, later ones too.
  void stop();

private:
  struct Build {
    std::function<void()> run;
    Clock::time_point due;
  };

  void work();

  const Clock::duration delay_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Build> builds_;
  size_t accepted_ = 0;
  int pauses_ = 0;
  bool working_ = false;
  bool hurried_ = false;
  bool stopped_ = false;
  std::thread thread_;
};

} // namespace culantro::core

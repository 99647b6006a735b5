#pragma once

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

  void add(std::function<void()> build);
  /// Waits for the build in progress, and drops all others, later ones too.
  void stop();

private:
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> builds_;
  size_t accepted_ = 0;
  int pauses_ = 0;
  bool working_ = false;
  bool stopped_ = false;
  std::thread thread_;
};

} // namespace culantro::core

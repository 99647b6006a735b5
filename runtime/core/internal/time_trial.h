#pragma once

#include "runtime/core/internal/opencl.h"

#include <array>
#include <span>

namespace culantro::core {

/// Times a specialised build against the general one, by giving them a few launches in turn. With
/// constants a compiler may unroll until it runs out of registers, and nothing else would tell.
class TimeTrial {
public:
  struct Turn {
    bool isSpecialised = true;
    ClEvent* event = nullptr; ///< Where the launch is to leave its event, if anywhere.
  };

  /// Never waits: until the trial's launches have ended, the specialised build runs.
  Turn next();

private:
  static constexpr size_t kLaunches = 8;

  void judge();

  std::array<ClEvent, kLaunches> events_;
  size_t launches_ = 0;
  bool isDecided_ = false;
  bool isLost_ = false;
};

/// Of a command that has ended; 0 if there is no event or no clock.
uint64_t durationOf(const ClEvent& event);
/// Whether the specialised build, which has the even places, loses by these times.
bool isClearlySlower(std::span<const uint64_t> nanoseconds);

} // namespace culantro::core

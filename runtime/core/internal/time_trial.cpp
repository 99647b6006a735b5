#include "runtime/core/internal/time_trial.h"

#include <algorithm>

namespace culantro::core {

uint64_t durationOf(const ClEvent& event) {
  if (!event) return 0;
  const cl_ulong start = eventTime(event, CL_PROFILING_COMMAND_START);
  return std::max(eventTime(event, CL_PROFILING_COMMAND_END), start) - start;
}

bool isClearlySlower(std::span<const uint64_t> nanoseconds) {
  // The best of each, since a first launch may include a build, and any may be disturbed.
  std::array<uint64_t, 2> best{UINT64_MAX, UINT64_MAX};
  for (size_t index = 0; index < nanoseconds.size(); ++index)
    if (nanoseconds[index] != 0) best[index % 2] = std::min(best[index % 2], nanoseconds[index]);
  return best[0] != UINT64_MAX && best[0] - (best[0] / 100) > best[1];
}

TimeTrial::Turn TimeTrial::next() {
  if (isDecided_) return {!isLost_};
  const size_t launch = launches_++;
  if (launch < kLaunches) return {launch % 2 == 0, &events_[launch]};
  if (launch % kLaunches == 0) judge();
  return {!isLost_};
}

void TimeTrial::judge() {
  if (!std::ranges::all_of(events_, [](const ClEvent& event) { return !event || hasEnded(event); }))
    return;
  std::array<uint64_t, kLaunches> times{};
  std::ranges::transform(events_, times.begin(), durationOf);
  isLost_ = isClearlySlower(times);
  isDecided_ = true;
  events_ = {};
}

} // namespace culantro::core

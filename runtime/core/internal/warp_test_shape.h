// What the warp self-test's kernel and its checker share.
#pragma once

namespace culantro::core {

inline constexpr unsigned kWarpTestThreads = 128;
inline constexpr unsigned kWarpTestBlocks = 3;

struct WarpTestResult {
  unsigned mirrored;
  unsigned chosen;
  unsigned votes;
  unsigned blockSum;
  bool operator==(const WarpTestResult&) const = default;
};

constexpr unsigned warpTestValue(unsigned thread) { return (thread + 1) * 2654435761U >> 7; }

} // namespace culantro::core

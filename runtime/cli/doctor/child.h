// Runs work in a process of its own, so that a driver that crashes or hangs is only a finding.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace culantro::cli {

struct Outcome {
  /// Empty if the process exited with 0; otherwise how it ended, such as "crashed: Aborted".
  std::string trouble;
  /// -1 unless it exited by itself.
  int status = -1;
  /// Standard output and standard error together.
  std::string output;
};

/// Each is NAME=VALUE, or a NAME to unset.
using Environment = std::vector<std::string>;

class Children {
public:
  explicit Children(std::chrono::seconds timeLimit) : timeLimit_(timeLimit) {}

  /// `work` returns the exit status. The caller must have no other thread.
  [[nodiscard]] Outcome call(const std::function<int()>& work, const Environment& more = {}) const;
  /// The status is 127 if the program or one of its libraries is missing.
  [[nodiscard]] Outcome run(std::vector<std::string> command, const Environment& more = {}) const;

private:
  std::chrono::seconds timeLimit_;
};

} // namespace culantro::cli

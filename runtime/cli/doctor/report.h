// Prints each finding as it is made, and counts them.
#pragma once

#include "runtime/cli/doctor/child.h"

#include <cstdint>
#include <string_view>

namespace culantro::cli {

enum class Verdict : uint8_t {
  Passed,
  Note,    ///< Worth knowing, or a check that does not apply.
  Warning, ///< Some uses will not work.
  Failed,
};

class Report {
public:
  /// `details` are lines to indent below; only the ends of a long text are shown.
  void add(Verdict verdict, std::string_view check, std::string_view text,
           std::string_view details = {});
  /// Passed if the process succeeded. Otherwise `ifNot`, with how it ended and what it printed.
  void add(const Outcome& outcome, std::string_view check, const std::string& text,
           Verdict ifNot = Verdict::Failed);
  /// Prints the totals, and returns the exit status.
  [[nodiscard]] int finish() const;

private:
  int passed_ = 0;
  int warnings_ = 0;
  int failures_ = 0;
};

/// The parts of `text` between separators, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);
/// An environment variable, or an empty string.
std::string variable(const char* name);

} // namespace culantro::cli

#include "runtime/cli/doctor/report.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace culantro::cli {

void Report::add(Verdict verdict, std::string_view check, std::string_view text,
                 std::string_view details) {
  constexpr std::array kLabels{"ok", "note", "WARNING", "FAILED"};
  passed_ += verdict == Verdict::Passed;
  warnings_ += verdict == Verdict::Warning;
  failures_ += verdict == Verdict::Failed;
  std::printf("  %-9s%-17s%s\n", kLabels.at(static_cast<size_t>(verdict)),
              std::string(check).c_str(), std::string(text).c_str());

  constexpr size_t kLinesAtEachEnd = 10;
  const std::vector<std::string> lines = split(details, '\n');
  for (size_t index = 0; index < lines.size(); ++index) {
    if (index < kLinesAtEachEnd || index + kLinesAtEachEnd >= lines.size())
      std::printf("%11s| %.400s\n", "", lines[index].c_str());
    else if (index == kLinesAtEachEnd)
      std::printf("%11s| ...\n", "");
  }
  std::fflush(stdout);
}

void Report::add(const Outcome& outcome, std::string_view check, const std::string& text,
                 Verdict ifNot) {
  if (outcome.trouble.empty()) return add(Verdict::Passed, check, text);
  add(ifNot, check, text + " (" + outcome.trouble + ")", outcome.output);
}

int Report::finish() const {
  std::printf("\n%d passed, %d failed, %d %s.\n", passed_, failures_, warnings_,
              warnings_ == 1 ? "warning" : "warnings");
  if (failures_ == 0) return 0;
  std::puts("A bug report needs all of this output, and any file that it names.");
  return 1;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const size_t length = std::min(text.find(separator), text.size());
    if (length != 0) parts.emplace_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return parts;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

} // namespace culantro::cli

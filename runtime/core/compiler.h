// Our nvcc, run in a process of its own: an OpenCL driver may have loaded another LLVM into this
// one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace culantro::core {

/// A private temporary folder, which is removed with all that it holds.
class ScratchDirectory {
public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  /// Writes a file in it, and returns its path. Throws if that fails.
  [[nodiscard]] std::string write(const std::string& name, std::string_view bytes) const;

private:
  std::string path_;
};

std::string compilerPath();
/// Changes when the compiler is rebuilt or told to add checks, unlike the release's version.
std::string compilerStamp();
/// Runs the compiler with these arguments, and returns whether it started. Its output goes to the
/// file `log`.
bool runCompiler(std::vector<std::string> command, const std::string& log);

/// Empty if the file cannot be read.
std::string contentsOf(const std::string& path);

} // namespace culantro::core

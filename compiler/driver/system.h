// Files and child processes. However the driver ends, by an error, a signal or a crash, it leaves
// no child running, no temporary file and no unfinished output.
#pragma once

#include "compiler/driver/words.h"

namespace culantro::driver {

/// Call once, before anything else here.
void installCleanup();

/// A fresh path that ends in `name`.
std::string temporaryFile(std::string_view name);
void removeTemporaryFiles();

struct Doomed;

/// Removes the file at `path`, old or new, unless `keep` is reached.
class PendingOutput {
public:
  explicit PendingOutput(const std::string& path);
  PendingOutput(const PendingOutput&) = delete;
  PendingOutput& operator=(const PendingOutput&) = delete;
  ~PendingOutput();
  void keep();

private:
  Doomed* file_;
};

/// Both throw Fatal. To writeFile, the path "-" is standard output.
std::string readFile(const std::string& path);
void writeFile(const std::string& path, std::string_view bytes);

/// Runs a program, without a shell. Throws Failed unless it succeeds.
void runProgram(const Words& command);
/// The first line that a program prints, or nothing if it fails.
std::string askProgram(const Words& command);

} // namespace culantro::driver

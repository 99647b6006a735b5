// The commands of bin/culantro. Each takes the words after its name and returns the exit status.
#pragma once

#include <span>

namespace culantro::cli {

using Arguments = std::span<char* const>;

/// The exit status for a command line that makes no sense.
inline constexpr int kUsageError = 2;

int diagnose(Arguments arguments);
int listDevices(Arguments arguments);
int manageCache(Arguments arguments);
int runProgram(Arguments arguments);
int translate(Arguments arguments);
int tune(Arguments arguments);

} // namespace culantro::cli

// One run-time compilation, done by our nvcc.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace culantro::nvrtc {

struct Request {
  std::string source;
  std::string name;
  /// Contents by include name.
  std::map<std::string, std::string> headers;
  std::vector<std::string> nameExpressions;
  /// For nvcc.
  std::vector<std::string> flags;
  /// Functions without an execution space are device functions.
  bool deviceByDefault = false;
};

struct Result {
  std::string log;
  /// Empty if the compilation failed.
  std::string image;
  std::vector<std::string> loweredNames;
  /// The user's headers that were read from disk.
  std::vector<std::string> files;
};

/// Nothing if the compiler is missing or cannot start.
std::optional<Result> runCompiler(const Request& request);

} // namespace culantro::nvrtc

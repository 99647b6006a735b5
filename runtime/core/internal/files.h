// Files that only their owner may touch: the cache holds code that the process will run.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace culantro::core {

/// Empty if it is missing, someone else's, or writable by others.
std::optional<std::string> readPrivateFile(const std::string& path);
/// Makes the folders on the way, and replaces the file in one step.
bool writePrivateFile(const std::string& path, std::string_view bytes);

} // namespace culantro::core

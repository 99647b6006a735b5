// Files that only their owner may touch: the cache holds code that the process will run.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace culantro::core {

/// Empty if it is missing, larger than `mostBytes`, someone else's, or writable by others.
std::optional<std::string> readPrivateFile(const std::string& path, size_t mostBytes);
/// Makes the folders on the way, and replaces the file in one step.
bool writePrivateFile(const std::string& path, std::string_view bytes);
/// Whether the name ends as that of a file does while writePrivateFile is writing it.
bool isTemporaryName(std::string_view name);

} // namespace culantro::core

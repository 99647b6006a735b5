#pragma once

#include <array>
#include <library_types.h>

namespace culantro::api {

/// Answers a library's GetProperty from its major, minor and patch numbers; false if it cannot.
inline bool versionProperty(const std::array<int, 3>& parts, libraryPropertyType type, int* value) {
  if (!value || static_cast<unsigned>(type) >= parts.size()) return false;
  *value = parts[type];
  return true;
}

} // namespace culantro::api

// Files that save work between runs. The cache is only ever an aid: an entry that is missing,
// damaged or cannot be written is simply made again.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace culantro::core {

/// CULANTRO_CACHE_DIR or its default; empty if there is no usable one. May not exist yet.
const std::string& cacheDirectory();

/// `shelf` names a folder of the cache, such as "kernels". `key` is all that the value depends on,
/// of any length; this release's version is added to it.
std::optional<std::string> readCache(std::string_view shelf, std::string_view key);
void writeCache(std::string_view shelf, std::string_view key, std::string_view value);

struct CacheEntry {
  std::string key;
  std::string value;
};

/// A short name by which a later run can find the entry without knowing its key.
std::string entryName(std::string_view key);
std::optional<CacheEntry> readEntry(std::string_view shelf, const std::string& name);

/// The toolkit folder that this library was loaded from, which holds bin/ and lib64/.
const std::string& toolkitDirectory();

} // namespace culantro::core

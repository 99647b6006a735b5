// The cache's folder as a whole: what is in it, and keeping it within CULANTRO_CACHE_SIZE.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace culantro::core {

struct CacheFile {
  std::string shelf;
  std::string path;
  uint64_t bytes = 0;
  int64_t lastUse = 0; ///< Nanoseconds since the epoch.
  /// Its writer has not renamed it yet, and may have been killed.
  bool unfinished = false;
};

/// The files that are named as we name ours, shelf by shelf.
std::vector<CacheFile> cacheFiles();

/// In bytes.
uint64_t cacheCapacity();

/// Writes one file, whose name is 16 hexadecimal digits and perhaps ".cl" or ".log", and evicts
/// others if the cache has outgrown its capacity.
bool storeInCache(std::string_view shelf, std::string_view name, std::string_view bytes);

} // namespace culantro::core

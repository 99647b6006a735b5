#include "runtime/cli/commands.h"
#include "runtime/core/cache_files.h"
#include "runtime/core/disk_cache.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>

namespace culantro::cli {

int manageCache(Arguments arguments) {
  const bool clear = !arguments.empty() && std::string_view(arguments[0]) == "clear";
  if (arguments.size() != (clear ? 1 : 0)) return kUsageError;
  const std::string& directory = core::cacheDirectory();
  if (directory.empty()) {
    std::puts("The cache is off.");
    return 0;
  }
  struct Total {
    size_t count = 0;
    uintmax_t bytes = 0;
  };
  std::map<std::string, Total> shelves;
  for (const core::CacheFile& file : core::cacheFiles()) {
    // Another process may just have evicted it.
    if (clear && std::remove(file.path.c_str()) != 0 && errno != ENOENT) {
      std::fprintf(stderr, "culantro: cannot remove %s: %s\n", file.path.c_str(),
                   std::strerror(errno));
      return 1;
    }
    ++shelves[file.shelf].count;
    shelves[file.shelf].bytes += file.bytes;
  }
  std::printf("%s, at most %ju KiB\n", directory.c_str(), uintmax_t{core::cacheCapacity() / 1024});
  for (const auto& [shelf, total] : shelves)
    std::printf("  %s: %zu %s, %ju KiB%s\n", shelf.c_str(), total.count,
                total.count == 1 ? "file" : "files", (total.bytes + 1023) / 1024,
                clear ? ", removed" : "");
  if (shelves.empty()) std::puts("  empty");
  return 0;
}

} // namespace culantro::cli

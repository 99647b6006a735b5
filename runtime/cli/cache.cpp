#include "runtime/cli/commands.h"
#include "runtime/core/disk_cache.h"

#include <cstdio>
#include <filesystem>

namespace culantro::cli {
namespace {

namespace fs = std::filesystem;

/// The cache may have been pointed at a folder that holds other things too. Our files lie one
/// level down, and are named by 16 hexadecimal digits.
bool isEntry(const fs::directory_entry& file) {
  const std::string stem = file.path().stem().string();
  return file.is_regular_file() && stem.size() == 16 &&
         stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

} // namespace

int manageCache(Arguments arguments) {
  const bool clear = !arguments.empty() && std::string_view(arguments[0]) == "clear";
  if (arguments.size() != (clear ? 1 : 0)) return kUsageError;
  const std::string& directory = core::cacheDirectory();
  if (directory.empty()) {
    std::puts("The cache is off.");
    return 0;
  }
  std::printf("%s\n", directory.c_str());
  size_t total = 0;
  std::error_code missing;
  for (const fs::directory_entry& shelf : fs::directory_iterator(directory, missing)) {
    if (shelf.is_symlink() || !shelf.is_directory()) continue;
    size_t count = 0;
    uintmax_t bytes = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(shelf)) {
      if (!isEntry(file)) continue;
      ++count;
      bytes += file.file_size();
      if (clear) fs::remove(file);
    }
    total += count;
    if (count != 0)
      std::printf("  %s: %zu %s, %ju KiB%s\n", shelf.path().filename().c_str(), count,
                  count == 1 ? "file" : "files", (bytes + 1023) / 1024, clear ? ", removed" : "");
  }
  if (total == 0) std::puts("  empty");
  return 0;
}

} // namespace culantro::cli

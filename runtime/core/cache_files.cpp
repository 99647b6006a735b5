// Processes share the folder without locks. Any file may vanish at any time, which to a reader is
// only a miss.
#include "runtime/core/cache_files.h"

#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/files.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/settings.h"

#include <array>
#include <atomic>
#include <charconv>
#include <ctime>
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

namespace culantro::core {
namespace {

constexpr uint64_t kDefaultCapacity = 1024 * kMebibyte;
constexpr int64_t kSecond = 1'000'000'000;
constexpr size_t kHashDigits = 16;
/// The cache may have been pointed at a folder that holds other things too, so nothing is evicted
/// from a shelf without this file.
constexpr const char* kShelfMark = "/.culantro";

std::vector<std::string> namesIn(const std::string& folder) {
  std::vector<std::string> names;
  if (DIR* listing = opendir(folder.c_str())) {
    while (const dirent* entry = readdir(listing))
      if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
    closedir(listing);
  }
  return names;
}

void addIfOurs(const std::string& shelf, const std::string& name, std::vector<CacheFile>& files) {
  if (std::min(name.find_first_not_of("0123456789abcdef"), name.size()) != kHashDigits) return;
  std::string_view ending = std::string_view(name).substr(kHashDigits);
  const bool unfinished = isTemporaryName(ending);
  if (unfinished) ending = ending.substr(0, ending.rfind('.'));
  if (!ending.empty() && ending != ".cl" && ending != ".log") return;
  std::string path = cacheDirectory() + "/" + shelf + "/" + name;
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  files.push_back({shelf, std::move(path), static_cast<uint64_t>(status.st_size),
                   (status.st_mtim.tv_sec * kSecond) + status.st_mtim.tv_nsec, unfinished});
}

std::string markOf(std::string_view shelf) {
  return (cacheDirectory() + "/").append(shelf) + kShelfMark;
}

bool isMarked(std::string_view shelf) { return access(markOf(shelf).c_str(), F_OK) == 0; }

uint64_t readCapacity() {
  const std::string text = readSetting(Setting::CacheSize).value_or("");
  if (text.empty()) return kDefaultCapacity;
  uint64_t count = 0;
  const auto [unit, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  constexpr std::array<std::string_view, 4> kUnits{"", "k", "m", "g"};
  const size_t power = std::ranges::find(kUnits, lowerCase(unit)) - kUnits.begin();
  if (error == std::errc() && power < kUnits.size() && count <= UINT64_MAX >> (10 * power))
    return count << (10 * power);
  rejectSetting(Setting::CacheSize, text, "a size such as 500M or 2G");
  return kDefaultCapacity;
}

/// Removes what killed writers left, then the least recently used. Returns the room that is left.
uint64_t trim() {
  const int64_t anHourAgo = (std::time(nullptr) - 3600) * kSecond;
  std::vector<CacheFile> kept;
  uint64_t total = 0;
  std::string shelf;
  bool marked = false;
  for (CacheFile& file : cacheFiles()) {
    if (file.shelf != shelf) marked = isMarked(shelf = file.shelf);
    if (!marked || (file.unfinished && file.lastUse < anHourAgo && unlink(file.path.c_str()) == 0))
      continue;
    total += file.bytes;
    kept.push_back(std::move(file));
  }
  const uint64_t capacity = cacheCapacity();
  if (total <= capacity) return capacity - total;
  std::ranges::sort(kept, {}, &CacheFile::lastUse);
  // Going well below the capacity spares the next writes this search.
  for (auto file = kept.begin(); total > capacity - (capacity / 4); total -= file++->bytes)
    unlink(file->path.c_str());
  return capacity - total;
}

} // namespace

std::vector<CacheFile> cacheFiles() {
  std::vector<CacheFile> files;
  if (cacheDirectory().empty()) return files;
  std::vector<std::string> shelves = namesIn(cacheDirectory());
  std::ranges::sort(shelves);
  for (const std::string& shelf : shelves) {
    const std::string folder = cacheDirectory() + "/" + shelf;
    if (struct stat status{}; lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode))
      continue;
    for (const std::string& name : namesIn(folder)) addIfOurs(shelf, name, files);
  }
  return files;
}

uint64_t cacheCapacity() {
  static const uint64_t capacity = readCapacity();
  return capacity;
}

bool storeInCache(std::string_view shelf, std::string_view name, std::string_view bytes) {
  if (cacheDirectory().empty() || bytes.size() > cacheCapacity() / 2) return false;
  if (!isMarked(shelf)) writePrivateFile(markOf(shelf), {});
  if (!writePrivateFile(((cacheDirectory() + "/").append(shelf) + "/").append(name), bytes))
    return false;
  // What this process may write before it looks again. Others write too, so it is kept small.
  static std::atomic<int64_t> allowance{0};
  if ((allowance -= static_cast<int64_t>(bytes.size())) < 0)
    allowance = static_cast<int64_t>(std::min(trim(), cacheCapacity() / 16));
  return true;
}

} // namespace culantro::core

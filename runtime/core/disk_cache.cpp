// An entry is one Zstandard frame, with a checksum, of the whole key and then the value. The file's
// name is only a hash of the key, so a collision is a miss and never a wrong answer.
#include "runtime/core/disk_cache.h"

#include "image/zstandard.h"
#include "runtime/core/cache_files.h"
#include "runtime/core/internal/files.h"
#include "runtime/core/internal/support.h"
#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <zstd.h>

namespace culantro::core {
namespace {

/// Beyond this, a frame's recorded size is taken for damage.
constexpr size_t kLargestEntry = 1024 * kMebibyte;
constexpr std::string_view kVersionLine = CULANTRO_VERSION "\n";

std::string findCacheDirectory() {
  if (std::optional<std::string> chosen = readSetting(Setting::CacheDirectory)) return *chosen;
  if (const char* base = secure_getenv("XDG_CACHE_HOME"); base && base[0] == '/')
    return std::string(base) + "/culantro";
  if (const char* home = secure_getenv("HOME"); home && home[0] == '/')
    return std::string(home) + "/.cache/culantro";
  return {};
}

std::string findToolkitDirectory() {
  static const char kInThisLibrary = 0;
  Dl_info library{};
  if (dladdr(&kInThisLibrary, &library) == 0) return {};
  const std::unique_ptr<char, decltype(&std::free)> real(realpath(library.dli_fname, nullptr),
                                                         std::free);
  std::string path = real ? real.get() : library.dli_fname;
  for (int level = 0; level < 2; ++level) path.resize(std::min(path.rfind('/'), path.size()));
  return path;
}

/// Resolved at load, while a relative path to this library still holds.
[[gnu::constructor]] void locateToolkit() { toolkitDirectory(); }

std::string headingOf(std::string_view key) {
  return (std::string(kVersionLine) + std::to_string(key.size()) + "\n").append(key);
}

std::string nameOf(std::string_view heading) { return hexadecimal(hashOf(heading)); }

} // namespace

const std::string& cacheDirectory() {
  static const auto* const directory = new std::string(findCacheDirectory());
  return *directory;
}

const std::string& toolkitDirectory() {
  static const auto* const directory = new std::string(findToolkitDirectory());
  return *directory;
}

std::string entryName(std::string_view key) { return nameOf(headingOf(key)); }

std::optional<CacheEntry> readEntry(std::string_view shelf, const std::string& name) {
  if (cacheDirectory().empty()) return std::nullopt;
  const std::string path = (cacheDirectory() + "/").append(shelf) + "/" + name;
  const std::optional<std::string> frame = readPrivateFile(path, kLargestEntry);
  if (!frame) return std::nullopt;
  const size_t size = ZSTD_getFrameContentSize(frame->data(), frame->size());
  if (size > kLargestEntry) return std::nullopt;
  const std::optional<std::string> entry = image::unpackFrame(*frame, size);
  if (!entry || !entry->starts_with(kVersionLine)) return std::nullopt;
  char* end = nullptr;
  const size_t keySize = std::strtoull(entry->c_str() + kVersionLine.size(), &end, 10);
  const size_t keyStart = end + 1 - entry->c_str();
  if (*end != '\n' || keySize > entry->size() - keyStart) return std::nullopt;
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0); // Eviction goes by this time.
  return CacheEntry{entry->substr(keyStart, keySize), entry->substr(keyStart + keySize)};
}

std::optional<std::string> readCache(std::string_view shelf, std::string_view key) {
  std::optional<CacheEntry> entry = readEntry(shelf, entryName(key));
  if (!entry || entry->key != key) return std::nullopt;
  return std::move(entry->value);
}

void writeCache(std::string_view shelf, std::string_view key, std::string_view value) {
  if (cacheDirectory().empty()) return;
  std::string entry = headingOf(key);
  const std::string name = nameOf(entry);
  entry += value;
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!zstd) return;
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(entry.size()), '\0');
  const size_t size =
      ZSTD_compress2(zstd.get(), frame.data(), frame.size(), entry.data(), entry.size());
  if (ZSTD_isError(size) != 0 || !storeInCache(shelf, name, {frame.data(), size}))
    log(Topic::Builds, "cannot write to the cache in " + cacheDirectory());
}

} // namespace culantro::core

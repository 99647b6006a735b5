#include "runtime/nvrtc/cache.h"

#include "runtime/core/compiler.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/settings.h"

#include <algorithm>
#include <ctime>
#include <sys/stat.h>

namespace culantro::nvrtc {
namespace {

constexpr std::string_view kShelf = "nvrtc";

using Fields = std::vector<std::string>;

std::string pack(const Fields& fields) {
  std::string packed;
  for (const std::string& field : fields) packed += std::to_string(field.size()) + ":" + field;
  return packed;
}

/// The cache has checked that `packed` is what was written.
Fields unpack(const std::string& packed) {
  Fields fields;
  for (size_t at = 0; at < packed.size(); at += fields.back().size()) {
    const size_t size = std::strtoull(&packed[at], nullptr, 10);
    at = packed.find(':', at) + 1;
    fields.push_back(packed.substr(at, size));
  }
  return fields;
}

std::string keyOf(const Request& request) {
  Fields headers;
  for (const auto& [name, text] : request.headers) headers.insert(headers.end(), {name, text});
  return pack({request.source, request.name, pack(headers), pack(request.nameExpressions),
               pack(request.flags), request.deviceByDefault ? "device" : "",
               core::readSetting(core::Setting::ComputeCapability).value_or("")});
}

std::string contentsOfAll(const Fields& paths) {
  Fields contents;
  for (const std::string& path : paths) contents.push_back(core::contentsOf(path));
  return pack(contents);
}

/// Whether one may differ from what a compiler that started at `time` read.
bool anyChangedSince(const Fields& paths, const timespec& time) {
  return std::ranges::any_of(paths, [&](const std::string& path) {
    struct stat status{};
    return stat(path.c_str(), &status) != 0 ||
           std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) >
               std::pair(time.tv_sec, time.tv_nsec);
  });
}

enum Field : uint8_t { Log, Image, LoweredNames, Files, FileContents, Stamp, FieldCount };

} // namespace

std::optional<Result> compileOrRecall(const Request& request) {
  const std::string key = keyOf(request);
  const std::string stamp = core::compilerStamp();
  std::optional<Result> recalled;
  const Fields entry = unpack(core::readCache(kShelf, key).value_or(""));
  if (entry.size() == FieldCount && contentsOfAll(unpack(entry[Files])) == entry[FileContents]) {
    recalled = {entry[Log], entry[Image], unpack(entry[LoweredNames])};
    // A failure may be over, as when a missing header has appeared.
    if (entry[Stamp] == stamp && !recalled->image.empty()) return recalled;
  }

  timespec start{};
  clock_gettime(CLOCK_REALTIME, &start);
  std::optional<Result> result = runCompiler(request);
  if (!result) return recalled;
  const std::string contents = contentsOfAll(result->files);
  if (anyChangedSince(result->files, start)) return result;
  core::writeCache(kShelf, key,
                   pack({result->log, result->image, pack(result->loweredNames),
                         pack(result->files), contents, stamp}));
  return result;
}

} // namespace culantro::nvrtc

// The input stands for a damaged entry, for damage to a sound one, and for a value to keep.
#include "runtime/core/disk_cache.h"
#include "test/fuzz/support.h"

#include <filesystem>
#include <fstream>

using namespace culantro::core;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kValue = "a kernel's binary, a kernel's binary, a kernel's binary";

struct Entry {
  fs::path path;
  std::string bytes;
};

Entry writeEntry() {
  setenv("CULANTRO_CACHE_DIR", (fs::current_path() / "cache").c_str(), 1);
  writeCache("damaged", "key", kValue);
  fs::path path;
  for (const fs::path& file : fs::directory_iterator("cache/damaged"))
    if (!fs::is_empty(file)) path = file;
  std::ifstream file(path);
  return {path, {std::istreambuf_iterator(file), {}}};
}

} // namespace

void fuzz(std::string_view input) {
  static const Entry sound = writeEntry();
  std::ofstream(sound.path) << input;
  readCache("damaged", "key");

  std::string bytes = sound.bytes;
  for (size_t at = 0; at + 1 < input.size() && at < 8; at += 2)
    bytes[static_cast<uint8_t>(input[at]) % bytes.size()] ^= input[at + 1];
  std::ofstream(sound.path) << bytes;
  require(readCache("damaged", "key").value_or(std::string(kValue)) == kValue,
          "damage is a miss, never another value");

  if (input.size() % 16 != 0) return;
  writeCache("sound", "key", input);
  require(readCache("sound", "key") == input, "a value comes back as it was written");
}

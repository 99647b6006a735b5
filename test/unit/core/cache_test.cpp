// The disk cache on a bad day. It needs no device.
#include "runtime/core/cache_files.h"
#include "runtime/core/disk_cache.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <random>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

enum class Disk : uint8_t { Healthy, Full, KillsWriter, Interrupts };
Disk disk = Disk::Healthy;

} // namespace

/// Takes the place of the C library's, so that a write can go wrong half-way.
extern "C" ssize_t write(int file, const void* bytes, size_t size) {
  static bool midway = false;
  if (disk == Disk::Healthy || file <= STDERR_FILENO) return syscall(SYS_write, file, bytes, size);
  if ((midway = !midway)) return syscall(SYS_write, file, bytes, (size + 1) / 2);
  if (disk == Disk::KillsWriter) raise(SIGKILL);
  errno = disk == Disk::Full ? ENOSPC : EINTR;
  return -1;
}

namespace culantro::core {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr size_t kCapacity = 64 * 1024;

/// Does not compress.
std::string noise(unsigned seed, size_t bytes = 4000) {
  std::mt19937 random(seed);
  std::string text(bytes, '\0');
  for (char& byte : text) byte = static_cast<char>(random());
  return text;
}

size_t usedBytes() {
  size_t bytes = 0;
  for (const CacheFile& file : cacheFiles()) bytes += file.bytes;
  return bytes;
}

template <typename Body>
pid_t inChild(Body body) {
  const pid_t child = fork();
  if (child == 0) _exit(body() ? 0 : 1);
  return child;
}

int statusOf(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

void age(const fs::path& path) { fs::last_write_time(path, fs::last_write_time(path) - 2h); }

/// Writes twice the capacity.
void flood() {
  for (unsigned key = 0; key < 32; ++key) writeCache("flood", std::to_string(key), noise(key));
}

class Cache : public testing::Test {
protected:
  static void SetUpTestSuite() {
    std::string folder = fs::temp_directory_path() / "culantro-cache-XXXXXX";
    setenv("CULANTRO_CACHE_DIR", mkdtemp(folder.data()), 1);
    setenv("CULANTRO_CACHE_SIZE", "64K", 1);
  }
  void SetUp() override {
    writeCache("shelf", "key", "value");
    entry = cacheFiles().at(0).path;
  }
  void TearDown() override {
    disk = Disk::Healthy;
    fs::remove_all(cacheDirectory());
  }

  fs::path entry;
};

TEST_F(Cache, IsPrivate) {
  EXPECT_EQ(readCache("shelf", "key"), "value");
  EXPECT_EQ(readCache("shelf", "other key"), std::nullopt);
  EXPECT_EQ(fs::status(entry).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(fs::status(entry.parent_path()).permissions(), fs::perms::owner_all);
  fs::permissions(entry, fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(readCache("shelf", "key"), std::nullopt);
  writeCache("shelf", "key", "value");
  if (chown(entry.c_str(), geteuid() + 1, -1) == 0)
    EXPECT_EQ(readCache("shelf", "key"), std::nullopt);
}

TEST_F(Cache, NoFlippedBitOrTruncationGivesAnotherValue) {
  std::string whole(fs::file_size(entry), '\0');
  std::ifstream(entry).read(whole.data(), static_cast<std::streamsize>(whole.size()));
  for (size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string damaged = whole;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
    std::ofstream(entry) << damaged;
    EXPECT_EQ(readCache("shelf", "key").value_or("value"), "value") << bit;
  }
  for (size_t size = 0; size < whole.size(); ++size) {
    std::ofstream(entry) << whole.substr(0, size);
    EXPECT_EQ(readCache("shelf", "key"), std::nullopt) << size;
  }
  writeCache("shelf", "key", "mended");
  EXPECT_EQ(readCache("shelf", "key"), "mended");
}

TEST_F(Cache, DoesNotWaitForAPipe) {
  fs::remove(entry);
  ASSERT_EQ(mkfifo(entry.c_str(), S_IRUSR | S_IWUSR), 0);
  EXPECT_EQ(readCache("shelf", "key"), std::nullopt);
}

TEST_F(Cache, FullDiskKeepsTheOldValueAndLeavesNothing) {
  disk = Disk::Full;
  writeCache("shelf", "key", "newer");
  EXPECT_EQ(readCache("shelf", "key"), "value");
  EXPECT_EQ(cacheFiles().size(), 1U);
}

TEST_F(Cache, InterruptedWriteCarriesOn) {
  disk = Disk::Interrupts;
  writeCache("shelf", "key", "newer");
  EXPECT_EQ(readCache("shelf", "key"), "newer");
}

TEST_F(Cache, FileSizeLimitDoesNotKill) {
  EXPECT_EQ(statusOf(inChild([] {
              const rlimit limit{100, 100};
              setrlimit(RLIMIT_FSIZE, &limit);
              writeCache("shelf", "key", noise(0));
              return readCache("shelf", "key") == "value";
            })),
            0);
}

TEST_F(Cache, ReadOnlyFolderStillServes) {
  // Permissions do not bind root.
  const uid_t user = geteuid() == 0 ? 65534 : geteuid();
  for (const fs::path& path : {entry, entry.parent_path(), fs::path(cacheDirectory())}) {
    if (chown(path.c_str(), user, -1) != 0) GTEST_SKIP() << "there is no other user";
    fs::permissions(path, fs::perms::owner_write, fs::perm_options::remove);
  }
  EXPECT_EQ(statusOf(inChild([&] {
              if (setuid(user) != 0) return false;
              writeCache("shelf", "key", "newer");
              writeCache("other shelf", "key", "newer");
              return readCache("shelf", "key") == "value" && !readCache("other shelf", "key");
            })),
            0);
  for (const fs::path& path : {entry.parent_path(), fs::path(cacheDirectory())})
    fs::permissions(path, fs::perms::owner_all);
}

TEST_F(Cache, KilledWriterKeepsTheOldValueAndIsClearedUp) {
  const int status = statusOf(inChild([] {
    disk = Disk::KillsWriter;
    writeCache("shelf", "key", "newer");
    return true;
  }));
  ASSERT_TRUE(WIFSIGNALED(status));
  EXPECT_EQ(readCache("shelf", "key"), "value");
  const std::vector<CacheFile> files = cacheFiles();
  const auto leftover = std::ranges::find_if(files, &CacheFile::unfinished);
  ASSERT_NE(leftover, files.end());
  age(leftover->path);
  age(entry);
  writeCache("shelf", "large", noise(0, kCapacity / 8));
  EXPECT_FALSE(fs::exists(leftover->path));
  EXPECT_TRUE(fs::exists(entry));
}

TEST_F(Cache, RacingProcessesReadOnlyWholeValues) {
  std::vector<std::string> values;
  for (unsigned key = 0; key < 24; ++key) values.push_back(noise(key));
  std::vector<pid_t> children;
  for (unsigned child = 0; child < 4; ++child)
    children.push_back(inChild([&] {
      std::mt19937 random(child);
      int hits = 0;
      for (int round = 0; round < 200; ++round) {
        const size_t written = random() % values.size(), read = random() % values.size();
        writeCache("shelf", std::to_string(written), values[written]);
        const std::optional<std::string> value = readCache("shelf", std::to_string(read));
        if (value && *value != values[read]) return false;
        hits += value ? 1 : 0;
      }
      return hits > 0;
    }));
  for (const pid_t child : children) EXPECT_EQ(statusOf(child), 0);
  EXPECT_LE(usedBytes(), kCapacity + (kCapacity / 4));
}

TEST_F(Cache, EvictsTheLeastRecentlyUsed) {
  ASSERT_EQ(cacheCapacity(), kCapacity);
  writeCache("shelf", "unused", "value");
  for (unsigned key = 0; key < 32; ++key) {
    for (const CacheFile& file : cacheFiles()) age(file.path);
    EXPECT_EQ(readCache("shelf", "key"), "value");
    writeCache("flood", std::to_string(key), noise(key));
    EXPECT_LE(usedBytes(), kCapacity);
  }
  EXPECT_EQ(readCache("shelf", "unused"), std::nullopt);
  EXPECT_EQ(readCache("flood", "0"), std::nullopt);
  EXPECT_EQ(readCache("flood", "31"), noise(31));
  writeCache("shelf", "huge", noise(0, kCapacity));
  EXPECT_EQ(readCache("shelf", "huge"), std::nullopt);
  EXPECT_EQ(readCache("shelf", "key"), "value");
}

TEST_F(Cache, EvictsOnlyItsOwnFiles) {
  const fs::path root = cacheDirectory();
  fs::create_directory(root / "photos");
  const std::vector others{root / "photos/0123456789abcdef", root / "shelf/0123456789abcdef.jpg"};
  for (const fs::path& path : others) {
    std::ofstream(path) << "mine";
    age(path);
  }
  flood();
  for (const fs::path& path : others) EXPECT_TRUE(fs::exists(path)) << path;
}

} // namespace
} // namespace culantro::core

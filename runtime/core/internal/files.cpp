#include "runtime/core/internal/files.h"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace culantro::core {
namespace {

constexpr std::string_view kTemporaryEnding = ".XXXXXX";

/// Calls read or write until all the bytes have moved.
template <typename Move, typename Byte>
bool moveAll(Move move, int file, Byte* bytes, size_t size) {
  while (size != 0) {
    const ssize_t moved = move(file, bytes, size);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

/// A write past `ulimit -f` would not just fail, but kill the process.
bool mayWrite(size_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes <= limit.rlim_cur;
}

} // namespace

std::optional<std::string> readPrivateFile(const std::string& path, size_t mostBytes) {
  // Opening a pipe would otherwise wait for its writer.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return std::nullopt;
  std::optional<std::string> bytes;
  struct stat status{};
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
      (status.st_mode & (S_IWGRP | S_IWOTH)) == 0 &&
      static_cast<uint64_t>(status.st_size) <= mostBytes) {
    bytes.emplace(status.st_size, '\0');
    if (!moveAll(read, file, bytes->data(), bytes->size())) bytes.reset();
  }
  close(file);
  return bytes;
}

bool writePrivateFile(const std::string& path, std::string_view bytes) {
  if (!mayWrite(bytes.size())) return false;
  for (size_t slash = path.find('/', 1); slash != std::string::npos;
       slash = path.find('/', slash + 1))
    mkdir(path.substr(0, slash).c_str(), S_IRWXU);
  std::string temporary = std::string(path).append(kTemporaryEnding);
  const int file = mkostemp(temporary.data(), O_CLOEXEC);
  if (file < 0) return false;
  const bool written = moveAll(write, file, bytes.data(), bytes.size());
  if (close(file) == 0 && written && std::rename(temporary.c_str(), path.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
}

bool isTemporaryName(std::string_view name) {
  const size_t dot = name.rfind('.');
  return dot != std::string_view::npos && name.size() - dot == kTemporaryEnding.size();
}

} // namespace culantro::core

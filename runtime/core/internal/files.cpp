#include "runtime/core/internal/files.h"

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace culantro::core {

std::optional<std::string> readPrivateFile(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (!file) return std::nullopt;
  std::optional<std::string> bytes;
  struct stat status{};
  if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
      (status.st_mode & (S_IWGRP | S_IWOTH)) == 0) {
    bytes.emplace(status.st_size, '\0');
    if (std::fread(bytes->data(), 1, bytes->size(), file) != bytes->size()) bytes.reset();
  }
  std::fclose(file);
  return bytes;
}

bool writePrivateFile(const std::string& path, std::string_view bytes) {
  for (size_t slash = path.find('/', 1); slash != std::string::npos;
       slash = path.find('/', slash + 1))
    mkdir(path.substr(0, slash).c_str(), S_IRWXU);
  std::string temporary = path + ".XXXXXX";
  const int file = mkostemp(temporary.data(), O_CLOEXEC);
  if (file < 0) return false;
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written <= 0) break;
    bytes.remove_prefix(written);
  }
  if (close(file) == 0 && bytes.empty() && std::rename(temporary.c_str(), path.c_str()) == 0)
    return true;
  unlink(temporary.c_str());
  return false;
}

} // namespace culantro::core

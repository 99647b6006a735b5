#include "runtime/core/compiler.h"

#include "runtime/core/disk_cache.h"
#include "runtime/core/settings.h"

#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sstream>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace culantro::core {
namespace {

/// The exit status of a program whose shared libraries are missing.
constexpr int kCouldNotLoad = 127;

} // namespace

ScratchDirectory::ScratchDirectory()
    : path_(std::filesystem::temp_directory_path() / "culantro-XXXXXX") {
  if (!mkdtemp(path_.data())) throw std::system_error(errno, std::generic_category(), path_);
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchDirectory::write(const std::string& name, std::string_view bytes) const {
  std::string path = *this / name;
  if (!(std::ofstream(path) << bytes << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  return path;
}

std::string compilerPath() { return toolkitDirectory() + "/bin/nvcc"; }

std::string compilerStamp() {
  struct stat status{};
  stat(compilerPath().c_str(), &status);
  return std::to_string(status.st_size) + " " + std::to_string(status.st_mtime) +
         readSetting(Setting::Check).value_or("");
}

bool runCompiler(std::vector<std::string> command, const std::string& log) {
  command.insert(command.begin(), compilerPath());
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  // Settings for the user's own builds must not change what is cached.
  std::vector<char*> environment;
  for (char** entry = environ; *entry; ++entry)
    if (!std::string_view(*entry).starts_with("NVCC_")) environment.push_back(*entry);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return false;
  // A program that ignores SIGCHLD gets no status, so success is read from the files.
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return !WIFEXITED(status) || WEXITSTATUS(status) != kCouldNotLoad;
}

std::string contentsOf(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  return contents.str();
}

} // namespace culantro::core

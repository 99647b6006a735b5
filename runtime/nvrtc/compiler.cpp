#include "runtime/nvrtc/compiler.h"

#include "runtime/core/disk_cache.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace culantro::nvrtc {
namespace {

namespace fs = std::filesystem;

/// The exit status of a program whose shared libraries are missing.
constexpr int kCouldNotLoad = 127;

class ScratchDirectory {
public:
  ScratchDirectory() : path_(fs::temp_directory_path() / "culantro-rtc-XXXXXX") {
    if (!mkdtemp(path_.data())) throw std::system_error(errno, std::generic_category(), path_);
  }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

private:
  std::string path_;
};

/// Writes source text that messages will call `name`.
void writeSource(const fs::path& path, const std::string& name, const std::string& text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  fs::create_directories(path.parent_path());
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  file << "#line 1 " << std::quoted(name) << "\n"
       << text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  file.close();
}

std::string mainText(const Request& request) {
  std::string text = request.source + "\n\n#line 1 \"name expressions\"\n";
  for (size_t i = 0; i < request.nameExpressions.size(); ++i)
    text += "__device__ const void* __culantro_name_" + std::to_string(i) + " = (const void*)(" +
            request.nameExpressions[i] + ");\n";
  return text;
}

/// Returns the folder to search. It lies deep enough that no "../" in a name leaves `root`.
std::string writeHeaders(const Request& request, std::string root) {
  std::ptrdiff_t depth = 0;
  for (const auto& [name, text] : request.headers) {
    const fs::path path(name);
    depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
  }
  for (; depth > 0; --depth) root += "/_";
  fs::create_directories(root);
  for (const auto& [name, text] : request.headers) writeSource(root + "/" + name, name, text);
  return root;
}

/// Whether the program started. Its output goes to the file `log`.
bool spawnAndWait(std::vector<std::string> command, const std::string& log) {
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

} // namespace

std::string compilerPath() { return core::toolkitDirectory() + "/bin/nvcc"; }

std::string contentsOf(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  return contents.str();
}

std::optional<Result> runCompiler(const Request& request) {
  const ScratchDirectory scratch;
  const std::string headers = writeHeaders(request, scratch / "headers");
  writeSource(scratch / "main/source.cu", request.name, mainText(request));

  std::vector<std::string> command{
      compilerPath(),    "-fatbin", "--culantro-rtc",   scratch / "report", "-o",
      scratch / "image", "-I",      '"' + headers + '"'};
  if (request.deviceByDefault) {
    writeSource(scratch / "default.h", "", "#pragma clang force_cuda_host_device begin\n");
    command.insert(command.end(), {"-include", '"' + scratch / "default.h" + '"'});
  }
  command.insert(command.end(), request.flags.begin(), request.flags.end());
  command.push_back(scratch / "main/source.cu");
  if (!spawnAndWait(command, scratch / "log")) return std::nullopt;

  Result result{contentsOf(scratch / "log"), contentsOf(scratch / "image")};
  std::ifstream report(scratch / "report");
  for (std::string kind, value; report >> kind && report.ignore() && std::getline(report, value);) {
    if (kind == "name") result.loweredNames.push_back(value);
    if (kind == "file" && !value.starts_with(scratch / "")) result.files.push_back(value);
  }
  return result;
}

} // namespace culantro::nvrtc

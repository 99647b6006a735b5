#include "compiler/driver/system.h"

#include "compiler/driver/error.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace culantro::driver {

/// A path to remove. A signal handler walks the list, so nodes are never freed.
struct Doomed {
  const std::string path;
  Doomed* next;
  std::atomic<bool> armed = true;
};

namespace {

std::atomic<Doomed*> doomed = nullptr;
std::atomic<const char*> temporaryDirectory = nullptr;
std::atomic<pid_t> child = 0;

Doomed* doom(const std::string& path) { return doomed = new Doomed{path, doomed}; }

void removeFile(Doomed& file) {
  // The output may be /dev/null.
  struct stat status{};
  if (file.armed.exchange(false) && lstat(file.path.c_str(), &status) == 0 &&
      S_ISREG(status.st_mode))
    unlink(file.path.c_str());
}

void onSignal(int number) {
  const bool crashed = number == SIGSEGV || number == SIGBUS || number == SIGILL ||
                       number == SIGABRT || number == SIGFPE || number == SIGTRAP;
  if (const pid_t running = child.exchange(0)) {
    kill(running, SIGTERM);
    waitpid(running, nullptr, 0);
  }
  removeTemporaryFiles();
  constexpr std::string_view kMessage =
      "nvcc: internal error. Please report it, with the source and the command line.\n";
  if (crashed) std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  signal(number, SIG_DFL);
  raise(number);
}

/// Starts `command` and waits for it; returns waitpid's status.
int spawn(const Words& command, const posix_spawn_file_actions_t* actions) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  pid_t id = 0;
  if (const int error =
          posix_spawnp(&id, arguments[0], actions, nullptr, arguments.data(), environ))
    throw Fatal("Could not run '" + command[0] + "': " + std::strerror(error));
  child = id;
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  child = 0;
  return status;
}

} // namespace

void installCleanup() {
  // A stack overflow leaves no room for the handler.
  static std::array<char, 1 << 16> spareStack;
  const stack_t stack{.ss_sp = spareStack.data(), .ss_flags = 0, .ss_size = spareStack.size()};
  sigaltstack(&stack, nullptr);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ, SIGSEGV,
                           SIGBUS, SIGILL, SIGABRT, SIGFPE, SIGTRAP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = onSignal;
    action.sa_flags = SA_ONSTACK;
    sigfillset(&action.sa_mask);
    sigaction(number, &action, nullptr);
  }
  // LLVM calls exit on its fatal errors.
  std::atexit(removeTemporaryFiles);
}

std::string temporaryFile(std::string_view name) {
  static std::string& directory = *new std::string;
  static unsigned count = 0;
  if (!temporaryDirectory) {
    const char* root = std::getenv("TMPDIR");
    directory = std::string(root && *root ? root : "/tmp") + "/culantro-XXXXXX";
    if (!mkdtemp(directory.data()))
      throw Fatal("Could not create '" + directory + "': " + std::strerror(errno));
    temporaryDirectory = directory.c_str();
  }
  return doom(directory + "/" + std::to_string(++count) + "-" + std::string(name))->path;
}

void removeTemporaryFiles() {
  for (Doomed* file = doomed; file; file = file->next) removeFile(*file);
  if (const char* directory = temporaryDirectory.exchange(nullptr)) rmdir(directory);
}

PendingOutput::PendingOutput(const std::string& path) : file_(doom(path)) {
  if (path == "-") keep();
}

PendingOutput::~PendingOutput() { removeFile(*file_); }

void PendingOutput::keep() { file_->armed = false; }

std::string readFile(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file) throw Fatal("Could not read '" + path + "': " + file.getError().message());
  return (*file)->getBuffer().str();
}

void writeFile(const std::string& path, std::string_view bytes) {
  PendingOutput pending(path);
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error);
  if (!error) {
    stream << bytes;
    stream.flush();
    error = stream.error();
    stream.clear_error();
  }
  if (error) throw Fatal("Could not write '" + path + "': " + error.message());
  pending.keep();
}

void runProgram(const Words& command) {
  const int status = spawn(command, nullptr);
  if (WIFSIGNALED(status)) throw Fatal("'" + command[0] + "' died: " + strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) throw Failed{WEXITSTATUS(status)};
}

std::string askProgram(const Words& command) {
  // The answers are single paths, which fit in the pipe while we wait.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) return "";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const int status = spawn(command, &actions);
  posix_spawn_file_actions_destroy(&actions);

  std::string answer(PATH_MAX, '\0');
  answer.resize(std::max<ssize_t>(0, read(ends[0], answer.data(), answer.size())));
  for (const int end : ends) close(end);
  return status == 0 ? answer.substr(0, answer.find('\n')) : "";
}

} // namespace culantro::driver

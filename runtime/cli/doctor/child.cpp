#include "runtime/cli/doctor/child.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <optional>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace culantro::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// A driver that floods its output must not fill our memory.
constexpr size_t kMostOutput = 16 << 20;

[[noreturn]] void beChild(const std::function<int()>& work, const Environment& more, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  for (const std::string& setting : more) {
    if (const size_t equals = setting.find('='); equals != std::string::npos)
      setenv(setting.substr(0, equals).c_str(), setting.substr(equals + 1).c_str(), 1);
    else
      unsetenv(setting.c_str());
  }
  int status = 1;
  try {
    status = work();
  } catch (const std::exception& error) {
    std::puts(error.what());
  }
  std::fflush(nullptr);
  _exit(status);
}

/// Waits a moment for output. False if none came.
bool readSome(int pipe, std::string& output) {
  pollfd wanted{pipe, POLLIN};
  if (poll(&wanted, 1, 100) <= 0) return false;
  std::array<char, 1 << 16> bytes{};
  const ssize_t count = read(pipe, bytes.data(), bytes.size());
  if (count <= 0) usleep(2000);
  if (count > 0 && output.size() < kMostOutput) output.append(bytes.data(), count);
  return count > 0;
}

/// waitpid's status, or nothing at the deadline. The end of the output says nothing about the end
/// of the process, since a driver may start helpers that keep the pipe open.
std::optional<int> await(pid_t child, int pipe, Clock::time_point deadline, std::string& output) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (Clock::now() > deadline) return std::nullopt;
    readSome(pipe, output);
  }
  while (Clock::now() < deadline && readSome(pipe, output)) {
  }
  return status;
}

} // namespace

Outcome Children::call(const std::function<int()>& work, const Environment& more) const {
  std::fflush(nullptr);
  // If our own parent ignored it, no child would have a status.
  std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> ends{};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) beChild(work, more, ends[1]);
  close(ends[1]);

  Outcome outcome;
  const std::optional<int> status =
      await(child, ends[0], Clock::now() + timeLimit_, outcome.output);
  if (!status) {
    kill(child, SIGKILL);
    // A process that is stuck inside a kernel driver may never die.
    await(child, ends[0], Clock::now() + std::chrono::seconds(2), outcome.output);
    outcome.trouble = "did not end in " + std::to_string(timeLimit_.count()) + " s";
  } else if (WIFSIGNALED(*status)) {
    outcome.trouble = std::string("crashed: ") + strsignal(WTERMSIG(*status));
  } else {
    outcome.status = WEXITSTATUS(*status);
    if (outcome.status != 0) outcome.trouble = "exit status " + std::to_string(outcome.status);
  }
  close(ends[0]);
  return outcome;
}

Outcome Children::run(std::vector<std::string> command, const Environment& more) const {
  return call(
      [&command] {
        std::vector<char*> words(command.size() + 1);
        for (size_t index = 0; index < command.size(); ++index)
          words[index] = command[index].data();
        execvp(words[0], words.data());
        std::printf("cannot run %s: %s\n", words[0], std::strerror(errno));
        return 127;
      },
      more);
}

} // namespace culantro::cli

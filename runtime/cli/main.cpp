#include "runtime/cli/commands.h"
#include "runtime/core/error.h"
#include "runtime/core/log.h"

#include <array>
#include <cstdio>

namespace {

using namespace culantro::cli;

struct Command {
  const char* name;
  const char* operands;
  const char* purpose;
  int (*run)(Arguments);
  const char* options = "";
};

constexpr auto kCommands = std::to_array<Command>({
    {"devices", "", "List the OpenCL devices and what each can do", listDevices},
    {"doctor", "[CHECK...]", "Check the installation and test each device", diagnose,
     "\n  --time-limit=SECONDS  How long each check may take\n"},
    {"run", "PROGRAM [ARG...]", "Start a program on Culantro's libraries", runProgram},
    {"translate", "[FLAG...] FILE.cu", "Print the OpenCL C of a file's kernels", translate},
    {"tune", "[OPTION...]", "Find the fastest matrix product for a device", tune},
    {"cache", "[clear]", "Show or empty the cache of built kernels", manageCache},
});

void printUsage(std::FILE* file) {
  std::fputs("usage: culantro COMMAND | --help | --version\n\n", file);
  for (const Command& command : kCommands)
    std::fprintf(file, "  %-10s%-19s%s\n", command.name, command.operands, command.purpose);
}

int run(const Command& command, Arguments arguments) {
  if (!arguments.empty() && std::string_view(arguments[0]) == "--help" && command.run != tune) {
    std::printf("usage: culantro %s %s\n%s.\n%s", command.name, command.operands, command.purpose,
                command.options);
    return 0;
  }
  int status = 0;
  try {
    status = command.run(arguments);
  } catch (const std::exception& error) {
    culantro::core::warn(error.what());
    return 1;
  }
  if (status == kUsageError)
    std::fprintf(stderr, "usage: culantro %s %s\n", command.name, command.operands);
  return status;
}

} // namespace

int main(int count, char** words) {
  const std::string name = count > 1 ? words[1] : "";
  if (name == "--help" || name == "-h" || name == "help") {
    printUsage(stdout);
    return 0;
  }
  if (name == "--version") {
    std::puts("Culantro " CULANTRO_VERSION);
    return 0;
  }
  for (const Command& command : kCommands)
    if (name == command.name) return run(command, Arguments(words + 2, count - 2));
  if (!name.empty()) culantro::core::warn("unknown command '" + name + "'");
  printUsage(stderr);
  return kUsageError;
}

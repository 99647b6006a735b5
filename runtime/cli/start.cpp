// The commands that hand over to another program.
#include "runtime/cli/commands.h"
#include "runtime/core/disk_cache.h"
#include "runtime/core/log.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <unistd.h>
#include <vector>

namespace culantro::cli {
namespace {

/// Returns only on failure, with the status that a shell would give.
int become(std::vector<std::string> words, Arguments more) {
  words.insert(words.end(), more.begin(), more.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
  execvp(pointers[0], pointers.data());
  const int error = errno;
  core::warn("cannot run " + words[0] + ": " + std::strerror(error));
  return error == ENOENT ? 127 : 126;
}

/// Adds to a list with colons, unless an outer `culantro run` has done so.
void prepend(const char* variable, const std::string& item) {
  const char* value = std::getenv(variable);
  const std::string old = value ? value : "";
  if ((old + ":").starts_with(item + ":")) return;
  setenv(variable, (old.empty() ? item : item + ":" + old).c_str(), 1);
}

} // namespace

int runProgram(Arguments arguments) {
  if (!arguments.empty() && std::string_view(arguments[0]) == "--")
    arguments = arguments.subspan(1);
  if (arguments.empty()) return kUsageError;
  const std::string& toolkit = core::toolkitDirectory();
  prepend("LD_LIBRARY_PATH", toolkit + "/lib64");
  // Build systems and Python packages look for the toolkit in these; libexec has our ptxas.
  prepend("PATH", toolkit + "/bin:" + toolkit + "/libexec");
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) setenv(variable, toolkit.c_str(), 1);
  // The loader's path does not beat an rpath, or a library that is opened by its full name.
  prepend("LD_AUDIT", toolkit + "/lib64/libculantro_redirect.so");
  // An auditor leaves libraries only the spare thread-local storage, which jemalloc would overrun.
  prepend("GLIBC_TUNABLES", "glibc.rtld.optional_static_tls=8192");
  // CUDA 13 builds nothing for an older device, and programs check.
  setenv("CULANTRO_COMPUTE_CAPABILITY", "7.5+", 0);
  return become({}, arguments);
}

int translate(Arguments arguments) {
  if (arguments.empty()) return kUsageError;
  return become({core::toolkitDirectory() + "/bin/nvcc", "--culantro-translate"}, arguments);
}

int tune(Arguments arguments) {
  return become({core::toolkitDirectory() + "/libexec/culantro-tune"}, arguments);
}

} // namespace culantro::cli

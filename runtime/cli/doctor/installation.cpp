// The checks of the toolkit's own files.
#include "runtime/cli/doctor/checks.h"
#include "runtime/core/compiler.h"
#include "runtime/core/disk_cache.h"

#include <cstdio>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <map>
#include <set>

namespace culantro::cli {
namespace {

namespace fs = std::filesystem;

/// What follows `prefix` on the line of `text` that starts with it, or nothing.
std::string after(std::string_view prefix, std::string_view text) {
  for (const std::string& line : split(text, '\n'))
    if (line.starts_with(prefix)) return line.substr(prefix.size());
  return "";
}

/// Prints the file that a loaded library came from, whose name has its version.
void printFileOf(const char* soname) {
  void* library = dlopen(soname, RTLD_NOW | RTLD_NOLOAD);
  link_map* loaded = nullptr;
  if (library && dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) == 0)
    std::printf("%s\n", fs::canonical(loaded->l_name).c_str());
}

int loadLibraries() {
  const fs::path folder = core::toolkitDirectory() + "/lib64";
  std::set<fs::path> libraries{folder / "libcudart.so.13", folder / "libcuda.so.1"};
  for (const fs::path& path : fs::directory_iterator(folder))
    if (path.extension() == ".so") libraries.insert(path);
  int status = 0;
  for (const fs::path& path : libraries) {
    if (dlopen(path.c_str(), RTLD_NOW)) continue;
    std::printf("%s: %s\n", path.filename().c_str(), dlerror());
    status = 1;
  }
  printFileOf("libOpenCL.so.1");
  printFileOf("libclblast.so.1");
  return status;
}

} // namespace

void checkLibraries(const Children& children, Report& report) {
  const Outcome loaded = children.call(loadLibraries);
  if (loaded.status == 0)
    report.add(Verdict::Passed, "libraries", "all of lib64 loads, with these", loaded.output);
  else
    report.add(loaded, "libraries", "loading lib64");
}

void checkCompiler(const Children& children, Report& report) {
  const Outcome version = children.run({core::compilerPath(), "--version"});
  if (version.status != 0)
    return report.add(version, "compiler",
                      "nvcc does not start, so only programs that are already compiled can run",
                      Verdict::Warning);
  const std::string chosen = variable("NVCC_CCBIN");
  const std::string host = chosen.empty()             ? "g++"
                           : fs::is_directory(chosen) ? chosen + "/g++"
                                                      : chosen;
  const Outcome hostVersion = children.run({host, "--version"});
  const core::ScratchDirectory scratch;
  const Outcome built = children.run(
      {core::compilerPath(), "-o", scratch / "program",
       scratch.write("program.cu", "#include <vector>\n"
                                   "__global__ void root(float* x) { *x = sqrtf(*x); }\n"
                                   "int main() { return std::vector<int>().size(); }\n")});
  if (built.status != 0 && hostVersion.status != 0)
    return report.add(hostVersion, "compiler", "nvcc needs a host compiler, such as g++",
                      Verdict::Warning);
  report.add(built, "compiler",
             "compiling and linking with LLVM " + after("Built with LLVM ", version.output) +
                 " and " +
                 (hostVersion.status == 0 ? after("", hostVersion.output) : std::string("c++")));
}

void checkCccl(const Children& children, Report& report) {
  const core::ScratchDirectory scratch;
  const Outcome found = children.run({core::compilerPath(), "-E", scratch.write("versions.cu", R"(
#if __has_include(<thrust/version.h>)
#include <thrust/version.h>
@Thrust THRUST_VERSION
#endif
#if __has_include(<cub/cub.cuh>)
@CUB present
#endif
#if __has_include(<cuda/std/atomic>)
@libcu++ present
#endif
)")});
  if (found.status != 0) return report.add(Verdict::Note, "thrust", "not checked without nvcc");
  const std::map<std::string, std::string> packages{
      {"Thrust", "libthrust-dev"}, {"CUB", "libcub-dev"}, {"libcu++", "libcu++-dev"}};
  std::string missing;
  for (const auto& [library, package] : packages)
    if (after("@" + library + " ", found.output).empty())
      missing += library + " is missing; its Debian package is " + package + "\n";
  if (!missing.empty())
    return report.add(Verdict::Warning, "thrust", "programs that include these will not compile",
                      missing);
  const int version = std::atoi(after("@Thrust ", found.output).c_str());
  report.add(Verdict::Passed, "thrust",
             "nvcc finds Thrust " + std::to_string(version / 100000) + "." +
                 std::to_string(version / 100 % 1000) + "." + std::to_string(version % 100) +
                 ", CUB and libcu++");
}

void checkCache(const Children& /*children*/, Report& report) {
  const std::string& folder = core::cacheDirectory();
  if (folder.empty())
    return report.add(Verdict::Warning, "cache", "it is off, so every run builds its kernels anew");
  const std::string value =
      std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  core::writeCache("doctor", "probe", value);
  if (core::readCache("doctor", "probe") == value)
    report.add(Verdict::Passed, "cache", folder);
  else
    report.add(Verdict::Warning, "cache",
               "cannot write in " + folder + ", so every run builds its kernels anew");
}

} // namespace culantro::cli

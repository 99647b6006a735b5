#include "runtime/cli/doctor/checks.h"
#include "runtime/core/disk_cache.h"

#include <array>
#include <filesystem>
#include <unistd.h>

namespace culantro::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kLibraries{"libcuda.so.1", "libcudart.so.13", "libcublas.so.13",
                                "libcudnn.so.9", "libnvidia-ml.so.1"};

/// The first file of this name in the folders that a variable lists.
std::string findIn(const char* list, const std::string& name) {
  for (const std::string& folder : split(variable(list), ':'))
    if (std::string path = (folder + "/").append(name); access(path.c_str(), F_OK) == 0)
      return path;
  return "";
}

bool isAnother(const std::string& path) {
  std::error_code missing;
  return !path.empty() &&
         !(fs::canonical(path, missing).string() + "/").starts_with(core::toolkitDirectory() + "/");
}

/// Reads lines of `ldconfig -p`, such as "\tlibm.so.6 (libc6,x86-64) => /lib/libm.so.6".
std::string findInSystem(const std::string& listing, const std::string& name) {
  for (const std::string& line : split(listing, '\n'))
    if (const size_t arrow = line.find("=> ");
        line.starts_with("\t" + name + " ") && arrow != std::string::npos)
      return line.substr(arrow + 3);
  return "";
}

} // namespace

void checkShadowing(const Children& children, Report& report) {
  bool alone = true;
  const auto say = [&](Verdict verdict, const char* text, const std::string& paths) {
    if (paths.empty()) return;
    alone = false;
    report.add(verdict, "shadowing", text, paths);
  };
  const auto ifAnother = [](const std::string& path) { return isAnother(path) ? path + "\n" : ""; };

  std::string tools = ifAnother(findIn("PATH", "nvcc"));
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDACXX", "CUDAToolkit_ROOT"})
    if (isAnother(variable(name))) tools += name + ("=" + variable(name)) + "\n";
  say(Verdict::Warning, "builds will take another toolkit, unless `culantro run` starts them",
      tools);

  const std::string listing = children.run({"/sbin/ldconfig", "-p"}).output;
  std::string searchedFirst;
  std::string inSystem;
  for (const char* name : kLibraries) {
    const std::string found = findIn("LD_LIBRARY_PATH", name);
    searchedFirst += ifAnother(found);
    if (found.empty()) inSystem += ifAnother(findInSystem(listing, name));
  }
  say(Verdict::Warning, "LD_LIBRARY_PATH gives these to programs that our nvcc did not link",
      searchedFirst);
  say(Verdict::Note,
      "programs that were not built with Culantro load these, unless `culantro run` starts them",
      inSystem);
  if (alone) report.add(Verdict::Passed, "shadowing", "no other CUDA toolkit comes first");
  if (findIn("PATH", "nvcc").empty())
    report.add(Verdict::Note, "shadowing",
               "no nvcc is on PATH; `culantro run make` puts ours there");
}

} // namespace culantro::cli

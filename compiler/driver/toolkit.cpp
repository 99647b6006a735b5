#include "compiler/driver/toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <cstdlib>

namespace culantro::driver {
namespace {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Whether `directory` holds the headers or libraries of a toolkit that has a folder to itself.
/// One installed into /usr or a conda environment shares its folders with other packages.
bool belongsToNvidia(StringRef directory) {
  const auto holds = [directory](const char* name) { return fs::exists(directory + "/" + name); };
  if (!holds("crt/host_config.h") && !holds("libcudart.so") && !holds("libcudart_static.a") &&
      !holds("libcuda.so"))
    return false;
  llvm::SmallString<256> real;
  if (fs::real_path(directory, real)) return false;
  for (StringRef root = real; root.size() > 1; root = path::parent_path(root)) {
    if (root == toolkitDirectory()) return false;
    if (fs::exists(root + "/bin/ptxas")) return root != "/usr" && !fs::exists(root + "/conda-meta");
  }
  return false;
}

/// Drops NVIDIA's folders from the search flags of a host compiler. Ours go too: they are added
/// later as system folders.
void filterFlags(Words& flags) {
  Words kept;
  for (size_t i = 0; i < flags.size(); ++i) {
    StringRef directory = flags[i];
    const bool searches = directory.consume_front("-I") || directory.consume_front("-isystem") ||
                          directory.consume_front("-L");
    const bool separate = searches && directory.empty() && i + 1 < flags.size();
    if (separate) directory = flags[i + 1];
    if (searches && (belongsToNvidia(directory) || fs::equivalent(directory, includeDirectory())))
      i += separate;
    else
      kept.push_back(flags[i]);
  }
  flags = std::move(kept);
}

void filterSearchPath(const char* variable) {
  const char* value = std::getenv(variable);
  if (!value) return;
  llvm::SmallVector<StringRef> directories;
  StringRef(value).split(directories, ':');
  llvm::erase_if(directories, belongsToNvidia);
  if (directories.empty())
    unsetenv(variable);
  else
    setenv(variable, llvm::join(directories, ":").c_str(), 1);
}

} // namespace

const std::string& toolkitDirectory() {
  static const std::string directory =
      path::parent_path(path::parent_path(fs::getMainExecutable("nvcc", nullptr))).str();
  return directory;
}

Words includeFlags(const Options& options) {
  Words flags{"-isystem", includeDirectory()};
  if (options.systemCccl) return flags;
  const std::string fetched = toolkitDirectory() + "/third_party/cccl";
  if (!fs::equivalent(ccclDirectory(), fetched)) append(flags, {"-isystem", ccclDirectory()});
  // The release that the build fetches refuses standards before C++17.
  const StringRef year = StringRef(options.standard).take_back(2);
  if (!llvm::is_contained({"98", "03", "11", "14"}, year)) append(flags, {"-isystem", fetched});
  return flags;
}

bool isLinkToNvidiaHeader(const std::string& header) {
  // Such links name a header, or a folder of them. Thrust and its relatives may come from anywhere.
  for (const StringRef link : {StringRef(header), path::parent_path(header)}) {
    llvm::SmallString<256> real;
    if (fs::is_symlink_file(link) && !fs::real_path(link, real) && path::filename(link) != "cccl" &&
        belongsToNvidia(path::parent_path(real)))
      return true;
  }
  return false;
}

void hideNvidiaToolkit(Options& options) {
  filterFlags(options.preprocessorFlags);
  filterFlags(options.hostFlags);
  std::erase_if(options.libraryDirectories, belongsToNvidia);
  for (Input& input : options.inputs)
    if (input.language == Language::Binary && belongsToNvidia(path::parent_path(input.text)))
      input.text = libraryDirectory() + "/" + path::filename(input.text).str();
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"})
    filterSearchPath(variable);
}

} // namespace culantro::driver

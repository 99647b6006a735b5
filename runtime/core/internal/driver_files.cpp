#include "runtime/core/internal/driver_files.h"

#include <cstdlib>
#include <dlfcn.h>
#include <fstream>

namespace culantro::core {
namespace {

namespace fs = std::filesystem;

fs::path chosenVendors(const fs::path& usual) {
  for (const char* name : {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"})
    if (const char* value = std::getenv(name); value && *value != '\0') return value;
  return usual;
}

} // namespace

std::set<fs::path> driverFiles() {
  const fs::path usual = "/etc/OpenCL/vendors";
  const fs::path chosen = chosenVendors(usual);
  std::error_code missing;
  if (chosen.extension() == ".icd")
    return {!chosen.has_parent_path() && fs::exists(usual / chosen, missing) ? usual / chosen
                                                                             : chosen};
  if (chosen.filename().string().find(".so") != std::string::npos) return {chosen};
  std::set<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(chosen, missing))
    if (file.extension() == ".icd") files.insert(file);
  return files;
}

std::string libraryNamedBy(const fs::path& driverFile) {
  if (driverFile.extension() != ".icd") return driverFile;
  std::string library;
  std::getline(std::ifstream(driverFile), library);
  return library;
}

void shieldDriversFromOtherLlvm() {
  // Only when needed, since a driver loaded this way also passes over a replaced malloc.
  if (!dlsym(RTLD_DEFAULT, "_ZN4llvm2cl6Option11addArgumentEv")) return;
  for (const fs::path& file : driverFiles())
    if (const std::string library = libraryNamedBy(file); !library.empty())
      dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_DEEPBIND);
}

} // namespace culantro::core

// The OpenCL drivers that the ICD loader will load.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace culantro::core {

/// As ocl-icd reads its setting: a folder of .icd files, one such file, or a library.
std::set<std::filesystem::path> driverFiles();
std::string libraryNamedBy(const std::filesystem::path& driverFile);

/// TensorFlow exports an LLVM of its own, to which a driver's would bind, and crash. In such a
/// process this loads the drivers before the ICD loader does, so that they prefer their own
/// symbols.
void shieldDriversFromOtherLlvm();

} // namespace culantro::core

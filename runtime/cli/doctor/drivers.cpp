// The checks of what lies below us: the kernel's GPUs and the OpenCL drivers.
#include "runtime/cli/doctor/checks.h"
#include "runtime/core/compiler.h"
#include "runtime/core/internal/driver_files.h"
#include "runtime/core/internal/hardware.h"

#include <array>
#include <cstdio>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <set>
#include <unistd.h>

namespace culantro::cli {
namespace {

namespace fs = std::filesystem;

/// What gives OpenCL on the GPUs of each kernel driver.
constexpr auto kOpenClDrivers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"amdgpu", "rocm-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi"},
    {"i915", "intel-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=iris"},
    {"xe", "intel-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=iris"},
    {"nvidia", "nvidia-opencl-icd"},
    {"nouveau", "mesa-opencl-icd with RUSTICL_ENABLE=nouveau"},
    {"panfrost", "mesa-opencl-icd with RUSTICL_ENABLE=panfrost"},
    {"panthor", "mesa-opencl-icd with RUSTICL_ENABLE=panfrost"},
    {"asahi", "mesa-opencl-icd with RUSTICL_ENABLE=asahi"},
});

std::set<fs::path> filesIn(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

/// Prints the devices of the one driver that the loader has been told of.
int listDevicesOf(const std::string& library) {
  if (library.empty() || !dlopen(library.c_str(), RTLD_LAZY)) {
    std::puts(library.empty() ? "it names no library" : dlerror());
    return 1;
  }
  for (const core::Hardware& hardware : core::probeHardware()) {
    const core::DeviceProperties& device = hardware.properties;
    std::printf("%s (%s %s)\n", device.name.c_str(), device.platform.c_str(),
                device.driverVersion.c_str());
  }
  return 0;
}

} // namespace

void checkGpuFiles(const std::string& root, Report& report) {
  const auto checkAccess = [&](const std::string& file) {
    if (access(file.c_str(), R_OK | W_OK) != 0)
      report.add(Verdict::Warning, "drivers",
                 "cannot open " + file +
                     (fs::exists(file) ? "; join the group that owns it, usually `render`"
                                       : "; a container must be given this device"));
  };
  for (const fs::path& node : filesIn(root + "/sys/class/drm")) {
    const std::string name = node.filename();
    if (!name.starts_with("renderD")) continue;
    std::error_code unbound;
    const std::string driver = fs::read_symlink(node / "device/driver", unbound).filename();
    std::string text = name + " is a GPU of the kernel's driver " + driver;
    for (const auto& [known, packages] : kOpenClDrivers)
      if (driver == known) text.append("; its OpenCL is ").append(packages);
    report.add(Verdict::Note, "drivers", text);
    if (driver != "nvidia") checkAccess((root + "/dev/dri/").append(name));
  }
  if (fs::exists(root + "/dev/kfd")) checkAccess(root + "/dev/kfd");
}

void checkDrivers(const Children& children, Report& report) {
  checkGpuFiles("", report);
  std::set<fs::path> files = core::driverFiles();
  for (const std::string& library : split(variable("OCL_ICD_FILENAMES"), ':'))
    files.insert(library);
  if (files.empty()) report.add(Verdict::Warning, "drivers", "no .icd file names an OpenCL driver");
  for (const fs::path& file : files) {
    const std::string library = core::libraryNamedBy(file);
    // Each loader reads one or both of these, and Khronos's older ones need the slash.
    const core::ScratchDirectory vendors;
    std::ignore = vendors.write("only.icd", library + "\n");
    const Outcome listed = children.call([&] { return listDevicesOf(library); },
                                         {"OCL_ICD_VENDORS=" + vendors / "",
                                          "OCL_ICD_FILENAMES=" + library, "CULANTRO_LOG=devices"});
    // The loader passes over a driver that it cannot load; one that crashes takes the program
    // along.
    if (listed.status != 0)
      report.add(listed, "drivers", file, listed.status == 1 ? Verdict::Warning : Verdict::Failed);
    else if (listed.output.empty())
      report.add(Verdict::Note, "drivers", file.string() + " offers no device");
    else
      report.add(Verdict::Passed, "drivers", file.string(), listed.output);
  }
}

} // namespace culantro::cli

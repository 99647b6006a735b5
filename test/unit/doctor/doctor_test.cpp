#include "runtime/cli/doctor/checks.h"
#include "runtime/core/compiler.h"

#include <filesystem>
#include <gmock/gmock.h>

namespace culantro::cli {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Children, KeepMoreOutputThanAPipeHolds) {
  const Outcome outcome =
      Children(std::chrono::seconds(60)).run({"sh", "-c", "seq $LAST; exit 3"}, {"LAST=100000"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(split(outcome.output, '\n').size(), 100000U);
}

TEST(GpuFiles, NameTheDriverToInstallAndWhatCannotBeOpened) {
  const core::ScratchDirectory root;
  for (const auto& [node, driver] : {std::pair{"renderD128", "amdgpu"}, {"renderD129", "i915"}}) {
    const fs::path device = fs::path(root / "sys/class/drm") / node / "device";
    fs::create_directories(device);
    fs::create_symlink(fs::path("../drivers") / driver, device / "driver");
  }
  fs::create_directories(root / "dev/dri");
  std::ignore = root.write("dev/dri/renderD128", "");

  Report report;
  testing::internal::CaptureStdout();
  checkGpuFiles(root / ".", report);
  const std::vector<std::string> lines = split(testing::internal::GetCapturedStdout(), '\n');
  EXPECT_THAT(lines, testing::ElementsAre(HasSubstr("amdgpu; its OpenCL is rocm-opencl-icd"),
                                          HasSubstr("i915; its OpenCL is intel-opencl-icd"),
                                          HasSubstr("renderD129; a container must be given")));
}

} // namespace
} // namespace culantro::cli

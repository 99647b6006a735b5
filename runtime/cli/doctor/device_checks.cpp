#include "runtime/cli/doctor/checks.h"
#include "runtime/core/disk_cache.h"

#include <array>
#include <cstdio>

namespace culantro::cli {
namespace {

constexpr const char* kPortable = "CULANTRO_PROFILE=portable";
constexpr const char* kNative = "CULANTRO_FORM=native";
constexpr const char* kClblast = "CULANTRO_GEMM=clblast";

constexpr auto kChecks = std::to_array<DeviceCheck>({
    {"launch", "a first kernel, and printf", "launch"},
    {"memory", "copies, fills, variables and stored pointers", "memory"},
    {"plain-memory", "the same with OpenCL 1.2's buffers alone", "memory", kPortable},
    {"host-memory", "managed and pinned memory", "host-memory"},
    {"streams", "streams that share a buffer, and events", "streams"},
    {"relay", "launches that another thread enqueues", "relay", "CULANTRO_RELAY=always"},
    {"atomics", "atomics of 32 and 64 bits, global and shared", "atomics"},
    {"rounding", "correctly rounded float division and square root", "rounding"},
    {"denormals", "float denormals", "denormals"},
    {"doubles", "double arithmetic and functions", "doubles"},
    {"loops", "a loop of 200,000 rounds", "loops"},
    {"barriers", "barriers after some threads have returned", "barriers"},
    {"native-warps", "the device's own shuffles and votes", "warps", kNative},
    {"lockstep-warps", "shuffles and votes through local memory", "warps",
     "CULANTRO_FORM=lockstep"},
    {"resumable-warps", "the same in the resumable form", "warps", "CULANTRO_FORM=resumable"},
    {"large-blocks", "blocks of 1024 threads", "large-blocks"},
    {"large-shared", "48 and 96 KiB of shared memory", "large-shared"},
    {"gemm", "cuBLAS's SGEMM with our kernels", "gemm", "CULANTRO_GEMM=own"},
    {"clblast", "cuBLAS's SGEMM with CLBlast's", "gemm", kClblast},
});

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// False if the device is not worth another check.
bool runCheck(const DeviceCheck& check, const std::string& device, const Children& children,
              Report& report) {
  // GEMM has a program to itself, so that the others run where CLBlast is missing.
  const std::string program = core::toolkitDirectory() + "/libexec/self-test" +
                              (std::string_view(check.test) == "gemm" ? "-gemm" : "");
  Environment environment{"CULANTRO_LOG=devices,launches,errors", "CULANTRO_TRACE"};
  if (check.setting) environment.emplace_back(check.setting);
  Outcome outcome = children.run({program, device, check.test}, environment);
  const bool isFirst = std::string_view(check.test) == "launch";
  if (isFirst && outcome.status == 0 && !has(outcome.output, "thread 5 of block 2 has 1.50\n"))
    outcome.trouble = "the kernel's line is missing or wrong";

  if (check.setting == kNative && outcome.status == 0 && !has(outcome.output, "native form")) {
    report.add(Verdict::Note, check.name,
               has(outcome.output, "failed the self-test")
                   ? "the device's own shuffles give wrong results, so they are not used"
                   : "the device has no shuffle of 32 lanes");
  } else if (check.setting == kClblast && outcome.status != 0 &&
             has(outcome.output, "CLBlast before")) {
    report.add(outcome, check.name, "this old CLBlast fails here, and is used only if you ask",
               Verdict::Warning);
  } else {
    report.add(outcome, check.name, check.subject);
  }
  return !isFirst || outcome.status == 0;
}

} // namespace

std::span<const DeviceCheck> deviceChecks() { return kChecks; }

void checkDevices(std::span<const DeviceCheck> checks, const Children& children, Report& report) {
  const Outcome listing = children.run({core::toolkitDirectory() + "/bin/culantro", "devices"});
  std::printf("\n");
  if (listing.status != 0) return report.add(listing, "devices", "finding a device");
  std::printf("%s", listing.output.c_str());
  for (const std::string& line : split(listing.output, '\n')) {
    int device = 0;
    if (std::sscanf(line.c_str(), "Device %d:", &device) != 1) continue;
    std::printf("\nSelf-test of device %d\n", device);
    for (const DeviceCheck& check : checks) {
      if (runCheck(check, std::to_string(device), children, report)) continue;
      if (checks.size() > 1) report.add(Verdict::Note, check.name, "the other checks were not run");
      break;
    }
  }
}

} // namespace culantro::cli

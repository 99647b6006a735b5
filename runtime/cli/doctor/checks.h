// What `culantro doctor` checks. This process never loads an OpenCL driver; its children do.
#pragma once

#include "runtime/cli/doctor/report.h"

#include <span>

namespace culantro::cli {

void checkLibraries(const Children& children, Report& report);
void checkCompiler(const Children& children, Report& report);
void checkCccl(const Children& children, Report& report);
void checkCache(const Children& children, Report& report);
/// Looks for another toolkit's programs and libraries that would be taken before ours.
void checkShadowing(const Children& children, Report& report);
/// Loads each installed OpenCL driver alone.
void checkDrivers(const Children& children, Report& report);

/// Says which GPUs the kernel knows, and whether this user may open them. `root` holds dev and sys.
void checkGpuFiles(const std::string& root, Report& report);

/// One run of a program of runtime/self_test.
struct DeviceCheck {
  const char* name;
  const char* subject;
  /// The test's name in that program.
  const char* test;
  /// A variable to set, or null.
  const char* setting = nullptr;
};
std::span<const DeviceCheck> deviceChecks();
/// Describes each visible device, and runs these on it.
void checkDevices(std::span<const DeviceCheck> checks, const Children& children, Report& report);

} // namespace culantro::cli

// Decides how a launch runs on a device: the form, the work-group, and where shared memory lies.
#pragma once

#include "runtime/core/internal/hardware.h"
#include "runtime/core/module.h"

#include <algorithm>
#include <span>

namespace culantro::core {

/// Numbered as CULANTRO_POINTERS.
enum class Pointers : uint8_t { Virtual = 0, Real = 1, RealAsIntegers = 2, RealAsOffsets = 3 };

/// What distinguishes the builds of one kernel for one device.
struct Recipe {
  uint32_t form = 0; ///< Index into Kernel::forms.
  Pointers pointers = Pointers::Virtual;
  bool folded = false;
  bool sharedInGlobal = false;
  bool fixedGroup = false;
  Dim3 group; ///< Only with fixedGroup.
  uint32_t slabs = 0;
  uint32_t threadsPerItem = 0;
  uint32_t stackBytes = 0;
  bool operator==(const Recipe&) const = default;
};

/// What is known of one form on one device. Builds and launches that fall short lower it.
struct FormLimits {
  bool usable = true;
  uint32_t groupItems = 0;
  uint32_t fixedGroupItems = 0;
  size_t localBytes = 0;
};

struct Plan {
  Recipe recipe;
  Dim3 group; ///< The work-group. A folded one has only x.
  size_t exchangeBytes = 0;
  size_t localBytes = 0; ///< All that the work-group uses.
  bool oneBlockAtATime = false;
  /// Why the first form was passed over, or null.
  const char* obstacle = nullptr;
};

inline bool hasArgument(const image::Form& form, image::ArgumentKind kind) {
  return std::ranges::count(form.arguments, kind, &image::Argument::kind) != 0;
}

inline bool hasArgument(const image::Kernel& kernel, image::ArgumentKind kind) {
  return std::ranges::any_of(kernel.forms,
                             [&](const auto& form) { return hasArgument(form, kind); });
}

/// The limits to start from. `metNeeds` are image::Need bits.
FormLimits initialLimits(const Hardware& hardware, const image::Form& form, uint32_t metNeeds);

/// Leaves the recipe's pointers, slabs and stack to the caller. Empty if no form can run.
std::optional<Plan> planLaunch(const Hardware& hardware, const image::Kernel& kernel,
                               std::span<const FormLimits> limits, const LaunchShape& shape);

/// Lowers the limits so that a plan which the driver refused is not made again.
void retreat(FormLimits& limits, const Plan& plan);

WarpSource warpSourceOf(const Hardware& hardware, const image::Form& form);
std::string buildOptions(const Hardware& hardware, const image::Image& image,
                         const image::Kernel& kernel, const Recipe& recipe);
/// For the log: the form, the reason for it, and the launch's shape.
std::string describe(const image::Kernel& kernel, const Plan& plan);

/// How many work-items one dimension of a launch may have on every driver.
inline constexpr uint64_t kLargestRange = 0xffff'ffff;

} // namespace culantro::core

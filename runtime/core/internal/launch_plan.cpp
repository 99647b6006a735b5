#include "runtime/core/internal/launch_plan.h"

#include "runtime/core/internal/support.h"

#include <bit>

namespace culantro::core {
namespace {

using image::FormKind;

constexpr uint32_t kWarpLanes = 32;

bool fitsDirectly(const Hardware& hardware, const LaunchShape& shape) {
  const Dim3& block = shape.block;
  const Dim3& grid = shape.grid;
  // A device that takes larger groups of a fixed size reports its extents for the others.
  const bool extentsHold = hardware.fixedGroupItems == hardware.groupItems;
  const Dim3& extent = hardware.groupExtent;
  return (!extentsHold || (block.x <= extent.x && block.y <= extent.y && block.z <= extent.z)) &&
         uint64_t{grid.x} * block.x <= kLargestRange;
}

bool suitsRows(const Hardware& hardware, const image::Form& form, const Dim3& block) {
  return form.needsRowsOfWholeWarps == 0 || block.x % kWarpLanes == 0 ||
         (form.kind == FormKind::Native &&
          (hardware.offeredNeeds() & image::NeedsIndependentLanes) != 0);
}

/// A block that is a launch of its own starts after all earlier ones have ended, so it needs no
/// promise that they make progress.
bool runsBlocksSerially(const Hardware& hardware, const image::Form& form) {
  if (hardware.serialBlocks == SerialBlocks::All) return true;
  if (hardware.serialBlocks == SerialBlocks::None && !hardware.quirks.has(Quirk::LimitsLoops))
    return false;
  return hasArgument(form, image::ArgumentKind::BlockCounter) ||
         (!hardware.wideAtomics && hasArgument(form, image::ArgumentKind::Locks));
}

std::optional<Plan> planForm(const Hardware& hardware, const image::Kernel& kernel, uint32_t index,
                             const FormLimits& limits, const LaunchShape& shape) {
  const image::Form& form = kernel.forms[index];
  const auto threads = static_cast<uint32_t>(shape.block.volume());
  const bool tooLarge = threads > limits.fixedGroupItems;
  Plan plan;
  plan.exchangeBytes =
      form.exchangeFixedBytes + (form.exchangeBytesPerThread * roundUp(threads, kWarpLanes));
  if (!limits.usable || plan.exchangeBytes > limits.localBytes ||
      (tooLarge && !form.threadsMayShareWorkItems()) || !suitsRows(hardware, form, shape.block))
    return std::nullopt;

  Recipe& recipe = plan.recipe;
  recipe.form = index;
  const size_t sharedBytes = kernel.staticSharedBytes + shape.dynamicSharedBytes;
  recipe.sharedInGlobal = sharedBytes + plan.exchangeBytes > limits.localBytes &&
                          hasArgument(form, image::ArgumentKind::Shared);
  plan.localBytes = plan.exchangeBytes + (recipe.sharedInGlobal ? 0 : sharedBytes);

  // Only CUDA's own hardware is known to cut a block of several rows into warps as CUDA does.
  const bool needsOneRow = form.kind == FormKind::Native && threads != shape.block.x &&
                           warpSourceOf(hardware, form) != WarpSource::Ptx;
  plan.oneBlockAtATime = runsBlocksSerially(hardware, form);
  recipe.folded = form.kind == FormKind::Resumable || tooLarge || plan.oneBlockAtATime ||
                  recipe.sharedInGlobal || needsOneRow || !fitsDirectly(hardware, shape);
  const auto threadsPerItem = static_cast<uint32_t>(divideUp(threads, limits.fixedGroupItems));
  const auto items = static_cast<uint32_t>(divideUp(threads, threadsPerItem));
  if (form.kind == FormKind::Resumable) recipe.threadsPerItem = threadsPerItem;
  plan.group = recipe.folded ? Dim3{items} : shape.block;
  recipe.fixedGroup = items > limits.groupItems;
  if (recipe.fixedGroup) recipe.group = plan.group;
  return plan;
}

const char* formName(FormKind kind) {
  switch (kind) {
  case FormKind::Plain: return "plain";
  case FormKind::Native: return "native";
  case FormKind::Lockstep: return "lockstep";
  case FormKind::Resumable: return "resumable";
  }
  return "unknown";
}

bool fencesDevice(const image::Image& image, const image::Form& form) {
  return std::ranges::any_of(form.preludeParts, [&](uint32_t part) {
    return contains(image.prelude[part], "void fence_device(");
  });
}

} // namespace

FormLimits initialLimits(const Hardware& hardware, const image::Form& form, uint32_t metNeeds) {
  // The resumable form has two barriers, whatever the kernel.
  constexpr uint32_t kManyBarriers = 80;
  const bool buildsTooSlowly =
      form.barrierCount > kManyBarriers && hardware.quirks.has(Quirk::BuildsBarriersSlowly);
  return {(form.needs & ~metNeeds) == 0 && !buildsTooSlowly, hardware.groupItems,
          hardware.fixedGroupItems, hardware.localBytes};
}

std::optional<Plan> planLaunch(const Hardware& hardware, const image::Kernel& kernel,
                               std::span<const FormLimits> limits, const LaunchShape& shape) {
  for (const bool forcedOnly : {true, false}) {
    if (forcedOnly && !hardware.forcedForm) continue;
    for (uint32_t index = 0; index < limits.size(); ++index) {
      if (forcedOnly && kernel.forms[index].kind != hardware.forcedForm) continue;
      std::optional<Plan> plan = planForm(hardware, kernel, index, limits[index], shape);
      if (!plan) continue;
      if (forcedOnly) {
        plan->obstacle = "CULANTRO_FORM asks for it";
      } else if (index > 0 && !suitsRows(hardware, kernel.forms[index - 1], shape.block)) {
        plan->obstacle = "the block's rows are not whole warps";
      } else if (index > 0) {
        plan->obstacle = limits[index - 1].usable ? "the block does not fit one work-group"
                                                  : "the device is not suited to a faster form";
      }
      return plan;
    }
  }
  return std::nullopt;
}

void retreat(FormLimits& limits, const Plan& plan) {
  const auto items = static_cast<uint32_t>(plan.group.volume());
  const uint32_t fewer = std::bit_ceil(items) / 2;
  if (!plan.recipe.fixedGroup) {
    // Told the size, a compiler can fit its registers to it.
    limits.groupItems = fewer;
  } else if (plan.localBytes > plan.exchangeBytes &&
             plan.localBytes + kKibibyte > limits.localBytes) {
    limits.localBytes = plan.localBytes - 1;
  } else {
    limits.fixedGroupItems = std::max(fewer, 1U);
    limits.groupItems = std::min(limits.groupItems, fewer / 2);
    limits.usable = fewer != 0;
  }
}

WarpSource warpSourceOf(const Hardware& hardware, const image::Form& form) {
  if (form.kind != FormKind::Native) return WarpSource::None;
  return form.needs != 0 || hardware.warp == WarpSource::Ptx ? hardware.warp : WarpSource::None;
}

std::string buildOptions(const Hardware& hardware, const image::Image& image,
                         const image::Kernel& kernel, const Recipe& recipe) {
  const WarpSource warp = warpSourceOf(hardware, kernel.forms[recipe.form]);
  // Khronos's sub-group functions, and a fence for the whole device, came with OpenCL C 2.0.
  const bool hasOwnFence = hardware.ptxArchitecture != 0 || hardware.warp == WarpSource::Amd;
  const bool needsLater = warp == WarpSource::SubGroups ||
                          (!hasOwnFence && fencesDevice(image, kernel.forms[recipe.form]));
  std::string options = "-w -cl-std=CL" + (needsLater ? hardware.newestLanguage : "1.2");
  if (hardware.quirks.has(Quirk::OptimizerOutrunsDevice)) options += " -cl-opt-disable";
  if (hardware.exactDivide) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (image.flushDenormals != 0) options += " -cl-denorms-are-zero";
  if (const uint64_t resident = uint64_t{kernel.minBlocks} * roundUp(kernel.maxThreads, kWarpLanes);
      resident != 0 && hardware.ptxArchitecture != 0) {
    // What __launch_bounds__ means on CUDA's hardware, which hands out registers in eights.
    const uint64_t registers = roundDown(hardware.properties.registersPerBlock / resident, 8);
    if (registers >= 32)
      options += " -cl-nv-maxrregcount=" + std::to_string(std::min<uint64_t>(registers, 255));
  }
  const auto define = [&](const char* name, auto value) {
    if (const auto number = static_cast<uint32_t>(value); number != 0)
      options += std::string(" -DCULANTRO_") + name + "=" + std::to_string(number);
  };
  define("POINTERS", recipe.pointers);
  define("SLABS", recipe.slabs);
  define("CPU", hardware.properties.isCpu);
  define("FP64", hardware.doubles);
  define("INT64_ATOMICS", hardware.wideAtomics);
  define("FAST_FMA", hardware.fastFma);
  define("EXACT_DIVIDE", hardware.exactDivide);
  define("FLUSH", image.flushDenormals);
  define("BUILTINS_FLUSH", hardware.quirks.has(Quirk::BuiltinsFlushDenormals));
  define("HIDE_CONSTANTS", hardware.quirks.has(Quirk::MishandlesConstants));
  define("FENCE_WAITS", hardware.quirks.has(Quirk::FenceWaits));
  define("PTX", hardware.ptxArchitecture);
  define("WARP", warp);
  define("FOLDED", recipe.folded);
  define("THREADS_PER_ITEM", recipe.threadsPerItem);
  define("SHARED_IN_GLOBAL", recipe.sharedInGlobal);
  define("STACK_BYTES", recipe.stackBytes);
  if (recipe.fixedGroup) {
    define("WORK_GROUP_X", recipe.group.x);
    define("WORK_GROUP_Y", recipe.group.y);
    define("WORK_GROUP_Z", recipe.group.z);
  }
  return options;
}

std::string describe(const image::Kernel& kernel, const Plan& plan) {
  const image::Form& form = kernel.forms[plan.recipe.form];
  std::string reasons = plan.obstacle ? plan.obstacle : "";
  if (!form.reason.empty()) reasons += (reasons.empty() ? "" : "; ") + form.reason;
  std::string text = std::string(formName(form.kind)) + " form";
  if (!reasons.empty()) text += " (" + reasons + ")";
  if (plan.recipe.folded) text += ", folded onto " + std::to_string(plan.group.x) + " work-items";
  if (plan.oneBlockAtATime) text += ", one block at a time";
  if (plan.recipe.sharedInGlobal) text += ", shared memory in global memory";
  return text;
}

} // namespace culantro::core

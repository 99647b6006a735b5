#include "runtime/core/internal/built_kernel.h"

#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/program.h"
#include "runtime/core/internal/warp_test.h"
#include "runtime/core/log.h"

namespace culantro::core {
namespace {

using image::ArgumentKind;

uint32_t metNeeds(const image::Kernel& kernel, Context& context) {
  const Hardware& hardware = context.hardware;
  const bool otherFormForced =
      hardware.forcedForm && hardware.forcedForm != image::FormKind::Native;
  // A CPU's sub-groups are vector lanes, whose shuffles are slower than the lockstep form.
  if (otherFormForced || (hardware.properties.isCpu && !hardware.forcedForm)) return 0;
  const uint32_t offered = hardware.offeredNeeds();
  const bool shuffles = std::ranges::any_of(kernel.forms, [&](const image::Form& form) {
    return (form.needs & offered & image::NeedsNativeWarp) != 0;
  });
  return shuffles && !isWarpTrusted(context) ? 0 : offered;
}

uintptr_t heapOf(Context& context) {
  const std::scoped_lock lock(context.setupMutex);
  const uint64_t bytes = context.heapBytes;
  if (context.heap != 0) return context.heap;
  const uintptr_t heap = addressOf(context.pool(MemoryKind::Device).allocate(bytes, Keeper::Core));
  context.initialize(heap, bytes, {reinterpret_cast<const char*>(&bytes), sizeof bytes});
  return context.heap = heap;
}

uintptr_t gridBarrierOf(Context& context) {
  const std::scoped_lock lock(context.setupMutex);
  if (context.gridBarrier == 0)
    context.gridBarrier =
        addressOf(context.pool(MemoryKind::Device).allocate(kAllocationAlignment, Keeper::Core));
  return context.gridBarrier;
}

/// Lowers the limits to what the driver says of this build.
void learnLimits(const Hardware& hardware, const Variant& variant, FormLimits& limits) {
  if (hardware.quirks.has(Quirk::KernelLimitIsAdvice)) return;
  const auto items = static_cast<uint32_t>(
      std::min<size_t>(queryValue<size_t>(clGetKernelWorkGroupInfo, variant.kernel.get(),
                                          hardware.device, CL_KERNEL_WORK_GROUP_SIZE),
                       hardware.fixedGroupItems));
  if (items == 0) return;
  if (!variant.recipe.fixedGroup) {
    limits.groupItems = std::min(limits.groupItems, items);
  } else if (items < variant.recipe.group.volume()) {
    limits.fixedGroupItems = std::min(limits.fixedGroupItems, items);
  }
}

} // namespace

bool Variant::hasWholeWarps(const Hardware& hardware, const Dim3& group) {
  if (group == groupWithWholeWarps) return true;
  const std::array<size_t, 3> size{group.x, group.y, group.z};
  const auto lanes =
      queryValue<size_t>(clGetKernelSubGroupInfo, kernel.get(), hardware.device,
                         CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof size, size.data());
  // A ballot covers 128 lanes.
  if (lanes == 0 || lanes > 128 || (lanes % 32 != 0 && lanes < group.volume())) return false;
  groupWithWholeWarps = group;
  return true;
}

BuiltKernel::BuiltKernel(const Kernel& kernel, const Hardware& hardware)
    : loadsPointers(hasArgument(kernel.manifest, ArgumentKind::SlabTable)),
      usesVariables(hasArgument(kernel.manifest, ArgumentKind::Variables) ||
                    hasArgument(kernel.manifest, ArgumentKind::VariablesAddress)),
      synchronizesGrid(hasArgument(kernel.manifest, ArgumentKind::GridBarrierAddress)),
      maxDynamicSharedBytes(
          std::max<size_t>(hardware.properties.sharedPerBlock, kernel.manifest.staticSharedBytes) -
          kernel.manifest.staticSharedBytes) {}

void BuiltKernel::prepare(const Kernel& kernel, Context& context) {
  const image::Kernel& manifest = kernel.manifest;
  if (context.hardware.checksBounds && !hasArgument(manifest, ArgumentKind::Allocations))
    warnOnce(readableName(manifest.name) +
             " does not check its global accesses; compile it with CULANTRO_CHECK=bounds too");
  const uint32_t met = metNeeds(manifest, context);
  const uintptr_t variablesAddress = usesVariables ? variablesOf(*kernel.module, context) : 0;
  const uintptr_t heapAddress =
      hasArgument(manifest, ArgumentKind::HeapAddress) ? heapOf(context) : 0;
  const uintptr_t barrierAddress = synchronizesGrid ? gridBarrierOf(context) : 0;

  const ContextLock lock(context.mutex);
  if (std::exchange(prepared, true)) return;
  variables = variablesAddress;
  heap = heapAddress;
  gridBarrier = barrierAddress;
  for (const image::Form& form : manifest.forms)
    limits.push_back(initialLimits(context.hardware, form, met));
}

GeneralVariant* BuiltKernel::find(const Recipe& recipe) {
  const auto found = std::ranges::find_if(
      variants_, [&](const GeneralVariant& general) { return general.variant.recipe == recipe; });
  return found == variants_.end() ? nullptr : &*found;
}

void BuiltKernel::build(const Kernel& kernel, Context& context, const Plan& plan) {
  const std::scoped_lock building(buildMutex_);
  ContextLock lock(context.mutex);
  if (find(plan.recipe)) return;
  lock.unlock();

  const image::Image& image = kernel.image();
  const image::Form& form = kernel.manifest.forms[plan.recipe.form];
  Variant variant{plan.recipe};
  const ProgramSource source{
      image.source(form), buildOptions(context.hardware, image, kernel.manifest, plan.recipe),
      readableName(kernel.manifest.name) + ", " + describe(kernel.manifest, plan)};
  Specialiser specialiser(context.hardware, form, plan.recipe, source);
  try {
    const BackgroundBuilder::Pause pause(context.backgroundBuilder);
    variant.kernel = buildKernel(context, source);
  } catch (const Error& error) {
    if (error.status() != Status::BuildFailed) throw;
    variant.failure = error.what();
    warn(variant.failure + (form.needs != 0 ? "; trying a slower form" : ""));
  }

  lock.lock();
  FormLimits& formLimits = limits[plan.recipe.form];
  if (variant.kernel) learnLimits(context.hardware, variant, formLimits);
  // Such a form leans on a vendor's extensions; the others do without.
  if (!variant.kernel && form.needs != 0) formLimits.usable = false;
  variants_.push_back({std::move(variant), std::move(specialiser)});
}

BuiltKernel& builtKernelOf(const Kernel& kernel, Context& context) {
  std::shared_ptr<BuiltKernel>& built = context.kernels[kernel.id];
  if (!built) built = std::make_shared<BuiltKernel>(kernel, context.hardware);
  return *built;
}

} // namespace culantro::core

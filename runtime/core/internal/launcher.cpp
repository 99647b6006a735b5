#include "runtime/core/internal/launcher.h"

#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/arguments.h"
#include "runtime/core/internal/host_access.h"
#include "runtime/core/log.h"

#include <cstring>

namespace culantro::core {
namespace {

using image::ArgumentKind;

/// Bounds the buffer that stands in for shared memory, and so the blocks of one piece.
constexpr size_t kSharedInGlobalBytes = 32 * kMebibyte;

bool isWithin(const Dim3& shape, const Dim3& limit) {
  return shape.x != 0 && shape.y != 0 && shape.z != 0 && shape.x <= limit.x && shape.y <= limit.y &&
         shape.z <= limit.z;
}

std::string toText(const Dim3& shape) {
  return std::to_string(shape.x) + "x" + std::to_string(shape.y) + "x" + std::to_string(shape.z);
}

void checkShape(const Kernel& kernel, const BuiltKernel& built, const LaunchShape& shape,
                const DeviceProperties& device) {
  const uint64_t threads = shape.block.volume();
  require(isWithin(shape.grid, device.maxGrid) && isWithin(shape.block, device.maxBlock) &&
              threads <= static_cast<uint64_t>(device.maxThreadsPerBlock),
          Status::InvalidConfiguration, "the grid or the block is empty or too large");
  require(threads <= static_cast<uint64_t>(maxThreadsPerBlock(kernel.manifest, device)),
          Status::InvalidValue, "the block exceeds the kernel's launch bounds");
  require(shape.dynamicSharedBytes <= built.maxDynamicSharedBytes, Status::InvalidValue,
          "the launch asks for too much shared memory");
  if (!shape.cooperative || !built.synchronizesGrid) return;
  require(shape.grid.volume() <= residentBlocks(device), Status::CooperativeLaunchTooLarge,
          "the device may not run all these blocks at once");
}

class Launch {
public:
  Launch(const Kernel& kernel, const LaunchShape& shape, std::string_view parameters,
         Stream& stream)
      : kernel_(kernel), manifest_(kernel.manifest), shape_(shape), parameters_(parameters),
        stream_(stream), context_(stream.context), hardware_(stream.context.hardware),
        lock_(stream.context.mutex), built_(builtKernelOf(kernel, context_)), access_(context_) {}

  void run() {
    checkShape(kernel_, built_, shape_, hardware_.properties);
    if (!built_.prepared) unlocked([&] { built_.prepare(kernel_, context_); });
    if (access_.mayBeNeeded()) reachHostMemory();
    while (!attempt()) {
    }
  }

private:
  template <typename Call>
  void unlocked(Call call) {
    lock_.unlock();
    call();
    lock_.lock();
  }

  [[nodiscard]] uint64_t wordAt(size_t offset) const {
    uint64_t word = 0;
    std::memcpy(&word, &parameters_[offset], sizeof word);
    return word;
  }

  /// The form's pointer arguments that lie in no slab of the device's own.
  template <typename Visit>
  void forEachOutsidePointer(const image::Form& form, Visit visit) const {
    for (const image::Argument& argument : form.arguments) {
      uint64_t address = 0;
      if (argument.kind == ArgumentKind::Pointer) address = wordAt(argument.offset);
      if (argument.kind == ArgumentKind::Variables) address = built_.variables;
      if (address != 0 && !context_.windows.contains(address)) visit(address);
    }
  }

  void reachHostMemory() {
    for (const image::Form& form : manifest_.forms)
      forEachOutsidePointer(form, [&](uint64_t address) { access_.addAround(address); });
    // Even a kernel that only stores a pointer lets a later one use it.
    lookForPinnedAddresses(context_, parameters_);
    if (built_.loadsPointers) access_.addAllReachable();
    access_.forgetIfKernelsAddressIt();
    if (!access_.empty()) unlocked([&] { access_.acquire(); });
  }

  void chooseAddressing(Recipe& recipe, const Windows& windows) const {
    const image::Form& form = manifest_.forms[recipe.form];
    if (manifest_.recurses != 0) recipe.stackBytes = context_.stackBytes;
    // A shadow is not at its memory's address, so only virtual addresses can reach one.
    if (!hardware_.realAddresses || !access_.empty()) {
      if (hasArgument(form, ArgumentKind::SlabTable))
        recipe.slabs = windows.tableEntries(hardware_.slabTableEntries);
      return;
    }
    if (hardware_.quirks.has(Quirk::ReachesUndeclaredSlabs)) {
      // An integer cannot be `restrict`, but the null buffer that it is added to can.
      recipe.pointers = form.usesRestrict != 0 ? Pointers::RealAsOffsets : Pointers::RealAsIntegers;
      return;
    }
    recipe.pointers = Pointers::Real;
    forEachOutsidePointer(form, [&](uint64_t) { recipe.pointers = Pointers::RealAsIntegers; });
  }

  bool fitsWarps(Variant& variant, const Plan& plan) const {
    return warpSourceOf(hardware_, manifest_.forms[plan.recipe.form]) != WarpSource::SubGroups ||
           variant.hasWholeWarps(hardware_, plan.group);
  }

  /// False if the general build is to run, which then leaves its event in `sample`, if anywhere.
  bool trySpecialised(Specialisation& special, const ArgumentSources& sources, ClEvent*& sample) {
    const bool isTimed = hardware_.eventTimes && hardware_.specialise == Specialise::Hot;
    const TimeTrial::Turn turn = isTimed ? special.trial.next() : TimeTrial::Turn{};
    sample = turn.event;
    if (!turn.isSpecialised) return false;
    Variant& variant = *special.ready();
    if (!fitsWarps(variant, sources.plan) || submit(variant, sources, sample) != CL_SUCCESS) {
      special.discard();
      return false;
    }
    if (isLogged(Topic::Launches)) logLaunch(sources.plan, ", specialised");
    return true;
  }

  /// False if it built something or learned a limit instead of launching.
  bool attempt() {
    std::optional<Plan> plan = planLaunch(hardware_, manifest_, built_.limits, shape_);
    if (!plan) {
      const std::string message = hardware_.properties.name + " cannot run " +
                                  readableName(manifest_.name) + " with a block of " +
                                  toText(shape_.block) + " in any of the kernel's forms";
      warnOnce(message);
      throw Error(Status::LaunchOutOfResources, message);
    }
    std::optional<Windows> withShadows;
    if (!access_.empty()) access_.addWindowsTo(withShadows.emplace(context_.windows));
    Windows& windows = withShadows ? *withShadows : context_.windows;
    chooseAddressing(plan->recipe, windows);

    GeneralVariant* general = built_.find(plan->recipe);
    if (!general) {
      unlocked([&] { built_.build(kernel_, context_, *plan); });
      return false;
    }
    Variant& variant = general->variant;
    if (!variant.kernel) throw Error(Status::BuildFailed, variant.failure);
    if (!fitsWarps(variant, *plan)) {
      built_.limits[plan->recipe.form].usable = false;
      return false;
    }

    const ArgumentSources sources{manifest_, built_, *plan, shape_, parameters_, windows};
    Specialisation* special = general->specialiser.choose(shape_, parameters_, built_.variables);
    if (special && special->isWanted()) {
      unlocked([&] { special->obtain(kernel_, context_, *plan); });
      return false;
    }
    ClEvent* sample = general->specialiser.sample();
    if (special && special->ready() && trySpecialised(*special, sources, sample)) return true;

    const cl_int code = submit(variant, sources, sample);
    if (code == CL_SUCCESS) {
      if (isLogged(Topic::Launches)) logLaunch(*plan, "");
      return true;
    }
    if ((code != CL_OUT_OF_RESOURCES && code != CL_INVALID_WORK_GROUP_SIZE &&
         code != CL_INVALID_WORK_ITEM_SIZE) ||
        !context_.responds())
      context_.check(code, "launching a kernel");
    log(Topic::Builds, "the driver refused " + readableName(manifest_.name) + " with " +
                           toText(plan->group) + " work-items; asking for less");
    retreat(built_.limits[plan->recipe.form], *plan);
    return false;
  }

  /// Returns the driver's refusal only if no block has been enqueued.
  cl_int submit(Variant& variant, const ArgumentSources& sources, ClEvent* sample) {
    Submission submission(stream_, sample != nullptr);
    access_.before(submission);
    if (built_.synchronizesGrid) clearGridBarrier(submission);
    const uint64_t blocks = shape_.grid.volume();
    const uint64_t piece = variant.recipe.folded ? blocksPerPiece(sources.plan) : blocks;
    {
      ActivitySpan span(stream_, manifest_.name);
      ClEvent event;
      ClEvent* kept = sample || isRecordingActivity() ? &event : nullptr;
      for (uint64_t first = 0; first < blocks; first += piece) {
        const Dim3 groups = variant.recipe.folded
                                ? Dim3{static_cast<uint32_t>(std::min(piece, blocks - first))}
                                : shape_.grid;
        writeArguments(context_.call, variant, sources, submission, first);
        const cl_int code = enqueue(variant, sources, groups, submission, kept);
        if (code != CL_SUCCESS && first == 0) return code;
        context_.check(code, "launching a kernel");
        if (sample) *sample = event;
        span.add(event);
      }
    }
    if (built_.synchronizesGrid) context_.lastGridBarrierWork = stream_.mark();
    access_.after(submission);
    return CL_SUCCESS;
  }

  cl_int enqueue(Variant& variant, const ArgumentSources& sources, const Dim3& groups,
                 Submission& submission, ClEvent* kept) {
    KernelCall& call = context_.call;
    const Dim3& group = sources.plan.group;
    call.dimensions = variant.recipe.folded ? 1 : 3;
    call.local = {group.x, group.y, group.z};
    call.global = {call.local[0] * groups.x, call.local[1] * groups.y, call.local[2] * groups.z};
    const bool mayWait = !kept && !call.usesPassingBuffer && access_.empty() &&
                         group.volume() <= variant.provenItems &&
                         call.localBytes <= variant.provenLocalBytes;
    if (!mayWait || !submission.tryRelay(call)) {
      if (const cl_int code = submission.tryLaunch(kept, call); code != CL_SUCCESS) return code;
      variant.provenItems = std::max(variant.provenItems, group.volume());
      variant.provenLocalBytes = std::max(variant.provenLocalBytes, call.localBytes);
    }
    variant.windowsVersion = sources.windows.version();
    return CL_SUCCESS;
  }

  uint64_t blocksPerPiece(const Plan& plan) {
    const uint64_t blocks =
        plan.oneBlockAtATime ? 1 : std::min(shape_.grid.volume(), kLargestRange / 2 / plan.group.x);
    if (!plan.recipe.sharedInGlobal) return blocks;
    const size_t slice = sharedSliceBytes(manifest_, shape_);
    const uint64_t slices = shape_.cooperative && built_.synchronizesGrid
                                ? blocks
                                : std::clamp<uint64_t>(kSharedInGlobalBytes / slice, 1, blocks);
    if (stream_.sharedMemoryBytes < slices * slice) {
      stream_.sharedMemoryBuffer = context_.createBuffer(slices * slice);
      stream_.sharedMemoryBytes = slices * slice;
    }
    return slices;
  }

  /// One such kernel runs at a time, since two could each hold the units that the other awaits.
  void clearGridBarrier(Submission& submission) {
    stream_.follow(context_.lastGridBarrierWork);
    const Window& window = *context_.windows.nearest(built_.gridBarrier);
    const cl_uint zero = 0;
    submission.enqueue("clearing the grid barrier", clEnqueueFillBuffer, window.buffer, &zero,
                       sizeof zero, built_.gridBarrier - window.origin, 4 * sizeof zero);
  }

  void logLaunch(const Plan& plan, const char* remark) const {
    log(Topic::Launches, "launch " + readableName(manifest_.name) + "<<<" + toText(shape_.grid) +
                             ", " + toText(shape_.block) + ", " +
                             std::to_string(shape_.dynamicSharedBytes) + ">>> on device " +
                             std::to_string(context_.ordinal) + ": " + describe(manifest_, plan) +
                             remark);
  }

  const Kernel& kernel_;
  const image::Kernel& manifest_;
  const LaunchShape& shape_;
  std::string_view parameters_;
  Stream& stream_;
  Context& context_;
  const Hardware& hardware_;
  ContextLock lock_;
  BuiltKernel& built_;
  HostAccess access_;
};

} // namespace

int maxThreadsPerBlock(const image::Kernel& kernel, const DeviceProperties& properties) {
  return kernel.maxThreads == 0 ? properties.maxThreadsPerBlock
                                : static_cast<int>(std::min<uint32_t>(
                                      kernel.maxThreads, properties.maxThreadsPerBlock));
}

void checkLaunch(const Kernel& kernel, const LaunchShape& shape, Context& context) {
  const ContextLock lock(context.mutex);
  checkShape(kernel, builtKernelOf(kernel, context), shape, context.hardware.properties);
}

void enqueueLaunch(const Kernel& kernel, const LaunchShape& shape, std::string_view parameters,
                   Stream& stream) {
  Launch(kernel, shape, parameters, stream).run();
}

} // namespace culantro::core

#include "runtime/core/internal/quirks.h"

#include "runtime/core/internal/support.h"

#include <array>

namespace culantro::core {
namespace {

constexpr auto kRules = std::to_array<QuirkRule>({
    {"NVIDIA", "", Quirk::InlinePtx, "its compiler accepts inline PTX, so warps are native"},
    {"NVIDIA", "", Quirk::KernelLimitIsAdvice,
     "it reports 256 as every kernel's work-group limit, yet launches 1024"},
    {"NVIDIA", "", Quirk::ReservesLocalMemory,
     "it keeps up to 1 KiB of the local memory that it reports"},
    {"NVIDIA", "", Quirk::StartsWithoutFlush,
     "it starts each command as it is enqueued, and a flush costs 2 microseconds"},
    {"NVIDIA", "", Quirk::WaitsReportFailures,
     "every wait fails once a command has, and an event for each would double a launch's cost"},
    {"NVIDIA", "", Quirk::AddressesMappedBuffers,
     "its kernels can use a mapped host buffer by its host address"},
    {"NVIDIA", "", Quirk::ReachesUndeclaredSlabs,
     "its kernels reach SVM that a launch does not name, and each name slows the launch"},
    {"NVIDIA", "", Quirk::BuildsStallLaunches, "a build on one thread holds up launches on others"},
    {"NVIDIA", "", Quirk::OneGroupPerUnitIsResident,
     "a compute unit is a multiprocessor, and runs a work-group to its end"},

    {"AMD Accelerated", "gfx", Quirk::AmdBuiltins,
     "it has no shuffle extension, but its compiler accepts AMD's builtins"},
    {"AMD Accelerated", "gfx", Quirk::OneGroupPerUnitIsResident,
     "a compute unit runs a work-group to its end"},

    {"QUALCOMM", "", Quirk::FixedGroupIsSlower, "reqd_work_group_size slows its kernels"},

    {"Portable Computing Language", "", Quirk::BuildsBarriersSlowly,
     "it takes minutes to build a kernel with over a hundred barriers"},
    {"Portable Computing Language", "", Quirk::MishandlesEndlessLoops,
     "an endless loop makes version 3 misplace its loops over work-items, even if never entered"},
    {"Portable Computing Language", "", Quirk::StartsWithoutFlush,
     "it starts each command as it is enqueued"},

    {"rusticl", "llvmpipe", Quirk::KernelLimitIsAdvice,
     "it reports 32 as every kernel's work-group limit, yet launches 1024"},
    {"rusticl", "llvmpipe", Quirk::FenceWaits,
     "its mem_fence is a work-group barrier, which hangs where threads diverge"},
    {"rusticl", "llvmpipe", Quirk::LimitsLoops,
     "it ends a work-item's loops after 65,535 rounds, so blocks must not wait for each other"},
    {"rusticl", "llvmpipe", Quirk::BuiltinsFlushDenormals, "its fma and ldexp flush denormals"},
    {"rusticl", "", Quirk::MishandlesConstants,
     "Mesa 22 folds 0.0f - x, and miscompiles comparing or choosing a constant and a narrow value"},
    {"rusticl", "", Quirk::WaitsOnlyByEvent,
     "in Mesa 22, clFinish may return early, and a blocking call locks other threads out"},
    {"rusticl", "", Quirk::OneQueue,
     "it orders the uses of a whole buffer, so queues cannot share a slab"},
    {"Apple", "", Quirk::OneQueue,
     "it may move a whole buffer between memories, so queues cannot share a slab"},

    {"Oclgrind", "", Quirk::RunsOnlyWhenAwaited,
     "it runs commands on the thread that waits for them, and is not thread-safe"},
    {"Oclgrind", "", Quirk::OptimizerOutrunsDevice,
     "its optimiser makes intrinsics that its simulator cannot run"},
    {"Oclgrind", "", Quirk::OneQueue, "it runs one queue at a time"},
});

} // namespace

Quirks::Quirks(std::string_view platform, std::string_view device) {
  for (const QuirkRule& rule : kRules) {
    if (!contains(platform, rule.platform) || !contains(device, rule.device)) continue;
    bits_ |= bit(rule.quirk);
    rules_.push_back(&rule);
  }
}

void Quirks::dropVendorFeatures() {
  bits_ &= ~(bit(Quirk::InlinePtx) | bit(Quirk::AmdBuiltins) | bit(Quirk::AddressesMappedBuffers) |
             bit(Quirk::OneGroupPerUnitIsResident));
}

std::vector<std::string_view> Quirks::reasons() const {
  std::vector<std::string_view> reasons;
  for (const QuirkRule* rule : rules_)
    if (has(rule->quirk)) reasons.push_back(rule->reason);
  return reasons;
}

} // namespace culantro::core

#include "runtime/core/internal/warp_test.h"

#include "runtime/core/disk_cache.h"
#include "runtime/core/internal/built_kernel.h"
#include "runtime/core/internal/launcher.h"
#include "runtime/core/internal/stream_state.h"
#include "runtime/core/internal/warp_test_shape.h"
#include "runtime/core/log.h"

extern "C" const char culantroWarpTestImage[];

namespace culantro::core {
namespace {

constexpr std::string_view kShelf = "self-tests";
constexpr unsigned kThreads = kWarpTestThreads * kWarpTestBlocks;
using Results = std::array<WarpTestResult, kThreads>;

Results expectedResults() {
  Results results{};
  for (unsigned thread = 0; thread < kThreads; ++thread) {
    const unsigned warp = roundDown(thread, 32);
    const unsigned value = warpTestValue(thread);
    results[thread].mirrored = warpTestValue(thread ^ 31);
    results[thread].chosen = warpTestValue(warp + (value % 32));
    for (unsigned lane = 0; lane < 32; ++lane)
      results[thread].votes |= (warpTestValue(warp + lane) % 3 == 0 ? 1U : 0U) << lane;
    results[roundDown(thread, kWarpTestThreads)].blockSum += value;
  }
  return results;
}

/// Leaves the kernel only its native forms, without asking whether the device's warps are trusted.
void allowOnlyNativeForms(const Kernel& kernel, Context& context) {
  const ContextLock lock(context.mutex);
  BuiltKernel& built = builtKernelOf(kernel, context);
  built.prepared = true;
  built.limits.clear();
  for (const image::Form& form : kernel.manifest.forms) {
    built.limits.push_back(initialLimits(context.hardware, form, context.hardware.offeredNeeds()));
    if (form.kind != image::FormKind::Native) built.limits.back().usable = false;
  }
}

bool runTest(Context& context) {
  static ModuleHandle module = registerModule(culantroWarpTestImage);
  const std::shared_ptr<Kernel> kernel = kernelOf(findKernel(module, "warpSelfTest"));
  allowOnlyNativeForms(*kernel, context);

  const uintptr_t address =
      addressOf(context.pool(MemoryKind::Device).allocate(sizeof(Results), Keeper::Core));
  context.initialize(address, sizeof(Results), {});
  const std::shared_ptr<Stream> stream = addStream(context, StreamKind::NonBlocking);
  // A driver that cannot build or launch the kernel fails the test by leaving the zeros.
  const Status launched = guarded("the warp self-test", [&] {
    enqueueLaunch(*kernel, {{kWarpTestBlocks}, {kWarpTestThreads}},
                  {reinterpret_cast<const char*>(&address), sizeof address}, *stream);
  });
  finishQueue(*stream);
  retire(*stream);

  const Allocation allocation = *addressSpace().remove(address, [](const auto&) { return true; });
  Results results{};
  context.readNow(allocation.slab->buffer.get(), address - allocation.slab->begin, sizeof results,
                  results.data());
  context.pool(MemoryKind::Device).reclaim(allocation.reservation());
  // That says nothing about the warps, and must not be cached as their verdict.
  require(launched != Status::OutOfMemory, launched, "no memory for the warp self-test");
  context.checkHealth();
  return results == expectedResults();
}

} // namespace

bool isWarpTrusted(Context& context) {
  const std::scoped_lock lock(context.warpTestMutex);
  if (context.warpIsTrusted) return *context.warpIsTrusted;
  const Hardware& hardware = context.hardware;
  const std::string key =
      (hardware.identity + "\n")
          .append(culantroWarpTestImage, image::encodedSize(culantroWarpTestImage));
  std::optional<std::string> verdict = readCache(kShelf, key);
  if (!verdict) {
    verdict = runTest(context) ? "passed" : "failed";
    writeCache(kShelf, key, *verdict);
  }
  log(Topic::Devices,
      "the native warps of " + hardware.properties.name + " " + *verdict + " the self-test");
  return context.warpIsTrusted.emplace(verdict == "passed");
}

} // namespace culantro::core

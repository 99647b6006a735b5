#include "runtime/core/library.h"

#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/capture.h"
#include "runtime/core/internal/host_access.h"
#include "runtime/core/internal/module_state.h"
#include "runtime/core/log.h"

namespace culantro::core {
namespace {

/// Null for an empty range.
std::shared_ptr<Slab> slabOf(const Context& context, const MemoryRange& range) {
  if (range.bytes == 0) return nullptr;
  std::shared_ptr<Slab> slab = addressSpace().locate(addressOf(range.pointer), range.bytes);
  require(slab && (slab->kind != MemoryKind::Device || slab->owner == &context),
          Status::InvalidValue, "the device cannot reach this memory");
  return slab;
}

} // namespace

void checkParameterSizes(KernelHandle kernel, std::span<const size_t> sizes) {
  require(
      std::ranges::equal(kernelOf(kernel)->manifest.parameters, sizes, {}, &image::Parameter::size),
      Status::InvalidValue, "the arguments do not match the kernel's parameters");
}

void checkRange(StreamHandle stream, const MemoryRange& range) {
  slabOf(streamOf(stream)->context, range);
}

void enqueueOpenCl(StreamHandle handle, const char* name, std::span<const MemoryRange> ranges,
                   const OpenClWork& work) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  HostAccess access(stream->context);
  std::vector<std::shared_ptr<Slab>> slabs;
  for (const MemoryRange& range : ranges) {
    const uintptr_t begin = addressOf(range.pointer);
    slabs.push_back(slabOf(stream->context, range));
    if (slabs.back()) access.add(slabs.back(), {begin, begin + range.bytes});
  }
  if (isCaptured(*stream)) {
    captureStep(
        *stream,
        {LibraryCall{[name, work, kept = std::vector(ranges.begin(), ranges.end())](
                         StreamHandle replayed) { enqueueOpenCl(replayed, name, kept, work); }}});
    return;
  }

  keepPace(*stream);
  access.acquire();
  std::vector<BufferRange> buffers(ranges.size());
  for (size_t index = 0; index < ranges.size(); ++index) {
    if (!slabs[index]) continue;
    const Window window = access.windowOf(*slabs[index]);
    buffers[index] = {window.buffer, addressOf(ranges[index].pointer) - window.origin};
  }
  if (isLogged(Topic::Launches))
    log(Topic::Launches,
        std::string("launch ") + name + " on device " + std::to_string(stream->context.ordinal));
  Submission submission(*stream);
  access.before(submission);
  {
    const ActivitySpan span(*stream, name);
    // The library may build its kernels now, which takes seconds.
    submission.withoutLock([&] { work(submission.queue(), buffers); });
  }
  access.after(submission);
}

DeviceAbilities deviceAbilities(int device) {
  deviceProperties(device);
  const Hardware& hardware = visibleHardware()[device];
  return {hardware.doubles,    hardware.halves,     hardware.ptxArchitecture != 0,
          hardware.floatLanes, hardware.groupItems, hardware.localBytes};
}

} // namespace culantro::core

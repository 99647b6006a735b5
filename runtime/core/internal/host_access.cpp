#include "runtime/core/internal/host_access.h"

#include "runtime/core/internal/migration.h"

#include <cstdlib>
#include <cstring>

namespace culantro::core {
namespace {

std::atomic<bool> kernelsUsePinnedMemory{false};

std::shared_ptr<char> allocateUntouched(size_t bytes) {
  std::shared_ptr<char> memory(static_cast<char*>(std::malloc(bytes)), std::free);
  require(memory != nullptr, Status::OutOfMemory, "cannot mirror host memory");
  return memory;
}

void copyChanges(char* host, const char* before, const char* after, size_t bytes) {
  constexpr size_t kStride = 512;
  for (size_t start = 0; start < bytes; start += kStride) {
    const size_t end = std::min(bytes, start + kStride);
    if (std::memcmp(before + start, after + start, end - start) == 0) continue;
    for (size_t index = start; index < end; ++index)
      if (before[index] != after[index]) host[index] = after[index];
  }
}

/// Sorts the ranges and joins those that touch or nearly do, to save commands.
std::vector<AddressRange> joined(std::vector<AddressRange> ranges) {
  std::ranges::sort(ranges, {}, &AddressRange::begin);
  std::vector<AddressRange> result;
  for (const AddressRange& range : ranges) {
    if (result.empty() || range.begin > result.back().end + kSlabPadding)
      result.push_back(range);
    else
      result.back().end = std::max(result.back().end, range.end);
  }
  return result;
}

void readShadow(Submission& submission, const Slab& slab, const Shadow& shadow, AddressRange range,
                char* copy) {
  const size_t offset = range.begin - slab.shadowOrigin();
  submission.enqueue("mirroring host memory", clEnqueueReadBuffer, shadow.buffer.get(), CL_FALSE,
                     offset, range.end - range.begin, copy + offset);
}

} // namespace

void notePinnedMemoryUse() { kernelsUsePinnedMemory = true; }

void lookForPinnedAddresses(const Context& context, std::string_view bytesForDevice) {
  if (kernelsUsePinnedMemory || addressSpace().hostSlabCount() == context.addressableHostSlabs)
    return;
  // A table of pointers shows itself in its first entries.
  if (addressSpace().holdsMirroredAddress(bytesForDevice.substr(0, 4 * kKibibyte), context))
    notePinnedMemoryUse();
}

void HostAccess::add(const std::shared_ptr<Slab>& slab, AddressRange range) {
  if (slab->kind == MemoryKind::Device || slab->isAddressableBy(context_)) return;
  auto part = std::ranges::find(parts_, slab, &Part::slab);
  if (part == parts_.end()) part = parts_.insert(part, Part{slab});
  if (range.begin < range.end) part->ranges.push_back(range);
}

void HostAccess::addAround(uintptr_t address) {
  // The second look finds a registered range from one past its end.
  for (const uintptr_t probe : {address, address - 1}) {
    const std::shared_ptr<Slab> slab = addressSpace().slabAt(probe);
    if (!slab) continue;
    if (slab->kind == MemoryKind::Device || slab->isAddressableBy(context_)) return;
    add(slab, {});
    if (slab->migrates()) return;
    notePinnedMemoryUse();
    auto ranges = addressSpace().allocationsIn({probe, probe + 1});
    if (ranges.empty()) ranges = addressSpace().allocationsIn({slab->begin, slab->end});
    for (const AddressRange& range : ranges) add(slab, range);
    return;
  }
}

void HostAccess::addAllReachable() {
  // The host fills managed memory directly, perhaps with addresses that we never see.
  if (!kernelsUsePinnedMemory && !addressSpace().hasManagedSlabs()) return;
  for (const auto& slab : addressSpace().hostSlabs()) {
    if (slab->migrates()) {
      add(slab, {});
    } else if (!slab->isAddressableBy(context_)) {
      for (const AddressRange& range : addressSpace().allocationsIn({slab->begin, slab->end}))
        add(slab, range);
    }
  }
}

void HostAccess::forgetIfKernelsAddressIt() {
  const Hardware& hardware = context_.hardware;
  if (hardware.realAddresses && hardware.quirks.has(Quirk::AddressesMappedBuffers) &&
      std::ranges::all_of(parts_, [&](const Part& part) {
        return part.slab->isMappedBuffer && part.slab->owner == &context_;
      }))
    parts_.clear();
}

void HostAccess::acquire() {
  std::ranges::sort(parts_, {}, [](const Part& part) { return part.slab->begin; });
  const bool migrates =
      std::ranges::any_of(parts_, [](const Part& part) { return part.slab->migrates(); });
  while (true) {
    for (Part& part : parts_) part.lock = std::unique_lock(part.slab->mutex);
    if (!migrates || !mustStayHome()) break;
    for (Part& part : parts_) part.lock.unlock();
    waitUntilFreeToMigrate();
  }
  for (Part& part : parts_) {
    Slab& slab = *part.slab;
    if (slab.migrates()) migrateTo(slab, context_);
    Shadow& shadow = shadowOf(slab, context_);
    if (!slab.migrates() && !shadow.after) {
      shadow.before = allocateUntouched(slab.end - slab.shadowOrigin());
      shadow.after = allocateUntouched(slab.end - slab.shadowOrigin());
    }
    part.shadow = shadow;
    part.ranges = joined(std::move(part.ranges));
  }
}

Window HostAccess::windowOf(const Slab& slab) const {
  for (const Part& part : parts_)
    if (part.slab.get() == &slab)
      return {slab.begin, slab.end, slab.shadowOrigin(), part.shadow.buffer.get()};
  return {slab.begin, slab.end, slab.begin, slab.buffer.get()};
}

void HostAccess::addWindowsTo(Windows& windows) const {
  for (const Part& part : parts_) windows.add(windowOf(*part.slab));
}

bool HostAccess::mirrors() const {
  return std::ranges::any_of(parts_, [](const Part& part) { return !part.slab->migrates(); });
}

void HostAccess::before(Submission& submission) {
  if (mirrors()) submission.stream.follow(context_.lastMirroredWork);
  for (const Part& part : parts_) {
    if (part.slab->migrates()) continue;
    for (const AddressRange& range : part.ranges) {
      submission.enqueue("mirroring host memory", clEnqueueWriteBuffer, part.shadow.buffer.get(),
                         CL_FALSE, range.begin - part.slab->shadowOrigin(), range.end - range.begin,
                         pointerTo(range.begin));
      readShadow(submission, *part.slab, part.shadow, range, part.shadow.before.get());
    }
  }
}

void HostAccess::after(Submission& submission) {
  for (const Part& part : parts_) {
    if (part.slab->migrates()) {
      noteUse(*part.slab, submission.stream);
      continue;
    }
    for (const AddressRange& range : part.ranges)
      readShadow(submission, *part.slab, part.shadow, range, part.shadow.after.get());
    submission.callHost([origin = part.slab->shadowOrigin(), ranges = part.ranges,
                         before = part.shadow.before, after = part.shadow.after] {
      for (const AddressRange& range : ranges)
        copyChanges(pointerTo(range.begin), before.get() + (range.begin - origin),
                    after.get() + (range.begin - origin), range.end - range.begin);
    });
  }
  if (mirrors()) context_.lastMirroredWork = submission.stream.mark();
}

} // namespace culantro::core

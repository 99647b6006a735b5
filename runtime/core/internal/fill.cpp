#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/region.h"
#include "runtime/core/internal/transfer.h"

#include <cstring>

namespace culantro::core {
namespace {

/// Drivers fill faster with a wide pattern.
using Pattern = std::array<char, 16>;

Extent extentOf(const Fill& fill) {
  const uint32_t element = fill.elementBytes;
  require((element == 1 || element == 2 || element == 4) && fill.width <= SIZE_MAX / element,
          Status::InvalidValue, "bad element size or count");
  return {fill.width * element, fill.height, fill.depth};
}

Region regionOf(const Fill& fill, const Extent& extent) {
  Region region(fill.destination, fill.pitch, fill.slicePitch, extent, Side::Device);
  require((region.address | region.pitch | region.slicePitch) % fill.elementBytes == 0,
          Status::InvalidValue, "the elements are misaligned");
  return region;
}

Pattern patternOf(const Fill& fill) {
  Pattern pattern{};
  for (size_t offset = 0; offset < pattern.size(); offset += fill.elementBytes)
    std::memcpy(&pattern[offset], &fill.value, fill.elementBytes);
  return pattern;
}

void fillOnHost(const Region& region, const Extent& extent, const Pattern& pattern) {
  for (size_t slice = 0; slice < extent.depth; ++slice)
    for (size_t row = 0; row < extent.height; ++row) {
      char* start = pointerTo(region.rowAt(row, slice));
      const size_t whole = roundDown(extent.width, sizeof pattern);
      for (size_t offset = 0; offset < whole; offset += sizeof pattern)
        std::memcpy(start + offset, pattern.data(), sizeof pattern);
      std::memcpy(start + whole, pattern.data(), extent.width - whole);
    }
}

void fillRange(Submission& submission, cl_mem buffer, size_t begin, size_t end,
               const Pattern& pattern) {
  if (begin == end) return;
  size_t patternBytes = sizeof pattern;
  while ((begin | end) % patternBytes != 0) patternBytes /= 2;
  if (patternBytes < sizeof pattern && end - begin >= kMebibyte) {
    const std::array cuts{begin, roundUp(begin, sizeof pattern), roundDown(end, sizeof pattern),
                          end};
    for (size_t part = 0; part + 1 < cuts.size(); ++part)
      fillRange(submission, buffer, cuts[part], cuts[part + 1], pattern);
    return;
  }
  // OpenCL reads the pattern as a vector of its size.
  alignas(sizeof(Pattern)) const Pattern aligned = pattern;
  submission.enqueue("filling memory", clEnqueueFillBuffer, buffer, aligned.data(), patternBytes,
                     begin, end - begin);
}

/// OpenCL has no rectangular fill, so this fills one row and doubles it.
void fillRows(Submission& submission, const Rows& rows, const Extent& extent,
              const Pattern& pattern) {
  fillRange(submission, rows.buffer, rows.offset, rows.offset + extent.width, pattern);
  for (size_t done = 1; done < extent.height; done *= 2)
    copyRows(submission, {rows.buffer, rows.offset + (done * rows.pitch), rows.pitch}, rows,
             extent.width, std::min(done, extent.height - done));
}

} // namespace

void checkFill(const Fill& fill) {
  if (const Extent extent = extentOf(fill); !extent.empty()) regionOf(fill, extent);
}

bool enqueueFill(const Fill& fill, Stream& stream) {
  Extent extent = extentOf(fill);
  if (extent.empty()) return false;
  Region region = regionOf(fill, extent);
  flatten(extent, {&region});
  const Pattern pattern = patternOf(fill);
  if (Context* owner = region.otherOwner(stream.context)) {
    waitForStream(stream);
    enqueueFill(fill, *owner->legacy);
    waitForStream(*owner->legacy);
    return false;
  }
  if (!region.isOnDevice()) {
    Submission(stream).callHost([=] { fillOnHost(region, extent, pattern); });
    return true;
  }
  HostAccess access(stream.context);
  access.add(region.slab, {});
  access.acquire();
  Submission submission(stream);
  access.before(submission);
  const ActivitySpan span(stream, "fill", extent.bytes());
  for (size_t slice = 0; slice < extent.depth; ++slice)
    fillRows(submission, rowsOf(region, slice, access), extent, pattern);
  access.after(submission);
  // Migrating memory needs no wait: the host's next access waits for it.
  return false;
}

} // namespace culantro::core

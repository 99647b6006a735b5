#include "runtime/core/internal/region.h"

namespace culantro::core {
namespace {

/// `count` things of `size` bytes that start `step` apart.
size_t spanOf(size_t size, size_t count, size_t step) {
  size_t span = 0;
  require(!__builtin_mul_overflow(count - 1, step, &span) &&
              !__builtin_add_overflow(span, size, &span),
          Status::InvalidValue, "the extent overflows");
  return span;
}

void copyApart(Submission& submission, const Rows& to, const Rows& from, size_t width,
               size_t height) {
  const std::array<size_t, 3> extent{width, height, 1};
  constexpr const char* kWhat = "copying on the device";
  if (height == 1)
    submission.enqueue(kWhat, clEnqueueCopyBuffer, from.buffer, to.buffer, from.offset, to.offset,
                       width);
  else
    submission.enqueue(kWhat, clEnqueueCopyBufferRect, from.buffer, to.buffer, from.origin().data(),
                       to.origin().data(), extent.data(), from.pitch, 0, to.pitch, 0);
}

} // namespace

Region::Region(const void* pointer, size_t pitch, size_t slicePitch, const Extent& extent,
               Side side)
    : address(addressOf(pointer)), pitch(extent.height == 1 ? extent.width : pitch),
      slicePitch(slicePitch) {
  require(pointer != nullptr, Status::InvalidValue, "the pointer is null");
  require(this->pitch >= extent.width, Status::InvalidPitch, "a row is wider than its pitch");
  const size_t sliceSpan = spanOf(extent.width, extent.height, this->pitch);
  require(extent.depth == 1 || slicePitch >= sliceSpan, Status::InvalidValue,
          "a slice is larger than its pitch");
  span = spanOf(sliceSpan, extent.depth, slicePitch);
  slab = addressSpace().locate(address, span);
  require(slab || side != Side::Device, Status::InvalidValue, "the pointer is not to CUDA memory");
}

void flatten(Extent& extent, std::initializer_list<Region*> regions) {
  if (extent.height == 1 && extent.depth > 1)
    for (Region* region : regions) region->pitch = region->slicePitch;
  if (std::ranges::all_of(regions, [&](const Region* region) {
        return region->slicePitch == region->pitch * extent.height;
      }))
    extent.height *= std::exchange(extent.depth, 1);
  if (std::ranges::any_of(regions,
                          [&](const Region* region) { return region->pitch != extent.width; }))
    return;
  extent.width *= std::exchange(extent.height, 1);
  for (Region* region : regions) region->pitch = extent.width;
}

Rows rowsOf(const Region& region, size_t slice, const HostAccess& access) {
  const Window window = access.windowOf(*region.slab);
  return {window.buffer, region.rowAt(0, slice) - window.origin, region.pitch};
}

void copyRows(Submission& submission, const Rows& to, const Rows& from, size_t width,
              size_t height) {
  const auto end = [&](const Rows& rows) {
    return rows.offset + spanOf(width, height, rows.pitch);
  };
  // Within one buffer, OpenCL refuses overlaps and unequal pitches.
  if (to.buffer != from.buffer || ((height == 1 || to.pitch == from.pitch) &&
                                   (end(to) <= from.offset || end(from) <= to.offset))) {
    copyApart(submission, to, from, width, height);
    return;
  }
  const ClBuffer between = submission.context.createBuffer(width * height);
  copyApart(submission, {between.get(), 0, width}, from, width, height);
  copyApart(submission, to, {between.get(), 0, width}, width, height);
}

} // namespace culantro::core

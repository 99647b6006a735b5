#include "runtime/api/copies.h"

#include "runtime/api/arrays.h"
#include "runtime/api/checks.h"
#include "runtime/api/contexts.h"
#include "runtime/core/stream.h"

namespace culantro::api {
namespace {

struct Strided {
  const char* start;
  size_t pitch;
  size_t slicePitch;
};

Strided wholeArray(const CopyEnd& end, cudaExtent extent) {
  const Array array = findArray(end.array);
  require(end.side != core::Side::Host, cudaErrorInvalidMemcpyDirection,
          "an array is on the device");
  requireValue(fits(end.position.x, extent.width, array.rowBytes()) &&
                   fits(end.position.y, extent.height, array.rows()) &&
                   fits(end.position.z, extent.depth, array.slices()),
               "the copy passes the array's edge");
  return {array.data, array.rowBytes(), array.rowBytes() * array.rows()};
}

Strided wholeMemory(const CopyEnd& end, cudaExtent extent) {
  if (extent.height > 1 || extent.depth > 1)
    require(fits(end.position.x, extent.width, end.pitch), cudaErrorInvalidPitchValue,
            "a row is wider than the pitch");
  if (extent.depth > 1)
    requireValue(fits(end.position.y, extent.height, end.rowsPerSlice),
                 "the copy is taller than a slice");
  return {static_cast<const char*>(nonNull(end.memory)), end.pitch,
          checkedProduct(end.pitch, end.rowsPerSlice)};
}

Strided locate(const CopyEnd& end, cudaExtent extent) {
  Strided place = end.array ? wholeArray(end, extent) : wholeMemory(end, extent);
  place.start += checkedProduct(end.position.z, place.slicePitch) +
                 checkedProduct(end.position.y, place.pitch) + end.position.x;
  return place;
}

} // namespace

CopyEnd CopyEnd::inArray(cudaArray_const_t array, size_t xBytes, size_t y) {
  findArray(array);
  return {.array = array, .position = {xBytes, y, 0}};
}

core::Copy describeCopy(const CopyEnd& to, const CopyEnd& from, cudaExtent extent) {
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return {};
  const Strided destination = locate(to, extent);
  const Strided source = locate(from, extent);
  return {.destination = const_cast<char*>(destination.start),
          .source = source.start,
          .width = extent.width,
          .height = extent.height,
          .depth = extent.depth,
          .destinationPitch = destination.pitch,
          .sourcePitch = source.pitch,
          .destinationSlicePitch = destination.slicePitch,
          .sourceSlicePitch = source.slicePitch,
          .destinationSide = to.side,
          .sourceSide = from.side};
}

void* runInArray(cudaArray_const_t array, size_t xBytes, size_t y, size_t bytes) {
  const Array found = findArray(array);
  const size_t offset = y * found.rowBytes() + xBytes;
  requireValue(xBytes <= found.rowBytes() && y < found.rows() &&
                   fits(offset, bytes, found.rowBytes() * found.rows()),
               "the copy passes the array's end");
  return found.data + offset;
}

void copyBetweenDevices(const core::Copy& copy, int toDevice, int fromDevice) {
  for (const int device : {toDevice, fromDevice}) {
    const DeviceScope scope(device);
    core::synchronizeStream(nullptr);
  }
  core::copy(copy);
  core::synchronizeStream(nullptr);
}

} // namespace culantro::api

#include "runtime/api/arrays.h"

#include "runtime/api/attributes.h"
#include "runtime/api/contexts.h"
#include "runtime/api/handle_table.h"
#include "runtime/core/device.h"
#include "runtime/core/memory.h"

#include <bit>

namespace culantro::api {
namespace {

struct Mipmap {
  int device;
  std::vector<cudaArray_t> levels;
};

auto& arrays() { return immortal<HandleTable<cudaArray_t, Array>>(); }
auto& mipmaps() { return immortal<HandleTable<cudaMipmappedArray_t, Mipmap>>(); }

/// Whether the depth counts layers or faces, which a mipmap does not shrink.
bool isStack(unsigned flags) { return (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0; }

void checkShape(cudaExtent extent, unsigned flags) {
  requireFlags(flags, cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                          cudaArrayTextureGather);
  requireValue(extent.width > 0, "an array has a width");
  requireValue(isStack(flags) ? extent.depth > 0 : extent.depth == 0 || extent.height > 0,
               "the extent does not suit the kind of array");
  if (flags & cudaArrayCubemap)
    requireValue(extent.width == extent.height &&
                     ((flags & cudaArrayLayered) ? extent.depth % 6 == 0 : extent.depth == 6),
                 "a cubemap has six square faces");
  const cudaDeviceProp limits = deviceProperties(core::currentDevice());
  requireValue(extent.width <= static_cast<size_t>(limits.maxTexture2D[0]) &&
                   extent.height <= static_cast<size_t>(limits.maxTexture2D[1]) &&
                   extent.depth <= static_cast<size_t>(limits.maxTexture3DAlt[2]),
               "the array is too large");
}

cudaArray_t allocate(TexelFormat format, cudaExtent extent, unsigned flags, bool isMipmapLevel) {
  Array array{format, extent, flags, core::currentDevice(), nullptr, isMipmapLevel};
  array.data =
      static_cast<char*>(core::allocateDevice(array.rowBytes() * array.rows() * array.slices()));
  return arrays().add(array);
}

void release(cudaArray_t array) { core::freeDevice(arrays().take(array).data); }

size_t halved(size_t length) { return length > 1 ? length / 2 : length; }

} // namespace

TexelFormat TexelFormat::from(const cudaChannelFormatDesc& description) {
  const auto [x, y, z, w, kind] = description;
  const bool isInteger =
      kind == cudaChannelFormatKindSigned || kind == cudaChannelFormatKindUnsigned;
  const bool isKnown = isInteger || kind == cudaChannelFormatKindFloat;
  const bool isRegular = (y == 0 || y == x) && (z == 0 || z == y) && w == z;
  require(isKnown && isRegular && (x == 16 || x == 32 || (x == 8 && isInteger)),
          cudaErrorInvalidChannelDescriptor,
          "a texel is 1, 2 or 4 equal channels of integers, halves or floats");
  return {kind, static_cast<unsigned>(x / 8), static_cast<unsigned>((x + y + z + w) / x)};
}

cudaChannelFormatDesc TexelFormat::description() const {
  const int bits = static_cast<int>(channelBytes * 8);
  const int upperBits = channels > 2 ? bits : 0;
  return {bits, channels > 1 ? bits : 0, upperBits, upperBits, kind};
}

cudaArray_t createArray(const cudaChannelFormatDesc& format, cudaExtent extent, unsigned flags) {
  checkShape(extent, flags);
  cudaArray_t array = allocate(TexelFormat::from(format), extent, flags, false);
  own(array, [](void* handle) { destroyArray(static_cast<cudaArray_t>(handle)); });
  return array;
}

void destroyArray(cudaArray_t array) {
  requireValue(!findArray(array).isMipmapLevel, "a level is freed with its mipmap");
  disown(array);
  release(array);
}

Array findArray(cudaArray_const_t array) { return arrays().get(const_cast<cudaArray_t>(array)); }

cudaMipmappedArray_t createMipmap(const cudaChannelFormatDesc& format, cudaExtent extent,
                                  unsigned levels, unsigned flags) {
  checkShape(extent, flags);
  const size_t longest = std::max({extent.width, extent.height, isStack(flags) ? 1 : extent.depth});
  levels = std::clamp<unsigned>(levels, 1, std::bit_width(longest));
  Mipmap mipmap{core::currentDevice(), {}};
  try {
    while (mipmap.levels.size() < levels) {
      mipmap.levels.push_back(allocate(TexelFormat::from(format), extent, flags, true));
      extent = {halved(extent.width), halved(extent.height),
                isStack(flags) ? extent.depth : halved(extent.depth)};
    }
  } catch (...) {
    std::ranges::for_each(mipmap.levels, release);
    throw;
  }
  cudaMipmappedArray_t handle = mipmaps().add(std::move(mipmap));
  own(handle, [](void* owned) { destroyMipmap(static_cast<cudaMipmappedArray_t>(owned)); });
  return handle;
}

void destroyMipmap(cudaMipmappedArray_t mipmap) {
  disown(mipmap);
  std::ranges::for_each(mipmaps().take(mipmap).levels, release);
}

std::vector<cudaArray_t> mipmapLevels(cudaMipmappedArray_const_t mipmap) {
  return mipmaps().get(const_cast<cudaMipmappedArray_t>(mipmap)).levels;
}

cudaArray_t mipmapLevel(cudaMipmappedArray_const_t mipmap, unsigned level) {
  const std::vector<cudaArray_t> levels = mipmapLevels(mipmap);
  requireValue(level < levels.size(), "the mipmap has no such level");
  return levels[level];
}

void forgetArrays(int device) {
  mipmaps().eraseDevice(device);
  arrays().eraseDevice(device);
}

} // namespace culantro::api

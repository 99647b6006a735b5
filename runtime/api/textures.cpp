#include "runtime/api/textures.h"

#include "runtime/api/arrays.h"
#include "runtime/api/attributes.h"
#include "runtime/api/contexts.h"
#include "runtime/api/handle_table.h"
#include "runtime/core/device.h"
#include "runtime/core/library.h"
#include "runtime/core/stream.h"

#include <culantro/texture_descriptor.h>

namespace culantro::api {
namespace {

struct Texture {
  int device;
  TextureRequest request;
};

auto& textures() { return immortal<HandleTable<void*, Texture, cudaErrorInvalidValue>>(); }
/// A stream for each device, so that writing a descriptor waits for none of the program's work.
auto& uploadStreams() { return immortal<HandleTable<int, core::StreamHandle>>(); }

using Levels = std::vector<culantroTextureLevel>;

culantroTextureLevel levelOfArray(cudaArray_t handle) {
  const Array array = findArray(handle);
  return {reinterpret_cast<uintptr_t>(array.data), array.rowBytes(),
          static_cast<unsigned>(array.extent.width), static_cast<unsigned>(array.rows()),
          static_cast<unsigned>(array.slices())};
}

culantroTextureLevel levelOfMemory(void* memory, size_t texelBytes, size_t width, size_t height,
                                   size_t pitch) {
  const auto address = reinterpret_cast<uintptr_t>(nonNull(memory));
  requireValue(width > 0 && height > 0 && std::max(width, height) <= kLargestLinearTexture,
               "the texture is empty or too large");
  requireValue(address % texelBytes == 0 && pitch % texelBytes == 0 && pitch >= width * texelBytes,
               "the address or pitch does not suit the texels");
  // Programs bind more than they allocated and read only what exists, so only the start is checked.
  core::checkRange(nullptr, {memory, texelBytes});
  return {address, pitch, static_cast<unsigned>(width), static_cast<unsigned>(height), 1};
}

Levels levelsOf(const cudaResourceDesc& resource, size_t texelBytes) {
  if (resource.resType == cudaResourceTypeArray) return {levelOfArray(resource.res.array.array)};
  if (resource.resType == cudaResourceTypeLinear) {
    const size_t width = resource.res.linear.sizeInBytes / texelBytes;
    return {levelOfMemory(resource.res.linear.devPtr, texelBytes, width, 1, width * texelBytes)};
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& image = resource.res.pitch2D;
    return {levelOfMemory(image.devPtr, texelBytes, image.width, image.height, image.pitchInBytes)};
  }
  Levels levels;
  for (cudaArray_t array : mipmapLevels(resource.res.mipmap.mipmap))
    levels.push_back(levelOfArray(array));
  return levels;
}

/// The plain view formats come in threes, of 1, 2 and 4 channels.
TexelFormat formatOfView(cudaResourceViewFormat format) {
  require(format > cudaResViewFormatNone && format <= cudaResViewFormatFloat4,
          cudaErrorNotSupported, "compressed formats cannot be sampled");
  const unsigned family = (format - 1) / 3;
  const unsigned channels = 1U << (format - 1) % 3;
  if (format >= cudaResViewFormatHalf1)
    return {cudaChannelFormatKindFloat, 2U << family % 2, channels};
  return {family % 2 == 0 ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindSigned,
          1U << family / 2, channels};
}

void applyView(const cudaResourceViewDesc& view, TexelFormat& format, Levels& levels) {
  if (view.format != cudaResViewFormatNone) {
    const TexelFormat viewed = formatOfView(view.format);
    requireValue(viewed.bytes() == format.bytes(), "a view keeps the texel's size");
    format = viewed;
  }
  requireValue(view.firstMipmapLevel <= view.lastMipmapLevel &&
                   view.lastMipmapLevel < levels.size() && view.firstLayer <= view.lastLayer &&
                   view.lastLayer < levels[0].depth,
               "the view passes the resource's levels or layers");
  levels =
      Levels(levels.begin() + view.firstMipmapLevel, levels.begin() + view.lastMipmapLevel + 1);
  if (view.lastLayer == 0) return;
  for (culantroTextureLevel& level : levels) {
    requireValue(view.lastLayer < level.depth, "only a layered array has layers");
    level.data += level.rowBytes * level.height * view.firstLayer;
    level.depth = view.lastLayer - view.firstLayer + 1;
  }
}

void applySampling(const cudaTextureDesc& sampling, TexelFormat format, bool isLinearMemory,
                   culantroTextureDescriptor& descriptor) {
  const bool isInteger = format.kind != cudaChannelFormatKindFloat;
  const bool normalizes = isInteger && sampling.readMode == cudaReadModeNormalizedFloat;
  require(!normalizes || format.channelBytes < 4, cudaErrorInvalidNormSetting,
          "32-bit integers cannot be normalised");
  descriptor.flags =
      (normalizes ? culantroTextureNormalizedRead : 0) | (sampling.sRGB ? culantroTextureSrgb : 0);
  if (isLinearMemory) return;

  require(!sampling.seamlessCubemap, cudaErrorNotSupported, "seamless cubemaps are not sampled");
  const bool filters = sampling.filterMode == cudaFilterModeLinear;
  require(!filters || !isInteger || normalizes, cudaErrorInvalidFilterSetting,
          "integers cannot be filtered");
  if (filters) descriptor.flags |= culantroTextureLinearFilter;
  if (sampling.normalizedCoords) descriptor.flags |= culantroTextureNormalizedCoordinates;
  if (sampling.mipmapFilterMode == cudaFilterModeLinear)
    descriptor.flags |= culantroTextureLinearMipmapFilter;
  for (int axis = 0; axis < 3; ++axis)
    descriptor.addressMode[axis] = sampling.addressMode[axis] & 3;
  descriptor.levelBias = sampling.mipmapLevelBias;
  descriptor.minLevel = sampling.minMipmapLevelClamp;
  descriptor.maxLevel = sampling.maxMipmapLevelClamp;
  std::ranges::copy(sampling.borderColor, descriptor.borderColor);
}

/// The descriptor with all its levels, as kernels read it.
std::string encodeDescriptor(const TextureRequest& request) {
  const cudaResourceType type = request.resource.resType;
  TexelFormat format = TexelFormat::from(resourceFormat(request.resource));
  Levels levels = levelsOf(request.resource, format.bytes());
  requireValue(request.sampling || type == cudaResourceTypeArray, "a surface needs an array");
  if (request.view) {
    requireValue(type == cudaResourceTypeArray || type == cudaResourceTypeMipmappedArray,
                 "a view needs an array");
    applyView(*request.view, format, levels);
  }

  culantroTextureDescriptor descriptor{};
  descriptor.channelKind = format.kind;
  descriptor.channelBytes = format.channelBytes;
  descriptor.channels = format.channels;
  descriptor.levelCount = levels.size();
  std::ranges::fill(descriptor.addressMode, culantroAddressBorder);
  if (request.sampling)
    applySampling(*request.sampling, format, type == cudaResourceTypeLinear, descriptor);

  std::string bytes(reinterpret_cast<const char*>(&descriptor),
                    offsetof(culantroTextureDescriptor, level));
  return bytes.append(reinterpret_cast<const char*>(levels.data()),
                      levels.size() * sizeof(culantroTextureLevel));
}

core::StreamHandle uploadStream(int device) {
  if (const auto stream = uploadStreams().find(device)) return *stream;
  core::StreamHandle stream = core::createStream(true);
  uploadStreams().set(device, stream);
  return stream;
}

void release(void* descriptor) {
  textures().take(descriptor);
  disown(descriptor);
  core::freeDevice(descriptor);
}

} // namespace

cudaChannelFormatDesc resourceFormat(const cudaResourceDesc& resource) {
  switch (resource.resType) {
  case cudaResourceTypeArray: return findArray(resource.res.array.array).format.description();
  case cudaResourceTypeMipmappedArray:
    return findArray(mipmapLevel(resource.res.mipmap.mipmap, 0)).format.description();
  case cudaResourceTypeLinear: return resource.res.linear.desc;
  case cudaResourceTypePitch2D: return resource.res.pitch2D.desc;
  }
  fail(cudaErrorInvalidValue, "unknown type of resource");
}

cudaTextureObject_t createTexture(const TextureRequest& request) {
  const std::string bytes = encodeDescriptor(request);
  const int device = core::currentDevice();
  core::StreamHandle stream = uploadStream(device);
  void* descriptor = core::allocateDevice(bytes.size());
  textures().set(descriptor, {device, request});
  own(descriptor, release);
  core::copyAsync({descriptor, bytes.data(), bytes.size()}, stream);
  core::synchronizeStream(stream);
  return reinterpret_cast<uintptr_t>(descriptor);
}

void destroyTexture(cudaTextureObject_t object) {
  if (object != 0) release(reinterpret_cast<void*>(object));
}

TextureRequest textureRequest(cudaTextureObject_t object) {
  return textures().get(reinterpret_cast<void*>(object)).request;
}

cudaTextureDesc textureSampling(cudaTextureObject_t object) {
  const auto sampling = textureRequest(object).sampling;
  requireValue(sampling.has_value(), "the object is a surface");
  return *sampling;
}

cudaResourceViewDesc textureView(cudaTextureObject_t object) {
  const auto view = textureRequest(object).view;
  requireValue(view.has_value(), "the texture has no view");
  return *view;
}

void forgetTextures(int device) {
  textures().eraseDevice(device);
  uploadStreams().erase(device);
}

} // namespace culantro::api

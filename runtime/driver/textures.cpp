// Arrays, and texture and surface objects.
#include "runtime/api/textures.h"

#include "runtime/api/arrays.h"
#include "runtime/driver/entry.h"

namespace {

struct ChannelType {
  CUarray_format format;
  cudaChannelFormatKind kind;
  unsigned bytes;
};

constexpr ChannelType kChannelTypes[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 1},
    {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 2},
    {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 4},
    {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 1},
    {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 2},
    {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 4},
    {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 2},
    {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 4}};

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned channels) {
  const auto* type = std::ranges::find(kChannelTypes, format, &ChannelType::format);
  api::requireValue(type != std::end(kChannelTypes) &&
                        (channels == 1 || channels == 2 || channels == 4),
                    "unknown format");
  return api::TexelFormat{type->kind, type->bytes, channels}.description();
}

CUarray_format formatOf(api::TexelFormat texel) {
  return std::ranges::find_if(kChannelTypes,
                              [&](const ChannelType& type) {
                                return type.kind == texel.kind && type.bytes == texel.channelBytes;
                              })
      ->format;
}

CUDA_ARRAY3D_DESCRIPTOR describeArray(CUarray handle) {
  const api::Array array = api::findArray(twin<cudaArray_t>(handle));
  return {array.extent.width,     array.extent.height,   array.extent.depth,
          formatOf(array.format), array.format.channels, array.flags};
}

// An array's handle lies at the same place in both APIs' descriptions of a resource.

cudaResourceDesc resourceOf(const CUDA_RESOURCE_DESC* description) {
  auto resource = twin<cudaResourceDesc>(*nonNull(description));
  const auto& linear = description->res.linear;
  const auto& image = description->res.pitch2D;
  if (resource.resType == cudaResourceTypeLinear)
    resource.res.linear = {pointerAt(linear.devPtr), channelsOf(linear.format, linear.numChannels),
                           linear.sizeInBytes};
  if (resource.resType == cudaResourceTypePitch2D)
    resource.res.pitch2D = {pointerAt(image.devPtr), channelsOf(image.format, image.numChannels),
                            image.width, image.height, image.pitchInBytes};
  return resource;
}

CUDA_RESOURCE_DESC describeResource(const cudaResourceDesc& resource) {
  auto description = twin<CUDA_RESOURCE_DESC>(resource);
  const auto& linear = resource.res.linear;
  const auto& image = resource.res.pitch2D;
  if (resource.resType != cudaResourceTypeLinear && resource.resType != cudaResourceTypePitch2D)
    return description;
  const auto texel = api::TexelFormat::from(api::resourceFormat(resource));
  if (resource.resType == cudaResourceTypeLinear)
    description.res.linear = {addressOf(linear.devPtr), formatOf(texel), texel.channels,
                              linear.sizeInBytes};
  else
    description.res.pitch2D = {
        addressOf(image.devPtr), formatOf(texel), texel.channels, image.width, image.height,
        image.pitchInBytes};
  return description;
}

/// Copies the fields that the two APIs' descriptions of sampling name alike.
template <typename To, typename From>
To commonSampling(const From& from) {
  To to{};
  using FilterMode = decltype(to.filterMode);
  std::memcpy(to.addressMode, from.addressMode, sizeof to.addressMode);
  std::memcpy(to.borderColor, from.borderColor, sizeof to.borderColor);
  to.filterMode = twin<FilterMode>(from.filterMode);
  to.mipmapFilterMode = twin<FilterMode>(from.mipmapFilterMode);
  to.maxAnisotropy = from.maxAnisotropy;
  to.mipmapLevelBias = from.mipmapLevelBias;
  to.minMipmapLevelClamp = from.minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
  return to;
}

cudaTextureDesc samplingOf(const CUDA_TEXTURE_DESC& description, const cudaResourceDesc& resource) {
  auto sampling = commonSampling<cudaTextureDesc>(description);
  // Here narrow integers are normalised unless a flag says otherwise.
  const bool asStored =
      (description.flags & CU_TRSF_READ_AS_INTEGER) || api::resourceFormat(resource).x == 32;
  sampling.readMode = asStored ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
  sampling.normalizedCoords = (description.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
  sampling.sRGB = (description.flags & CU_TRSF_SRGB) != 0;
  return sampling;
}

CUDA_TEXTURE_DESC describeSampling(CUtexObject object) {
  const cudaTextureDesc sampling = api::textureSampling(object);
  auto description = commonSampling<CUDA_TEXTURE_DESC>(sampling);
  const bool isInteger =
      api::resourceFormat(api::textureRequest(object).resource).f != cudaChannelFormatKindFloat;
  if (isInteger && sampling.readMode == cudaReadModeElementType)
    description.flags |= CU_TRSF_READ_AS_INTEGER;
  if (sampling.normalizedCoords) description.flags |= CU_TRSF_NORMALIZED_COORDINATES;
  if (sampling.sRGB) description.flags |= CU_TRSF_SRGB;
  return description;
}

} // namespace

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* description) {
  return run([&] {
    const auto [width, height, format, channels] = *nonNull(description);
    Result(array).set(
        twin<CUarray>(api::createArray(channelsOf(format, channels), {width, height, 0}, 0)));
  });
}

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* description) {
  return run([&] {
    const auto [width, height, depth, format, channels, flags] = *nonNull(description);
    Result(array).set(twin<CUarray>(
        api::createArray(channelsOf(format, channels), {width, height, depth}, flags)));
  });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR* description, CUarray array) {
  return query([&] {
    const CUDA_ARRAY3D_DESCRIPTOR full = describeArray(array);
    api::requireValue(full.Depth == 0, "the array has three dimensions");
    Result(description)
        .set(CUDA_ARRAY_DESCRIPTOR{full.Width, full.Height, full.Format, full.NumChannels});
  });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* description, CUarray array) {
  return query([&] { Result(description).set(describeArray(array)); });
}

CUresult cuArrayDestroy(CUarray array) {
  return query([&] { api::destroyArray(twin<cudaArray_t>(array)); });
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray* mipmap,
                                const CUDA_ARRAY3D_DESCRIPTOR* description, unsigned levels) {
  return run([&] {
    const auto [width, height, depth, format, channels, flags] = *nonNull(description);
    Result(mipmap).set(twin<CUmipmappedArray>(
        api::createMipmap(channelsOf(format, channels), {width, height, depth}, levels, flags)));
  });
}

CUresult cuMipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned level) {
  return query([&] {
    Result(array).set(twin<CUarray>(api::mipmapLevel(twin<cudaMipmappedArray_t>(mipmap), level)));
  });
}

CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
  return query([&] { api::destroyMipmap(twin<cudaMipmappedArray_t>(mipmap)); });
}

CUresult cuTexObjectCreate(CUtexObject* object, const CUDA_RESOURCE_DESC* resource,
                           const CUDA_TEXTURE_DESC* sampling, const CUDA_RESOURCE_VIEW_DESC* view) {
  return run([&] {
    api::TextureRequest request{resourceOf(resource)};
    request.sampling = samplingOf(*nonNull(sampling), request.resource);
    if (view) request.view = twin<cudaResourceViewDesc>(*view);
    Result(object).set(api::createTexture(request));
  });
}

CUresult cuTexObjectDestroy(CUtexObject object) {
  return run([&] { api::destroyTexture(object); });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject object) {
  return run([&] { Result(resource).set(describeResource(api::textureRequest(object).resource)); });
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* sampling, CUtexObject object) {
  return run([&] { Result(sampling).set(describeSampling(object)); });
}

CUresult cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC* view, CUtexObject object) {
  return run([&] { Result(view).set(twin<CUDA_RESOURCE_VIEW_DESC>(api::textureView(object))); });
}

CUresult cuSurfObjectCreate(CUsurfObject* object, const CUDA_RESOURCE_DESC* resource) {
  return run([&] { Result(object).set(api::createTexture({resourceOf(resource)})); });
}

CUresult cuSurfObjectDestroy(CUsurfObject object) { return cuTexObjectDestroy(object); }

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject object) {
  return cuTexObjectGetResourceDesc(resource, object);
}

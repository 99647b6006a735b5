// Texture and surface objects. One is the device address of a culantroTextureDescriptor.
#pragma once

#include <texture_types.h>

#include <optional>

namespace culantro::api {

/// How an object was asked for. A surface has no sampling.
struct TextureRequest {
  cudaResourceDesc resource{};
  std::optional<cudaTextureDesc> sampling;
  std::optional<cudaResourceViewDesc> view;
};

cudaTextureObject_t createTexture(const TextureRequest& request);
/// 0 is ignored.
void destroyTexture(cudaTextureObject_t object);
TextureRequest textureRequest(cudaTextureObject_t object);
cudaTextureDesc textureSampling(cudaTextureObject_t object);
cudaResourceViewDesc textureView(cudaTextureObject_t object);
cudaChannelFormatDesc resourceFormat(const cudaResourceDesc& resource);

void forgetTextures(int device);

} // namespace culantro::api

// Arrays, and texture and surface objects.
#include "runtime/api/textures.h"

#include "runtime/api/arrays.h"
#include "runtime/api/attributes.h"
#include "runtime/core/device.h"
#include "runtime/cudart/entry.h"

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return run([&] { Result(array).set(api::createArray(*nonNull(format), extent, flags)); });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return run([&] {
    if (array) api::destroyArray(array);
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap,
                                     const cudaChannelFormatDesc* format, cudaExtent extent,
                                     unsigned levels, unsigned flags) {
  return run(
      [&] { Result(mipmap).set(api::createMipmap(*nonNull(format), extent, levels, flags)); });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
  return run([&] { Result(array).set(api::mipmapLevel(mipmap, level)); });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return run([&] {
    if (mipmap) api::destroyMipmap(mipmap);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return run([&] {
    const api::Array found = api::findArray(array);
    api::setIfWanted(format, found.format.description());
    api::setIfWanted(extent, found.extent);
    api::setIfWanted(flags, found.flags);
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return run([&] { Result(format).set(api::findArray(array).format.description()); });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  return run([&] {
    api::TextureRequest request{*nonNull(resource), *nonNull(sampling)};
    if (view) request.view = *view;
    Result(object).set(api::createTexture(request));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return run([&] { api::destroyTexture(object); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t object) {
  return run([&] { Result(resource).set(api::textureRequest(object).resource); });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t object) {
  return run([&] { Result(sampling).set(api::textureSampling(object)); });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc* view,
                                                 cudaTextureObject_t object) {
  return run([&] { Result(view).set(api::textureView(object)); });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  return run([&] { Result(object).set(api::createTexture({*nonNull(resource)})); });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return cudaDestroyTextureObject(object);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t object) {
  return cudaGetTextureObjectResourceDesc(resource, object);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* elements,
                                                 const cudaChannelFormatDesc* format, int device) {
  return query([&] {
    api::TexelFormat::from(*nonNull(format));
    Result(elements).set(api::deviceProperties(device).maxTexture1DLinear);
  });
}

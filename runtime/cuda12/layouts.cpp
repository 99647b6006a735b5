// The functions whose structures CUDA 13 lengthened or rearranged.
#include "runtime/cuda12/forward.h"

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstring>
#include <optional>

CULANTRO_NEWER(cudaGetDeviceProperties)
CULANTRO_NEWER(cudaPointerGetAttributes)
CULANTRO_NEWER(cudaCreateTextureObject)
CULANTRO_NEWER(cudaGetTextureObjectResourceDesc)
CULANTRO_NEWER(cudaGetTextureObjectResourceViewDesc)
CULANTRO_NEWER(cudaCreateSurfaceObject)
CULANTRO_NEWER(cudaGetSurfaceObjectResourceDesc)

namespace {

/// The length in CUDA 12 of a structure that has since grown at its end.
template <typename T>
constexpr size_t kOldBytes = offsetof(T, reserved);
template <>
constexpr size_t kOldBytes<cudaResourceDesc> =
    offsetof(cudaResourceDesc, res) + sizeof(cudaResourceDesc{}.res.pitch2D);

template <typename T>
class Lengthened {
public:
  explicit Lengthened(const T* old) {
    if (old) std::memcpy(&value_.emplace(), old, kOldBytes<T>);
  }
  [[nodiscard]] const T* get() const { return value_ ? &*value_ : nullptr; }

private:
  std::optional<T> value_;
};

template <typename T, typename Subject>
cudaError_t describe(cudaError_t (*newer)(T*, Subject), T* old, Subject subject) {
  T full{};
  const cudaError_t status = newer(old ? &full : nullptr, subject);
  if (old && status == cudaSuccess) std::memcpy(old, &full, kOldBytes<T>);
  return status;
}

constexpr size_t kPropertyBytes = 1032;
/// The function without _v2 fills in the structure as CUDA 11 had it.
constexpr size_t kFirstPropertyBytes = 728;

/// Fields that are neighbours in both layouts, and where they are in each.
struct Stretch {
  size_t oldOffset;
  size_t offset;
  size_t bytes;
};

#define STRETCH(oldOffset, first, last)                                                            \
  {oldOffset, offsetof(cudaDeviceProp, first),                                                     \
   offsetof(cudaDeviceProp, last) + sizeof(cudaDeviceProp::last) -                                 \
       offsetof(cudaDeviceProp, first)}
#define FIELD(oldOffset, name) STRETCH(oldOffset, name, name)
/// The single fields are those that CUDA 13 dropped, and one that lies between two of them.
constexpr Stretch kProperties[] = {
    STRETCH(0, name, maxGridSize),
    FIELD(348, clockRate),
    STRETCH(352, totalConstMem, texturePitchAlignment),
    FIELD(384, deviceOverlap),
    FIELD(388, multiProcessorCount),
    FIELD(392, kernelExecTimeoutEnabled),
    STRETCH(396, integrated, canMapHostMemory),
    FIELD(404, computeMode),
    STRETCH(408, maxTexture1D, maxTexture1DMipmap),
    FIELD(416, maxTexture1DLinear),
    STRETCH(420, maxTexture2D, unifiedAddressing),
    FIELD(608, memoryClockRate),
    STRETCH(612, memoryBusWidth, localL1CacheSupported),
    STRETCH(640, sharedMemPerMultiprocessor, hostNativeAtomicSupported),
    FIELD(668, singleToDoublePrecisionPerfRatio),
    STRETCH(672, pageableMemoryAccess, cooperativeLaunch),
    FIELD(692, cooperativeMultiDeviceLaunch),
    STRETCH(696, sharedMemPerBlockOptin, unifiedFunctionPointers),
};
#undef FIELD
#undef STRETCH

cudaError_t describeDevice(void* old, size_t oldBytes, int device) {
  cudaDeviceProp properties{};
  const cudaError_t status = cudaGetDeviceProperties13(old ? &properties : nullptr, device);
  if (!old || status != cudaSuccess) return status;
  char rearranged[kPropertyBytes] = {};
  for (const Stretch& stretch : kProperties)
    std::memcpy(rearranged + stretch.oldOffset,
                reinterpret_cast<const char*>(&properties) + stretch.offset, stretch.bytes);
  std::memcpy(old, rearranged, oldBytes);
  return status;
}

} // namespace

CULANTRO_OLDER(cudaGetDeviceProperties, void* properties, int device) {
  return describeDevice(properties, kFirstPropertyBytes, device);
}

CULANTRO_OLDER(cudaGetDeviceProperties_v2, void* properties, int device) {
  return describeDevice(properties, kPropertyBytes, device);
}

CULANTRO_OLDER(cudaPointerGetAttributes, cudaPointerAttributes* attributes, const void* memory) {
  return describe(cudaPointerGetAttributes13, attributes, memory);
}

CULANTRO_OLDER(cudaCreateTextureObject, cudaTextureObject_t* object,
               const cudaResourceDesc* resource, const cudaTextureDesc* texture,
               const cudaResourceViewDesc* view) {
  return cudaCreateTextureObject13(object, Lengthened(resource).get(), texture,
                                   Lengthened(view).get());
}

CULANTRO_OLDER(cudaGetTextureObjectResourceDesc, cudaResourceDesc* resource,
               cudaTextureObject_t object) {
  return describe(cudaGetTextureObjectResourceDesc13, resource, object);
}

CULANTRO_OLDER(cudaGetTextureObjectResourceViewDesc, cudaResourceViewDesc* view,
               cudaTextureObject_t object) {
  return describe(cudaGetTextureObjectResourceViewDesc13, view, object);
}

CULANTRO_OLDER(cudaCreateSurfaceObject, cudaSurfaceObject_t* object,
               const cudaResourceDesc* resource) {
  return cudaCreateSurfaceObject13(object, Lengthened(resource).get());
}

CULANTRO_OLDER(cudaGetSurfaceObjectResourceDesc, cudaResourceDesc* resource,
               cudaSurfaceObject_t object) {
  return describe(cudaGetSurfaceObjectResourceDesc13, resource, object);
}

// What PTX's texture and surface instructions call. For each __culantro_ptx_KIND_A_B that a kernel
// names, nvcc compiles the line `PTX_KIND(A, B)` after this file, and links the result in.

namespace __culantro {

enum PtxLookup { kBase, kLevel, kGradient, kFetch, kGather };

template <int How, class Lookup, class Gradient>
__device__ auto readAtDetail(const Lookup& lookup, Gradient alongX, Gradient alongY) {
  if constexpr (How == kLevel) return lookup.read(alongX.x);
  if constexpr (How == kGradient) return lookup.read(alongX, alongY);
  if constexpr (How == kBase) return lookup.read();
}

/// No axes stand for a cubemap. A level of detail comes as `alongX.x`, and a gather's channel as
/// `layer`.
template <int Axes, int How, class Value>
__device__ Value readTexture(cudaTextureObject_t object, int layer, float4 at, float4 alongX,
                             float4 alongY) {
  if constexpr (How == kFetch)
    return tex1Dfetch<Value>(object, __float_as_int(at.x));
  else if constexpr (How == kGather)
    return tex2Dgather<Value>(object, at.x, at.y, layer);
  else if constexpr (Axes == 0)
    return readAtDetail<How>(CubemapLookup<Value>(object, {at.x, at.y, at.z}, layer), alongX,
                             alongY);
  else
    return readAtDetail<How>(TextureLookup<Value, Axes>(object, at, layer), alongX, alongY);
}

template <int Bytes>
struct alignas(Bytes) SurfaceBytes {
  char bytes[Bytes];
};

} // namespace __culantro

#define PTX_texture(Axes, How, Value)                                                              \
  extern "C" __device__ void __culantro_ptx_texture_##Axes##_##How##_##Value(                      \
      unsigned long long result, cudaTextureObject_t object, int layer, float x, float y, float z, \
      float x1, float y1, float z1, float x2, float y2, float z2) {                                \
    *(Value*)result = __culantro::readTexture<Axes, How, Value>(object, layer, {x, y, z, 0},       \
                                                                {x1, y1, z1, 0}, {x2, y2, z2, 0}); \
  }

#define PTX_surface(Bytes)                                                                         \
  extern "C" __device__ unsigned long long __culantro_ptx_surface_##Bytes(                         \
      cudaSurfaceObject_t object, int x, int y, int z, int mode) {                                 \
    return (unsigned long long)__culantro::surfaceElement<__culantro::SurfaceBytes<Bytes>>(        \
        object, x, y, z, (cudaSurfaceBoundaryMode)mode);                                           \
  }

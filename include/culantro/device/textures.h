// The functions on texture and surface objects.
#pragma once

#include "texture_sampler.h"

#define __CULANTRO_UNPACK(...) __VA_ARGS__

/// Each fetch returns its value, or stores it through a first argument.
#define __CULANTRO_FETCH_FORMS(name, Object, parameters, ...)                                      \
  template <class Value>                                                                           \
  __CULANTRO_DEVICE Value name(Object object, __CULANTRO_UNPACK parameters) {                      \
    return __VA_ARGS__;                                                                            \
  }                                                                                                \
  template <class Value>                                                                           \
  __CULANTRO_DEVICE void name(Value* result, Object object, __CULANTRO_UNPACK parameters) {        \
    *result = __VA_ARGS__;                                                                         \
  }

namespace __culantro {

/// Up to three coordinates or gradient components.
struct Point {
  float at[3];
  __CULANTRO_DEVICE Point(float x, float y = 0, float z = 0) : at{x, y, z} {}
  __CULANTRO_DEVICE Point(float2 v) : Point(v.x, v.y) {}
  __CULANTRO_DEVICE Point(float4 v) : Point(v.x, v.y, v.z) {}
};

template <class Value, int Axes>
struct TextureLookup {
  Sampler<Value> sampler;
  Point point;
  int layer;

  __CULANTRO_DEVICE TextureLookup(cudaTextureObject_t object, Point where, int inLayer,
                                  bool cubemap = false)
      : sampler(object, cubemap), point(where), layer(inLayer) {}
  __CULANTRO_DEVICE Value read() const { return sampler.template sample<Axes>(point.at, layer); }
  __CULANTRO_DEVICE Value read(float detail) const {
    return sampler.template sample<Axes>(point.at, layer, detail);
  }
  __CULANTRO_DEVICE Value read(Point alongX, Point alongY) const {
    return read(sampler.template detailOf<Axes>(alongX.at, alongY.at));
  }
};

template <class Value>
struct CubemapLookup : TextureLookup<Value, 2> {
  CubePoint cube;

  __CULANTRO_DEVICE CubemapLookup(cudaTextureObject_t object, CubePoint where, int inLayer)
      : TextureLookup<Value, 2>(object, {where.at[0], where.at[1]}, 6 * inLayer + where.face, true),
        cube(where) {}
  using TextureLookup<Value, 2>::read;
  __CULANTRO_DEVICE Value read(float4 alongX, float4 alongY) const {
    return read(Point(cube.gradient(alongX)), Point(cube.gradient(alongY)));
  }
};

template <class Value>
using Lookup1 = TextureLookup<Value, 1>;
template <class Value>
using Lookup2 = TextureLookup<Value, 2>;
template <class Value>
using Lookup3 = TextureLookup<Value, 3>;

/// The element at a byte offset in a row, or null where the access is to be skipped.
template <class Value>
__CULANTRO_DEVICE Value* surfaceElement(cudaSurfaceObject_t object, int x, int y, int z,
                                        cudaSurfaceBoundaryMode mode) {
  const culantroTextureDescriptor& surface = *(const culantroTextureDescriptor*)object;
  const int rowSize = (int)surface.level.width * surface.channels * surface.channelBytes;
  const int insideX = max(min(x, rowSize - (int)sizeof(Value)), 0) & -(int)alignof(Value);
  const int insideY = max(min(y, (int)surface.level.height - 1), 0);
  const int insideZ = max(min(z, (int)surface.level.depth - 1), 0);
  const bool outside = insideX != x || insideY != y || insideZ != z;
  if (outside && mode == cudaBoundaryModeTrap) __builtin_trap();
  if (outside && mode == cudaBoundaryModeZero) return nullptr;
  return (Value*)(texelRow(surface.level, insideY, insideZ) + insideX);
}

template <class Value>
__CULANTRO_DEVICE Value valueOrZero(const Value* element) {
  return element ? *element : Value();
}

} // namespace __culantro

#define __CULANTRO_TEXTURE(name, Lookup, Gradient, parameters, ...)                                \
  __CULANTRO_FETCH_FORMS(name, cudaTextureObject_t, parameters,                                    \
                         __culantro::Lookup<Value>(object, __VA_ARGS__).read())                    \
  __CULANTRO_FETCH_FORMS(name##Lod, cudaTextureObject_t,                                           \
                         (__CULANTRO_UNPACK parameters, float level),                              \
                         __culantro::Lookup<Value>(object, __VA_ARGS__).read(level))               \
  __CULANTRO_FETCH_FORMS(name##Grad, cudaTextureObject_t,                                          \
                         (__CULANTRO_UNPACK parameters, Gradient alongX, Gradient alongY),         \
                         __culantro::Lookup<Value>(object, __VA_ARGS__).read(alongX, alongY))

#define __CULANTRO_SURFACE(name, parameters, ...)                                                  \
  __CULANTRO_FETCH_FORMS(                                                                          \
      name##read, cudaSurfaceObject_t,                                                             \
      (__CULANTRO_UNPACK parameters, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap),         \
      __culantro::valueOrZero(__culantro::surfaceElement<Value>(object, __VA_ARGS__, mode)))       \
  template <class Value>                                                                           \
  __CULANTRO_DEVICE void name##write(Value value, cudaSurfaceObject_t object,                      \
                                     __CULANTRO_UNPACK parameters,                                 \
                                     cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {        \
    if (Value* element = __culantro::surfaceElement<Value>(object, __VA_ARGS__, mode))             \
      *element = value;                                                                            \
  }

// clang-format off
__CULANTRO_FETCH_FORMS(tex1Dfetch, cudaTextureObject_t, (int x),
                       __culantro::Sampler<Value>(object).fetch(x))
__CULANTRO_FETCH_FORMS(tex2Dgather, cudaTextureObject_t, (float x, float y, int channel = 0),
                       __culantro::Sampler<Value>(object).gather(x, y, channel))
__CULANTRO_TEXTURE(tex1D, Lookup1, float, (float x), x, 0)
__CULANTRO_TEXTURE(tex2D, Lookup2, float2, (float x, float y), {x, y}, 0)
__CULANTRO_TEXTURE(tex3D, Lookup3, float4, (float x, float y, float z), {x, y, z}, 0)
__CULANTRO_TEXTURE(tex1DLayered, Lookup1, float, (float x, int layer), x, layer)
__CULANTRO_TEXTURE(tex2DLayered, Lookup2, float2, (float x, float y, int layer), {x, y}, layer)
__CULANTRO_TEXTURE(texCubemap, CubemapLookup, float4, (float x, float y, float z), {x, y, z}, 0)
__CULANTRO_TEXTURE(texCubemapLayered, CubemapLookup, float4, (float x, float y, float z, int layer),
                   {x, y, z}, layer)

__CULANTRO_SURFACE(surf1D, (int x), x, 0, 0)
__CULANTRO_SURFACE(surf2D, (int x, int y), x, y, 0)
__CULANTRO_SURFACE(surf3D, (int x, int y, int z), x, y, z)
__CULANTRO_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
__CULANTRO_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
__CULANTRO_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)
__CULANTRO_SURFACE(surfCubemapLayered, (int x, int y, int layerFace), x, y, layerFace)
// clang-format on

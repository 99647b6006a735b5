// Samples a texture in software, by the formulas of CUDA's programming guide.
#pragma once

#include "../texture_descriptor.h"
#include "fast_math.h"
#include "min_max.h"

__CULANTRO_PURE_BUILTIN float __culantro_f16_to_f32(unsigned short);

namespace __culantro {

template <class Value>
auto firstComponent(int) -> decltype(Value::x);
template <class Value>
Value firstComponent(...);

/// A texel as the 32-bit words that a fetch of `Value`, a scalar or a vector, works on.
template <class Value>
struct Texel {
  typedef decltype(firstComponent<Value>(0)) Component;
  enum : int { kChannels = sizeof(Value) / sizeof(Component) };
  static constexpr bool kFloat = __is_same(Component, float);
  static_assert(sizeof(Component) <= 4 && kChannels != 3,
                "a texture fetch returns 1, 2 or 4 components of at most 32 bits");
  struct Components {
    Component at[kChannels];
  };

  unsigned words[kChannels];

  static __CULANTRO_DEVICE Texel of(Value value) {
    const Components parts = bitCast<Components>(value);
    Texel texel;
#pragma unroll
    for (int c = 0; c < kChannels; ++c)
      texel.words[c] = kFloat ? bitCast<unsigned>((float)parts.at[c]) : (unsigned)parts.at[c];
    return texel;
  }
  __CULANTRO_DEVICE Value value() const {
    Components parts;
#pragma unroll
    for (int c = 0; c < kChannels; ++c)
      parts.at[c] = kFloat ? (Component)bitCast<float>(words[c]) : (Component)words[c];
    return bitCast<Value>(parts);
  }
  /// A texel of no weight is left out, since it may be infinite.
  __CULANTRO_DEVICE void add(const Texel& other, float weight) {
#pragma unroll
    for (int c = 0; c < kChannels; ++c) {
      const float sum = bitCast<float>(words[c]) + weight * bitCast<float>(other.words[c]);
      words[c] = weight == 0 ? words[c] : bitCast<unsigned>(sum);
    }
  }
};

__CULANTRO_DEVICE char* texelRow(const culantroTextureLevel& level, int y, int z) {
  return (char*)level.data +
         ((unsigned long long)(unsigned)z * level.height + (unsigned)y) * level.rowBytes;
}

/// Where a coordinate falls along one axis: between texel `index` and the next, `weight` of the
/// way.
struct AxisPosition {
  int index;
  float weight;
};

template <class Value>
class Sampler {
public:
  typedef Texel<Value> Result;

  __CULANTRO_DEVICE explicit Sampler(unsigned long long object, bool cubemap = false)
      : texture_(*(const culantroTextureDescriptor*)object), flags_(texture_.flags) {
    if (cubemap) flags_ |= culantroTextureNormalizedCoordinates;
  }

  __CULANTRO_DEVICE Value fetch(int x) const {
    return ((unsigned)x < texture_.level.width ? load(texture_.level, x, 0, 0) : Result()).value();
  }

  /// `at` has `Axes` coordinates.
  template <int Axes>
  __CULANTRO_DEVICE Value sample(const float* at, int layer) const {
    return sampleLevel<Axes>(texture_.level, at, layer).value();
  }

  template <int Axes>
  __CULANTRO_DEVICE Value sample(const float* at, int layer, float detail) const {
    detail = minimum(maximum(detail + texture_.levelBias, texture_.minLevel), texture_.maxLevel);
    detail = minimum(maximum(detail, 0.0f), (float)(texture_.levelCount - 1));
    const bool blend = Result::kFloat && (flags_ & culantroTextureLinearMipmapFilter);
    const int first = (int)(blend ? detail : detail + 0.5f);
    const float weight = blend ? __builtin_floorf((detail - (float)first) * 256) / 256 : 0;
    Result result = {};
#pragma nounroll
    for (int i = 0; i < (weight == 0 ? 1 : 2); ++i) {
      const Result texel = sampleLevel<Axes>((&texture_.level)[first + i], at, layer);
      if (weight == 0) return texel.value();
      result.add(texel, i ? weight : 1 - weight);
    }
    return result.value();
  }

  /// The level of detail at which the longer of two gradients spans one texel.
  template <int Axes>
  __CULANTRO_DEVICE float detailOf(const float* alongX, const float* alongY) const {
    float first = 0, second = 0;
#pragma unroll
    for (int axis = 0; axis < Axes; ++axis) {
      const float size = (float)sizeOf(texture_.level, axis);
      first += alongX[axis] * size * (alongX[axis] * size);
      second += alongY[axis] * size * (alongY[axis] * size);
    }
    return __builtin_log2f(maximum(first, second)) / 2;
  }

  /// One channel of the four texels that linear filtering would blend.
  __CULANTRO_DEVICE Value gather(float x, float y, int channel) const {
    const int left = locate(texture_.level, 0, x, true).index;
    const int top = locate(texture_.level, 1, y, true).index;
    Result result;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int index[] = {left + (i == 1 || i == 2), top + (i < 2)};
      const Result texel = texelAt<2>(texture_.level, index, 0);
      result.words[i] = channel & 2 ? (channel & 1 ? texel.words[3] : texel.words[2])
                                    : (channel & 1 ? texel.words[1] : texel.words[0]);
    }
    return result.value();
  }

private:
  static __CULANTRO_DEVICE int sizeOf(const culantroTextureLevel& level, int axis) {
    return (int)(axis == 0 ? level.width : axis == 1 ? level.height : level.depth);
  }

  __CULANTRO_DEVICE unsigned addressMode(int axis) const {
    const unsigned mode = texture_.addressMode[axis];
    const bool allowed =
        (flags_ & culantroTextureNormalizedCoordinates) || mode == culantroAddressBorder;
    return allowed ? mode : (unsigned)culantroAddressClamp;
  }

  /// The index is within one period of the texture when that repeats.
  __CULANTRO_DEVICE AxisPosition locate(const culantroTextureLevel& level, int axis, float x,
                                        bool linear) const {
#pragma clang fp contract(off)
    const float size = (float)sizeOf(level, axis);
    if (addressMode(axis) == culantroAddressWrap) x -= __builtin_floorf(x);
    if (addressMode(axis) == culantroAddressMirror) x -= 2 * __builtin_floorf(x * 0.5f);
    if (flags_ & culantroTextureNormalizedCoordinates) x *= size;
    x = x == x ? minimum(maximum(x, -2.0f), 2 * size + 2) : 0;
    // The hardware keeps eight bits of the fraction.
    if (linear) x = __builtin_floorf((x - 0.5f) * 256 + 0.5f) * (1.0f / 256);
    return {(int)__builtin_floorf(x), x - __builtin_floorf(x)};
  }

  template <int Axes>
  __CULANTRO_DEVICE Result sampleLevel(const culantroTextureLevel& level, const float* at,
                                       int layer) const {
    const bool linear = Result::kFloat && (flags_ & culantroTextureLinearFilter);
    AxisPosition positions[Axes];
#pragma unroll
    for (int axis = 0; axis < Axes; ++axis) positions[axis] = locate(level, axis, at[axis], linear);
    Result result = {};
#pragma nounroll
    for (int corner = 0; corner < 1 << Axes; ++corner) {
      int index[Axes];
      float weight = 1;
#pragma unroll
      for (int axis = 0; axis < Axes; ++axis) {
        index[axis] = positions[axis].index + (corner >> axis & 1);
        weight *= corner >> axis & 1 ? positions[axis].weight : 1 - positions[axis].weight;
      }
      const Result texel = texelAt<Axes>(level, index, layer);
      if (!linear) return texel;
      result.add(texel, weight);
    }
    return result;
  }

  template <int Axes>
  __CULANTRO_DEVICE Result texelAt(const culantroTextureLevel& level, const int* index,
                                   int layer) const {
    int inside[3] = {0, 0, (int)min((unsigned)layer, level.depth - 1)};
    bool border = false;
#pragma unroll
    for (int axis = 0; axis < Axes; ++axis) {
      const int size = sizeOf(level, axis);
      const unsigned mode = addressMode(axis);
      int i = index[axis];
      if (mode == culantroAddressWrap) i += i < 0 ? size : i >= size ? -size : 0;
      if (mode == culantroAddressMirror && i >= size) i = 2 * size - 1 - i;
      inside[axis] = min(max(i, 0), size - 1);
      border |= mode == culantroAddressBorder && inside[axis] != i;
    }
    if (!border) return load(level, inside[0], inside[1], inside[2]);
    Result result;
#pragma unroll
    for (int c = 0; c < Result::kChannels; ++c) {
      float colour = c < texture_.channels ? texture_.borderColor[c] : 0;
      const float lowest = texture_.channelKind == culantroChannelSigned ? -1 : 0;
      if (Result::kFloat && (flags_ & culantroTextureNormalizedRead))
        colour = minimum(maximum(colour, lowest), 1.0f);
      result.words[c] = bitCast<unsigned>(colour);
    }
    return result;
  }

  __CULANTRO_DEVICE Result load(const culantroTextureLevel& level, int x, int y, int z) const {
    const char* row = texelRow(level, y, z);
    const unsigned bytes = texture_.channelBytes, channels = texture_.channels;
    if (bytes == sizeof(typename Result::Component) && channels == Result::kChannels)
      return Result::of(((const Value*)row)[(unsigned)x]);
    Result result = {};
#pragma unroll
    for (unsigned c = 0; c < Result::kChannels; ++c)
      if (c < channels)
        result.words[c] = channel(row + ((__SIZE_TYPE__)x * channels + c) * bytes, c);
    return result;
  }

  __CULANTRO_DEVICE unsigned channel(const char* address, unsigned index) const {
    const unsigned bytes = texture_.channelBytes, kind = texture_.channelKind;
    if (bytes == 4) return *(const unsigned*)address;
    const unsigned raw = bytes == 2 ? *(const unsigned short*)address : (unsigned char)*address;
    const unsigned sign = kind == culantroChannelSigned ? 1u << (8 * bytes - 1) : 0;
    const unsigned extended = (raw ^ sign) - sign;
    if (!Result::kFloat) return extended;
    if (kind == culantroChannelFloat)
      return bitCast<unsigned>(__culantro_f16_to_f32((unsigned short)raw));
    if (!(flags_ & culantroTextureNormalizedRead)) return extended;
    const unsigned largest = (sign ? sign : 1u << 8 * bytes) - 1;
    float value = maximum((float)(int)extended / (float)largest, -1.0f);
    if ((flags_ & culantroTextureSrgb) && index < 3)
      value = value <= 0.04045f ? value * (1 / 12.92f)
                                : __exp2f(2.4f * __log2f((value + 0.055f) * (1 / 1.055f)));
    return bitCast<unsigned>(value);
  }

  const culantroTextureDescriptor& texture_;
  unsigned flags_;
};

/// Where a direction meets a cube.
struct CubePoint {
  float at[2];
  int face;
  float reach;

  __CULANTRO_DEVICE CubePoint(float x, float y, float z) {
    const float alongX = __builtin_fabsf(x), alongY = __builtin_fabsf(y),
                alongZ = __builtin_fabsf(z);
    face = alongZ >= alongX && alongZ >= alongY ? 4 + (z < 0)
           : alongY >= alongX                   ? 2 + (y < 0)
                                                : x < 0;
    reach = 2 * maximum(alongX, maximum(alongY, alongZ));
    const float3 point = project({x, y, z});
    at[0] = point.x + 0.5f;
    at[1] = point.y + 0.5f;
  }

  /// A vector in the face's axes, on the scale of its coordinates; z points away from the centre.
  __CULANTRO_DEVICE float3 project(float3 v) const {
    const float across = face == 0 ? -v.z : face == 1 ? v.z : face == 5 ? -v.x : v.x;
    const float down = face == 2 ? v.z : face == 3 ? -v.z : -v.y;
    const float out = face < 2 ? v.x : face < 4 ? v.y : v.z;
    return {across / reach, down / reach, (face & 1 ? -out : out) / reach};
  }

  /// How the coordinates change with a change of direction.
  __CULANTRO_DEVICE float2 gradient(float4 change) const {
    const float3 v = project({change.x, change.y, change.z});
    return {v.x - (2 * at[0] - 1) * v.z, v.y - (2 * at[1] - 1) * v.z};
  }
};

} // namespace __culantro

// Texture objects honour every address, filter and read mode, in every geometry; surfaces read and
// write the same arrays.
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <algorithm>
#include <cuda_fp16.h>
#include <limits>

constexpr int kPoints = 64;
enum Geometry { k1D, k2D, k3D, kLayered, kCubemap, kGather, kMipmap };

__global__ void sample(cudaTextureObject_t texture, Geometry geometry, const float3* points,
                       float4* out) {
  const float3 p = points[threadIdx.x];
  float4 result = {};
  switch (geometry) {
  case k1D: result.x = tex1D<float>(texture, p.x); break;
  case k2D: tex2D(&result, texture, p.x, p.y); break;
  case k3D: result.x = tex3D<float>(texture, p.x, p.y, p.z); break;
  case kLayered: result.x = tex2DLayered<float>(texture, p.x, p.y, threadIdx.x % 8); break;
  case kCubemap: result.x = texCubemap<float>(texture, p.x, p.y, p.z); break;
  case kGather: result = tex2Dgather<float4>(texture, p.x, p.y, 1); break;
  case kMipmap: result.x = tex2DLod<float>(texture, p.x, p.y, p.z); break;
  }
  out[threadIdx.x] = result;
}

__global__ void integers(cudaTextureObject_t linear, cudaSurfaceObject_t surface, int4* out) {
  const int i = threadIdx.x;
  const short2 pair = tex1Dfetch<short2>(linear, i - 1);
  const int x = (i - 1) * int(sizeof(float));
  out[i] = {pair.x, pair.y, int(surf2Dread<float>(surface, x, 1, cudaBoundaryModeZero)),
            int(surf2Dread<float>(surface, x, -3, cudaBoundaryModeClamp))};
  surf2Dwrite(float(-i), surface, x, 2, cudaBoundaryModeZero);
}

/// An array of random texels, and what they read as.
struct Image {
  cudaArray_t array = nullptr;
  int size[3], channels;
  std::vector<float> values;

  template <class Channel>
  Image(Channel, cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0,
        cudaArray_t existing = nullptr)
      : array(existing),
        size{int(extent.width), std::max(int(extent.height), 1), std::max(int(extent.depth), 1)},
        channels((format.x + format.y + format.z + format.w) / format.x) {
    std::vector<Channel> texels(size[0] * size[1] * size[2] * channels);
    for (Channel& texel : texels) {
      if constexpr (std::is_integral_v<Channel>) {
        texel = Channel(randomBits());
        values.push_back(std::max(texel / float(std::numeric_limits<Channel>::max()), -1.0f));
      } else {
        values.push_back(texel = Channel(float(randomBits() % 100)));
      }
    }
    if (!existing) CUDA_OK(cudaMalloc3DArray(&array, &format, extent, flags));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr =
        make_cudaPitchedPtr(texels.data(), size[0] * channels * sizeof(Channel), size[0], size[1]);
    copy.dstArray = array;
    copy.extent = make_cudaExtent(size[0], size[1], size[2]);
    copy.kind = cudaMemcpyHostToDevice;
    CUDA_OK(cudaMemcpy3D(&copy));
  }

  cudaResourceDesc resource() const {
    cudaResourceDesc description = {cudaResourceTypeArray};
    description.res.array.array = array;
    return description;
  }

  float texel(const cudaTextureDesc& how, std::vector<int> at, int channel) const {
    for (int axis = 0; axis < 3; ++axis) {
      const int n = size[axis], repeated = (at[axis] % (2 * n) + 2 * n) % (2 * n);
      const cudaTextureAddressMode mode = how.addressMode[axis];
      if (mode == cudaAddressModeBorder && (at[axis] < 0 || at[axis] >= n))
        return how.borderColor[channel];
      if (mode == cudaAddressModeWrap && how.normalizedCoords) at[axis] = repeated % n;
      if (mode == cudaAddressModeMirror && how.normalizedCoords)
        at[axis] = std::min(repeated, 2 * n - 1 - repeated);
      at[axis] = std::clamp(at[axis], 0, n - 1);
    }
    return values[((at[2] * size[1] + at[1]) * size[0] + at[0]) * channels + channel];
  }

  float filtered(const cudaTextureDesc& how, std::vector<float> at, int layer, int channel) const {
    double sum = 0;
    for (int corner = 0; corner < 1 << at.size(); ++corner) {
      std::vector<int> index = {0, 0, layer};
      double weight = 1;
      for (size_t axis = 0; axis < at.size(); ++axis) {
        double x = at[axis] * (how.normalizedCoords ? size[axis] : 1);
        x = how.filterMode == cudaFilterModeLinear ? x - 0.5 : std::floor(x);
        index[axis] = int(std::floor(x)) + (corner >> axis & 1);
        weight *= 1 - std::fabs(x - index[axis]);
      }
      sum += weight * texel(how, index, channel);
    }
    return float(sum);
  }
};

/// Points at quarters of a texel, where eight bits of weight are enough.
std::vector<float3> pointsAround(const cudaTextureDesc& how) {
  const auto along = [&](int size) {
    return float(int(randomBits() % (20 * size)) - 8 * size) / 4 /
           (how.normalizedCoords ? size : 1);
  };
  std::vector<float3> points(kPoints);
  for (float3& point : points) point = {along(8), along(4), along(4)};
  return points;
}

template <class Expected>
void check(const char* name, cudaResourceDesc resource, cudaTextureDesc how, Geometry geometry,
           const std::vector<float3>& points, int channels, float tolerance, Expected expected) {
  // NVIDIA's hardware would blend a line with the border above it.
  if (geometry == k1D) how.addressMode[1] = cudaAddressModeClamp;
  cudaTextureObject_t texture;
  CUDA_OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  const DeviceArray<float3> in(points);
  const DeviceArray<float4> out(points.size());
  sample<<<1, points.size()>>>(texture, geometry, in, out);
  const std::vector<float4> got = out.read();
  for (size_t i = 0; i < points.size(); ++i)
    for (int c = 0; c < channels; ++c) {
      const float3 p = points[i];
      const float value = (&got[i].x)[c], want = expected(p, i, c);
      if (!(std::fabs(value - want) <= tolerance))
        fail(name, "address %d, filter %d, normalised %d: (%g, %g, %g).%d gave %g, not %g",
             how.addressMode[0], how.filterMode, how.normalizedCoords, p.x, p.y, p.z, c, value,
             want);
    }
  CUDA_OK(cudaDestroyTextureObject(texture));
}

void checkModes() {
  const auto single = cudaCreateChannelDesc<float>();
  const Image line(__half(), cudaCreateChannelDescHalf(), {8}), volume(0.0f, single, {8, 4, 4});
  const Image layers(int16_t(), cudaCreateChannelDesc<short>(), {8, 4, 6}, cudaArrayLayered);
  const Image colours(uint8_t(), cudaCreateChannelDesc<uchar4>(), {8, 4}, cudaArrayTextureGather);
  for (int mode = 0; mode < 16; ++mode) {
    cudaTextureDesc how = {};
    for (auto& addressMode : how.addressMode) addressMode = cudaTextureAddressMode(mode % 4);
    how.filterMode = cudaTextureFilterMode(mode / 4 % 2);
    how.normalizedCoords = mode / 8;
    how.borderColor[0] = how.borderColor[2] = 1;
    const std::vector<float3> points = pointsAround(how);
    check("1D", line.resource(), how, k1D, points, 1, 0.04f,
          [&](float3 p, int, int) { return line.filtered(how, {p.x}, 0, 0); });
    check("3D", volume.resource(), how, k3D, points, 1, 1e-4f,
          [&](float3 p, int, int) { return volume.filtered(how, {p.x, p.y, p.z}, 0, 0); });
    how.readMode = cudaReadModeNormalizedFloat;
    check("2D", colours.resource(), how, k2D, points, 4, 1e-4f,
          [&](float3 p, int, int c) { return colours.filtered(how, {p.x, p.y}, 0, c); });
    check("layered", layers.resource(), how, kLayered, points, 1, 1e-4f, [&](float3 p, int i, int) {
      return layers.filtered(how, {p.x, p.y}, std::min(i % 8, 5), 0);
    });
    check("gather", colours.resource(), how, kGather, points, 4, 1e-6f, [&](float3 p, int, int c) {
      const int x = std::floor(p.x * (mode / 8 ? 8 : 1) - 0.5f),
                y = std::floor(p.y * (mode / 8 ? 4 : 1) - 0.5f);
      return colours.texel(how, {x + (c == 1 || c == 2), y + (c < 2), 0}, 1);
    });
  }
}

void checkCubemap() {
  const Image cube(0.0f, cudaCreateChannelDesc<float>(), {4, 4, 6}, cudaArrayCubemap);
  cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
                         cudaFilterModeLinear};
  how.normalizedCoords = 1;
  std::vector<float3> directions, onFaces;
  for (int i = 0; i < kPoints; ++i) {
    const float s = (int(randomBits() % 15) - 7) / 4.0f, t = (int(randomBits() % 15) - 7) / 4.0f;
    const float3 faces[] = {{2, -t, -s}, {-2, -t, s}, {s, 2, t},
                            {s, -2, -t}, {s, -t, 2},  {-s, -t, -2}};
    directions.push_back(faces[i % 6]);
    onFaces.push_back({s / 4 + 0.5f, t / 4 + 0.5f});
  }
  check("cubemap", cube.resource(), how, kCubemap, directions, 1, 1e-4f, [&](float3, int i, int) {
    return cube.filtered(how, {onFaces[i].x, onFaces[i].y}, i % 6, 0);
  });
}

void checkMipmaps() {
  const auto format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  CUDA_OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {8, 4}, 3));
  std::vector<Image> levels;
  for (unsigned level = 0; level < 3; ++level) {
    cudaArray_t array;
    CUDA_OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
    levels.emplace_back(0.0f, format, cudaExtent{8u >> level, 4u >> level}, 0, array);
  }
  for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    cudaTextureDesc how = {};
    how.normalizedCoords = 1;
    how.mipmapFilterMode = filter;
    how.maxMipmapLevelClamp = 2;
    std::vector<float3> points = pointsAround(how);
    for (float3& point : points) point.z = (randomBits() % 8) / 2.0f - 0.75f;
    check("mipmap", resource, how, kMipmap, points, 1, 1e-4f, [&](float3 p, int, int) {
      const float detail =
          std::clamp(filter == cudaFilterModePoint ? std::round(p.z) : p.z, 0.0f, 2.0f);
      float sum = 0;
      for (int level = 0; level < 3; ++level)
        sum += std::max(1 - std::fabs(detail - level), 0.0f) *
               levels[level].filtered(how, {p.x, p.y}, 0, 0);
      return sum;
    });
  }
}

void checkIntegersAndSurfaces() {
  std::vector<short2> pairs(8);
  for (short i = 0; i < 8; ++i) pairs[i] = {short(-i - 1), short(1000 * i)};
  const DeviceArray<short2> memory(pairs);
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {memory, cudaCreateChannelDesc<short2>(), 8 * sizeof(short2)};
  const cudaTextureDesc how = {};
  cudaTextureObject_t texture;
  CUDA_OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  const Image image(0.0f, cudaCreateChannelDesc<float>(), {8, 4}, cudaArraySurfaceLoadStore);
  resource = image.resource();
  cudaSurfaceObject_t surface;
  CUDA_OK(cudaCreateSurfaceObject(&surface, &resource));

  const DeviceArray<int4> out(10);
  integers<<<1, 10>>>(texture, surface, out);
  const std::vector<int4> got = out.read();
  for (int x = -1; x < 9; ++x) {
    const bool inside = x >= 0 && x < 8;
    const int4 one = got[x + 1];
    EXPECT(one.x == (inside ? pairs[x].x : 0) && one.y == (inside ? pairs[x].y : 0));
    EXPECT(one.z == (inside ? image.values[8 + x] : 0) &&
           one.w == image.values[std::clamp(x, 0, 7)]);
  }
  float after[32];
  CUDA_OK(cudaMemcpy2DFromArray(after, 32, image.array, 0, 0, 32, 4, cudaMemcpyDeviceToHost));
  for (int i = 0; i < 32; ++i) EXPECT(after[i] == (i / 8 == 2 ? -(i % 8 + 1) : image.values[i]));
}

int main() {
  checkModes();
  checkCubemap();
  checkMipmaps();
  checkIntegersAndSurfaces();
  return finish();
}

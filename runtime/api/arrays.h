// CUDA arrays. One is plain device memory with no gap between rows or slices.
#pragma once

#include <driver_types.h>

#include <vector>

namespace culantro::api {

struct TexelFormat {
  cudaChannelFormatKind kind = cudaChannelFormatKindNone;
  unsigned channelBytes = 0;
  unsigned channels = 0;

  /// Throws unless it is 1, 2 or 4 equal channels of integers, halves or floats.
  static TexelFormat from(const cudaChannelFormatDesc& description);
  [[nodiscard]] cudaChannelFormatDesc description() const;
  [[nodiscard]] size_t bytes() const { return size_t{channelBytes} * channels; }
};

struct Array {
  TexelFormat format;
  /// As it was asked for: 0 in a dimension that the array lacks.
  cudaExtent extent{};
  unsigned flags = 0;
  int device = 0;
  char* data = nullptr;
  bool isMipmapLevel = false;

  [[nodiscard]] size_t rowBytes() const { return extent.width * format.bytes(); }
  [[nodiscard]] size_t rows() const { return extent.height == 0 ? 1 : extent.height; }
  [[nodiscard]] size_t slices() const { return extent.depth == 0 ? 1 : extent.depth; }
};

cudaArray_t createArray(const cudaChannelFormatDesc& format, cudaExtent extent, unsigned flags);
void destroyArray(cudaArray_t array);
Array findArray(cudaArray_const_t array);

cudaMipmappedArray_t createMipmap(const cudaChannelFormatDesc& format, cudaExtent extent,
                                  unsigned levels, unsigned flags);
void destroyMipmap(cudaMipmappedArray_t mipmap);
std::vector<cudaArray_t> mipmapLevels(cudaMipmappedArray_const_t mipmap);
cudaArray_t mipmapLevel(cudaMipmappedArray_const_t mipmap, unsigned level);

void forgetArrays(int device);

} // namespace culantro::api

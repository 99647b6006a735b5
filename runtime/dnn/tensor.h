// Tensors: what a descriptor says, and that joined to memory which has been checked.
#pragma once

#include "runtime/dnn/handle.h"
#include "runtime/dnn/kernels/indexing.h"

#include <array>

namespace culantro::dnn {

using Extents = std::array<int, CUDNN_DIM_MAX>;

/// Dimensions beyond the rank have the extent 1.
struct Layout {
  cudnnDataType_t dataType = CUDNN_DATA_FLOAT;
  int rank = 0; ///< 0 until the descriptor is set.
  Extents extents{};
  Extents strides{};

  [[nodiscard]] Index count() const;
  /// One more than the largest offset.
  [[nodiscard]] Index span() const;
  [[nodiscard]] size_t bytes() const;
  /// Throws NotSupported unless it is a floating-point type that layers take.
  [[nodiscard]] Type type() const;
  [[nodiscard]] Type computeType() const { return blas::computedIn(type()); }
  /// The same extents without gaps.
  [[nodiscard]] Layout packed(cudnnTensorFormat_t format = CUDNN_TENSOR_NCHW) const;
};

/// Throws InvalidValue if the descriptor is null or has not been set.
const Layout& described(const Layout* descriptor);

void requireAlike(const Layout& a, const Layout& b);
void requireSameType(const Layout& a, const Layout& b);
/// Each extent of `part` must be 1, or that of `whole`.
void requireBroadcast(const Layout& part, const Layout& whole);

/// Throws InvalidValue unless the bytes are aligned and lie in one allocation.
void* checkedMemory(Stream stream, const void* data, size_t bytes, size_t alignment = 1);

struct Tensor : Layout {
  Tensor(Stream stream, const Layout* descriptor, const void* data);
  Operand operand;
};

/// Scaling factors are doubles for a tensor of doubles, and otherwise floats.
Number factorFor(const Layout& tensor, const void* factor);
Blend blendFor(const Layout& tensor, const void* alpha, const void* beta);

/// A tensor of three to five dimensions, as five. Convolutions also make parts and mirror images.
struct Grid {
  Grid() = default;
  explicit Grid(const Layout& layout);
  explicit Grid(const Tensor& tensor);

  [[nodiscard]] bool isChannelsLast() const;
  /// Its points, in the order that is closest to that of memory.
  [[nodiscard]] Box box() const;

  Operand operand;
  Index origin = 0;
  Index span = 0;
  std::array<int, kDimensions> extents{};
  Strides strides;
};

Box boxOf(const std::array<int, kDimensions>& extents, bool channelsLast);

/// How a window moves along one spatial dimension.
struct Slide {
  int pad = 0;
  int stride = 1;
  int dilation = 1;

  /// How many windows of `size` taps fit. Throws InvalidValue if none does.
  [[nodiscard]] int positions(int extent, int size) const;
};
/// Of the depth, the height and the width.
using Slides = std::array<Slide, kSpatial>;

/// Gives the caller the extents of a result that has this rank.
void reportExtents(const std::array<int, kDimensions>& extents, int rank, int* results);
/// Calls query(extents), and hands on the four that it wrote.
template <typename Query>
void reportFourExtents(std::array<int*, 4> results, Query query) {
  int extents[4];
  query(extents);
  for (int d = 0; d < 4; d++) pointee(results[d]) = extents[d];
}

} // namespace culantro::dnn

struct cudnnTensorStruct : culantro::dnn::Layout {};

struct cudnnFilterStruct : culantro::dnn::Layout {
  cudnnTensorFormat_t format = CUDNN_TENSOR_NCHW;
};

// The arguments of the convolution kernels. Also compiled as C++.
//
// Every pass of a convolution is one or more matrix products whose operands are never formed:
//
//   result[row, column] = sum over k of image[row, k] * factor[k, column]
//
//   pass             image   factor   rows     k        columns
//   forward          x       w        pixels   taps     y's channels
//   input gradient   dy      w        pixels   taps     x's channels
//   filter gradient  x       dy       taps     pixels   y's channels
//
// A pixel is a position in one image of the batch, and a tap one in one channel of the filter. An
// element's offset is the sum of what its row, its k and its column each contribute.
#pragma once

#include "indexing.h"
#include "runtime/blas/kernels/gemm_arguments.h"

namespace culantro::dnn {

/// Along one dimension, a pixel and a tap each have a low and a high margin. The tap reads padding
/// if the two low margins, or the two high ones, add up to the dimension's guard or more.
///
/// A pixel's margins count its taps that lie before and after the image. Tap t of T has the margins
/// guard - 1 - t and guard - T + t. The guard is a power of two, at least T, so all margins pack
/// into one word, in which one addition carries into a guard bit for any kind of padding.
struct MarginRule {
  // At the coordinate v, the margins are (low - v * step) / divisor and (high + v * step) /
  // divisor, kept between 0 and `cap`.
  int low = 0;
  int high = 0;
  int step = 0;
  unsigned cap = 0; ///< 0 if this dimension reads no padding.
  Divisor divisor;
};

/// The pixels or the taps.
struct Axis {
  Box box;
  Strides image;
  Strides other; ///< The result's for the rows, and the factor's for k.
  MarginRule margins[kSpatial];
};

/// result = max(alpha * sum + beta * prior + bias, 0), with each of the last three optional.
struct Epilogue {
  Operand result;
  Operand prior; ///< Laid out as the result, and often the same.
  Blend blend;
  Operand bias;
  unsigned biasStride = 0;
  bool rectify = false;
  bool propagateNans = true;
};

/// Where an array's first element is, and what a column and a group add to that.
struct Placement {
  unsigned origin = 0;
  unsigned columnStride = 0;
  unsigned groupStride = 0;
};

/// One product per group. If k is split, each piece counts as a group of the result.
struct Contraction {
  Axis rows;
  Axis depth;
  Divisor columns;
  unsigned groups = 1;
  unsigned guards[kSpatial] = {};
  unsigned char marginShifts[kSpatial][2] = {};
  unsigned guardBits = 0;

  Operand image;
  Operand factor;
  unsigned imageSpan = 0; ///< One more than its largest offset.
  Placement imagePlace;
  Placement factorPlace;
  Placement resultPlace;
  Epilogue epilogue;

  /// Which way each array is contiguous, so that neighbouring threads touch neighbouring elements.
  bool imageAlongDepth = false;
  bool factorAlongDepth = false;
  bool resultAlongColumns = false;

  /// A line is an element of the result. The tiled kernels use only the splits.
  Teams teams;
  unsigned rowTiles = 0;
  unsigned columnTiles = 0;
};

/// Winograd's F(4x4, 3x3) turns patches of 6, 4 or 3 elements squared into 36 numbers, or back.
inline constexpr int kWinogradPoints = 6, kWinogradTile = 4, kWinogradTaps = 3;

struct WinogradArguments {
  /// Patches lie kWinogradTile apart. Number p of the box's patch i is at points[p * count + i].
  Box patches;
  float* points = nullptr;
  Epilogue epilogue; ///< Its result is the tensor, in either direction.
  unsigned origin = 0;
  Strides strides;
  int height = 0;
  int width = 0;
  int padTop = 0;
  int padLeft = 0;
  bool swapped = false; ///< The box has the tensor's channels as its batch, and the reverse.
  bool quads = false;   ///< A patch's rows are aligned groups of four floats.
};

} // namespace culantro::dnn

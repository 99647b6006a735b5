// The arguments of all kernels but the convolution's. Also compiled as C++.
// "Operands" lists what the offsets of a Space belong to.
#pragma once

#include "indexing.h"

#include <cudnn_ops.h>

namespace culantro::dnn {

/// Each block visits `chunk` successive elements.
struct Elements {
  Space space;
  unsigned chunk = 0;
};

/// c = op(aScale * a, bScale * b), where an operand without data is 1. Operands: c, a, b.
struct CombineArguments {
  Elements elements;
  cudnnOpTensorOp_t op = CUDNN_OP_TENSOR_ADD;
  bool propagateNans = true;
  Operand a;
  Number aScale;
  Operand b;
  Number bScale;
  Operand c;
  Blend blend;
};

struct Activation {
  cudnnActivationMode_t mode = CUDNN_ACTIVATION_IDENTITY;
  bool propagateNans = true;
  Number coefficient; ///< The ceiling, ELU's alpha or swish's beta.
};

/// Operands: result, x, and for the gradient y and dy.
struct ActivationArguments {
  Elements elements;
  Activation activation;
  Operand result;
  Operand x;
  Operand y;
  Operand dy;
  Blend blend;
};

/// The place in Philox's sequence that the next dropout starts from.
struct DropoutState {
  unsigned long long seed = 0;
  unsigned long long calls = 0;
};

/// With a state it draws the mask, and otherwise reads it. Operands: y, x, mask.
struct DropoutArguments {
  Elements elements;
  Operand y;
  Operand x;
  unsigned char* mask = nullptr;
  const DropoutState* state = nullptr;
  unsigned long long threshold = 0; ///< An element whose 32 random bits are below it is dropped.
  Number scale;
};

struct ReseedArguments {
  DropoutState* state = nullptr;
  unsigned long long seed = 0;
  bool restart = false; ///< Otherwise it only counts a call.
};

/// An element's offsets are those of its line plus those of its place along the line.
struct Lines {
  Space across;
  Space along;
  Teams teams;
  /// If lines are split, one launch leaves a state per piece here, and a second merges them.
  void* pieces = nullptr;
  bool merging = false;
};
inline constexpr int kMaxStateBytes = 24;

CULANTRO_EVERYWHERE bool isSearch(cudnnReduceTensorOp_t op) {
  return op == CUDNN_REDUCE_TENSOR_MIN || op == CUDNN_REDUCE_TENSOR_MAX ||
         op == CUDNN_REDUCE_TENSOR_AMAX;
}

/// Operands: a, c, the index along the line, the line's place in `indices`.
struct ReduceArguments {
  Lines lines;
  cudnnReduceTensorOp_t op = CUDNN_REDUCE_TENSOR_ADD;
  bool propagateNans = true;
  Operand a;
  Operand c;
  unsigned* indices = nullptr;
  Blend blend;
};

/// Operands: x, result, dy. For the gradient, x is the forward pass's result.
struct SoftmaxArguments {
  Lines lines;
  bool logarithm = false;
  Operand x;
  Operand result;
  Operand dy;
  Blend blend;
};

/// Batch normalisation's arrays of one value per channel, in the type that kernels compute in.
struct ChannelArrays {
  const void* scale = nullptr;
  const void* bias = nullptr;
  void* mean = nullptr;
  void* inverseDeviation = nullptr;
  const void* variance = nullptr; ///< Inference has this instead of the inverse deviation.
  void* dySum = nullptr;
  void* productSum = nullptr; ///< Of dy times the normalised x.
  Number epsilon;
};

/// Operands: x, channel.
struct MomentArguments {
  Lines lines;
  Operand x;
  ChannelArrays channels;
  Operand runningMean;
  Operand runningVariance;
  Blend runningBlend;
};

/// Operands: x, channel, dy.
struct ChannelGradientArguments {
  Lines lines;
  Operand x;
  Operand dy;
  ChannelArrays channels;
  Operand dScale;
  Operand dBias;
  Blend blend;
};

/// Operands: result, channel, x, other. That is an optional addend, or for the gradient dy.
struct NormalizeArguments {
  Elements elements;
  Operand result;
  Operand x;
  Operand other;
  ChannelArrays channels;
  Activation activation;
  Number inverseCount;
  Blend blend;
};

struct Volume {
  Operand operand;
  Strides strides;
};

/// Along each dimension, the window of point p starts at p * stride - pad.
struct Windows {
  int sizes[kDimensions] = {1, 1, 1, 1, 1};
  int pads[kDimensions] = {};
  Divisor strides[kDimensions];
};

/// The gradient reads dy from y.
struct PoolArguments {
  Box inputs;
  Box outputs;
  Windows windows;
  cudnnPoolingMode_t mode = CUDNN_POOLING_MAX;
  bool propagateNans = true;
  Volume x;
  Volume y;
  Volume dx;
  Blend blend;
};

/// y = x * base^-power, where base = bias + scale * the sum of the squared distances of the
/// window's elements from the point's mean.
struct ResponseArguments {
  Box box;
  Windows windows;
  Number scale;
  Number power;
  Number bias;
  Volume x;
  Operand means; ///< Optional, and laid out as x.
  Volume dy;
  Volume weights; ///< The gradient's first launch leaves 2 * scale * power * dy * y / base here.
  Volume result;
  Operand dMeans; ///< Optional, and laid out as the result.
  Blend blend;
};

} // namespace culantro::dnn

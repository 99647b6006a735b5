// How the host describes tensors to kernels, and spreads work over threads. Also compiled as C++.
// Counts and offsets are below 2^31. Offsets are added modulo 2^32, so a stride may be negative.
#pragma once

#include "runtime/blas/kernels/operands.h"

namespace culantro::dnn {

using blas::Index;
using blas::kThreads;
using blas::Type;

/// Divides by multiplying, after Granlund and Montgomery.
struct Divisor {
  unsigned value = 1;
  unsigned multiplier = 0;
  unsigned shift = 0;

  [[nodiscard]] static Divisor of(Index value) {
    unsigned shift = 0;
    while ((Index{1} << shift) < value) shift++;
    const Index multiplier = (((Index{1} << shift) - value) << 32) / value + 1;
    return {static_cast<unsigned>(value), static_cast<unsigned>(multiplier), shift};
  }
  [[nodiscard]] CULANTRO_EVERYWHERE unsigned quotient(unsigned n) const {
    return (static_cast<unsigned>(static_cast<unsigned long long>(n) * multiplier >> 32) + n) >>
           shift;
  }
  /// Divides `n` in place, and returns the remainder.
  CULANTRO_EVERYWHERE unsigned peel(unsigned& n) const {
    const unsigned whole = n;
    n = quotient(whole);
    return whole - n * value;
  }
};

/// A value in both precisions, so that a float kernel has no doubles.
struct Number {
  double wide = 0;
  float narrow = 0;

  Number() = default;
  Number(double value) : wide(value), narrow(static_cast<float>(value)) {}
  template <class T>
  [[nodiscard]] CULANTRO_EVERYWHERE T as() const {
    if constexpr (sizeof(T) == sizeof(double))
      return wide;
    else
      return narrow;
  }
};

struct Operand {
  void* data = nullptr;
  Type type = CUDA_R_32F;
};

/// output = alpha * result + beta * output, which is not read if beta is 0.
struct Blend {
  Number alpha = 1;
  Number beta = 0;
};

/// Indices of any rank that several operands follow, each with its own strides.
struct Space {
  static constexpr int kMaxRank = 6, kOperands = 4;

  int rank = 0;
  unsigned count = 1;
  Divisor extents[kMaxRank]; ///< Innermost first.
  unsigned strides[kMaxRank][kOperands] = {};
};

/// The dimensions of a layer's tensor. Those that it lacks have the extent 1.
enum Dimension { Batch, Channel, Depth, Height, Width };
inline constexpr int kDimensions = 5, kSpatial = 3;

/// Numbers the points of five dimensions, in the order of NCHW or of NHWC.
struct Box {
  Divisor extents[kDimensions];
  unsigned count = 1;
  bool channelsLast = false;
};

struct Strides {
  int at[kDimensions] = {};
};

/// A team of 2^laneShift threads of one block goes along one of `splits` pieces of a line.
struct Teams {
  unsigned lines = 0;
  unsigned length = 0;
  unsigned splits = 1;
  unsigned splitLength = 0;
  unsigned laneShift = 0;
  /// Whether neighbouring threads have neighbouring lines, rather than neighbouring lanes.
  bool linesFirst = false;
};

} // namespace culantro::dnn

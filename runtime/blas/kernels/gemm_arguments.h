// The arguments of the GEMM kernels. Also compiled as C++.
#pragma once

#include "operands.h"

namespace culantro::blas {

enum class Activation : unsigned char { None, Relu, Gelu, GeluGradient };

/// D = activation(alpha * sum + beta * C + bias).
struct Epilogue {
  Scalar alpha;
  Scalar beta;
  Matrix c;
  Matrix d;
  Matrix bias; ///< Optional, with a stride of 0 along the rows or the columns.
  Matrix aux;  ///< Gelu may save its input here, and GeluGradient reads it.
  Activation activation = Activation::None;
  bool skipLower = false; ///< Leave the elements below the diagonal alone.
  bool skipUpper = false;
  bool realDiagonal = false;
};

/// The parts of cuBLASLt's epilogue that only the finishing kernel has. All are optional.
struct RareEpilogue {
  Matrix alphas; ///< Shaped like the bias; they replace alpha and beta.
  Matrix betas;
  Matrix mask; ///< One bit per element: ReLU writes it, and its gradient reads it.
  const float* scaleA = nullptr;
  const float* scaleB = nullptr;
  const float* scaleC = nullptr;
  const float* scaleD = nullptr;
  float* largest = nullptr; ///< Raised to the largest magnitude of D before its scaling.
};

/// A block computes one tile of one matrix, over one of `splits` ranges of k. The epilogue sees the
/// sums over different ranges as different matrices of its batch.
struct GemmArguments {
  Matrix a; ///< m x k.
  Matrix b; ///< n x k, so the transpose of BLAS's.
  Epilogue epilogue;
  int m = 0;
  int n = 0;
  int k = 0;
  int splitDepth = 0;
  unsigned splits = 1;
  unsigned rowTiles = 0;
  unsigned columnTiles = 0;
  /// The skinny kernel has 2^rowShift rows in a block.
  int rowShift = 0;
  /// C and D are column-major and have the compute type, and the epilogue only scales and adds.
  /// For the tiled kernels, they also hold only aligned groups of four rows.
  bool plain = false;
};

/// Adds the sums of a split product, and applies the epilogue.
struct FinishArguments {
  Sweep sweep;
  Matrix sums;
  unsigned splits = 1;
  Epilogue epilogue;
  RareEpilogue rare;
};

/// result = alpha * A + beta * B, element by element, for any layouts and types.
struct CombineArguments {
  Sweep sweep;
  Scalar alpha;
  Matrix a;
  Pattern pattern;
  Scalar beta;
  Matrix b;
  Matrix result;
  Pattern resultPattern; ///< Only the stored elements are written.
  bool multiply = false; ///< result = alpha * A * B instead; beta must not be zero.
};

/// Of what a block of the kernel for large dense matrices combines.
inline constexpr int kSquareSide = 32;

inline constexpr int kPanelPadding = 32;

/// A block's tile, each thread's part of it, and how many groups of threads share its depth.
struct Tile {
  int rows;
  int columns;
  int depth;
  int threadRows;
  int threadColumns;
  int slices = 1;
  /// Whether a step's factors are read during the step before, across the barrier too. That takes
  /// more registers.
  bool readsAhead = false;

  [[nodiscard]] CULANTRO_EVERYWHERE constexpr int threads() const {
    return rows / threadRows * (columns / threadColumns) * slices;
  }
  /// Per multiprocessor, if a thread gets 128 registers, or all it can for more than 64 of sums.
  [[nodiscard]] CULANTRO_EVERYWHERE constexpr int blocksToFit(int sumBytes) const {
    return (threadRows * threadColumns * sumBytes > 256 || sumBytes > 8 ? 256 : 512) / threads();
  }
  /// Two panels of each operand, or the tile through which the slices merge.
  [[nodiscard]] CULANTRO_EVERYWHERE constexpr int sharedElements() const {
    const int panels = 2 * ((rows + columns) * depth + 2 * kPanelPadding);
    return slices > 1 && rows * columns > panels ? rows * columns : panels;
  }
};

/// A block of the SIMD kernels computes two vectors of rows by this many columns.
inline constexpr int kSimdTileColumns = 192;

} // namespace culantro::blas

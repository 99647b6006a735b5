// The arguments of the kernels that only cuBLAS has. Also compiled as C++.
#pragma once

#include "operands.h"

namespace culantro::blas {

/// Vector kernels give each thread this many elements.
inline constexpr int kVectorItems = 4;

enum class VectorOperation : unsigned char {
  Scale,    ///< y = first * y
  Add,      ///< y += first * x
  Copy,     ///< y = x
  Swap,     ///< x and y
  Rotate,   ///< By the cosine `first` and the sine `second`.
  Transform ///< By the modified Givens matrix in `parameters`.
};

struct VectorArguments {
  Index n = 0;
  Matrix x;
  Matrix y;
  Scalar first;
  Scalar second;
  Scalar parameters[5];
  VectorOperation operation = VectorOperation::Scale;
};

enum class Reduction : unsigned char { Dot, Magnitudes, Length, Largest, Smallest };

/// The most bytes that one block leaves for the second pass.
inline constexpr int kPartialBytes = 32;

/// Each block reduces its share of the input. A grid of one block then stores the result; a larger
/// one stores partial results, which a second pass with `merge` takes as its n inputs.
struct ReduceArguments {
  Index n = 0;
  Index share = 0; ///< Adjacent elements, which a CPU keeps in its cache from thread to thread.
  Matrix x;
  Matrix y;
  void* partials = nullptr;
  void* result = nullptr;
  Type resultType = CUDA_R_32F;
  Reduction reduction = Reduction::Dot;
  bool merge = false;
};

/// The solving kernel's largest triangle, and the rows of a block that multiplies by a pattern.
inline constexpr int kPanelRows = 32;
inline constexpr int kPanelLanes = kThreads / kPanelRows;

/// y = alpha * A * x + beta * y.
struct PatternProductArguments {
  Index rows = 0;
  Index columns = 0;
  Scalar alpha;
  Matrix a;
  Pattern pattern;
  Matrix x;
  Scalar beta;
  Matrix y;
};

/// A += alpha * x * y', and with `twice` also the mirror image of that.
struct RankUpdateArguments {
  Sweep sweep;
  Scalar alpha;
  Matrix x;
  Matrix y;
  Matrix a;
  Pattern pattern;
  bool twice = false;
};

/// Overwrites B with the solution of A X = B, for a triangle of at most kPanelRows.
struct SolveArguments {
  Matrix a;
  Pattern pattern;
  Matrix b;
  int rows = 0;
  Index columns = 0;
  unsigned columnBlocks = 0;
  bool lower = false;
};

/// One block factors one matrix of the batch.
struct FactorArguments {
  Matrix a;
  int rows = 0;
  int columns = 0;
  int steps = 0;         ///< QR applies its reflections to the columns beyond these too.
  int firstRow = 0;      ///< What LU adds to its pivots.
  int* pivots = nullptr; ///< LU does not pivot without them.
  Matrix tau;
};

/// Swaps the rows of each matrix as its pivots say. The sweep covers columns by batch.
struct PivotArguments {
  Sweep sweep;
  Matrix b;
  const int* pivots = nullptr;
  int rows = 0;
  int first = 0;
  int end = 0;
  bool backward = false;
};

/// Finds the first zero on each diagonal, counting from 1. The sweep's rows are the batch.
struct SingularArguments {
  Sweep sweep;
  Matrix a;
  int order = 0;
  int* info = nullptr;
};

/// Copies between matrices behind an array of pointers and a strided batch.
struct GatherArguments {
  Sweep sweep;
  Matrix listed;
  Matrix strided;
  int elementWords = 0;
  bool scatter = false;
};

} // namespace culantro::blas

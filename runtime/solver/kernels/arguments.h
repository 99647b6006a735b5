// What the host passes to cuSOLVER's kernels. Also compiled as C++.
#pragma once

#include "runtime/blas/kernels/operands.h"

namespace culantro::solver {

using blas::Index;
using blas::kThreads;
using blas::Matrix;

/// How many columns a factorisation takes at a time.
inline constexpr int kPanel = 32;

/// One block factors a lower triangle of at most kPanel rows.
struct CholeskyArguments {
  Matrix a;
  int order = 0;
  int firstRow = 0; ///< In the whole matrix.
  int* info = nullptr;
};

/// Applies I - tau v v' for each column v of a unit lower trapezoid, to the left of C.
struct ReflectArguments {
  Matrix vectors, tau, c;
  int rows = 0, columns = 0, count = 0;
  bool backward = false;
};

/// One round of a tournament between the columns, with a block of kPanel threads for each pair.
struct RotateArguments {
  Matrix both; ///< A above V.
  /// Gets the square of each of A's columns before it turns; then one number, set to 1 if any did.
  void* sizes = nullptr;
  int rows = 0, columns = 0, round = 0;
  bool measure = false; ///< Only sum each column's magnitudes.
};

} // namespace culantro::solver

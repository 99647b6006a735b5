// The factorisations of small matrices, one block each, on which cuBLAS's batched routines and
// cuSOLVER's panels rest. The caller has checked all operands.
#pragma once

#include "runtime/blas/view.h"

namespace culantro::blas {

/// Of any size, for `assign`.
inline constexpr View kIdentity{.pattern = {.below = -1, .above = -1, .unitDiagonal = true}};

/// The two factors that factorLu leaves in one matrix.
View lowerOf(View matrix);
View upperOf(View matrix);

/// A has no more columns than rows. The pivots count as if its first row were `firstRow`.
void factorLu(Stream stream, const View& a, int* pivots, int batch, Index firstRow = 0);
/// Swaps the rows from `first` to before `end` with those that their pivots name.
void applyPivots(Stream stream, const View& b, const int* pivots, Index first, Index end,
                 bool backward, int batch);
void solveLu(Stream stream, cublasOperation_t operation, const View& factors, const int* pivots,
             const View& b, int batch);
void reportSingular(Stream stream, const View& a, int* info, int batch);

/// Reflects all of A's columns by the QR factorisation of as many as tau has rows.
void factorQr(Stream stream, const View& a, const View& tau, int batch);

} // namespace culantro::blas

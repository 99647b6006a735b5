// What the host passes to every BLAS kernel, and how kernels address it. Also compiled as C++.
#pragma once

#include <library_types.h>

#ifdef __CUDACC__
#define CULANTRO_EVERYWHERE __host__ __device__ __forceinline__
#else
#define CULANTRO_EVERYWHERE inline
#endif

namespace culantro::blas {

using Type = cudaDataType;
using Index = long long;

/// The block size of all but the tiled GEMM kernels; every OpenCL device takes it.
inline constexpr int kThreads = 256;

CULANTRO_EVERYWHERE bool isFp8(Type type) {
  return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2;
}

/// A batch of matrices, with strides in elements. A vector is a matrix of one column.
struct Matrix {
  /// With `listed`, an array with one pointer per matrix.
  void* data = nullptr;
  Index rowStride = 0;
  Index columnStride = 0;
  /// With `listed`, the offset of element (0, 0) from each pointer.
  Index batchStride = 0;
  Type type = CUDA_R_32F;
  bool conjugate = false;
  bool listed = false;

  [[nodiscard]] CULANTRO_EVERYWHERE Index offset(Index row, Index column, Index batch = 0) const {
    return row * rowStride + column * columnStride + batch * batchStride;
  }
};

enum class Mirror : unsigned char { None, Symmetric, Hermitian };

/// Which elements of a matrix are stored, and what the others are. Band storage needs nothing
/// more: it is a matrix whose column stride is one less than its leading dimension.
struct Pattern {
  static constexpr Index kAll = Index{1} << 60;

  Index below = kAll; ///< Stored diagonals under the main one.
  Index above = kAll;
  /// Packed storage: each column (or row) is this much longer than the one before it.
  int columnGrowth = 0;
  int rowGrowth = 0;
  /// The elements that are not stored mirror those that are; with None they are zero.
  Mirror mirror = Mirror::None;
  bool unitDiagonal = false;

  [[nodiscard]] CULANTRO_EVERYWHERE bool stores(Index row, Index column) const {
    return row - column <= below && column - row <= above;
  }
  [[nodiscard]] CULANTRO_EVERYWHERE Index packingOffset(Index row, Index column) const {
    return columnGrowth * (column * (column + 1) / 2) + rowGrowth * (row * (row + 1) / 2);
  }
};

/// An alpha or beta: in device memory, or here in each form that a kernel may compute in.
struct Scalar {
  const void* pointer = nullptr;
  double real = 0;
  double imaginary = 0;
  float realFloat = 0;
  float imaginaryFloat = 0;
  int integer = 0;
  Type type = CUDA_R_32F; ///< Of what `pointer` points to.
  bool conjugate = false;
};

/// Spreads a batch of rows x columns elements over blocks of kThreads, each 2^rowShift rows high.
struct Sweep {
  Index rows = 0;
  Index columns = 0;
  unsigned rowBlocks = 0;
  unsigned columnBlocks = 0;
  int rowShift = 0;
};

} // namespace culantro::blas

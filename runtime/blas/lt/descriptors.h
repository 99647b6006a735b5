// What cuBLASLt's opaque descriptors hold. Each field has the size of the attribute that sets it.
#pragma once

#include "runtime/blas/view.h"

#include <cublasLt.h>

#include <cstring>

namespace culantro::blas::lt {

/// Stands for a type attribute that was never set.
inline constexpr int32_t kDefaultType = -1;

struct Layout {
  Type type;
  uint64_t rows;
  uint64_t columns;
  int64_t leading;
  int32_t order = CUBLASLT_ORDER_COL;
  int32_t batchCount = 1;
  int32_t batchMode = CUBLASLT_BATCH_MODE_STRIDED;
  int64_t batchStride = 0;
  int64_t planeOffset = 0;
};

struct Matmul {
  cublasComputeType_t computeType;
  Type scaleType;
  int32_t pointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t operationA = CUBLAS_OP_N;
  cublasOperation_t operationB = CUBLAS_OP_N;
  cublasOperation_t operationC = CUBLAS_OP_N;
  cublasFillMode_t fill = CUBLAS_FILL_MODE_FULL;
  uint32_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void* bias = nullptr;
  int64_t biasBatchStride = 0;
  int32_t biasType = kDefaultType;
  int32_t auxType = kDefaultType;
  void* aux = nullptr;
  int64_t auxLeading = 0;
  int64_t auxBatchStride = 0;
  int64_t alphaBatchStride = 0;
  const float* scales[5] = {}; ///< Of A, B, C, D and the aux matrix.
  int32_t scaleModes[5] = {};
  float* largest = nullptr;
  float* largestAux = nullptr;
  int32_t multiprocessorTarget = 0;
  int8_t fastAccumulation = 0;
};

struct Transform {
  Type scaleType;
  int32_t pointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t operationA = CUBLAS_OP_N;
  cublasOperation_t operationB = CUBLAS_OP_N;
};

/// The one algorithm meets every preference, so these are only stored.
struct Preference {
  uint64_t workspaceBytes = 0;
  uint64_t implementations = ~uint64_t{0};
  uint32_t searchMode = CUBLASLT_SEARCH_BEST_FIT;
  uint32_t reductionSchemes = CUBLASLT_REDUCTION_SCHEME_MASK;
  uint32_t alignments[4] = {256, 256, 256, 256};
  float waves = 0;
};

/// Likewise only stored.
struct Algorithm {
  int32_t id = 0;
  uint32_t tile = 0;
  int32_t splits = 1;
  uint32_t reductionScheme = 0;
  uint32_t swizzling = 0;
  uint32_t option = 0;
  uint32_t stages = 0;
  uint16_t innerShape = 0;
  uint16_t clusterShape = 0;
};

template <typename Contents, typename Opaque>
Contents contentsOf(const Opaque* descriptor) {
  requireValid(descriptor != nullptr, "a descriptor is null");
  Contents contents;
  std::memcpy(static_cast<void*>(&contents), descriptor, sizeof contents);
  return contents;
}

template <typename Contents, typename Opaque>
void initialise(Opaque* descriptor, size_t size, const Contents& contents) {
  static_assert(sizeof(Contents) <= sizeof(Opaque));
  requireValid(descriptor != nullptr, "a descriptor is null");
  core::require(size >= sizeof(Opaque), core::Status::OutOfMemory, "the descriptor is too small");
  *descriptor = {};
  std::memcpy(descriptor, &contents, sizeof contents);
}

/// The matrices that a layout describes, as members of a batch of `batch`.
View viewOf(const Layout& layout, const void* data, Index batch);

/// Runs the body of an entry point that takes a handle.
template <typename Body>
cublasStatus_t enter(const char* function, cublasLtHandle_t handle, Body body) {
  return handle ? guarded(function, body) : CUBLAS_STATUS_NOT_INITIALIZED;
}

} // namespace culantro::blas::lt

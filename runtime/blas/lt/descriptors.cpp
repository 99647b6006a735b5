// Makes cuBLASLt's handles and descriptors, and reads and writes their attributes.
#include "runtime/blas/lt/descriptors.h"

#include "runtime/core/device.h"

#include <cuda_runtime_api.h>

#include <algorithm>

/// A product needs no state, so any cuBLAS handle may stand in for this, as it may in CUDA.
struct cublasLtContext {};

namespace culantro::blas::lt {
namespace {

struct Attribute {
  int id;
  size_t offset;
  size_t size;
};
using Attributes = std::span<const Attribute>;

#define FIELD(Contents, id, member) {id, offsetof(Contents, member), sizeof(Contents{}.member)}
#define LAYOUT(id, member) FIELD(Layout, CUBLASLT_MATRIX_LAYOUT_##id, member)
#define MATMUL(id, member) FIELD(Matmul, CUBLASLT_MATMUL_DESC_##id, member)
#define TRANSFORM(id, member) FIELD(Transform, CUBLASLT_MATRIX_TRANSFORM_DESC_##id, member)
#define PREFERENCE(id, member) FIELD(Preference, CUBLASLT_MATMUL_PREF_##id, member)
#define ALGORITHM(id, member) FIELD(Algorithm, CUBLASLT_ALGO_CONFIG_##id, member)

constexpr Attribute kLayout[] = {LAYOUT(TYPE, type),
                                 LAYOUT(ORDER, order),
                                 LAYOUT(ROWS, rows),
                                 LAYOUT(COLS, columns),
                                 LAYOUT(LD, leading),
                                 LAYOUT(BATCH_COUNT, batchCount),
                                 LAYOUT(STRIDED_BATCH_OFFSET, batchStride),
                                 LAYOUT(PLANE_OFFSET, planeOffset),
                                 LAYOUT(BATCH_MODE, batchMode)};

constexpr Attribute kMatmul[] = {MATMUL(COMPUTE_TYPE, computeType),
                                 MATMUL(SCALE_TYPE, scaleType),
                                 MATMUL(POINTER_MODE, pointerMode),
                                 MATMUL(TRANSA, operationA),
                                 MATMUL(TRANSB, operationB),
                                 MATMUL(TRANSC, operationC),
                                 MATMUL(FILL_MODE, fill),
                                 MATMUL(EPILOGUE, epilogue),
                                 MATMUL(BIAS_POINTER, bias),
                                 MATMUL(BIAS_BATCH_STRIDE, biasBatchStride),
                                 MATMUL(BIAS_DATA_TYPE, biasType),
                                 MATMUL(EPILOGUE_AUX_POINTER, aux),
                                 MATMUL(EPILOGUE_AUX_LD, auxLeading),
                                 MATMUL(EPILOGUE_AUX_BATCH_STRIDE, auxBatchStride),
                                 MATMUL(EPILOGUE_AUX_DATA_TYPE, auxType),
                                 MATMUL(ALPHA_VECTOR_BATCH_STRIDE, alphaBatchStride),
                                 MATMUL(SM_COUNT_TARGET, multiprocessorTarget),
                                 MATMUL(FAST_ACCUM, fastAccumulation),
                                 MATMUL(A_SCALE_POINTER, scales[0]),
                                 MATMUL(B_SCALE_POINTER, scales[1]),
                                 MATMUL(C_SCALE_POINTER, scales[2]),
                                 MATMUL(D_SCALE_POINTER, scales[3]),
                                 MATMUL(EPILOGUE_AUX_SCALE_POINTER, scales[4]),
                                 MATMUL(A_SCALE_MODE, scaleModes[0]),
                                 MATMUL(B_SCALE_MODE, scaleModes[1]),
                                 MATMUL(C_SCALE_MODE, scaleModes[2]),
                                 MATMUL(D_SCALE_MODE, scaleModes[3]),
                                 MATMUL(EPILOGUE_AUX_SCALE_MODE, scaleModes[4]),
                                 MATMUL(AMAX_D_POINTER, largest),
                                 MATMUL(EPILOGUE_AUX_AMAX_POINTER, largestAux)};

constexpr Attribute kTransform[] = {TRANSFORM(SCALE_TYPE, scaleType),
                                    TRANSFORM(POINTER_MODE, pointerMode),
                                    TRANSFORM(TRANSA, operationA), TRANSFORM(TRANSB, operationB)};

constexpr Attribute kPreference[] = {PREFERENCE(SEARCH_MODE, searchMode),
                                     PREFERENCE(MAX_WORKSPACE_BYTES, workspaceBytes),
                                     PREFERENCE(REDUCTION_SCHEME_MASK, reductionSchemes),
                                     PREFERENCE(MIN_ALIGNMENT_A_BYTES, alignments[0]),
                                     PREFERENCE(MIN_ALIGNMENT_B_BYTES, alignments[1]),
                                     PREFERENCE(MIN_ALIGNMENT_C_BYTES, alignments[2]),
                                     PREFERENCE(MIN_ALIGNMENT_D_BYTES, alignments[3]),
                                     PREFERENCE(MAX_WAVES_COUNT, waves),
                                     PREFERENCE(IMPL_MASK, implementations)};

constexpr Attribute kAlgorithm[] = {ALGORITHM(ID, id),
                                    ALGORITHM(TILE_ID, tile),
                                    ALGORITHM(SPLITK_NUM, splits),
                                    ALGORITHM(REDUCTION_SCHEME, reductionScheme),
                                    ALGORITHM(CTA_SWIZZLING, swizzling),
                                    ALGORITHM(CUSTOM_OPTION, option),
                                    ALGORITHM(STAGES_ID, stages),
                                    ALGORITHM(INNER_SHAPE_ID, innerShape),
                                    ALGORITHM(CLUSTER_SHAPE_ID, clusterShape)};

const Attribute& find(Attributes attributes, const void* descriptor, int id) {
  const auto found = std::ranges::find(attributes, id, &Attribute::id);
  requireValid(descriptor && found != attributes.end(), "no such descriptor or attribute");
  return *found;
}

cublasStatus_t set(const char* function, Attributes attributes, void* descriptor, int id,
                   const void* value, size_t size) {
  return guarded(function, [&] {
    const Attribute& attribute = find(attributes, descriptor, id);
    requireValid(value && size == attribute.size, "the value is null or has the wrong size");
    std::memcpy(static_cast<char*>(descriptor) + attribute.offset, value, size);
  });
}

/// With a size of 0, only says how large the attribute is.
cublasStatus_t get(const char* function, Attributes attributes, const void* descriptor, int id,
                   void* value, size_t size, size_t* written) {
  return guarded(function, [&] {
    const Attribute& attribute = find(attributes, descriptor, id);
    requireValid(size == 0 ? written != nullptr : value && size == attribute.size,
                 "the value is null or has the wrong size");
    if (size > 0) std::memcpy(value, static_cast<const char*>(descriptor) + attribute.offset, size);
    if (written) *written = attribute.size;
  });
}

template <typename Opaque, typename Contents>
cublasStatus_t create(const char* function, Opaque** descriptor, const Contents& contents) {
  return guarded(function, [&] {
    requireValid(descriptor != nullptr, "the descriptor's address is null");
    initialise(*descriptor = new Opaque, sizeof(Opaque), contents);
  });
}

} // namespace

View viewOf(const Layout& layout, const void* data, Index batch) {
  requireSupported(layout.order == CUBLASLT_ORDER_COL || layout.order == CUBLASLT_ORDER_ROW,
                   "only the column-major and row-major orders are supported");
  requireSupported(layout.planeOffset == 0, "planar complex matrices are not supported");
  requireValid(batch >= 1 && (layout.batchCount == batch || layout.batchCount == 1),
               "the batch counts differ");
  const bool listed = layout.batchMode == CUBLASLT_BATCH_MODE_POINTER_ARRAY;
  const Operand operand{layout.type, data, layout.leading,
                        listed || layout.batchCount == 1 ? 0 : layout.batchStride, listed};
  return denseAfter(layout.order == CUBLASLT_ORDER_ROW ? CUBLAS_OP_T : CUBLAS_OP_N, operand,
                    static_cast<Index>(layout.rows), static_cast<Index>(layout.columns));
}

} // namespace culantro::blas::lt

using namespace culantro;
using namespace culantro::blas;
using namespace culantro::blas::lt;

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  return guarded(__func__, [&] {
    requireValid(handle != nullptr, "the handle's address is null");
    core::openDevice(core::currentDevice());
    *handle = new cublasLtContext;
  });
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return enter(__func__, handle, [&] { delete handle; });
}

size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion() { return CUDART_VERSION; }
const char* cublasLtGetStatusName(cublasStatus_t status) { return statusName(status); }
const char* cublasLtGetStatusString(cublasStatus_t status) { return statusText(status); }

cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int* value) {
  return versionProperty(type, value);
}

// The five functions of a descriptor. Its constructors take the parameters given last.
#define DESCRIPTOR(Name, Id, attributes, contents, ...)                                            \
  cublasStatus_t cublasLt##Name##Create(cublasLt##Name##_t* descriptor __VA_OPT__(, )              \
                                            __VA_ARGS__) {                                         \
    return create(__func__, descriptor, contents);                                                 \
  }                                                                                                \
  cublasStatus_t cublasLt##Name##Init_internal(cublasLt##Name##_t descriptor,                      \
                                               size_t size __VA_OPT__(, ) __VA_ARGS__) {           \
    return guarded(__func__, [&] { initialise(descriptor, size, contents); });                     \
  }                                                                                                \
  cublasStatus_t cublasLt##Name##Destroy(cublasLt##Name##_t descriptor) {                          \
    delete descriptor;                                                                             \
    return CUBLAS_STATUS_SUCCESS;                                                                  \
  }                                                                                                \
  cublasStatus_t cublasLt##Name##SetAttribute(cublasLt##Name##_t descriptor, Id id,                \
                                              const void* value, size_t size) {                    \
    return set(__func__, attributes, descriptor, id, value, size);                                 \
  }                                                                                                \
  cublasStatus_t cublasLt##Name##GetAttribute(cublasLt##Name##_t descriptor, Id id, void* value,   \
                                              size_t size, size_t* written) {                      \
    return get(__func__, attributes, descriptor, id, value, size, written);                        \
  }

DESCRIPTOR(MatrixLayout, cublasLtMatrixLayoutAttribute_t, kLayout,
           (Layout{type, rows, columns, ld}), cudaDataType type, uint64_t rows, uint64_t columns,
           int64_t ld)
DESCRIPTOR(MatmulDesc, cublasLtMatmulDescAttributes_t, kMatmul, (Matmul{compute, scale}),
           cublasComputeType_t compute, cudaDataType scale)
DESCRIPTOR(MatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t, kTransform,
           Transform{scale}, cudaDataType scale)
DESCRIPTOR(MatmulPreference, cublasLtMatmulPreferenceAttributes_t, kPreference, Preference{})

cublasStatus_t cublasLtMatmulAlgoConfigSetAttribute(cublasLtMatmulAlgo_t* algo,
                                                    cublasLtMatmulAlgoConfigAttributes_t id,
                                                    const void* value, size_t size) {
  // The first attribute, the algorithm's number, cannot be changed.
  return set(__func__, Attributes(kAlgorithm).subspan(1), algo, id, value, size);
}

cublasStatus_t cublasLtMatmulAlgoConfigGetAttribute(const cublasLtMatmulAlgo_t* algo,
                                                    cublasLtMatmulAlgoConfigAttributes_t id,
                                                    void* value, size_t size, size_t* written) {
  return get(__func__, kAlgorithm, algo, id, value, size, written);
}

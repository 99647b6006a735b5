// The entry points of cuBLASLt that compute, or choose how to. There is one algorithm, number 0,
// which picks its kernel when it runs and takes its scratch memory from the core.
#include "runtime/blas/launch.h"
#include "runtime/blas/lt/problem.h"

using namespace culantro::blas;
using namespace culantro::blas::lt;

namespace {

void describeAlgorithm(cublasLtMatmulHeuristicResult_t& result) {
  result.workspaceSize = 0;
  result.state = CUBLAS_STATUS_SUCCESS;
  result.wavesCount = 1;
}

} // namespace

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                              const void* alpha, const void* a, cublasLtMatrixLayout_t layoutA,
                              const void* b, cublasLtMatrixLayout_t layoutB, const void* beta,
                              const void* c, cublasLtMatrixLayout_t layoutC, void* d,
                              cublasLtMatrixLayout_t layoutD, const cublasLtMatmulAlgo_t*, void*,
                              size_t, cudaStream_t stream) {
  return enter(__func__, handle, [&] {
    Problem(operation, layoutA, layoutB, layoutC, layoutD).run(stream, alpha, a, b, beta, c, d);
  });
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t operation, const void* alpha,
                                       const void* a, cublasLtMatrixLayout_t layoutA,
                                       const void* beta, const void* b,
                                       cublasLtMatrixLayout_t layoutB, void* c,
                                       cublasLtMatrixLayout_t layoutC, cudaStream_t stream) {
  return enter(__func__, handle, [&] {
    const auto transform = contentsOf<Transform>(operation);
    const Index batch = contentsOf<Layout>(layoutC).batchCount;
    const View result = viewOf(contentsOf<Layout>(layoutC), c, batch);
    const Type type = combinedIn(result.type());
    requireSupported(combinedIn(transform.scaleType) == type && !result.matrix.listed &&
                         transform.pointerMode <= CUBLASLT_POINTER_MODE_DEVICE,
                     "unsupported scale type, batch mode or pointer mode");
    const auto term = [&](const void* factor, const void* data, cublasLtMatrixLayout_t layout,
                          cublasOperation_t applied) -> std::pair<Scalar, View> {
      if (!factor) return {};
      const Scalar scalar =
          readScalar({transform.scaleType, factor},
                     transform.pointerMode == CUBLASLT_POINTER_MODE_DEVICE, stream);
      if (!data) {
        requireValid(scalar.pointer || isKnownToBe(scalar, 0), "a null matrix has a factor");
        return {};
      }
      const View view = viewOf(contentsOf<Layout>(layout), data, batch).applied(applied);
      requireValid(view.rows == result.rows && view.columns == result.columns,
                   "the matrices' sizes do not match");
      // Float would round large integers.
      requireSupported(combinedIn(view.type()) == type && !view.matrix.listed &&
                           (view.type() != CUDA_R_32I || result.type() != CUDA_R_32I),
                       "unsupported combination of types");
      view.check(stream, batch);
      if (!isKnownToBe(scalar, 0)) checkInPlace(view, result);
      return {scalar, view};
    };
    const auto [first, left] = term(alpha, a, layoutA, transform.operationA);
    const auto [second, right] = term(beta, b, layoutB, transform.operationB);
    result.check(stream, batch);
    combine(stream, first, left, second, right, result, batch);
  });
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle,
                                              cublasLtMatmulDesc_t operation,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int requested,
                                              cublasLtMatmulHeuristicResult_t results[],
                                              int* returned) {
  return enter(__func__, handle, [&] {
    requireValid(preference && requested > 0 && results && returned,
                 "there is no room for a result");
    *returned = 0;
    for (int i = 0; i < requested; i++) results[i].state = CUBLAS_STATUS_NOT_INITIALIZED;
    [[maybe_unused]] const Problem checked(operation, a, b, c, d);
    initialise(&results->algo, sizeof results->algo, Algorithm{});
    describeAlgorithm(*results);
    *returned = 1;
  });
}

cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                                       cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                       cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                       const cublasLtMatmulAlgo_t* algo,
                                       cublasLtMatmulHeuristicResult_t* result) {
  return enter(__func__, handle, [&] {
    requireValid(algo && result, "the algorithm or the result is null");
    [[maybe_unused]] const Problem checked(operation, a, b, c, d);
    describeAlgorithm(*result);
  });
}

cublasStatus_t cublasLtMatmulAlgoGetIds(cublasLtHandle_t handle, cublasComputeType_t compute,
                                        cudaDataType scale, cudaDataType a, cudaDataType b,
                                        cudaDataType c, cudaDataType d, int requested, int ids[],
                                        int* returned) {
  return enter(__func__, handle, [&] {
    requireValid(requested > 0 && ids && returned, "there is no room for a result");
    *returned = 0;
    requireTypes(compute, scale, a, b, c, d);
    ids[(*returned)++] = 0;
  });
}

cublasStatus_t cublasLtMatmulAlgoInit(cublasLtHandle_t handle, cublasComputeType_t compute,
                                      cudaDataType scale, cudaDataType a, cudaDataType b,
                                      cudaDataType c, cudaDataType d, int id,
                                      cublasLtMatmulAlgo_t* algo) {
  return enter(__func__, handle, [&] {
    requireValid(id >= 0, "the algorithm's number is negative");
    requireTypes(compute, scale, a, b, c, d);
    // Programs name NVIDIA's algorithms by number; all get ours.
    initialise(algo, sizeof *algo, Algorithm{.id = id});
  });
}

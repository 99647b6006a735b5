// ONLY: pocl pocl7 intel
// FLAGS: -lcublasLt
// Special values, empty problems and bad input. A refused call writes nothing.
#include "reference.h"

#include <cublasLt.h>
#include <cublasXt.h>

#define INVALID(...) EXPECT((__VA_ARGS__) == CUBLAS_STATUS_INVALID_VALUE)

using Floats = std::vector<float>;
constexpr auto kN = CUBLAS_OP_N;
constexpr auto kLower = CUBLAS_FILL_MODE_LOWER;
constexpr auto kLeft = CUBLAS_SIDE_LEFT;
constexpr auto kNonUnit = CUBLAS_DIAG_NON_UNIT;
static const float zero = 0, one = 1, two = 2;

static void checkSpecialValues() {
  const Memory nans(Floats(64, NAN)), ones(Floats(64, 1)), c(Floats(64, 3));
  BLAS_OK(cublasSgemm(blas, kN, kN, 8, 8, 8, &zero, nans, 8, nans, 8, &two, c, 8));
  BLAS_OK(cublasSgemm(blas, kN, kN, 8, 8, 0, &one, nullptr, 8, nullptr, 1, &two, c, 8));
  BLAS_OK(cublasSgemv(blas, kN, 8, 0, &one, ones, 8, ones, 1, &zero, c, 1));
  BLAS_OK(cublasSgeam(blas, kN, kN, 8, 8, &one, c, 8, &zero, nullptr, 8, c, 8));
  BLAS_OK(cublasSscal(blas, 64, &two, c, -1));
  BLAS_OK(cublasSaxpy(blas, -1, &two, ones, 1, c, 1));
  EXPECT(c.fetch<float>() == Floats(64, 12));
  BLAS_OK(cublasSgemv(blas, kN, 8, 8, &one, ones, 8, ones, 1, &zero, nans, 1));
  EXPECT(nans.fetch<float>()[7] == 8 && std::isnan(nans.fetch<float>()[8]));

  BLAS_OK(cublasSgemv(blas, kN, 8, 8, &one, ones, 8, Memory(Floats{2, 9}), 0, &zero, c, 1));
  EXPECT(c.fetch<float>()[7] == 16);

  const Memory infinite(Floats{INFINITY});
  const float identity[5] = {-2};
  BLAS_OK(cublasSrotm(blas, 1, c, 1, infinite, 1, identity));
  EXPECT(c.fetch<float>()[0] == 16);

  float result = 1;
  for (const float scale : {1e30f, 1e-30f, 1e12f, 1e-19f}) {
    BLAS_OK(cublasSnrm2(blas, 2, Memory(Floats{3 * scale, -4 * scale}), 1, &result));
    EXPECT(std::abs(result / (5 * scale) - 1) < 1e-6);
  }
  BLAS_OK(cublasSnrm2(blas, 64, nans, 1, &result));
  EXPECT(std::isnan(result));
  BLAS_OK(cublasSdot(blas, 0, ones, 1, ones, 1, &result));
  EXPECT(result == 0);
  int64_t index = -1;
  BLAS_OK(cublasIsamax_64(blas, 4, Memory(Floats{1, -5, 5, 2}), 1, &index));
  EXPECT(index == 2);
  BLAS_OK(cublasIsamin_64(blas, 4, ones, -1, &index));
  EXPECT(index == 0);
}

static void checkRefusals() {
  const Memory a(Floats(64, 1)), c(Floats(64, 3));
  const auto unknown = cublasOperation_t(7);
  EXPECT(cublasSscal(nullptr, 1, &one, c, 1) == CUBLAS_STATUS_NOT_INITIALIZED);
  INVALID(cublasSgemm(blas, unknown, kN, 8, 8, 8, &one, a, 8, a, 8, &zero, c, 8));
  INVALID(cublasSgemm(blas, kN, kN, 8, 8, -1, &one, a, 8, a, 8, &zero, c, 8));
  INVALID(cublasSgemm(blas, CUBLAS_OP_T, kN, 4, 8, 8, &one, a, 4, a, 8, &zero, c, 8));
  INVALID(cublasSgemm(blas, kN, kN, 8, 8, 8, nullptr, a, 8, a, 8, &zero, c, 8));
  INVALID(
      cublasSgemmStridedBatched(blas, kN, kN, 2, 2, 2, &one, a, 2, 4, a, 2, 4, &zero, c, 2, 4, -1));
  INVALID(cublasSgemv(blas, kN, 8, 8, &one, a, 7, a, 1, &zero, c, 1));
  INVALID(cublasSgbmv(blas, kN, 8, 8, 2, 2, &one, a, 4, a, 1, &zero, c, 1));
  INVALID(cublasSsyrk(blas, cublasFillMode_t(5), kN, 8, 8, &one, a, 8, &zero, c, 8));
  INVALID(cublasStrsm(blas, CUBLAS_SIDE_RIGHT, kLower, kN, kNonUnit, 4, 8, &two, a, 4, c, 8));
  INVALID(cublasSgeam(blas, CUBLAS_OP_T, kN, 8, 8, &two, c, 8, &one, a, 8, c, 8));
  INVALID(cublasSetPointerMode(blas, cublasPointerMode_t(2)));
  INVALID(cublasSetVector(4, 4, &one, 0, c, 1));
  EXPECT(cublasGemmEx(blas, kN, kN, 4, 4, 4, &one, a, CUDA_R_16F, 4, a, CUDA_R_32F, 4, &zero, c,
                      CUDA_R_32F, 4, CUBLAS_COMPUTE_32F,
                      CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_NOT_SUPPORTED);

  cublasLtHandle_t lt;
  cublasLtMatmulDescOpaque_t operation;
  cublasLtMatrixLayoutOpaque_t square, narrow;
  BLAS_OK(cublasLtCreate(&lt));
  BLAS_OK(cublasLtMatmulDescInit(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  BLAS_OK(cublasLtMatrixLayoutInit(&square, CUDA_R_32F, 8, 8, 8));
  BLAS_OK(cublasLtMatrixLayoutInit(&narrow, CUDA_R_32F, 8, 4, 8));
  const auto matmul = [&](cublasLtMatrixLayout_t left, float* d) {
    return cublasLtMatmul(lt, &operation, &one, a, left, a, &square, &zero, d, &square, d, &square,
                          nullptr, nullptr, 0, nullptr);
  };
  INVALID(matmul(&narrow, c));
  INVALID(cublasLtMatmulDescSetAttribute(&operation, CUBLASLT_MATMUL_DESC_TRANSA, &unknown, 2));

#ifdef __CULANTRO__
  // CUDA does not look at allocations, and faults or corrupts memory instead.
  float* const late = static_cast<float*>(c) + 8;
  float host[64] = {}, result = 5;
  INVALID(matmul(&square, late));
  INVALID(cublasSgemm(blas, kN, kN, 8, 8, 8, &one, a, 8, a, 8, &zero, late, 8));
  INVALID(cublasSgemm(blas, kN, kN, 8, 8, 8, &one, host, 8, a, 8, &zero, c, 8));
  INVALID(
      cublasSgemmStridedBatched(blas, kN, kN, 2, 2, 2, &one, a, 2, 0, a, 2, 0, &zero, c, 2, -4, 2));
  INVALID(cublasSaxpy(blas, 33, &one, a, 1, c, -2));
  INVALID(cublasSaxpy_64(blas, 3, &one, a, 1, c, INT64_MAX));
  INVALID(cublasSdot(blas, 65, a, 1, a, 1, &result));
  INVALID(cublasSspr(blas, kLower, 11, &one, a, 1, c));
  INVALID(cublasStrsm(blas, kLeft, kLower, kN, kNonUnit, 8, 8, &two, a, 9, c, 8));
  const int bias = CUBLASLT_EPILOGUE_BIAS;
  BLAS_OK(cublasLtMatmulDescSetAttribute(&operation, CUBLASLT_MATMUL_DESC_EPILOGUE, &bias, 4));
  INVALID(matmul(&square, c));
  EXPECT(result == 5);

  cublasLtMatrixTransformDescOpaque_t flip;
  const int transposed = CUBLAS_OP_T;
  BLAS_OK(cublasLtMatrixTransformDescInit(&flip, CUDA_R_32F));
  BLAS_OK(cublasLtMatrixTransformDescSetAttribute(&flip, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
                                                  &transposed, sizeof transposed));
  for (const float* input : {static_cast<float*>(c), static_cast<float*>(nullptr)})
    INVALID(cublasLtMatrixTransform(lt, &flip, &two, input, &square, &zero, nullptr, nullptr, c,
                                    &square, nullptr));
#endif
  EXPECT(c.fetch<float>() == Floats(64, 3));
  BLAS_OK(cublasLtDestroy(lt));
}

static void checkTransfersAndGroups() {
  const Floats source{1, 2, 3, 4, 5, 6};
  Floats back(6);
  const Memory spread(Floats(12)), c(Floats(2));
  BLAS_OK(cublasSetMatrix(2, 2, 4, source.data(), 3, spread, 6));
  BLAS_OK(cublasGetVector(2, 4, static_cast<float*>(spread) + 1, 6, back.data(), 2));
  EXPECT(back == Floats{2, 0, 5, 0, 0, 0});

  const cublasOperation_t plain[] = {kN, kN};
  const int sizes[] = {1, 1}, depths[] = {1, 2}, leading[] = {1, 2};
  const float alphas[] = {3, 1}, betas[] = {0, 0};
  const Memory inputs(std::vector<float*>{spread, spread});
  const Memory outputs(std::vector<float*>{c, static_cast<float*>(c) + 1});
  BLAS_OK(cublasSgemmGroupedBatched(blas, plain, plain, sizes, sizes, depths, alphas, inputs, sizes,
                                    inputs, leading, betas, outputs, sizes, 2, sizes));
  EXPECT(c.fetch<float>() == Floats{3, 5});

  cublasXtHandle_t xt;
  int device = 0;
  BLAS_OK(cublasXtCreate(&xt));
  BLAS_OK(cublasXtDeviceSelect(xt, 1, &device));
  BLAS_OK(cublasXtSgemm(xt, CUBLAS_OP_T, kN, 2, 2, 3, &one, source.data(), 3, source.data(), 3,
                        &one, back.data(), 3));
  EXPECT(back == Floats{16, 32, 5, 32, 77, 0});
  BLAS_OK(cublasXtDestroy(xt));
}

/// Large matrices have a kernel of their own, and long vectors several rounds a thread.
static void checkLargeSums() {
  constexpr int kRows = 261, kColumns = 259;
  const Scalar alpha(2), beta(-3);
  for (const auto first : {kN, CUBLAS_OP_T})
    for (const auto second : {kN, CUBLAS_OP_T}) {
      const Operand a = matrix(kRows, kColumns, first), b = matrix(kRows, kColumns, second);
      const Operand c = first == kN ? a : matrix(kRows, kColumns);
      BLAS_OK(cublasSgeam(blas, first, second, kRows, kColumns, alpha, a, a.ld, beta, b, b.ld, c,
                          c.ld));
      EXPECT_HOLDS(c, alpha * a.after(first) + beta * b.after(second));
    }
  constexpr int kLength = 5000011;
  const Memory ones(Floats(kLength + 1, 1));
  float result = 0;
  BLAS_OK(cublasSdot(blas, kLength, ones, 1, ones, 1, &result));
  EXPECT(result == kLength);
}

/// A product that needs scratch memory can be captured, and reads its operands at each replay.
static void checkCapture() {
  const int k = 8192;
  const Memory a(Floats(8 * k, 1)), c(Floats(64));
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CUDA_OK(cudaStreamCreate(&stream));
  BLAS_OK(cublasSetStream(blas, stream));
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  BLAS_OK(cublasSgemm(blas, kN, kN, 8, 8, k, &one, a, 8, a, k, &one, c, 8));
  CUDA_OK(cudaStreamEndCapture(stream, &graph));
  CUDA_OK(cudaGraphInstantiate(&executable, graph, 0));
  for (int replay = 0; replay < 3; replay++) CUDA_OK(cudaGraphLaunch(executable, stream));
  EXPECT(c.fetch<float>() == Floats(64, 3 * k));
}

int main() {
  BLAS_OK(cublasCreate(&blas));
  checkSpecialValues();
  checkRefusals();
  checkTransfersAndGroups();
  checkLargeSums();
  checkCapture();
  BLAS_OK(cublasDestroy(blas));
  std::puts("PASS");
}

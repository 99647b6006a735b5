// ONLY: pocl pocl7 intel
// FLAGS: -lcublasLt
// Mixed types in cuBLAS, and cuBLASLt's layouts and epilogues, against a reference.
#include "reference.h"

#include <cublasLt.h>

static cublasLtHandle_t lt;

static void checkGemmEx(cudaDataType input, cudaDataType output, cublasComputeType_t compute,
                        cudaDataType scale) {
  for (const int n : {1, 68}) {
    const int m = 4 * between(1, 20), k = 4 * between(1, 20);
    const auto left = input == CUDA_R_8I ? CUBLAS_OP_T : anyOf<cublasOperation_t>(2);
    const Scalar alpha(3, scale), beta(between(0, 2), scale);
    const Batch a(2, [&] { return alignedMatrix(anyDense(m, k, input).after(left), input); });
    const Batch b(2, [&] { return alignedMatrix(anyDense(k, n, input), input); });
    const Batch c(2, [&] { return alignedMatrix(anyDense(m, n, output), output); });
    const Operand d = alignedMatrix(c[0], output);
    BLAS_OK(cublasGemmEx(blas, left, CUBLAS_OP_N, m, n, k, alpha, a[0], input, a.ld, b[0], input,
                         b.ld, beta, d, output, d.ld, compute, CUBLAS_GEMM_DEFAULT));
    // CUDA sums in half for a half compute type.
    const double tolerance = scale == CUDA_R_16F ? 1e-2 : 0;
    EXPECT_HOLDS(d, alpha * (a[0].after(left) * b[0]) + beta * d, tolerance);
    if (input == CUDA_R_8I && output == CUDA_R_32F) continue;
    BLAS_OK(cublasGemmBatchedEx(blas, left, CUBLAS_OP_N, m, n, k, alpha, a.pointers, input, a.ld,
                                b.pointers, input, b.ld, beta, c.pointers, output, c.ld, 2, compute,
                                CUBLAS_GEMM_DEFAULT));
    EXPECT_HOLDS(c[1], alpha * (a[1].after(left) * b[1]) + beta * c[1], tolerance);
  }
}

static void checkVectorsEx(cudaDataType type) {
  const int n = 300;
  const Operand x = vector(anyDense(n, 1), 2, type), y = vector(anyDense(n, 1), 1, type);
  const Scalar alpha(0.5), result(0, type);
  BLAS_OK(cublasDotEx(blas, n, x, type, 2, y, type, 1, result, type, CUDA_R_32F));
  EXPECT_HOLDS(result, (x.after(CUBLAS_OP_T) * y)(0));
  BLAS_OK(cublasNrm2Ex(blas, n, x, type, 2, result, type, CUDA_R_32F));
  EXPECT_HOLDS(result, std::sqrt((x.after(CUBLAS_OP_T) * x)(0)));
  BLAS_OK(cublasAxpyEx(blas, n, alpha, CUDA_R_32F, x, type, 2, y, type, 1, CUDA_R_32F));
  BLAS_OK(cublasScalEx(blas, n, alpha, CUDA_R_32F, y, type, 1, CUDA_R_32F));
  EXPECT_HOLDS(y, 0.25 * x + 0.5 * y);
}

/// A matrix and its layout, in either order.
struct Described : Operand {
  Described(const Dense& values, cudaDataType type, int order = CUBLASLT_ORDER_COL)
      : Described(values, type, order, (order ? values.columns : values.rows) / 16 * 16 + 16) {}
  Described(const Dense& values, cudaDataType type, int order, int ld)
      : Operand(
            values, ld, [=](int i, int j) { return order ? j + i * ld : i + j * ld; }, type, true) {
    BLAS_OK(cublasLtMatrixLayoutInit(&layout, type, rows, columns, ld));
    set(CUBLASLT_MATRIX_LAYOUT_ORDER, order);
  }
  template <class T>
  void set(cublasLtMatrixLayoutAttribute_t attribute, T value) {
    BLAS_OK(cublasLtMatrixLayoutSetAttribute(&layout, attribute, &value, sizeof value));
  }
  cublasLtMatrixLayoutOpaque_t layout;
};

struct Matmul {
  Matmul() {
    BLAS_OK(cublasLtMatmulDescInit(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    set(CUBLASLT_MATMUL_DESC_POINTER_MODE, int(scalarsOnDevice));
  }
  template <class T>
  void set(cublasLtMatmulDescAttributes_t attribute, T value) {
    BLAS_OK(cublasLtMatmulDescSetAttribute(&operation, attribute, &value, sizeof value));
    T back;
    size_t size = 0;
    BLAS_OK(cublasLtMatmulDescGetAttribute(&operation, attribute, &back, sizeof back, &size));
    EXPECT(back == value && size == sizeof value);
  }
  void run(const void* alpha, Described& a, Described& b, const void* beta, Described& c,
           Described& d) {
    static const Memory& workspace = *new Memory(std::vector<char>(kWorkspace));
    cublasLtMatmulPreference_t preference;
    BLAS_OK(cublasLtMatmulPreferenceCreate(&preference));
    BLAS_OK(cublasLtMatmulPreferenceSetAttribute(
        preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &kWorkspace, sizeof kWorkspace));
    cublasLtMatmulHeuristicResult_t best;
    int found = 0;
    BLAS_OK(cublasLtMatmulAlgoGetHeuristic(lt, &operation, &a.layout, &b.layout, &c.layout,
                                           &d.layout, preference, 1, &best, &found));
    EXPECT(found == 1 && best.state == CUBLAS_STATUS_SUCCESS);
    BLAS_OK(cublasLtMatmul(lt, &operation, alpha, a, &a.layout, b, &b.layout, beta, c, &c.layout, d,
                           &d.layout, &best.algo, workspace, kWorkspace, nullptr));
    BLAS_OK(cublasLtMatmulPreferenceDestroy(preference));
  }

  static constexpr size_t kWorkspace = 1 << 20;
  cublasLtMatmulDescOpaque_t operation;
};

static double gelu(double x) {
  return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
}

static Dense rowSums(const Dense& values) {
  return values * Dense(values.columns, 1, [](int, int) { return 1; });
}

static void checkEpilogue(cublasLtEpilogue_t epilogue, cudaDataType type) {
  const auto has = [&](int bits) { return (epilogue & bits) == bits; };
  const int m = 8 * between(1, 10), n = 8 * between(1, 10), k = 8 * between(1, 5);
  const auto right = has(CUBLASLT_EPILOGUE_BGRADB) ? CUBLAS_OP_T : CUBLAS_OP_N;
  Described a(anyDense(m, k), type), b(anyDense(k, n).after(right), type);
  Described c(anyDense(m, n), type), d(anyDense(m, n), type), aux(2.0 * anyDense(m, n), type);
  const Operand bias = alignedMatrix(anyDense(has(CUBLASLT_EPILOGUE_BGRADB) ? n : m, 1), type);
  const bool masks = has(CUBLASLT_EPILOGUE_RELU_AUX) || has(CUBLASLT_EPILOGUE_DRELU);
  std::vector<unsigned char> bits(128 / 8 * n);
  for (unsigned char& byte : bits) byte = between(0, 255);
  const Memory mask(bits);
  const Scalar alpha(0.75), beta(between(0, 1));

  Matmul matmul;
  matmul.set(CUBLASLT_MATMUL_DESC_TRANSB, right);
  matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
  // CUDA refuses pointers that the epilogue does not use.
  constexpr int kAux = 128, kBiasGradients = 16 | 256 | 512;
  if (epilogue & (CUBLASLT_EPILOGUE_BIAS | kBiasGradients))
    matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
  if (has(kAux)) {
    matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, masks ? (void*)mask : (void*)aux);
    matmul.set<int64_t>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, masks ? 128 : aux.ld);
  }
  matmul.run(alpha, a, b, beta, c, d);

  const auto bit = [&](int i, int j) { return bits[16 * j + i / 8] >> i % 8 & 1; };
  const Dense sum = alpha * (a * b.after(right)) + beta * c;
  const Dense input = sum.map(
      [&](int i, int j) { return sum(i, j) + (has(CUBLASLT_EPILOGUE_BIAS) ? bias(i) : 0); });
  const Dense want = input.map([&](int i, int j) {
    const double x = input(i, j).real(), saved = aux(i, j).real();
    if (has(CUBLASLT_EPILOGUE_RELU)) return std::max(x, 0.0);
    if (has(CUBLASLT_EPILOGUE_GELU)) return gelu(x);
    if (has(CUBLASLT_EPILOGUE_DRELU)) return x * bit(i, j);
    if (has(CUBLASLT_EPILOGUE_DGELU)) return x * (gelu(saved + 1e-6) - gelu(saved - 1e-6)) / 2e-6;
    return x;
  });
  // CUDA's GELU uses a fast tanh.
  EXPECT_HOLDS(d, want, 1e-3);
  EXPECT_HOLDS(aux, has(CUBLASLT_EPILOGUE_GELU_AUX) ? input : aux);
  const bool sumsResult = has(CUBLASLT_EPILOGUE_DRELU_BGRAD) || has(CUBLASLT_EPILOGUE_DGELU_BGRAD);
  EXPECT_HOLDS(bias,
               sumsResult                      ? rowSums(want)
               : has(CUBLASLT_EPILOGUE_BGRADA) ? rowSums(a)
               : has(CUBLASLT_EPILOGUE_BGRADB) ? rowSums(b)
                                               : Dense(bias),
               1e-3);
  if (!has(CUBLASLT_EPILOGUE_RELU_AUX)) return;
  bits = mask.fetch<unsigned char>();
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++)
      EXPECT(std::abs(input(i, j)) < 1e-2 || bit(i, j) == (input(i, j).real() > 0));
}

static void checkLayouts(int order) {
  const int m = 40, n = 24, k = 33;
  Described a(anyDense(m, k), precision, order), b(anyDense(k, n), precision, order);
  Described c(anyDense(m, n), precision, order), d(anyDense(m, n), precision, order);
  const Scalar alpha(2), beta(-1);
  Matmul().run(alpha, a, b, beta, c, d);
  EXPECT(d.holds(alpha * (a * b) + beta * c) && c.holds(c));

  Described half(anyDense(n, m), CUDA_R_16F, !order);
  cublasLtMatrixTransformDesc_t transform;
  const int flip = CUBLAS_OP_T;
  const float two = 2, zero = 0;
  BLAS_OK(cublasLtMatrixTransformDescCreate(&transform, CUDA_R_32F));
  BLAS_OK(cublasLtMatrixTransformDescSetAttribute(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
                                                  &flip, sizeof flip));
  BLAS_OK(cublasLtMatrixTransform(lt, transform, &two, c, &c.layout, &zero, nullptr, nullptr, half,
                                  &half.layout, nullptr));
  EXPECT_HOLDS(half, 2.0 * c.after(CUBLAS_OP_T));
  BLAS_OK(cublasLtMatrixTransformDescDestroy(transform));
  if (order == CUBLASLT_ORDER_ROW) return;

  // Three products side by side.
  Described wideB(b, precision), wideD(d, precision), sharedA(a, precision);
  for (Described* part : {&wideB, &wideD}) {
    part->set<uint64_t>(CUBLASLT_MATRIX_LAYOUT_COLS, n / 3);
    part->set<int64_t>(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, n / 3 * part->ld);
  }
  for (Described* part : {&wideB, &wideD, &sharedA})
    part->set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 3);
  Matmul().run(alpha, sharedA, wideB, beta, wideD, wideD);
  EXPECT_HOLDS(wideD, alpha * (a * b) + beta * wideD);
#ifdef __CULANTRO__
  // A factor for each row; CUDA offers no algorithm for this call.
  const Operand factors = alignedMatrix(anyDense(m, 1), precision);
  Matmul byRow;
  byRow.set<int>(CUBLASLT_MATMUL_DESC_POINTER_MODE,
                 CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO);
  byRow.run(factors, a, b, &zero, c, d);
  const Dense product = a * b;
  EXPECT_HOLDS(d, d.map([&](int i, int j) { return factors(i) * product(i, j); }));
#endif
}

static void checkFp8() {
  const int m = 32, n = 16, k = 48;
  Described a(anyDense(k, m), CUDA_R_8F_E4M3), b(anyDense(k, n), CUDA_R_8F_E4M3);
  Described c(anyDense(m, n), CUDA_R_16BF), d(anyDense(m, n), CUDA_R_8F_E4M3);
  const Memory scaleA(std::vector{2.f}), scaleD(std::vector{4.f}), largest(std::vector{0.f});
  Matmul matmul;
  matmul.set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scaleA);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scaleD);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, largest);
  matmul.run(Scalar(1), a, b, Scalar(1), c, d);
  const Dense want = 2.0 * (a.after(CUBLAS_OP_T) * b) + c;
  EXPECT_HOLDS(d, 4.0 * want);
  double size = 0;
  for (const Wide value : want.values) size = std::max(size, std::abs(value));
  EXPECT(std::abs(largest.fetch<float>()[0] / size - 1) < 1e-2);
}

int main() {
  setenv("BLAS_PRECISIONS", "S", 1);
  BLAS_OK(cublasLtCreate(&lt));
  return runTrials(2, [](int trial) {
    const cudaDataType narrow = trial == 0 ? CUDA_R_16BF : CUDA_R_16F;
    checkGemmEx(narrow, narrow, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    checkGemmEx(narrow, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    checkGemmEx(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, CUDA_R_16F);
    checkGemmEx(CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    checkGemmEx(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, CUDA_R_32I);
    checkVectorsEx(narrow);
    checkLayouts(trial);
    checkFp8();
    for (const int epilogue :
         {1, 2, 4, 6, 32, 36, 130, 134, 136, 152, 160, 164, 192, 208, 256, 512})
      checkEpilogue(cublasLtEpilogue_t(epilogue), trial == 0 ? CUDA_R_32F : narrow);
  });
}

#include "runtime/blas/lt/problem.h"

#include "runtime/blas/launch.h"

#include <algorithm>

namespace culantro::blas::lt {
namespace {

// The bits that make up a cublasLtEpilogue_t.
constexpr uint32_t kRelu = CUBLASLT_EPILOGUE_RELU, kGelu = CUBLASLT_EPILOGUE_GELU;
constexpr uint32_t kAux = CUBLASLT_EPILOGUE_RELU_AUX ^ kRelu;
constexpr uint32_t kBiasGradient = CUBLASLT_EPILOGUE_DRELU_BGRAD ^ CUBLASLT_EPILOGUE_DRELU;

constexpr cublasLtEpilogue_t kEpilogues[] = {
    CUBLASLT_EPILOGUE_DEFAULT,     CUBLASLT_EPILOGUE_RELU,          CUBLASLT_EPILOGUE_BIAS,
    CUBLASLT_EPILOGUE_RELU_BIAS,   CUBLASLT_EPILOGUE_GELU,          CUBLASLT_EPILOGUE_GELU_BIAS,
    CUBLASLT_EPILOGUE_RELU_AUX,    CUBLASLT_EPILOGUE_RELU_AUX_BIAS, CUBLASLT_EPILOGUE_DRELU,
    CUBLASLT_EPILOGUE_DRELU_BGRAD, CUBLASLT_EPILOGUE_GELU_AUX,      CUBLASLT_EPILOGUE_GELU_AUX_BIAS,
    CUBLASLT_EPILOGUE_DGELU,       CUBLASLT_EPILOGUE_DGELU_BGRAD,   CUBLASLT_EPILOGUE_BGRADA,
    CUBLASLT_EPILOGUE_BGRADB};

/// Multiplies by a column of ones.
void sumRows(Stream stream, const View& matrix, const View& sums, Index batch) {
  const Temporary one(stream, matrix.type(), 1, 1);
  assign(stream, {.pattern = {.unitDiagonal = true}}, one.view());
  const View ones{{.data = one.view().matrix.data, .type = matrix.type()}, matrix.columns, 1};
  multiply(stream, productInto(constant(1), matrix, ones, constant(0), sums, batch));
}

} // namespace

void requireTypes(cublasComputeType_t compute, Type scale, Type a, Type b, Type c, Type d) {
  const Type usual = scaleType(compute, d, CUBLAS_GEMM_DEFAULT);
  const bool quantised = usual == CUDA_R_32I && a == CUDA_R_8I && a == b && a == c && a == d;
  const bool fp8 = usual == CUDA_R_32F && isFp8(a) && isFp8(b) && (isShort(c) || c == CUDA_R_32F) &&
                   (d == c || isFp8(d));
  requireSupported(scale == (quantised ? CUDA_R_32F : usual),
                   "the scale type does not suit the compute type");
  if (quantised || fp8) return;
  requireSupported(c == d, "the types of C and D differ");
  requireGemmTypes(scale, a, b, c);
}

Problem::Problem(cublasLtMatmulDesc_t operation, cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                 cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d)
    : operation_(contentsOf<Matmul>(operation)) {
  const Index batch = contentsOf<Layout>(d).batchCount;
  const auto view = [&](cublasLtMatrixLayout_t layout) {
    return viewOf(contentsOf<Layout>(layout), nullptr, batch);
  };
  const View left = view(a).applied(operation_.operationA);
  const View right = view(b).applied(operation_.operationB);
  const View addend = view(c ? c : d), result = view(d);
  requireValid(left.columns == right.rows && left.rows == result.rows &&
                   right.columns == result.columns && addend.rows == result.rows &&
                   addend.columns == result.columns,
               "the matrices' sizes do not match");
  requireTypes(operation_.computeType, operation_.scaleType, left.type(), right.type(),
               addend.type(), result.type());
  requireSupported(operation_.operationC == CUBLAS_OP_N, "C cannot be transposed");
  for (const View* operand : {&left, &right, &addend})
    requireSupported(operand->matrix.listed == result.matrix.listed, "the batch modes differ");

  product_ = productInto({}, left, right, {}, result, batch);
  Epilogue& epilogue = product_.epilogue;
  epilogue.c = addend.matrix;
  epilogue.skipLower = operation_.fill == CUBLAS_FILL_MODE_UPPER;
  epilogue.skipUpper = operation_.fill == CUBLAS_FILL_MODE_LOWER;
  if (has(kRelu)) epilogue.activation = Activation::Relu;
  if (has(kGelu)) epilogue.activation = Activation::Gelu;
  if (has(CUBLASLT_EPILOGUE_DGELU)) epilogue.activation = Activation::GeluGradient;
  if (needsRareEpilogue()) product_.rare.emplace();
  checkEpilogue();
}

bool Problem::masks() const {
  return has(CUBLASLT_EPILOGUE_RELU_AUX) || has(CUBLASLT_EPILOGUE_DRELU);
}

bool Problem::needsRareEpilogue() const {
  return masks() || operation_.pointerMode > CUBLASLT_POINTER_MODE_DEVICE || operation_.largest ||
         sizeOf(product_.epilogue.d.type) == 1 ||
         std::ranges::any_of(operation_.scales, [](const float* scale) { return scale; });
}

Type Problem::typeOr(int32_t attribute) const {
  if (attribute != kDefaultType) return static_cast<Type>(attribute);
  const Type type = product_.epilogue.c.type;
  return type == CUDA_R_8I ? CUDA_R_32F : type;
}

void Problem::checkEpilogue() const {
  requireValid(std::ranges::find(kEpilogues, operation_.epilogue) != std::end(kEpilogues),
               "unknown epilogue");
  requireValid(operation_.pointerMode >= CUBLASLT_POINTER_MODE_HOST &&
                   operation_.pointerMode <= CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
               "unknown pointer mode");
  requireSupported(std::ranges::count(operation_.scaleModes, 0) == 5 && !operation_.scales[4] &&
                       !operation_.largestAux,
                   "block scaling and a scaled aux matrix are not supported");
  if (has(CUBLASLT_EPILOGUE_DEFAULT) && !product_.rare) return;
  const Type type = computedIn(operation_.scaleType);
  requireSupported(!product_.a.matrix.listed &&
                       (type == CUDA_R_32F || (type == CUDA_R_64F && !product_.rare)),
                   "this epilogue is not supported for these types or this batch mode");
  requireComputedIn(type, {typeOr(operation_.biasType), typeOr(operation_.auxType)});
  const bool sumsInput = has(CUBLASLT_EPILOGUE_BGRADA) || has(CUBLASLT_EPILOGUE_BGRADB);
  requireSupported((!sumsInput || sizeOf(product_.a.type()) > 1) &&
                       (!has(kBiasGradient) || sizeOf(product_.epilogue.d.type) > 1),
                   "bias gradients of 8-bit matrices are not supported");
}

View Problem::perRow(Stream stream, Operand operand, Index rows) const {
  View view = vector(operand, rows);
  view.check(stream, product_.batch);
  view.matrix.columnStride = 0;
  return view;
}

void Problem::bindScalars(Stream stream, const void* alpha, const void* beta) {
  const int32_t mode = operation_.pointerMode;
  const Type type = operation_.scaleType;
  const auto vectorAt = [&](const void* data, Index batchStride) {
    return perRow(stream, {type, data, 1, batchStride}, product_.a.rows).matrix;
  };
  Epilogue& epilogue = product_.epilogue;
  epilogue.alpha = epilogue.beta = constant(1);
  if (mode <= CUBLASLT_POINTER_MODE_DEVICE)
    epilogue.alpha = readScalar({type, alpha}, mode == CUBLASLT_POINTER_MODE_DEVICE, stream);
  else
    product_.rare->alphas = vectorAt(alpha, operation_.alphaBatchStride);

  if (mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR)
    product_.rare->betas = vectorAt(beta, 0);
  else if (mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO)
    epilogue.beta = constant(0);
  else
    epilogue.beta = readScalar({type, beta}, mode == CUBLASLT_POINTER_MODE_DEVICE, stream);
}

void Problem::bindAux(Stream stream) {
  const View aux = dense({typeOr(operation_.auxType), operation_.aux, operation_.auxLeading,
                          operation_.auxBatchStride},
                         product_.a.rows, product_.b.columns);
  if (!masks()) {
    aux.check(stream, product_.batch);
    product_.epilogue.aux = aux.matrix;
    return;
  }
  // The mask's strides count bits, and the kernel reaches them through whole words.
  requireValid(reinterpret_cast<uintptr_t>(operation_.aux) % 4 == 0 &&
                   operation_.auxBatchStride >= 0,
               "the mask is not aligned, or its batch stride is negative");
  const auto bits = static_cast<Index>(aux.range(product_.batch).bytes / sizeOf(aux.type()));
  vector({CUDA_R_32I, operation_.aux, 1}, piecesOf(bits, 32)).check(stream);
  product_.rare->mask = aux.matrix;
}

void Problem::bindScales(Stream stream) {
  const auto checked = [&](auto* scale) {
    if (scale) core::checkRange(stream, {scale, sizeof(float)});
    return scale;
  };
  RareEpilogue& rare = *product_.rare;
  rare.scaleA = checked(operation_.scales[0]);
  rare.scaleB = checked(operation_.scales[1]);
  rare.scaleC = checked(operation_.scales[2]);
  rare.scaleD = checked(operation_.scales[3]);
  rare.largest = checked(operation_.largest);
}

void Problem::run(Stream stream, const void* alpha, const void* a, const void* b, const void* beta,
                  const void* c, void* d) {
  Epilogue& epilogue = product_.epilogue;
  const View result{epilogue.d, product_.a.rows, product_.b.columns};
  if (result.empty()) return;
  product_.a.matrix.data = const_cast<void*>(a);
  product_.b.matrix.data = const_cast<void*>(b);
  epilogue.c.data = const_cast<void*>(c);
  epilogue.d.data = d;
  bindScalars(stream, alpha, beta);
  if (isKnownToBe(epilogue.beta, 0) && !product_.rare) epilogue.c = epilogue.d;
  checkOperands(stream, product_);
  if (has(kAux)) bindAux(stream);
  if (product_.rare) bindScales(stream);

  // The bias is either added, or receives the row sums of one of the matrices.
  std::optional<View> summed;
  if (has(kBiasGradient)) summed = View{epilogue.d, result.rows, result.columns};
  if (has(CUBLASLT_EPILOGUE_BGRADA)) summed = product_.a;
  if (has(CUBLASLT_EPILOGUE_BGRADB)) summed = product_.b.transposed();
  View bias;
  if (summed || has(CUBLASLT_EPILOGUE_BIAS))
    bias = perRow(stream,
                  {typeOr(operation_.biasType), operation_.bias, 1, operation_.biasBatchStride},
                  summed ? summed->rows : result.rows);
  if (summed)
    summed->check(stream, product_.batch);
  else
    epilogue.bias = bias.matrix;

  if (operation_.largest)
    core::fillAsync({.destination = operation_.largest, .width = sizeof(float)}, stream);
  multiply(stream, product_);
  if (summed) sumRows(stream, *summed, bias, product_.batch);
}

} // namespace culantro::blas::lt

#include "runtime/blas/product.h"

#include "runtime/blas/clblast_gemm.h"
#include "runtime/blas/gemm_plan.h"

#include <bit>

namespace culantro::blas {
namespace {

constinit KernelFamily finishKernels(gemmModule, "finish");
constinit KernelFamily rareFinishKernels(gemmModule, "finishRare");

bool readsOperands(const Product& product) {
  return product.a.columns > 0 && !isKnownToBe(product.epilogue.alpha, 0);
}

/// D' = B' * A'.
void transpose(Product& product) {
  const View a = product.a;
  product.a = product.b.transposed();
  product.b = a.transposed();
  Epilogue& epilogue = product.epilogue;
  for (Matrix* matrix : {&epilogue.c, &epilogue.d, &epilogue.bias, &epilogue.aux})
    *matrix = transposed(*matrix);
  std::swap(epilogue.skipLower, epilogue.skipUpper);
  if (auto& rare = product.rare)
    for (Matrix* matrix : {&rare->alphas, &rare->betas, &rare->mask}) *matrix = transposed(*matrix);
}

/// The kernels want D's columns contiguous, and a skinny product's short side in B.
bool isBetterTransposed(const Product& product) {
  const Index m = product.a.rows, n = product.b.columns;
  if (std::min(m, n) <= kSkinnyColumns) return m < n;
  return product.epilogue.d.rowStride != 1;
}

/// Replaces an operand with a copy in another type.
void convert(Stream stream, View& operand, Type type, Index batch, std::optional<Temporary>& copy) {
  requireSupported(!operand.matrix.listed, "these types cannot come in an array of pointers");
  const bool shared = operand.matrix.batchStride == 0, flip = operand.matrix.rowStride != 1;
  const View source = flip ? operand.transposed() : operand;
  copy.emplace(stream, type, source.rows, source.columns, shared ? 1 : batch);
  assign(stream, source, copy->view(), shared ? 1 : batch);
  operand = flip ? copy->view().transposed() : copy->view();
  if (shared) operand.matrix.batchStride = 0;
}

bool holdsAlignedQuads(const Matrix& matrix) {
  return matrix.rowStride == 1 && reinterpret_cast<uintptr_t>(matrix.data) % 16 == 0 &&
         matrix.columnStride % 4 == 0 && matrix.batchStride % 4 == 0 && !matrix.listed;
}

void finish(Stream stream, const Product& product, const Matrix& sums, Index splits) {
  const FinishArguments arguments{.sums = sums,
                                  .splits = static_cast<unsigned>(splits),
                                  .epilogue = product.epilogue,
                                  .rare = product.rare.value_or(RareEpilogue{})};
  (product.rare ? rareFinishKernels : finishKernels)
      .sweep(stream, product.rare ? CUDA_R_32F : computedIn(product.epilogue.d.type),
             product.a.rows, product.b.columns, product.batch, arguments);
}

void run(Stream stream, const Product& product, const GemmPlan& plan) {
  const Index m = product.a.rows, n = product.b.columns;
  const Epilogue& epilogue = product.epilogue;
  GemmArguments arguments{.a = product.a.matrix,
                          .b = transposed(product.b.matrix),
                          .epilogue = epilogue,
                          .m = static_cast<int>(m),
                          .n = static_cast<int>(n),
                          .k = static_cast<int>(product.a.columns),
                          .splitDepth = static_cast<int>(plan.splitDepth),
                          .splits = static_cast<unsigned>(plan.splits),
                          .rowTiles = static_cast<unsigned>(piecesOf(m, plan.tileRows)),
                          .columnTiles = static_cast<unsigned>(piecesOf(n, plan.tileColumns)),
                          .rowShift = std::countr_zero(static_cast<unsigned>(plan.tileRows)),
                          .plain = plan.kind == GemmKind::Simd
                                       ? product.isPlain() && epilogue.c.rowStride == 1 &&
                                             epilogue.d.rowStride == 1
                                       : product.storesQuads()};
  std::optional<Temporary> sums;
  if (plan.splits > 1 || product.rare) {
    sums.emplace(stream, product.computeType(), m, n, product.batch * plan.splits);
    const Matrix& matrix = sums->view().matrix;
    arguments.epilogue = {.alpha = constant(1), .c = matrix, .d = matrix};
    arguments.plain = true;
  }
  plan.kernels->launch(stream, product.a.type(),
                       Index{arguments.rowTiles} * arguments.columnTiles * product.batch *
                           plan.splits,
                       arguments, plan.threads);
  if (sums) finish(stream, product, sums->view().matrix, plan.splits);
}

} // namespace

bool Product::isPlain() const {
  return !rare && !epilogue.bias.data && epilogue.activation == Activation::None &&
         !epilogue.skipLower && !epilogue.skipUpper && !epilogue.realDiagonal &&
         epilogue.c.type == computeType() && epilogue.d.type == computeType();
}

bool Product::storesQuads() const {
  return isPlain() && a.rows % 4 == 0 && holdsAlignedQuads(epilogue.c) &&
         holdsAlignedQuads(epilogue.d);
}

Product productInto(const Scalar& alpha, const View& a, const View& b, const Scalar& beta,
                    const View& c, Index batch) {
  return {a,
          b,
          {.alpha = alpha,
           .beta = beta,
           .c = c.matrix,
           .d = c.matrix,
           .skipLower = c.pattern.below == 0,
           .skipUpper = c.pattern.above == 0,
           .realDiagonal = c.pattern.mirror == Mirror::Hermitian},
          batch};
}

void checkOperands(Stream stream, const Product& product) {
  if (readsOperands(product)) {
    product.a.check(stream, product.batch);
    product.b.check(stream, product.batch);
  }
  const Epilogue& epilogue = product.epilogue;
  View{epilogue.d, product.a.rows, product.b.columns}.check(stream, product.batch);
  if (!isKnownToBe(epilogue.beta, 0))
    View{epilogue.c, product.a.rows, product.b.columns}.check(stream, product.batch);
}

void multiply(Stream stream, const Product& product) {
  multiplyOn(stream, gemmDeviceOf(stream), product);
}

void multiplyOn(Stream stream, const GemmDevice& device, Product product) {
  if (product.a.rows == 0 || product.b.columns == 0 || product.batch == 0) return;
  constexpr Index kLongest = INT32_MAX - 1024;
  requireSupported(std::max({product.a.rows, product.a.columns, product.b.columns}) <= kLongest,
                   "a dimension of the product does not fit 31 bits");
  if (isBetterTransposed(product)) transpose(product);
  Epilogue& epilogue = product.epilogue;
  if (!readsOperands(product)) {
    epilogue.alpha = constant(0);
    product.a.columns = product.b.rows = 0;
    if (!epilogue.d.listed) return finish(stream, product, {}, 0);
  }
  if (multiplyWithClblast(stream, device, product)) return;

  // Half holds every 8-bit value exactly.
  std::optional<Temporary> copyA, copyB;
  const auto convertBoth = [&](Type type) {
    convert(stream, product.a, type, product.batch, copyA);
    convert(stream, product.b, type, product.batch, copyB);
  };
  const Type stored = product.a.type();
  if (isFp8(stored) || (stored == CUDA_R_8I && epilogue.d.type == CUDA_R_32F))
    convertBoth(device.vectorBytes > 0 ? CUDA_R_32F : CUDA_R_16F);
  const GemmPlan plan = planGemm(device, product);
  if (plan.kind == GemmKind::Simd && isShort(product.a.type())) convertBoth(CUDA_R_32F);
  run(stream, product, plan);
}

} // namespace culantro::blas

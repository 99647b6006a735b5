// Level 3, and the extensions that work on whole matrices.
#include "runtime/blas/launch.h"
#include "runtime/blas/product.h"
#include "runtime/blas/routines.h"
#include "runtime/blas/solve.h"

namespace culantro::blas {
namespace {

bool changesNothing(const Product& product) {
  return isKnownToBe(product.epilogue.beta, 1) &&
         (product.a.columns == 0 || isKnownToBe(product.epilogue.alpha, 0));
}

/// The checked product, unless there is nothing to do.
std::optional<Product> prepareGemm(Handle& h, const GemmShape& shape, Number alpha, Operand a,
                                   Operand b, Number beta, Operand c) {
  const View left = denseAfter(shape.operationA, a, shape.m, shape.k);
  const View right = denseAfter(shape.operationB, b, shape.k, shape.n);
  const View output = dense(c, shape.m, shape.n);
  requireValid(shape.batch >= 0, "the batch count is negative");
  requireGemmTypes(alpha.type, a.type, b.type, c.type);
  if (output.empty() || shape.batch == 0) return {};
  const Product product =
      productInto(h.read(alpha), left, right, h.read(beta), output, shape.batch);
  if (changesNothing(product)) return {};
  checkOperands(h.stream, product);
  return product;
}

const void* after(const void* pointer, Index count, size_t bytes) {
  return pointer ? static_cast<const char*>(pointer) + count * bytes : nullptr;
}

/// Writes a symmetric or triangular factor out in full, which costs little beside the product.
void multiplyExpanded(Handle& h, cublasSideMode_t side, const Scalar& alpha, const View& square,
                      View b, const Scalar& beta, const View& c) {
  std::optional<Temporary> full, copyOfB;
  View factor{square.matrix, square.rows, square.columns};
  c.check(h.stream);
  if (!isKnownToBe(alpha, 0)) {
    square.check(h.stream), b.check(h.stream);
    factor = full.emplace(h.stream, square.type(), square.rows, square.columns).view();
    assign(h.stream, square, factor);
    if (b.matrix.data == c.matrix.data) {
      assign(h.stream, b, copyOfB.emplace(h.stream, b.type(), b.rows, b.columns).view());
      b = copyOfB->view();
    }
  }
  multiply(h.stream, side == CUBLAS_SIDE_LEFT ? productInto(alpha, factor, b, beta, c)
                                              : productInto(alpha, b, factor, beta, c));
}

} // namespace

void gemm(Handle& h, const GemmShape& shape, Number alpha, Operand a, Operand b, Number beta,
          Operand c) {
  if (const auto product = prepareGemm(h, shape, alpha, a, b, beta, c))
    multiply(h.stream, *product);
}

void gemmGrouped(Handle& h, const std::vector<GemmGroup>& groups, Number alphas, Operand a,
                 Operand b, Number betas, Operand c) {
  std::vector<Product> products;
  Index first = 0, index = 0;
  for (const GemmGroup& group : groups) {
    const auto scalar = [&](Number all) {
      return Number{all.type, after(all.pointer, index, sizeOf(all.type))};
    };
    const auto matrices = [&](Operand all, Index leading) {
      return listed(all.type, after(all.data, first, sizeof(void*)), leading);
    };
    if (const auto product =
            prepareGemm(h, group.shape, scalar(alphas), matrices(a, group.lda),
                        matrices(b, group.ldb), scalar(betas), matrices(c, group.ldc)))
      products.push_back(*product);
    first += group.shape.batch, index++;
  }
  for (const Product& product : products) multiply(h.stream, product);
}

void multiplyBySquare(Handle& h, cublasSideMode_t side, Number alpha, const View& square,
                      const View& b, Number beta, const View& c) {
  if (!c.empty()) multiplyExpanded(h, side, h.read(alpha), square, b, h.read(beta), c);
}

void trmm(Handle& h, cublasSideMode_t side, Number alpha, const View& a, const View& b,
          const View& c) {
  if (!c.empty()) multiplyExpanded(h, side, h.read(alpha), a, b, constant(0), c);
}

void addRankK(Handle& h, Terms terms, cublasOperation_t operation, Index k, Number alpha, Operand a,
              Operand b, Number beta, const View& c) {
  const bool hermitian = c.pattern.mirror == Mirror::Hermitian;
  requireValid(!isComplex(c.type()) || operation != (hermitian ? CUBLAS_OP_T : CUBLAS_OP_C),
               "the operation does not suit the symmetry");
  const View left = denseAfter(operation, a, c.rows, k),
             right = denseAfter(operation, b, c.rows, k);
  if (c.empty()) return;
  Scalar factor = h.read(alpha);
  const Product first =
      productInto(factor, left, right.transposed().conjugated(hermitian), h.read(beta), c);
  if (changesNothing(first)) return;
  checkOperands(h.stream, first);
  multiply(h.stream, first);
  if (terms == Terms::One) return;
  factor.conjugate = hermitian;
  multiply(h.stream,
           productInto(factor, right, left.transposed().conjugated(hermitian), constant(1), c));
}

void trsm(Handle& h, cublasSideMode_t side, Number alpha, const View& a, const View& b,
          Index batch) {
  requireValid(batch >= 0, "the batch count is negative");
  if (b.empty() || batch == 0) return;
  const Scalar factor = h.read(alpha);
  const bool solves = !isKnownToBe(factor, 0);
  if (solves) a.check(h.stream, batch);
  b.check(h.stream, batch);
  const Strided result(h.stream, b, batch);
  const View& x = result.view();
  if (!isKnownToBe(factor, 1)) combine(h.stream, factor, x, constant(0), {}, x, batch);
  if (solves) {
    const Strided triangles(h.stream, a, batch);
    if (side == CUBLAS_SIDE_LEFT)
      solveTriangle(h.stream, triangles.view(), x, batch);
    else
      solveTriangle(h.stream, triangles.view().transposed(), x.transposed(), batch);
  }
  result.writeBack();
}

void geam(Handle& h, Number alpha, const View& a, Number beta, const View& b, const View& c) {
  if (c.empty()) return;
  const Scalar first = h.read(alpha), second = h.read(beta);
  if (!isKnownToBe(first, 0)) checkInPlace(a, c), a.check(h.stream);
  if (!isKnownToBe(second, 0)) checkInPlace(b, c), b.check(h.stream);
  c.check(h.stream);
  combine(h.stream, first, a, second, b, c);
}

void dgmm(Handle& h, cublasSideMode_t side, const View& a, Operand x, const View& c) {
  View diagonal = vector(x, order(side, c.rows, c.columns));
  if (c.empty()) return;
  checkInPlace(a, c);
  a.check(h.stream), diagonal.check(h.stream), c.check(h.stream);
  diagonal.matrix.columnStride = 0;
  multiplyElements(h.stream, a, side == CUBLAS_SIDE_LEFT ? diagonal : diagonal.transposed(), c);
}

void copyTriangle(Handle& h, const View& from, const View& to) {
  from.check(h.stream), to.check(h.stream);
  assign(h.stream, from, to);
}

} // namespace culantro::blas

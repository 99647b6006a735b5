// Level 2: operations on a matrix and vectors.
#include "runtime/blas/launch.h"
#include "runtime/blas/product.h"
#include "runtime/blas/routines.h"
#include "runtime/blas/solve.h"

namespace culantro::blas {
namespace {

constinit KernelFamily rankUpdateKernels(routinesModule, "rankUpdate");

View steppedVector(Operand operand, Index length) {
  requireValid(operand.leading != 0, "an increment is zero");
  return vector(operand, length);
}

void update(Handle& h, Number alpha, Operand first, Operand second, const View& a, bool conjugate,
            bool twice) {
  const View x = steppedVector(first, a.rows);
  const View y = steppedVector(second, a.columns).conjugated(conjugate);
  if (a.empty()) return;
  const Scalar factor = h.read(alpha);
  if (isKnownToBe(factor, 0)) return;
  for (const View* operand : {&x, &y, &a}) operand->check(h.stream);
  rankUpdateKernels.sweep(
      h.stream, a.type(), a.rows, a.columns, 1,
      RankUpdateArguments{{}, factor, x.matrix, y.matrix, a.matrix, a.pattern, twice});
}

} // namespace

void gemv(Handle& h, cublasOperation_t operation, Index m, Index n, Number alpha, Operand a,
          Operand x, Number beta, Operand y, Index batch) {
  const View matrix = dense(a, m, n).applied(operation);
  // Unlike the reference BLAS, cuBLAS lets an increment of zero repeat one element of x.
  const View input = vector(x, matrix.columns), output = steppedVector(y, matrix.rows);
  requireValid(batch >= 0, "the batch count is negative");
  if (matrix.empty() || batch == 0) return;
  const Product product = productInto(h.read(alpha), matrix, input, h.read(beta), output, batch);
  checkOperands(h.stream, product);
  multiply(h.stream, product);
}

void multiplyVector(Handle& h, Number alpha, const View& a, Operand x, Number beta, Operand y) {
  const View input = steppedVector(x, a.columns), output = steppedVector(y, a.rows);
  if (a.empty()) return;
  const Scalar factor = h.read(alpha);
  if (!isKnownToBe(factor, 0)) a.check(h.stream), input.check(h.stream);
  output.check(h.stream);
  multiplyPattern(h.stream, factor, a, input, h.read(beta), output);
}

void multiplyInPlace(Handle& h, const View& a, Operand x) {
  const View output = steppedVector(x, a.rows);
  if (a.empty()) return;
  a.check(h.stream), output.check(h.stream);
  const Temporary input(h.stream, a.type(), a.rows, 1);
  assign(h.stream, output, input.view());
  multiplyPattern(h.stream, constant(1), a, input.view(), constant(0), output);
}

void solveVector(Handle& h, const View& a, Operand x) {
  const View output = steppedVector(x, a.rows);
  if (a.empty()) return;
  a.check(h.stream), output.check(h.stream);
  solveTriangle(h.stream, a, output, 1);
}

void addRankOne(Handle& h, Conjugate conjugate, Number alpha, Operand x, Operand y, const View& a) {
  update(h, alpha, x, y, a, conjugate == Conjugate::Yes, false);
}

void addRankTwo(Handle& h, Number alpha, Operand x, Operand y, const View& a) {
  update(h, alpha, x, y, a, a.pattern.mirror == Mirror::Hermitian, true);
}

} // namespace culantro::blas

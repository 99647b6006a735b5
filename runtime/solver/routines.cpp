#include "runtime/solver/routines.h"

#include "runtime/blas/factors.h"
#include "runtime/blas/launch.h"
#include "runtime/blas/solve.h"
#include "runtime/solver/dense.h"

#include <algorithm>

namespace culantro::solver {

using namespace blas;

namespace {

void checkPivots(Stream stream, const int* pivots, Index count) {
  if (pivots) vector({CUDA_R_32I, pivots, 1}, count).check(stream);
}

Operand operandOf(const View& view, Index item = 0) {
  return itemOf({view.type(), view.matrix.data, view.matrix.columnStride}, view.matrix.batchStride,
                item);
}

void solveCholesky(Stream stream, const View& lower, const View& sides, int batch) {
  solveTriangle(stream, lower, sides, batch);
  solveTriangle(stream, lower.applied(CUBLAS_OP_C), sides, batch);
}

/// Overwrites a triangle with what `solve` makes of the identity.
template <typename Solve>
void invert(Stream stream, const View& stored, int* info, Solve solve) {
  if (!areNotEmpty(stream, {stored})) return;
  if (!stored.pattern.unitDiagonal) reportSingular(stream, stored, info, 1);
  const Temporary inverse(stream, stored.type(), stored.rows, stored.rows);
  assign(stream, kIdentity, inverse.view());
  solve(inverse.view());
  View written = stored.with(CUBLAS_DIAG_NON_UNIT);
  if (stored.pattern.unitDiagonal)
    (written.pattern.below == 0 ? written.pattern.below : written.pattern.above) = -1;
  assign(stream, inverse.view(), written);
}

} // namespace

bool areNotEmpty(Stream stream, std::initializer_list<View> operands) {
  for (const View& operand : operands) operand.check(stream);
  return std::ranges::none_of(operands, &View::empty);
}

void setInfo(Stream stream, int* info, int value, Index count) {
  core::fillAsync({.destination = info,
                   .value = static_cast<unsigned>(value),
                   .elementBytes = sizeof *info,
                   .width = static_cast<size_t>(count)},
                  stream);
}

Operand itemOf(Operand first, Index stride, Index item) {
  first.data = static_cast<const char*>(first.data) + item * stride * sizeOf(first.type);
  return first;
}

View lowerFactor(const View& stored, cublasFillMode_t fill) {
  View lower = stored.applied(fill == CUBLAS_FILL_MODE_UPPER ? CUBLAS_OP_C : CUBLAS_OP_N);
  lower.pattern.above = 0;
  return lower;
}

void potrf(Stream stream, cublasFillMode_t fill, int n, Operand a, int* info) {
  const View stored = triangle(a, fill, n);
  if (areNotEmpty(stream, {stored}))
    factorCholesky(stream, fill == CUBLAS_FILL_MODE_LOWER ? stored : stored.transposed(), info);
}

void potrs(Stream stream, cublasFillMode_t fill, int n, int columns, Operand a, Operand b) {
  const View stored = triangle(a, fill, n), sides = dense(b, n, columns);
  if (areNotEmpty(stream, {stored, sides}))
    solveCholesky(stream, lowerFactor(stored, fill), sides, 1);
}

void potri(Stream stream, cublasFillMode_t fill, int n, Operand a, int* info) {
  invert(stream, triangle(a, fill, n), info,
         [&](const View& sides) { potrs(stream, fill, n, n, a, operandOf(sides)); });
}

void potrfBatched(Stream stream, cublasFillMode_t fill, int n, Operand a, int* infos, int batch) {
  requireValid(batch >= 0, "the batch's size is negative");
  const View stored = triangle(a, fill, n);
  stored.check(stream, batch);
  setInfo(stream, infos, 0, batch);
  if (stored.empty() || batch == 0) return;
  const Strided factors(stream, dense(a, n, n), batch);
  for (int i = 0; i < batch; i++) potrf(stream, fill, n, operandOf(factors.view(), i), infos + i);
  factors.writeBack();
}

void potrsBatched(Stream stream, cublasFillMode_t fill, int n, int columns, Operand a, Operand b,
                  int batch) {
  requireValid(batch >= 0, "the batch's size is negative");
  const View given = dense(b, n, columns);
  triangle(a, fill, n).check(stream, batch), given.check(stream, batch);
  if (given.empty() || batch == 0) return;
  const Strided factors(stream, dense(a, n, n), batch), sides(stream, given, batch);
  solveCholesky(stream, lowerFactor(factors.view(), fill), sides.view(), batch);
  sides.writeBack();
}

void trtri(Stream stream, cublasFillMode_t fill, cublasDiagType_t diagonal, int n, Operand a,
           int* info) {
  const View stored = triangle(a, fill, n).with(diagonal);
  invert(stream, stored, info, [&](const View& sides) { solveTriangle(stream, stored, sides, 1); });
}

void getrf(Stream stream, int m, int n, Operand a, int* pivots, int* info) {
  const View matrix = dense(a, m, n);
  if (!areNotEmpty(stream, {matrix})) return;
  const int steps = std::min(m, n);
  checkPivots(stream, pivots, steps);
  factorLu(stream, matrix, pivots);
  reportSingular(stream, matrix.part(0, 0, steps, steps), info, 1);
}

void getrs(Stream stream, cublasOperation_t operation, int n, int columns, Operand a,
           const int* pivots, Operand b) {
  const View factors = dense(a, n, n), sides = dense(b, n, columns);
  checkPivots(stream, pivots, n);
  if (areNotEmpty(stream, {factors, sides})) solveLu(stream, operation, factors, pivots, sides, 1);
}

void geqrf(Stream stream, int m, int n, Operand a, Operand tau) {
  const View matrix = dense(a, m, n), scales = vector(tau, std::min(m, n));
  if (areNotEmpty(stream, {matrix, scales})) factorQr(stream, matrix, scales);
}

void formQ(Stream stream, int m, int n, int k, Operand a, Operand tau) {
  requireValid(k <= n && n <= m, "Q has too many columns or reflections");
  const View q = dense(a, m, n), scales = vector(tau, k);
  scales.check(stream);
  if (!areNotEmpty(stream, {q})) return;
  const Temporary vectors(stream, a.type, m, k);
  assign(stream, q.part(0, 0, m, k), vectors.view());
  assign(stream, kIdentity, q);
  multiplyByQ(stream, vectors.view(), scales, false, q);
}

void applyQ(Stream stream, cublasSideMode_t side, cublasOperation_t operation, int m, int n, int k,
            Operand a, Operand tau, Operand c) {
  const View vectors = dense(a, order(side, m, n), k), scales = vector(tau, k),
             result = dense(c, m, n);
  const bool adjoint = operation != CUBLAS_OP_N;
  requireValid(k <= vectors.rows && (!adjoint || operation == CUBLAS_OP_C ||
                                     (operation == CUBLAS_OP_T && !isComplex(a.type))),
               "there are too many reflections, or the operation does not suit the type");
  if (!areNotEmpty(stream, {vectors, scales, result})) return;
  if (side == CUBLAS_SIDE_LEFT)
    multiplyByQ(stream, vectors, scales, adjoint, result);
  else
    multiplyByQ(stream, vectors.conjugated(), scales.conjugated(), !adjoint, result.transposed());
}

} // namespace culantro::solver

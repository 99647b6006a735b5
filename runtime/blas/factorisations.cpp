// The batched routines that come from LAPACK.
#include "runtime/blas/factors.h"
#include "runtime/blas/launch.h"
#include "runtime/blas/routines.h"
#include "runtime/blas/solve.h"

namespace culantro::blas {
namespace {

/// Reports the first argument that fails its condition as LAPACK does, by its negated position.
void checkArguments(int* hostInfo, std::initializer_list<std::pair<int, bool>> conditions) {
  requireValid(hostInfo != nullptr, "info is null");
  *hostInfo = 0;
  for (const auto& [position, holds] : conditions) {
    if (!holds) *hostInfo = -position;
    requireValid(holds, "an argument is not valid; info says which");
  }
}

void checkOptionalIntegers(Handle& h, const int* integers, Index count) {
  if (integers) vector({CUDA_R_32I, integers, 1}, count).check(h.stream);
}

void invertLu(Stream stream, const View& factors, const int* pivots, const View& inverse, int* info,
              int batch) {
  const Temporary result(stream, factors.type(), factors.rows, factors.rows, batch);
  assign(stream, kIdentity, result.view(), batch);
  solveLu(stream, CUBLAS_OP_N, factors, pivots, result.view(), batch);
  scatter(stream, result.view(), inverse, batch);
  reportSingular(stream, factors, info, batch);
}

/// Checks what the routines with one square input share, and returns whether there is any work.
bool checkSquares(Handle& h, std::initializer_list<View> matrices, const int* pivots,
                  const int* info, int batch) {
  requireValid(batch >= 0, "the batch size is negative");
  const Index n = matrices.begin()->rows;
  if (n == 0 || batch == 0) return false;
  for (const View& matrix : matrices) matrix.check(h.stream, batch);
  checkOptionalIntegers(h, pivots, n * batch);
  checkOptionalIntegers(h, info, batch);
  return true;
}

} // namespace

void getrf(Handle& h, int n, Operand a, int* pivots, int* info, int batch) {
  const View matrices = dense(a, n, n);
  if (!checkSquares(h, {matrices}, pivots, info, batch)) return;
  const Strided factors(h.stream, matrices, batch);
  factorLu(h.stream, factors.view(), pivots, batch);
  reportSingular(h.stream, factors.view(), info, batch);
  factors.writeBack();
}

void getrs(Handle& h, cublasOperation_t operation, int n, int columns, Operand a, const int* pivots,
           Operand b, int* hostInfo, int batch) {
  checkArguments(hostInfo, {{1, operation >= CUBLAS_OP_N && operation <= CUBLAS_OP_C},
                            {2, n >= 0},
                            {3, columns >= 0},
                            {5, a.leading >= std::max(n, 1)},
                            {8, b.leading >= std::max(n, 1)},
                            {10, batch >= 0}});
  const View matrices = dense(a, n, n), sides = dense(b, n, columns);
  if (columns == 0 || !checkSquares(h, {matrices, sides}, pivots, nullptr, batch)) return;
  const Strided factors(h.stream, matrices, batch), result(h.stream, sides, batch);
  solveLu(h.stream, operation, factors.view(), pivots, result.view(), batch);
  result.writeBack();
}

void getri(Handle& h, int n, Operand a, const int* pivots, Operand inverse, int* info, int batch) {
  const View matrices = dense(a, n, n), result = dense(inverse, n, n);
  if (!checkSquares(h, {matrices, result}, pivots, info, batch)) return;
  invertLu(h.stream, Strided(h.stream, matrices, batch).view(), pivots, result, info, batch);
}

void matinv(Handle& h, int n, Operand a, Operand inverse, int* info, int batch) {
  const View matrices = dense(a, n, n), result = dense(inverse, n, n);
  if (!checkSquares(h, {matrices, result}, nullptr, info, batch)) return;
  const Strided factors(h.stream, matrices, batch);
  const core::Scratch pivots(sizeof(int) * n * batch, h.stream);
  factorLu(h.stream, factors.view(), pivots.get<int>(), batch);
  invertLu(h.stream, factors.view(), pivots.get<int>(), result, info, batch);
}

void geqrf(Handle& h, int m, int n, Operand a, Operand tau, int* hostInfo, int batch) {
  checkArguments(hostInfo,
                 {{1, m >= 0}, {2, n >= 0}, {4, a.leading >= std::max(m, 1)}, {7, batch >= 0}});
  const View matrices = dense(a, m, n), factors = vector(tau, std::min(m, n));
  if (matrices.empty() || batch == 0) return;
  matrices.check(h.stream, batch), factors.check(h.stream, batch);
  const Strided result(h.stream, matrices, batch), scales(h.stream, factors, batch);
  factorQr(h.stream, result.view(), scales.view(), batch);
  result.writeBack(), scales.writeBack();
}

void gels(Handle& h, cublasOperation_t operation, int m, int n, int columns, Operand a, Operand c,
          int* hostInfo, int* info, int batch) {
  checkArguments(hostInfo, {{2, m >= 0},
                            {3, n >= 0},
                            {4, columns >= 0},
                            {6, a.leading >= std::max(m, 1)},
                            {8, c.leading >= std::max(m, 1)},
                            {11, batch >= 0}});
  requireSupported(operation == CUBLAS_OP_N && m >= n,
                   "gels solves only overdetermined systems that are not transposed");
  const View matrices = dense(a, m, n), sides = dense(c, m, columns);
  if (n == 0 || columns == 0 || !checkSquares(h, {matrices, sides}, nullptr, info, batch)) return;
  const Temporary both(h.stream, a.type, m, Index{n} + columns, batch);
  const Temporary tau(h.stream, a.type, n, 1, batch);
  const View left = both.view().part(0, 0, m, n), right = both.view().part(0, n, m, columns);
  gather(h.stream, matrices, left, batch), gather(h.stream, sides, right, batch);
  factorQr(h.stream, both.view(), tau.view(), batch);
  const View triangles = upperOf(left.part(0, 0, n, n));
  reportSingular(h.stream, triangles, info, batch);
  solveTriangle(h.stream, triangles, right.part(0, 0, n, columns), batch);
  scatter(h.stream, left, matrices, batch), scatter(h.stream, right, sides, batch);
}

} // namespace culantro::blas

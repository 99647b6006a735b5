#include "runtime/solver/decompositions.h"

#include "runtime/blas/launch.h"
#include "runtime/blas/product.h"
#include "runtime/blas/solve.h"

#include <algorithm>
#include <cmath>

namespace culantro::solver {

using namespace blas;

namespace {

constexpr int kNoConvergence = 1;

bool wantsVectors(cusolverEigMode_t mode) {
  requireValid(mode == CUSOLVER_EIG_MODE_NOVECTOR || mode == CUSOLVER_EIG_MODE_VECTOR,
               "unknown job");
  return mode == CUSOLVER_EIG_MODE_VECTOR;
}

void* valuesOf(void* first, Type type, Index count, Index item) {
  return static_cast<char*>(first) + item * count * sizeOf(realPart(type));
}

void multiplyInto(Stream stream, const View& a, const View& b, const View& c) {
  multiply(stream, productInto(constant(1), a, b, constant(0), c));
}

/// result = U' A V, which may overwrite A.
void transform(Stream stream, const View& u, const View& a, const View& v, const View& result) {
  const Temporary half(stream, a.type(), a.rows, v.columns);
  multiplyInto(stream, a, v, half.view());
  multiplyInto(stream, u.applied(CUBLAS_OP_C), half.view(), result);
}

double residualOf(Stream stream, const View& u, const View& a, const View& v, const View& values) {
  const Index n = values.rows, parts = isComplex(a.type()) ? 2 : 1;
  const Temporary reals(stream, values.type(), n * n * parts, 1);
  transform(stream, u.part(0, 0, u.rows, n), a, v,
            dense({a.type(), reals.view().matrix.data, n}, n, n));
  Reals errors = download(stream, reals.view());
  const Reals wanted = download(stream, values);
  for (Index i = 0; i < n; i++) errors[i * (n + 1) * parts] -= wanted[i];
  double norm = 0;
  for (const double error : errors) norm = std::hypot(norm, error);
  return norm;
}

/// The first of the ascending values to keep, and how many.
std::pair<Index, Index> select(Stream stream, const Selection& selection, const View& values) {
  if (selection.range == CUSOLVER_EIG_RANGE_ALL) return {0, values.rows};
  if (selection.range == CUSOLVER_EIG_RANGE_I)
    return {selection.first - 1, selection.last - selection.first + 1};
  const Reals all = download(stream, values);
  const auto first = std::ranges::upper_bound(all, selection.low);
  return {first - all.begin(), std::ranges::upper_bound(all, selection.high) - first};
}

void checkSelection(const Selection& selection, int n) {
  const auto& [range, low, high, first, last, count] = selection;
  requireValid(range == CUSOLVER_EIG_RANGE_ALL || (range == CUSOLVER_EIG_RANGE_V && low < high) ||
                   (range == CUSOLVER_EIG_RANGE_I && first >= 1 &&
                    std::min<Index>(first, n) <= last && last <= n),
               "the range of eigenvalues is unknown or empty");
}

/// With B = L L', makes the whole of A that of an ordinary problem. Returns whether B has an L.
bool reduce(Stream stream, const Eigenproblem& problem, cusolverEigType_t type, Operand b,
            const View& a, int* info) {
  potrf(stream, problem.fill, problem.n, b, info);
  int row = 0;
  core::copy({.destination = &row, .source = info, .width = sizeof row}, stream);
  if (row != 0) {
    setInfo(stream, info, problem.n + row);
    return false;
  }
  const View lower = lowerFactor(triangle(b, problem.fill, problem.n), problem.fill);
  if (type == CUSOLVER_EIG_TYPE_1) {
    solveTriangle(stream, lower, a, 1);
    solveTriangle(stream, lower.conjugated(), a.transposed(), 1);
  } else {
    const Temporary whole(stream, a.type(), a.rows, a.rows);
    assign(stream, lower, whole.view());
    transform(stream, whole.view(), a, whole.view(), a);
  }
  return true;
}

/// Turns the reduced problem's vectors into those of the generalised one.
void restore(Stream stream, cusolverEigType_t type, const View& lower, const View& vectors) {
  if (type != CUSOLVER_EIG_TYPE_3)
    return solveTriangle(stream, lower.applied(CUBLAS_OP_C), vectors, 1);
  const Temporary whole(stream, lower.type(), lower.rows, lower.rows),
      copy(stream, lower.type(), vectors.rows, vectors.columns);
  assign(stream, lower, whole.view());
  assign(stream, vectors, copy.view());
  multiplyInto(stream, whole.view(), copy.view(), vectors);
}

/// Where a job of gesvd puts the vectors: all, the first few, those over A, or none.
View vectorsFor(signed char job, Operand own, const View& a, Index length) {
  switch (job) {
  case 'A': return dense(own, length, length);
  case 'S': return dense(own, length, a.columns);
  case 'O': return a.part(0, 0, length, a.columns);
  default: requireValid(job == 'N', "unknown job"); return {};
  }
}

} // namespace

void solveEigenproblem(Stream stream, const Eigenproblem& problem, int* info) {
  const auto& [mode, fill, n, a, values, general, selection, convergence, order] = problem;
  const bool withVectors = wantsVectors(mode);
  checkSelection(selection, n);
  if (general) {
    requireValid(general->first >= CUSOLVER_EIG_TYPE_1 && general->first <= CUSOLVER_EIG_TYPE_3,
                 "unknown type of problem");
    triangle(general->second, fill, n).check(stream);
  }
  if (selection.count) *selection.count = 0;
  const View given = triangle(a, fill, n), result = vector({realPart(a.type), values, 1}, n);
  if (!areNotEmpty(stream, {dense(a, n, n), result})) return;

  const Temporary whole(stream, a.type, n, n), vectors(stream, a.type, n, n);
  assign(stream, given.hermitian(), whole.view());
  if (general && !reduce(stream, problem, general->first, general->second, whole.view(), info))
    return;
  const auto sweeps = findEigenvalues(stream, whole.view(), result,
                                      withVectors || convergence ? vectors.view() : View{}, order);
  if (!sweeps) return setInfo(stream, info, kNoConvergence);
  if (convergence)
    *convergence = {*sweeps,
                    residualOf(stream, vectors.view(), whole.view(), vectors.view(), result)};

  const auto [first, count] = select(stream, selection, result);
  if (selection.count) *selection.count = static_cast<int>(count);
  if (count == 0) return;
  if (first > 0) upload(stream, download(stream, result.part(first, 0, count, 1)), result);
  if (!withVectors) return;
  const View kept = dense(a, n, count);
  assign(stream, vectors.view().part(0, first, n, count), kept);
  if (general)
    restore(stream, general->first, lowerFactor(triangle(general->second, fill, n), fill), kept);
}

void solveEigenproblems(Stream stream, const Eigenproblem& first, int* infos, int batch) {
  requireValid(batch > 0, "the batch is empty");
  setInfo(stream, infos, 0, batch);
  for (int i = 0; i < batch; i++) {
    Eigenproblem problem = first;
    problem.a = itemOf(first.a, first.a.leading * first.n, i);
    problem.values = valuesOf(first.values, first.a.type, first.n, i);
    solveEigenproblem(stream, problem, infos + i);
  }
}

void gesvd(Stream stream, signed char uJob, signed char vtJob, int m, int n, Operand a,
           void* values, Operand u, Operand vt, int* info) {
  requireValid(m >= n && (uJob != 'O' || vtJob != 'O'),
               "A is wider than high, or is to hold both U and V");
  const View matrix = dense(a, m, n), result = vector({realPart(a.type), values, 1}, n);
  const View left = vectorsFor(uJob, u, matrix, m), right = vectorsFor(vtJob, vt, matrix, n);
  left.check(stream), right.check(stream);
  if (areNotEmpty(stream, {matrix, result}) &&
      !findSingularValues(stream, matrix, result, left, right, Order::Sorted))
    setInfo(stream, info, kNoConvergence);
}

void solveSingularProblem(Stream stream, const SingularProblem& problem, int* info) {
  const auto& [mode, thin, m, n, a, values, u, v, convergence, order] = problem;
  const bool withVectors = wantsVectors(mode), wide = m < n;
  const View tall = dense(a, m, n).applied(wide ? CUBLAS_OP_C : CUBLAS_OP_N);
  const Index count = tall.columns, longWidth = thin || !withVectors ? count : tall.rows;
  const View result = vector({realPart(a.type), values, 1}, count);
  const View longer = withVectors ? dense(wide ? v : u, tall.rows, longWidth) : View{};
  const View shorter = withVectors ? dense(wide ? u : v, count, count) : View{};
  longer.check(stream), shorter.check(stream);
  if (!areNotEmpty(stream, {tall, result})) return;

  const Temporary left(stream, a.type, tall.rows, longWidth), vt(stream, a.type, count, count);
  const auto sweeps = findSingularValues(stream, tall, result, left.view(), vt.view(), order);
  if (!sweeps) return setInfo(stream, info, kNoConvergence);
  const View right = vt.view().applied(CUBLAS_OP_C);
  if (convergence) *convergence = {*sweeps, residualOf(stream, left.view(), tall, right, result)};
  if (!withVectors) return;
  assign(stream, left.view(), longer);
  assign(stream, right, shorter);
}

void solveSingularProblems(Stream stream, const SingularProblem& first, int* infos, int batch) {
  requireValid(batch > 0, "the batch is empty");
  setInfo(stream, infos, 0, batch);
  for (int i = 0; i < batch; i++) {
    SingularProblem problem = first;
    problem.a = itemOf(first.a, first.a.leading * first.n, i);
    problem.values = valuesOf(first.values, first.a.type, std::min(first.m, first.n), i);
    problem.u = itemOf(first.u, first.u.leading * first.m, i);
    problem.v = itemOf(first.v, first.v.leading * first.n, i);
    solveSingularProblem(stream, problem, infos + i);
  }
}

} // namespace culantro::solver

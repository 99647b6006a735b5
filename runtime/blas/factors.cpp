#include "runtime/blas/factors.h"

#include "runtime/blas/kernels/routine_arguments.h"
#include "runtime/blas/launch.h"
#include "runtime/blas/solve.h"

namespace culantro::blas {
namespace {

constinit KernelFamily luKernels(routinesModule, "factorLu");
constinit KernelFamily qrKernels(routinesModule, "factorQr");
constinit KernelFamily pivotKernels(routinesModule, "applyPivots");
constinit KernelFamily singularKernels(routinesModule, "findSingular");

int threadsFor(Index size) { return size <= 64 ? 32 : kThreads; }

} // namespace

View lowerOf(View matrix) {
  matrix.pattern = {.above = 0, .unitDiagonal = true};
  return matrix;
}

View upperOf(View matrix) {
  matrix.pattern = {.below = 0};
  return matrix;
}

void factorLu(Stream stream, const View& a, int* pivots, int batch, Index firstRow) {
  luKernels.launch(stream, a.type(), batch,
                   FactorArguments{.a = a.matrix,
                                   .rows = static_cast<int>(a.rows),
                                   .columns = static_cast<int>(a.columns),
                                   .firstRow = static_cast<int>(firstRow),
                                   .pivots = pivots},
                   threadsFor(a.rows));
}

void factorQr(Stream stream, const View& a, const View& tau, int batch) {
  qrKernels.launch(stream, a.type(), batch,
                   FactorArguments{.a = a.matrix,
                                   .rows = static_cast<int>(a.rows),
                                   .columns = static_cast<int>(a.columns),
                                   .steps = static_cast<int>(tau.rows),
                                   .tau = tau.matrix},
                   threadsFor(a.columns));
}

void reportSingular(Stream stream, const View& a, int* info, int batch) {
  if (info)
    singularKernels.sweep(stream, a.type(), batch, 1, 1,
                          SingularArguments{{}, a.matrix, static_cast<int>(a.rows), info});
}

void applyPivots(Stream stream, const View& b, const int* pivots, Index first, Index end,
                 bool backward, int batch) {
  pivotKernels.sweep(stream, b.type(), b.columns, batch, 1,
                     PivotArguments{{},
                                    b.matrix,
                                    pivots,
                                    static_cast<int>(b.rows),
                                    static_cast<int>(first),
                                    static_cast<int>(end),
                                    backward});
}

void solveLu(Stream stream, cublasOperation_t operation, const View& factors, const int* pivots,
             const View& b, int batch) {
  const bool transposed = operation != CUBLAS_OP_N;
  const auto pivot = [&] { applyPivots(stream, b, pivots, 0, b.rows, transposed, batch); };
  View first = lowerOf(factors).applied(operation), second = upperOf(factors).applied(operation);
  if (transposed) std::swap(first, second);
  if (pivots && !transposed) pivot();
  solveTriangle(stream, first, b, batch);
  solveTriangle(stream, second, b, batch);
  if (pivots && transposed) pivot();
}

} // namespace culantro::blas

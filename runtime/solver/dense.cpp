#include "runtime/solver/dense.h"

#include "runtime/blas/factors.h"
#include "runtime/blas/launch.h"
#include "runtime/blas/product.h"
#include "runtime/blas/solve.h"
#include "runtime/solver/kernels/arguments.h"

extern "C" const char culantroSolverImage[];

namespace culantro::solver {
namespace {

using blas::constant;

constinit blas::KernelFamily choleskyKernels(kernelModule, "cholesky");
constinit blas::KernelFamily reflectKernels(kernelModule, "reflect");

void subtractProduct(Stream stream, const View& a, const View& b, const View& c) {
  if (!c.empty()) multiply(stream, productInto(constant(-1), a, b, constant(1), c));
}

// Halves the triangle, so that nearly all the work is in products.
void factorCholeskyFrom(Stream stream, const View& a, int firstRow, int* info) {
  if (a.rows <= kPanel) {
    choleskyKernels.launch(stream, a.type(), 1,
                           CholeskyArguments{a.matrix, static_cast<int>(a.rows), firstRow, info},
                           kPanel);
    return;
  }
  const Index half = blas::piecesOf(a.rows / 2, kPanel) * kPanel, rest = a.rows - half;
  const View top = a.part(0, 0, half, half), bottom = a.part(half, half, rest, rest);
  const View side{a.part(half, 0, rest, half).matrix, rest, half};
  factorCholeskyFrom(stream, top, firstRow, info);
  solveTriangle(stream, top.conjugated(), side.transposed(), 1);
  subtractProduct(stream, side, side.applied(CUBLAS_OP_C), bottom);
  factorCholeskyFrom(stream, bottom, firstRow + static_cast<int>(half), info);
}

} // namespace

core::ModuleHandle kernelModule() {
  static const core::ModuleHandle module = core::registerModule(culantroSolverImage);
  return module;
}

void factorCholesky(Stream stream, const View& a, int* info) {
  factorCholeskyFrom(stream, a, 0, info);
}

void factorLu(Stream stream, const View& a, int* pivots) {
  const Index steps = std::min(a.rows, a.columns);
  for (Index first = 0; first < steps; first += kPanel) {
    const Index width = std::min<Index>(kPanel, steps - first), end = first + width;
    const Index right = a.columns - end, below = a.rows - end;
    factorLu(stream, a.part(first, first, a.rows - first, width), pivots ? pivots + first : nullptr,
             1, first);
    if (pivots)
      for (const View& side : {a.part(0, 0, a.rows, first), a.part(0, end, a.rows, right)})
        applyPivots(stream, side, pivots, first, end, false, 1);
    const View upper = a.part(first, end, width, right);
    solveTriangle(stream, lowerOf(a.part(first, first, width, width)), upper, 1);
    subtractProduct(stream, a.part(end, first, below, width), upper,
                    a.part(end, end, below, right));
  }
}

void factorQr(Stream stream, const View& a, const View& tau) {
  for (Index first = 0; first < tau.rows; first += kPanel) {
    const Index width = std::min<Index>(kPanel, tau.rows - first), end = first + width;
    const View panel = a.part(first, first, a.rows - first, width),
               scales = tau.part(first, 0, width, 1);
    factorQr(stream, panel, scales, 1);
    multiplyByQ(stream, panel, scales, true, a.part(first, end, panel.rows, a.columns - end));
  }
}

void multiplyByQ(Stream stream, const View& a, const View& tau, bool adjoint, const View& c) {
  reflectKernels.launch(stream, c.type(), blas::piecesOf(c.columns, kPanel),
                        ReflectArguments{a.matrix, tau.conjugated(adjoint).matrix, c.matrix,
                                         static_cast<int>(c.rows), static_cast<int>(c.columns),
                                         static_cast<int>(tau.rows), !adjoint},
                        kPanel);
}

} // namespace culantro::solver

#include "runtime/blas/solve.h"

#include "runtime/blas/kernels/routine_arguments.h"
#include "runtime/blas/launch.h"
#include "runtime/blas/product.h"

extern "C" const char culantroRoutinesImage[];

namespace culantro::blas {
namespace {

constinit KernelFamily patternKernels(routinesModule, "patternProduct");
constinit KernelFamily solveKernels(routinesModule, "solve");
constinit KernelFamily gatherKernels(routinesModule, "gather");

void move(Stream stream, const View& listed, const View& strided, Index batch, bool scatter) {
  gatherKernels.sweep(stream, CUDA_R_32F, listed.rows, listed.columns, batch,
                      GatherArguments{.listed = listed.matrix,
                                      .strided = strided.matrix,
                                      .elementWords = static_cast<int>(sizeOf(listed.type()) / 4),
                                      .scatter = scatter});
}

} // namespace

core::ModuleHandle routinesModule() {
  static const core::ModuleHandle module = core::registerModule(culantroRoutinesImage);
  return module;
}

void multiplyPattern(Stream stream, const Scalar& alpha, const View& a, const View& x,
                     const Scalar& beta, const View& y) {
  patternKernels.launch(stream, a.type(), piecesOf(a.rows, kPanelRows),
                        PatternProductArguments{a.rows, a.columns, alpha, a.matrix, a.pattern,
                                                x.matrix, beta, y.matrix});
}

// Halves the triangle, so that nearly all the work is in products.
void solveTriangle(Stream stream, const View& a, const View& b, Index batch) {
  const bool lower = a.pattern.above == 0;
  if (a.rows <= kPanelRows) {
    const Index blocks = piecesOf(b.columns, kPanelLanes);
    solveKernels.launch(stream, a.type(), blocks * batch,
                        SolveArguments{a.matrix, a.pattern, b.matrix, static_cast<int>(a.rows),
                                       b.columns, static_cast<unsigned>(blocks), lower});
    return;
  }
  struct Span {
    Index begin, size;
  };
  const Index half = piecesOf(a.rows / 2, kPanelRows) * kPanelRows;
  Span first{0, half}, second{half, a.rows - half};
  if (!lower) std::swap(first, second);
  const View solved = b.part(first.begin, 0, first.size, b.columns);
  const View rest = b.part(second.begin, 0, second.size, b.columns);
  const View between = a.part(second.begin, first.begin, second.size, first.size);

  solveTriangle(stream, a.part(first.begin, first.begin, first.size, first.size), solved, batch);
  if (between.isDense())
    multiply(stream, productInto(constant(-1), between, solved, constant(1), rest, batch));
  else
    multiplyPattern(stream, constant(-1), between, solved, constant(1), rest);
  solveTriangle(stream, a.part(second.begin, second.begin, second.size, second.size), rest, batch);
}

void gather(Stream stream, const View& listed, const View& strided, Index batch) {
  move(stream, listed, strided, batch, false);
}

void scatter(Stream stream, const View& strided, const View& listed, Index batch) {
  move(stream, listed, strided, batch, true);
}

Strided::Strided(Stream stream, const View& original, Index batch)
    : stream_(stream), original_(original), view_(original), batch_(batch) {
  if (!original.matrix.listed) return;
  copy_.emplace(stream, original.type(), original.rows, original.columns, batch);
  view_.matrix = copy_->view().matrix;
  view_.matrix.conjugate = original.matrix.conjugate;
  gather(stream, original, view_, batch);
}

void Strided::writeBack() const {
  if (copy_) scatter(stream_, view_, original_, batch_);
}

} // namespace culantro::blas

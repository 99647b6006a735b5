#include "runtime/blas/launch.h"

#include "runtime/blas/kernels/gemm_arguments.h"

#include <algorithm>
#include <bit>

extern "C" const char culantroGemmImage[];

namespace culantro::blas {
namespace {

constinit KernelFamily combineKernels(gemmModule, "combine");
constinit KernelFamily squareKernels(gemmModule, "combineSquares");

/// Two squares of complex doubles would not fit every device's local memory.
bool suitsSquares(const View& result, std::initializer_list<const View*> inputs) {
  constexpr Index kFewestElements = 1 << 16;
  const Type type = result.type();
  const auto suits = [&](const View* view) {
    return !view || (view->type() == type && view->isDense());
  };
  return (type == CUDA_R_32F || type == CUDA_R_64F || type == CUDA_C_32F) &&
         std::min(result.rows, result.columns) >= kSquareSide &&
         result.rows * result.columns >= kFewestElements && result.matrix.rowStride == 1 &&
         result.isDense() && std::ranges::all_of(inputs, suits);
}

} // namespace

char letterOf(Type type) {
  switch (type) {
  case CUDA_R_32F: return 'S';
  case CUDA_R_64F: return 'D';
  case CUDA_C_32F: return 'C';
  case CUDA_C_64F: return 'Z';
  case CUDA_R_16F:
  case CUDA_R_16BF: return 'H';
  default: return 'I';
  }
}

core::ModuleHandle gemmModule() {
  static const core::ModuleHandle module = core::registerModule(culantroGemmImage);
  return module;
}

core::KernelHandle KernelFamily::find(Type type) {
  const char letter = letterOf(type);
  std::atomic<core::KernelHandle>& slot = found_[kLetters.find(letter)];
  if (!slot) slot = core::findKernel(module_(), std::string(name_) + letter);
  return slot;
}

core::LaunchShape KernelFamily::shape(Index blocks, int threads) {
  requireSupported(blocks <= INT32_MAX, "the problem needs more than 2^31 blocks");
  return {.grid = {static_cast<uint32_t>(blocks)}, .block = {static_cast<uint32_t>(threads)}};
}

Index KernelFamily::spread(Sweep& sweep, Index rows, Index columns) {
  if (rows == 0 || columns == 0) return 0;
  // A block of 32 x 8 reads whole sectors of a transposed operand too.
  const auto height = std::min<size_t>(rows, columns < 8 ? kThreads : 32);
  const int shift = std::countr_zero(std::bit_ceil(height));
  const Index rowBlocks = piecesOf(rows, 1 << shift);
  const Index columnBlocks = piecesOf(columns, kThreads >> shift);
  sweep = {rows, columns, static_cast<unsigned>(rowBlocks), static_cast<unsigned>(columnBlocks),
           shift};
  return rowBlocks * columnBlocks;
}

void combine(Stream stream, const Scalar& alpha, const View& a, const Scalar& beta, const View& b,
             const View& result, Index batch) {
  CombineArguments arguments{.alpha = alpha,
                             .a = a.matrix,
                             .pattern = a.pattern,
                             .beta = beta,
                             .b = b.matrix,
                             .result = result.matrix,
                             .resultPattern = result.pattern};
  const Index rows = result.rows, columns = result.columns;
  if (!suitsSquares(result,
                    {isKnownToBe(alpha, 0) ? nullptr : &a, isKnownToBe(beta, 0) ? nullptr : &b}))
    return combineKernels.sweep(stream, combinedIn(result.type()), rows, columns, batch, arguments);
  const Index down = piecesOf(rows, kSquareSide), across = piecesOf(columns, kSquareSide);
  arguments.sweep = {rows, columns, static_cast<unsigned>(down), static_cast<unsigned>(across)};
  squareKernels.launch(stream, result.type(), down * across * batch, arguments);
}

void assign(Stream stream, const View& from, const View& to, Index batch) {
  combine(stream, constant(1), from, constant(0), {}, to, batch);
}

void multiplyElements(Stream stream, const View& a, const View& b, const View& result) {
  combineKernels.sweep(stream, result.type(), result.rows, result.columns, 1,
                       CombineArguments{.alpha = constant(1),
                                        .a = a.matrix,
                                        .beta = constant(1),
                                        .b = b.matrix,
                                        .result = result.matrix,
                                        .multiply = true});
}

} // namespace culantro::blas

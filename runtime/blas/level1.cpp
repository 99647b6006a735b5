// Level 1: operations on vectors.
#include "runtime/blas/launch.h"
#include "runtime/blas/routines.h"

#include <cstring>

namespace culantro::blas {
namespace {

constinit KernelFamily updateKernels(routinesModule, "updateVector");
constinit KernelFamily mixKernels(routinesModule, "mixVectors");
constinit KernelFamily reduceKernels(routinesModule, "reduce");

Matrix checkedVector(Handle& h, Operand operand, Index n) {
  requireSupported(letterOf(operand.type) != 'I', "unsupported type of vector");
  const View view = vector(operand, n);
  view.check(h.stream);
  return view.matrix;
}

void map(Handle& h, KernelFamily& kernels, Operand x, Operand y, VectorArguments arguments) {
  requireSupported(x.type == y.type, "the vectors' types differ");
  arguments.x = checkedVector(h, x, arguments.n);
  arguments.y = checkedVector(h, y, arguments.n);
  kernels.launch(h.stream, computedIn(x.type),
                 piecesOf(arguments.n, Index{kThreads} * kVectorItems), arguments);
}

/// A result in host memory is there on return; one in device memory is written in stream order.
void reduce(Handle& h, ReduceArguments arguments, Number result) {
  constexpr Index kMostBlocks = 2048, kLeastPerThread = 8;
  void* const destination = const_cast<void*>(result.pointer);
  const size_t bytes = sizeOf(result.type);
  requireValid(destination != nullptr, "the result's pointer is null");
  if (h.scalarsOnDevice()) core::checkRange(h.stream, {destination, bytes, true});
  if (arguments.n <= 0) {
    if (h.scalarsOnDevice())
      core::fillAsync({.destination = destination, .width = bytes}, h.stream);
    else
      std::memset(destination, 0, bytes);
    return;
  }
  arguments.share =
      kThreads * std::max(piecesOf(arguments.n, kThreads * kMostBlocks), kLeastPerThread);
  const Index blocks = piecesOf(arguments.n, arguments.share);
  const core::Scratch scratch((blocks + 1) * kPartialBytes, h.stream);
  arguments.partials = scratch.get<char>() + kPartialBytes;
  arguments.result = h.scalarsOnDevice() ? destination : scratch.get();
  arguments.resultType = result.type;
  const Type type = computedIn(arguments.x.type);
  reduceKernels.launch(h.stream, type, blocks, arguments);
  if (blocks > 1) {
    arguments.n = blocks;
    arguments.merge = true;
    reduceKernels.launch(h.stream, type, 1, arguments);
  }
  if (!h.scalarsOnDevice())
    core::copy({.destination = destination, .source = scratch.get(), .width = bytes}, h.stream);
}

} // namespace

void norm(Handle& h, Reduction reduction, Index n, Operand x, Number result) {
  // Only nrm2 walks a vector whose increment is not positive.
  if (n <= 0 || (x.leading <= 0 && reduction != Reduction::Length)) return reduce(h, {}, result);
  reduce(h, {.n = n, .x = checkedVector(h, x, n), .reduction = reduction}, result);
}

void dot(Handle& h, Conjugate conjugate, Index n, Operand x, Operand y, Number result) {
  if (n <= 0) return reduce(h, {}, result);
  ReduceArguments arguments{.n = n, .x = checkedVector(h, x, n), .y = checkedVector(h, y, n)};
  arguments.x.conjugate = conjugate == Conjugate::Yes;
  reduce(h, arguments, result);
}

void scal(Handle& h, Index n, Number alpha, Operand x) {
  requireComputedIn(realPart(x.type), {realPart(alpha.type)});
  requireSupported(isComplex(x.type) || !isComplex(alpha.type), "alpha is complex and x is not");
  if (n <= 0 || x.leading <= 0) return;
  map(h, updateKernels, x, x,
      {.n = n, .first = h.read(alpha), .operation = VectorOperation::Scale});
}

void axpy(Handle& h, Index n, Number alpha, Operand x, Operand y) {
  if (n <= 0) return;
  map(h, updateKernels, x, y, {.n = n, .first = h.read(alpha), .operation = VectorOperation::Add});
}

void copy(Handle& h, Index n, Operand x, Operand y) {
  if (n <= 0) return;
  map(h, updateKernels, x, y, {.n = n, .operation = VectorOperation::Copy});
}

void swap(Handle& h, Index n, Operand x, Operand y) {
  if (n <= 0) return;
  map(h, mixKernels, x, y, {.n = n, .operation = VectorOperation::Swap});
}

void rot(Handle& h, Index n, Operand x, Operand y, Number cosine, Number sine) {
  requireComputedIn(realPart(x.type), {cosine.type});
  requireSupported(isComplex(x.type) || !isComplex(sine.type), "the sine is complex and x is not");
  if (n <= 0) return;
  map(h, mixKernels, x, y,
      {.n = n,
       .first = h.read(cosine),
       .second = h.read(sine),
       .operation = VectorOperation::Rotate});
}

void rotm(Handle& h, Index n, Operand x, Operand y, Number parameters) {
  requireSupported(!isComplex(x.type), "rotm takes real vectors");
  if (n <= 0) return;
  VectorArguments arguments{.n = n, .operation = VectorOperation::Transform};
  for (Scalar& parameter : arguments.parameters) {
    parameter = h.read(parameters);
    parameters.pointer = static_cast<const char*>(parameters.pointer) + sizeOf(parameters.type);
  }
  map(h, mixKernels, x, y, arguments);
}

} // namespace culantro::blas

// What every GEMM kernel does before and after it multiplies.
#pragma once

#include "gemm_arguments.h"
#include "numbers.cuh"

namespace culantro::blas {

/// The part of a product that this block computes.
struct Assignment {
  int row, column; ///< Of the tile's first element.
  int begin, end;  ///< Along k; empty if nothing would use the sums.
  unsigned batch;
  unsigned output; ///< The batch index for the epilogue.
};

/// It reads no memory, so the compiler can prove that a block's threads agree on it.
DEVICE Assignment assignment(const GemmArguments& arguments, int rows, int columns) {
  const unsigned rest = blockIdx.x / arguments.rowTiles;
  Assignment work;
  work.row = blockIdx.x % arguments.rowTiles * rows;
  work.column = rest % arguments.columnTiles * columns;
  work.output = rest / arguments.columnTiles;
  work.batch = work.output / arguments.splits;
  work.begin = work.output % arguments.splits * arguments.splitDepth;
  work.end = work.begin + lesser(arguments.splitDepth, arguments.k - work.begin);
  const Epilogue& epilogue = arguments.epilogue;
  if ((epilogue.skipLower && work.row - work.column >= columns) ||
      (epilogue.skipUpper && work.column - work.row >= rows))
    work.end = work.begin;
  return work;
}

/// Makes a matrix of a pointer array look like one of a strided batch.
DEVICE void selectListed(Matrix& matrix, unsigned batch, int elementBytes) {
  matrix.data = static_cast<char* const*>(matrix.data)[batch] + matrix.batchStride * elementBytes;
  matrix.batchStride = 0;
}

template <class T, class Stored>
DEVICE void selectListed(GemmArguments& arguments, const Assignment& work) {
  Epilogue& epilogue = arguments.epilogue;
  const int outputBytes = kSame<T, float> && epilogue.d.type != CUDA_R_32F ? 2 : sizeof(T);
  if (work.begin < work.end) {
    selectListed(arguments.a, work.batch, sizeof(Stored));
    selectListed(arguments.b, work.batch, sizeof(Stored));
  }
  selectListed(epilogue.c, work.batch, outputBytes);
  selectListed(epilogue.d, work.batch, outputBytes);
}

/// The tanh approximation of GELU, as x * gate(x); or its derivative.
template <class R>
DEVICE R gelu(R x, bool derivative) {
  const float slope = 2 * 0.7978845608f, cubic = 0.044715f, v = x;
  const float gate = 1 / (1 + expf(-slope * v * (1 + cubic * v * v)));
  if (!derivative) return x * gate;
  return gate + v * gate * (1 - gate) * slope * (1 + 3 * cubic * v * v);
}

DEVICE bool isSkipped(const Epilogue& epilogue, Index row, Index column) {
  return (epilogue.skipLower && row > column) || (epilogue.skipUpper && row < column);
}

template <class T>
DEVICE T activated(const Epilogue& epilogue, T value, Index row, Index column, Index batch) {
  if constexpr (kComplex<T>) {
    return epilogue.realDiagonal && row == column ? T(value.re) : value;
  } else if constexpr (kSame<T, int>) {
    return value;
  } else {
    if (epilogue.bias.data) value += read<T>(epilogue.bias, row, column, batch);
    if (epilogue.activation == Activation::None) return value;
    if (epilogue.activation == Activation::Relu) return value < 0 ? 0 : value;
    const bool backward = epilogue.activation == Activation::GeluGradient;
    if (!backward && epilogue.aux.data) write(epilogue.aux, row, column, batch, value);
    const T result = gelu(backward ? read<T>(epilogue.aux, row, column, batch) : value, backward);
    return backward ? value * result : result;
  }
}

template <class T>
DEVICE void finishElement(const Epilogue& epilogue, T alpha, T beta, T sum, Index row, Index column,
                          Index batch) {
  if (isSkipped(epilogue, row, column)) return;
  T value = alpha == T(0) ? T(0) : scaled(alpha, sum);
  if (!(beta == T(0))) value = value + scaled(beta, read<T>(epilogue.c, row, column, batch));
  write(epilogue.d, row, column, batch, activated(epilogue, value, row, column, batch));
}

} // namespace culantro::blas

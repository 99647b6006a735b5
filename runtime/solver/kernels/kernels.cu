// The kernels that cuSOLVER needs beyond cuBLAS's.
#include "arguments.h"
#include "runtime/blas/kernels/numbers.cuh"

namespace culantro::solver {

using namespace blas;

/// Has a thread for each row.
template <class T>
DEVICE void cholesky(const CholeskyArguments& arguments) {
  __shared__ T rows[kPanel][kPanel + 1];
  const int i = threadIdx.x, order = arguments.order;
  const bool inside = i < order;
  for (int j = 0; inside && j <= i; j++) rows[i][j] = read<T>(arguments.a, i, j);
  for (int j = 0; j < order; j++) {
    if (i == j) {
      Real<T> rest = realOf(rows[j][j]);
      for (int k = 0; k < j; k++) rest -= realOf(rows[j][k] * conjugated(rows[j][k]));
      if (!(rest > 0) && *arguments.info == 0) *arguments.info = arguments.firstRow + j + 1;
      rows[j][j] = sqrt(rest);
    }
    __syncthreads();
    if (inside && i > j) {
      T rest = rows[i][j];
      for (int k = 0; k < j; k++) rest = rest - rows[i][k] * conjugated(rows[j][k]);
      rows[i][j] = rest / rows[j][j];
    }
  }
  for (int j = 0; inside && j <= i; j++) write(arguments.a, i, j, 0, rows[i][j]);
}

template <class T>
DEVICE void reflect(const ReflectArguments& arguments) {
  const Index column = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (column >= arguments.columns) return;
  const Matrix &v = arguments.vectors, &c = arguments.c;
  for (int step = 0; step < arguments.count; step++) {
    const int j = arguments.backward ? arguments.count - 1 - step : step;
    T weight = read<T>(c, j, column);
    for (int i = j + 1; i < arguments.rows; i++)
      weight = multiplyAdd(conjugated(read<T>(v, i, j)), read<T>(c, i, column), weight);
    weight = read<T>(arguments.tau, j, 0) * weight;
    write(c, j, column, 0, read<T>(c, j, column) - weight);
    for (int i = j + 1; i < arguments.rows; i++)
      write(c, i, column, 0, read<T>(c, i, column) - read<T>(v, i, j) * weight);
  }
}

template <class T>
DEVICE void rotate(const RotateArguments& arguments) {
  using R = Real<T>;
  __shared__ R firsts[kPanel], seconds[kPanel];
  __shared__ T products[kPanel];
  // One player stays while the others circle. Of an odd number of columns, one sits out.
  const int circle = 2 * gridDim.x - 1, seat = blockIdx.x, columns = arguments.columns;
  const int p = (arguments.round + seat) % circle;
  const int q = seat == 0 ? circle : (arguments.round + circle - seat) % circle;
  const Matrix& both = arguments.both;
  const auto size = [&](T x) {
    return arguments.measure ? magnitude(x) : realOf(conjugated(x) * x);
  };
  R first = 0, second = 0;
  T product = 0;
  for (int i = threadIdx.x; i < arguments.rows; i += kPanel) {
    const T x = read<T>(both, i, p), y = q < columns ? read<T>(both, i, q) : T(0);
    first += size(x), second += size(y), product = multiplyAdd(conjugated(x), y, product);
  }
  firsts[threadIdx.x] = first, seconds[threadIdx.x] = second, products[threadIdx.x] = product;
  __syncthreads();
  first = second = 0, product = 0;
  for (int i = 0; i < kPanel; i++)
    first += firsts[i], second += seconds[i], product = product + products[i];

  constexpr R kEpsilon = kSame<R, float> ? 0x1p-23 : 0x1p-52;
  const R overlap = hypot(realOf(product), imaginaryOf(product));
  // A's size is about 1, and a column that has shrunk to rounding errors never settles.
  const bool turns = !arguments.measure &&
                     fmin(first, second) > kEpsilon * kEpsilon * kEpsilon * kEpsilon &&
                     overlap > kEpsilon * sqrt(R(arguments.rows)) * sqrt(first) * sqrt(second);
  if (threadIdx.x == 0) {
    R* sizes = static_cast<R*>(arguments.sizes);
    sizes[p] = first;
    if (q < columns) sizes[q] = second;
    if (turns) sizes[columns] = 1;
  }
  if (!turns) return;
  const R ratio = (second - first) / (2 * overlap);
  const R tangent = copysign(R(1), ratio) / (fabs(ratio) + hypot(R(1), ratio));
  const T cosine = 1 / sqrt(1 + tangent * tangent);
  const T sine =
      cosine * T(tangent) * fromParts<T>(realOf(product) / overlap, imaginaryOf(product) / overlap);
  for (int i = threadIdx.x; i < arguments.rows + columns; i += kPanel) {
    const T x = read<T>(both, i, p), y = read<T>(both, i, q);
    write(both, i, p, 0, cosine * x - conjugated(sine) * y);
    write(both, i, q, 0, sine * x + cosine * y);
  }
}

KERNELS(rotate, RotateArguments)
KERNELS(cholesky, CholeskyArguments)
KERNELS(reflect, ReflectArguments)

} // namespace culantro::solver

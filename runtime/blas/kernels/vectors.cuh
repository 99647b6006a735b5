// Level 1: maps over two vectors, and reductions.
#pragma once

#include "numbers.cuh"
#include "routine_arguments.h"

namespace culantro::blas {

template <class T>
struct PlaneMap {
  T xx, xy, yx, yy;
  bool changesNothing = false; ///< Not even where multiplying by 0 would give NaN.
};

template <class T>
DEVICE PlaneMap<T> planeMap(const VectorArguments& arguments) {
  if (kComplex<T> || arguments.operation == VectorOperation::Rotate) {
    const T cosine = valueOf<T>(arguments.first), sine = valueOf<T>(arguments.second);
    return {cosine, sine, -conjugated(sine), cosine};
  }
  // A flag says which of the four entries are implied.
  const Scalar* given = arguments.parameters;
  const Real<T> flag = realOf(valueOf<T>(given[0]));
  if (flag == -2) return {1, 0, 0, 1, true};
  return {flag == 0 ? 1 : valueOf<T>(given[1]), flag > 0 ? 1 : valueOf<T>(given[3]),
          flag > 0 ? -1 : valueOf<T>(given[2]), flag == 0 ? 1 : valueOf<T>(given[4])};
}

/// Scales, adds or copies. All of a thread's loads come before its stores, to overlap.
template <class T>
DEVICE void updateVector(const VectorArguments& arguments) {
  const Index first = Index{blockIdx.x} * (kThreads * kVectorItems) + threadIdx.x;
  const T alpha = valueOf<T>(arguments.first);
  const VectorOperation operation = arguments.operation;
  if (first >= arguments.n || (operation == VectorOperation::Add && alpha == T(0))) return;
  const Steps<kVectorItems> steps(first, kThreads, arguments.n);
  T x[kVectorItems], y[kVectorItems] = {};
  readRows(x, arguments.x, steps.at);
  if (operation == VectorOperation::Add) readRows(y, arguments.y, steps.at);
#pragma unroll
  for (int i = 0; i < kVectorItems; i++) {
    if (operation == VectorOperation::Scale) x[i] = scaled(alpha, x[i]);
    if (operation == VectorOperation::Add) x[i] = multiplyAdd(alpha, x[i], y[i]);
    if (steps.has(i)) write(arguments.y, steps.at[i], 0, 0, x[i]);
  }
}

template <class T>
DEVICE void mixVectors(const VectorArguments& arguments) {
  const Index first = Index{blockIdx.x} * (kThreads * kVectorItems) + threadIdx.x;
  const bool swap = arguments.operation == VectorOperation::Swap;
  const PlaneMap<T> map = planeMap<T>(arguments);
  if (map.changesNothing) return;
#pragma unroll 1
  for (Index i = first; i < lesser(arguments.n, first + kThreads * kVectorItems); i += kThreads) {
    const T x = read<T>(arguments.x, i, 0), y = read<T>(arguments.y, i, 0);
    write(arguments.x, i, 0, 0, swap ? y : scaled(map.xx, x) + scaled(map.xy, y));
    write(arguments.y, i, 0, 0, swap ? x : scaled(map.yx, x) + scaled(map.yy, y));
  }
}

/// Up to three sums, or the best magnitude so far and its position from 1.
template <class R>
struct Partial {
  R a, b, c;
  Index position;
};

template <class R>
DEVICE void merge(Reduction reduction, Partial<R>& into, const Partial<R>& other) {
  if (reduction != Reduction::Largest && reduction != Reduction::Smallest) {
    into.a += other.a, into.b += other.b, into.c += other.c;
    return;
  }
  const bool better = into.position == 0 || other.a > into.a ||
                      (other.a == into.a && other.position < into.position);
  if (other.position != 0 && better) into.a = other.a, into.position = other.position;
}

/// Blue's sum of squares: tiny, ordinary and huge values are summed apart, each scaled by a power
/// of two so that nothing overflows or underflows.
template <class R>
struct SquareSum {
  static constexpr bool kFloat = kSame<R, float>;
  static constexpr R kTiny = kFloat ? 0x1p-63 : 0x1p-511, kHuge = kFloat ? 0x1p40 : 0x1p480;
  static constexpr R kUp = kFloat ? 0x1p86 : 0x1p563, kDown = kFloat ? 0x1p-88 : 0x1p-544;

  static DEVICE void add(Partial<R>& sums, R x) {
    x = fabs(x);
    if (x > kHuge)
      sums.c += (x * kDown) * (x * kDown);
    else if (x < kTiny)
      sums.a += (x * kUp) * (x * kUp);
    else
      sums.b += x * x;
  }
  static DEVICE R root(const Partial<R>& sums) {
    if (sums.c != 0) return sqrt(sums.c + sums.b * kDown * kDown) * (1 / kDown);
    const R tiny = sqrt(sums.a) * (1 / kUp), ordinary = sqrt(sums.b);
    if (ordinary == 0) return tiny;
    return ordinary * sqrt(1 + (tiny / ordinary) * (tiny / ordinary));
  }
};

template <class T>
DEVICE void addToNorm(Reduction reduction, Partial<Real<T>>& norm, T x, Index at) {
  if (reduction == Reduction::Length) {
    SquareSum<Real<T>>::add(norm, realOf(x));
    if (kComplex<T>) SquareSum<Real<T>>::add(norm, imaginaryOf(x));
    return;
  }
  const Real<T> size = reduction == Reduction::Smallest ? -magnitude(x) : magnitude(x);
  merge(reduction, norm, {size, 0, 0, size == size ? at + 1 : 0});
}

template <class T>
DEVICE Partial<Real<T>> reduceShare(const ReduceArguments& arguments) {
  using R = Real<T>;
  const Index first = blockIdx.x * arguments.share + threadIdx.x;
  const Index end = lesser(arguments.n, (blockIdx.x + 1) * arguments.share);
  const Reduction reduction = arguments.reduction;
  Partial<R> mine{};
  if (arguments.merge) {
    for (Index i = first; i < end; i += kThreads)
      merge(reduction, mine, static_cast<const Partial<R>*>(arguments.partials)[i]);
    return mine;
  }
  constexpr int kAhead = sizeof(T) > 4 ? 4 : 8;
#pragma unroll 1
  for (Index at = first; at < end; at += kAhead * kThreads) {
    const Steps<kAhead> steps(at, kThreads, end);
    T x[kAhead], y[kAhead];
    readRows(x, arguments.x, steps.at);
    if (reduction == Reduction::Dot) {
      readRows(y, arguments.y, steps.at);
      T sum = fromParts<T>(mine.a, mine.b);
#pragma unroll
      for (int i = 0; i < kAhead; i++)
        if (steps.has(i)) sum = multiplyAdd(x[i], y[i], sum);
      mine.a = realOf(sum), mine.b = imaginaryOf(sum);
    } else {
#pragma unroll
      for (int i = 0; i < kAhead; i++)
        if (steps.has(i)) addToNorm(reduction, mine, x[i], steps.at[i]);
    }
  }
  return mine;
}

template <class T>
DEVICE void reduce(const ReduceArguments& arguments) {
  using R = Real<T>;
  static_assert(sizeof(Partial<R>) <= kPartialBytes);
  __shared__ Partial<R> shared[kThreads];
  constexpr int kSide = 16;
  const Reduction reduction = arguments.reduction;
  Partial<R> mine = shared[threadIdx.x] = reduceShare<T>(arguments);
  __syncthreads();
  if (threadIdx.x < kSide) {
#pragma unroll 1
    for (int i = threadIdx.x + kSide; i < kThreads; i += kSide) merge(reduction, mine, shared[i]);
    shared[threadIdx.x] = mine;
  }
  __syncthreads();
  if (threadIdx.x != 0) return;
#pragma unroll 1
  for (int i = 1; i < kSide; i++) merge(reduction, mine, shared[i]);

  void* const result = arguments.result;
  const Type type = arguments.resultType;
  const Index position = mine.position == 0 ? 1 : mine.position;
  if (gridDim.x > 1)
    static_cast<Partial<R>*>(arguments.partials)[blockIdx.x] = mine;
  else if (type == CUDA_R_32I)
    *static_cast<int*>(result) = position;
  else if (type == CUDA_R_64I)
    *static_cast<Index*>(result) = position;
  else if (reduction == Reduction::Dot)
    store(result, 0, type, fromParts<T>(mine.a, mine.b));
  else
    store(result, 0, type, reduction == Reduction::Length ? SquareSum<R>::root(mine) : mine.a);
}

} // namespace culantro::blas

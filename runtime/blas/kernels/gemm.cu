// The kernels behind every matrix product, in cuBLAS and cuBLASLt.
#include "combine.cuh"
#include "gemm_simd.cuh"
#include "gemm_tiled.cuh"

namespace culantro::blas {
namespace {

/// A matrix times one column, which is bound by reading A. Threads lie along whichever dimension
/// of A is contiguous, and those of one row add their sums at the end.
template <class T, class Stored>
DEVICE void skinnyGemm(const GemmArguments& arguments) {
  __shared__ T shared[kThreads];
  const Matrix &a = arguments.a, &b = arguments.b;
  const int rows = 1 << arguments.rowShift, laneShift = 8 - arguments.rowShift;
  const int lanes = 1 << laneShift, thread = threadIdx.x;
  static_assert(kThreads == 1 << 8);
  const bool alongRows = a.rowStride == 1;
  const int i = alongRows ? thread & (rows - 1) : thread >> laneShift;
  const int lane = alongRows ? thread >> arguments.rowShift : thread & (lanes - 1);
  const Assignment work = assignment(arguments, rows, 1);

  constexpr int kAhead = 8;
  const int begin = work.begin + lane;
  const Stored* fromA =
      static_cast<const Stored*>(a.data) + a.offset(work.row + i, begin, work.batch);
  const Stored* fromB =
      static_cast<const Stored*>(b.data) + b.offset(work.column, begin, work.batch);
  const Index stepA = lanes * a.columnStride, stepB = lanes * b.columnStride;
  int left = i < arguments.m - work.row ? (work.end - begin + lanes - 1) >> laneShift : 0;
  const auto add = [&](int step, T sum) {
    return multiplyAdd(conjugated(widen<T>(fromA[step * stepA], a.type), a.conjugate),
                       conjugated(widen<T>(fromB[step * stepB], b.type), b.conjugate), sum);
  };
  T sums[2] = {0, 0};
  for (; left >= kAhead; left -= kAhead, fromA += kAhead * stepA, fromB += kAhead * stepB)
#pragma unroll
    for (int step = 0; step < kAhead; step++) sums[step % 2] = add(step, sums[step % 2]);
#pragma unroll 1
  for (int step = 0; step < left; step++) sums[0] = add(step, sums[0]);
  shared[lane * rows + i] = sums[0] + sums[1];
  __syncthreads();

  if (thread >= rows || thread >= arguments.m - work.row) return;
  T sum = 0;
  for (int other = 0; other < lanes; other++) sum = sum + shared[other * rows + thread];
  const Epilogue& epilogue = arguments.epilogue;
  finishElement(epilogue, valueOf<T>(epilogue.alpha), valueOf<T>(epilogue.beta), sum,
                work.row + thread, work.column, work.output);
}

template <class T>
DEVICE void finish(const FinishArguments& arguments) {
  const auto [row, column, batch, inside] = placeIn(arguments.sweep);
  if (!inside) return;
  const Epilogue& epilogue = arguments.epilogue;
  const T* part = static_cast<const T*>(arguments.sums.data) +
                  arguments.sums.offset(row, column, batch * arguments.splits);
  T sum = 0;
#pragma unroll 4
  for (unsigned split = 0; split < arguments.splits; split++)
    sum = sum + part[split * arguments.sums.batchStride];
  finishElement(epilogue, valueOf<T>(epilogue.alpha), valueOf<T>(epilogue.beta), sum, row, column,
                batch);
}

/// ReLU records in the mask which elements it passed; its gradient passes the same ones.
DEVICE float masked(const Matrix& mask, Index bit, bool forward, float value) {
  unsigned* word = static_cast<unsigned*>(mask.data) + bit / 32;
  const unsigned flag = 1u << bit % 32;
  if (!forward) return *word & flag ? value : 0;
  if (value > 0)
    atomicOr(word, flag);
  else
    atomicAnd(word, ~flag);
  return value;
}

DEVICE void finishRare(const FinishArguments& arguments) {
  const auto [row, column, batch, inside] = placeIn(arguments.sweep);
  const Epilogue& epilogue = arguments.epilogue;
  const RareEpilogue& rare = arguments.rare;
  if (!inside || isSkipped(epilogue, row, column)) return;
  const auto at = [&](const Matrix& matrix, Index index) {
    return loadAny<float>(matrix.data, matrix.offset(row, column, index), matrix.type);
  };
  float alpha = rare.alphas.data ? at(rare.alphas, batch) : valueOf<float>(epilogue.alpha);
  float beta = rare.betas.data ? at(rare.betas, batch) : valueOf<float>(epilogue.beta);
  if (rare.scaleA) alpha *= *rare.scaleA;
  if (rare.scaleB) alpha *= *rare.scaleB;
  if (rare.scaleC) beta *= *rare.scaleC;

  float value = 0;
  for (unsigned split = 0; split < arguments.splits && alpha != 0; split++)
    value += at(arguments.sums, batch * arguments.splits + split);
  value *= alpha;
  if (beta != 0) value += beta * at(epilogue.c, batch);
  value = activated(epilogue, value, row, column, batch);
  if (rare.mask.data)
    value = masked(rare.mask, rare.mask.offset(row, column, batch),
                   epilogue.activation == Activation::Relu, value);
  // Magnitudes order as their bits do.
  if (rare.largest && fabsf(value) > *rare.largest)
    atomicMax(reinterpret_cast<int*>(rare.largest), __float_as_int(fabsf(value)));
  if (rare.scaleD) value *= *rare.scaleD;
  storeAny(epilogue.d.data, epilogue.d.offset(row, column, batch), epilogue.d.type, value);
}

} // namespace

// What each type's letter computes in and reads.
#define TYPES_S float, float
#define TYPES_H float, Short
#define TYPES_D double, double
#define TYPES_C ComplexFloat, ComplexFloat
#define TYPES_Z ComplexDouble, ComplexDouble
#define TYPES_I int, Byte

#define TILE(name, letter, listed, speed, ...)                                                     \
  constexpr Tile name##letter##Tile{__VA_ARGS__};                                                  \
  extern "C" __global__ void __launch_bounds__(name##letter##Tile.threads(),                       \
                                               (kBlocksToFit<TYPES_##letter, name##letter##Tile>)) \
      name##letter(const GemmArguments arguments) {                                                \
    tiledGemm<TYPES_##letter, name##letter##Tile, listed>(arguments);                              \
  }
#include "gemm_tiles.def"

#define SIMD_KERNELS(letter, T)                                                                    \
  KERNEL(simdNarrow##letter, 1, GemmArguments, SimdGemm<T, 32, 6>::run<false>)                     \
  KERNEL(simdWide##letter, 1, GemmArguments, SimdGemm<T, 64, 8>::run<false>)                       \
  KERNEL(simdListed##letter, 1, GemmArguments, SimdGemm<T, 32, 6>::run<true>)
SIMD_KERNELS(S, float)
SIMD_KERNELS(D, double)
SIMD_KERNELS(C, ComplexFloat)
SIMD_KERNELS(Z, ComplexDouble)

KERNEL(skinnyH, kThreads, GemmArguments, skinnyGemm<TYPES_H>)
KERNEL(skinnyS, kThreads, GemmArguments, skinnyGemm<TYPES_S>)
KERNEL(skinnyD, kThreads, GemmArguments, skinnyGemm<TYPES_D>)
KERNEL(skinnyC, kThreads, GemmArguments, skinnyGemm<TYPES_C>)
KERNEL(skinnyZ, kThreads, GemmArguments, skinnyGemm<TYPES_Z>)

KERNELS(finish, FinishArguments)
KERNEL(finishI, kThreads, FinishArguments, finish<int>)
KERNEL(finishRareS, kThreads, FinishArguments, finishRare)
KERNELS(combine, CombineArguments)
KERNEL(combineSquaresS, kThreads, CombineArguments, combineSquares<float>)
KERNEL(combineSquaresD, kThreads, CombineArguments, combineSquares<double>)
KERNEL(combineSquaresC, kThreads, CombineArguments, combineSquares<ComplexFloat>)

} // namespace culantro::blas

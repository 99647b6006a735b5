// The kernels of every pass of a convolution.
#include "contraction_direct.cuh"
#include "contraction_simd.cuh"
#include "contraction_tiled.cuh"
#include "winograd.cuh"

namespace culantro::dnn {

// What each type's letter computes in and reads.
#define TYPES_S float, float
#define TYPES_H float, blas::Short
#define TYPES_D double, double

#define TILE(name, letter, speed, ...)                                                             \
  constexpr blas::Tile name##letter##Tile{__VA_ARGS__};                                            \
  KERNEL(name##letter, name##letter##Tile.threads(), Contraction,                                  \
         TiledContraction<TYPES_##letter, name##letter##Tile>::run)
#include "tiles.def"

KERNEL(simdNarrowS, 1, Contraction, SimdContraction<float, 32, 6>::run)
KERNEL(simdNarrowD, 1, Contraction, SimdContraction<double, 32, 6>::run)
KERNEL(simdWideS, 1, Contraction, SimdContraction<float, 64, 8>::run)
KERNEL(simdWideD, 1, Contraction, SimdContraction<double, 64, 8>::run)

REAL_KERNELS(overTaps, Contraction)
REAL_KERNELS(overPixels, Contraction)
REAL_KERNELS(addPieces, Contraction)

#define EXPAND(name, size)                                                                         \
  KERNEL(name##S, kThreads, WinogradArguments, expandPatches<size, float>)                         \
  KERNEL(name##H, kThreads, WinogradArguments, expandPatches<size, blas::Short>)
EXPAND(expandInput, kWinogradPoints)
EXPAND(expandOutput, kWinogradTile)
EXPAND(expandFilter, kWinogradTaps)
KERNEL(contractOutputS, kThreads, WinogradArguments, contractPatches<kWinogradTile>)
KERNEL(contractFilterS, kThreads, WinogradArguments, contractPatches<kWinogradTaps>)

} // namespace culantro::dnn

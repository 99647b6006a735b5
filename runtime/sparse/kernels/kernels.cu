// cuSPARSE's kernels. Those for coordinates alone have the letter of integers.
#include "patterns.cuh"
#include "products.cuh"
#include "sorts.cuh"
#include "triangles.cuh"

namespace culantro::sparse {

using blas::ComplexDouble;
using blas::ComplexFloat;

KERNELS(multiplyLines, ProductArguments)
KERNELS(multiplyLinesAlone, ProductArguments)
KERNELS(addByLine, ProductArguments)
KERNELS(addByPlace, ProductArguments)
KERNELS(sampleProduct, ProductArguments)
KERNELS(exchange, ExchangeArguments)
KERNELS(findNonzeros, NonzeroArguments)
KERNELS(sumTerms, ExpansionArguments)
KERNELS(substitute, LevelArguments)
KERNELS(factorRows, LevelArguments)
KERNEL(packKeysI, kThreads, KeyArguments, packKeys)
KERNEL(unpackKeysI, kThreads, KeyArguments, unpackKeys)
KERNEL(findOffsetsI, kThreads, OffsetArguments, findOffsets)
KERNEL(permuteI, kThreads, PermuteArguments, permute)
KERNEL(scanChunksI, kThreads, ScanArguments, scanChunks)
KERNEL(countDigitsI, kThreads, SortArguments, countDigits)
KERNEL(moveByDigitI, kThreads, SortArguments, moveByDigit)
KERNEL(expandI, kThreads, ExpansionArguments, expand)

} // namespace culantro::sparse

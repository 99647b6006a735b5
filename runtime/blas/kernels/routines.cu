// The kernels of cuBLAS's other routines, some of which cuSOLVER uses too.
#include "factors.cuh"
#include "patterns.cuh"
#include "vectors.cuh"

namespace culantro::blas {

KERNELS(updateVector, VectorArguments)
KERNELS(mixVectors, VectorArguments)
KERNELS(reduce, ReduceArguments)
KERNELS(patternProduct, PatternProductArguments)
KERNELS(rankUpdate, RankUpdateArguments)
KERNELS(solve, SolveArguments)
KERNELS(factorLu, FactorArguments)
KERNELS(factorQr, FactorArguments)
KERNELS(applyPivots, PivotArguments)
KERNELS(findSingular, SingularArguments)
KERNEL(gatherS, kThreads, GatherArguments, gather)

} // namespace culantro::blas

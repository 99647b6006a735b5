// Singular values and eigenvalues, by one-sided Jacobi rotations. These wait for the stream, and
// return whether the rotations converged. The caller has checked all operands.
#pragma once

#include "runtime/blas/view.h"

namespace culantro::solver {

/// A has no more columns than rows, and may share memory with `u` or `vt`, either of which may be
/// empty. The values descend.
bool findSingularValues(blas::Stream stream, const blas::View& a, const blas::View& values,
                        const blas::View& u, const blas::View& vt);

/// For a Hermitian A, which may share memory with `vectors`. The values ascend.
bool findEigenvalues(blas::Stream stream, const blas::View& a, const blas::View& values,
                     const blas::View& vectors);

} // namespace culantro::solver

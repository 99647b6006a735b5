// Singular values and eigenvalues, by one-sided Jacobi rotations. These wait for the stream, and
// return the number of sweeps if the rotations converged. The caller has checked all operands.
#pragma once

#include "runtime/blas/view.h"

#include <optional>
#include <vector>

namespace culantro::solver {

using Reals = std::vector<double>;

/// The real parts of a vector.
Reals download(blas::Stream stream, const blas::View& vector);
void upload(blas::Stream stream, const Reals& values, const blas::View& vector);

/// A has no more columns than rows, and may share memory with `u` or `vt`, either of which may be
/// empty. The values descend.
std::optional<int> findSingularValues(blas::Stream stream, const blas::View& a,
                                      const blas::View& values, const blas::View& u,
                                      const blas::View& vt);

/// For a Hermitian A, which may share memory with `vectors`. The values ascend.
std::optional<int> findEigenvalues(blas::Stream stream, const blas::View& a,
                                   const blas::View& values, const blas::View& vectors);

} // namespace culantro::solver

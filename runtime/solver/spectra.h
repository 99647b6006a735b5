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

/// Unsorted values keep to their columns, so that a matrix can be padded with zeros.
enum class Order : uint8_t { Sorted, Unsorted };

/// A has no more columns than rows, and may share memory with `u` or `vt`, either of which may be
/// empty. Sorted values descend.
std::optional<int> findSingularValues(blas::Stream stream, const blas::View& a,
                                      const blas::View& values, const blas::View& u,
                                      const blas::View& vt, Order order);

/// For a Hermitian A, which may share memory with `vectors`. Sorted values ascend.
std::optional<int> findEigenvalues(blas::Stream stream, const blas::View& a,
                                   const blas::View& values, const blas::View& vectors,
                                   Order order);

} // namespace culantro::solver

// The routines for eigenvalues and singular values, on the terms of routines.h.
#pragma once

#include "runtime/solver/routines.h"
#include "runtime/solver/spectra.h"

#include <optional>

namespace culantro::solver {

/// What the Jacobi interfaces tell of their last problem.
struct Convergence {
  int sweeps = 0;
  /// The Frobenius norm of U' A V less the diagonal of values.
  double residual = 0;
};

/// Which eigenvalues to keep: all, those in (low, high], or the first to the last, from 1.
struct Selection {
  cusolverEigRange_t range = CUSOLVER_EIG_RANGE_ALL;
  double low = 0, high = 0;
  Index first = 0, last = 0;
  int* count = nullptr; ///< On the host.
};

struct Eigenproblem {
  cusolverEigMode_t mode;
  cublasFillMode_t fill;
  int n;
  Operand a;
  void* values;
  /// Of a generalised problem, the type and B.
  std::optional<std::pair<cusolverEigType_t, Operand>> general{};
  Selection selection{};
  Convergence* convergence = nullptr;
  Order order = Order::Sorted; ///< A selection needs this one.
};

void solveEigenproblem(Stream stream, const Eigenproblem& problem, int* info);
/// The matrices follow each other, and so do their values.
void solveEigenproblems(Stream stream, const Eigenproblem& first, int* infos, int batch);

void gesvd(Stream stream, signed char uJob, signed char vtJob, int m, int n, Operand a,
           void* values, Operand u, Operand vt, int* info);

/// gesvdj's problem. A has any shape, and V is not transposed.
struct SingularProblem {
  cusolverEigMode_t mode;
  bool thin;
  int m, n;
  Operand a;
  void* values;
  Operand u, v;
  Convergence* convergence = nullptr;
  Order order = Order::Sorted;
};

void solveSingularProblem(Stream stream, const SingularProblem& problem, int* info);
void solveSingularProblems(Stream stream, const SingularProblem& first, int* infos, int batch);

} // namespace culantro::solver

// LAPACK's factorisations of one matrix, in its formats. The caller has checked all operands.
#pragma once

#include "runtime/blas/view.h"

namespace culantro::solver {

using blas::Stream;
using blas::View;

core::ModuleHandle kernelModule();

/// For a lower triangle. Sets an `info` of 0 to the first row, from 1, whose pivot is not positive.
void factorCholesky(Stream stream, const View& a, int* info);
void factorLu(Stream stream, const View& a, int* pivots);
void factorQr(Stream stream, const View& a, const View& tau);
/// C = Q C, or Q' C, for the Q of factorQr.
void multiplyByQ(Stream stream, const View& a, const View& tau, bool adjoint, const View& c);

} // namespace culantro::solver

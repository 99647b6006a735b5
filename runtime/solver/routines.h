// LAPACK's routines as cuSOLVER's interfaces share them. Each checks its operands, and finds `info`
// cleared. Scratch memory comes from the stream's pool, not from the caller.
#pragma once

#include "runtime/blas/view.h"

#include <cusolverDn.h>

namespace culantro::solver {

using blas::Index;
using blas::Operand;
using blas::Stream;
using blas::View;

/// Checks their memory, and returns whether there is any work.
bool areNotEmpty(Stream stream, std::initializer_list<View> operands);
void setInfo(Stream stream, int* info, int value, Index count = 1);
/// Of a batch whose matrices lie `stride` elements apart.
Operand itemOf(Operand first, Index stride, Index item);
/// The L of A = L L', in what potrf left.
View lowerFactor(const View& stored, cublasFillMode_t fill);

void potrf(Stream stream, cublasFillMode_t fill, int n, Operand a, int* info);
void potrs(Stream stream, cublasFillMode_t fill, int n, int columns, Operand a, Operand b);
void potri(Stream stream, cublasFillMode_t fill, int n, Operand a, int* info);
void potrfBatched(Stream stream, cublasFillMode_t fill, int n, Operand a, int* infos, int batch);
void potrsBatched(Stream stream, cublasFillMode_t fill, int n, int columns, Operand a, Operand b,
                  int batch);
void trtri(Stream stream, cublasFillMode_t fill, cublasDiagType_t diagonal, int n, Operand a,
           int* info);
void getrf(Stream stream, int m, int n, Operand a, int* pivots, int* info);
void getrs(Stream stream, cublasOperation_t operation, int n, int columns, Operand a,
           const int* pivots, Operand b);
void geqrf(Stream stream, int m, int n, Operand a, Operand tau);
void formQ(Stream stream, int m, int n, int k, Operand a, Operand tau);
void applyQ(Stream stream, cublasSideMode_t side, cublasOperation_t operation, int m, int n, int k,
            Operand a, Operand tau, Operand c);

} // namespace culantro::solver

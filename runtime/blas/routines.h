// What the entries of routines.txt call. Each function checks everything before it writes anything.
#pragma once

#include "runtime/blas/handle.h"
#include "runtime/blas/kernels/routine_arguments.h"
#include "runtime/blas/view.h"

#include <vector>

namespace culantro::blas {

enum class Conjugate : bool { No, Yes };

// level1.cpp

inline Number indexAt(int* result) { return {CUDA_R_32I, result}; }
inline Number indexAt(int64_t* result) { return {CUDA_R_64I, result}; }

/// Any reduction of one vector.
void norm(Handle& h, Reduction reduction, Index n, Operand x, Number result);
void dot(Handle& h, Conjugate conjugate, Index n, Operand x, Operand y, Number result);
void scal(Handle& h, Index n, Number alpha, Operand x);
void axpy(Handle& h, Index n, Number alpha, Operand x, Operand y);
void copy(Handle& h, Index n, Operand x, Operand y);
void swap(Handle& h, Index n, Operand x, Operand y);
void rot(Handle& h, Index n, Operand x, Operand y, Number cosine, Number sine);
void rotm(Handle& h, Index n, Operand x, Operand y, Number parameters);

// givens.cpp

void rotg(Handle& h, Type type, void* a, void* b, void* cosine, void* sine);
void rotmg(Handle& h, Type type, void* d1, void* d2, void* x1, const void* y1, void* parameters);

// level2.cpp

void gemv(Handle& h, cublasOperation_t operation, Index m, Index n, Number alpha, Operand a,
          Operand x, Number beta, Operand y, Index batch);
void multiplyVector(Handle& h, Number alpha, const View& a, Operand x, Number beta, Operand y);
void multiplyInPlace(Handle& h, const View& a, Operand x);
void solveVector(Handle& h, const View& a, Operand x);
void addRankOne(Handle& h, Conjugate conjugate, Number alpha, Operand x, Operand y, const View& a);
void addRankTwo(Handle& h, Number alpha, Operand x, Operand y, const View& a);

// level3.cpp

struct GemmShape {
  cublasOperation_t operationA;
  cublasOperation_t operationB;
  Index m;
  Index n;
  Index k;
  Index batch = 1;
};

struct GemmGroup {
  GemmShape shape;
  Index lda;
  Index ldb;
  Index ldc;
};

template <typename Size>
std::vector<GemmGroup> groupsOf(Size count, const cublasOperation_t* operationsA,
                                const cublasOperation_t* operationsB, const Size* m, const Size* n,
                                const Size* k, const Size* lda, const Size* ldb, const Size* ldc,
                                const Size* sizes) {
  requireValid(count == 0 || (count > 0 && operationsA && operationsB && m && n && k && lda &&
                              ldb && ldc && sizes),
               "the groups are not described");
  std::vector<GemmGroup> groups;
  for (Size i = 0; i < count; i++)
    groups.push_back(
        {{operationsA[i], operationsB[i], m[i], n[i], k[i], sizes[i]}, lda[i], ldb[i], ldc[i]});
  return groups;
}

/// Whether a rank-k update adds A B' alone, or its mirror image too.
enum class Terms : bool { One, Two };

void gemm(Handle& h, const GemmShape& shape, Number alpha, Operand a, Operand b, Number beta,
          Operand c);
void gemmGrouped(Handle& h, const std::vector<GemmGroup>& groups, Number alphas, Operand a,
                 Operand b, Number betas, Operand c);
void multiplyBySquare(Handle& h, cublasSideMode_t side, Number alpha, const View& square,
                      const View& b, Number beta, const View& c);
void addRankK(Handle& h, Terms terms, cublasOperation_t operation, Index k, Number alpha, Operand a,
              Operand b, Number beta, const View& c);
void trmm(Handle& h, cublasSideMode_t side, Number alpha, const View& a, const View& b,
          const View& c);
void trsm(Handle& h, cublasSideMode_t side, Number alpha, const View& a, const View& b,
          Index batch);
void geam(Handle& h, Number alpha, const View& a, Number beta, const View& b, const View& c);
void dgmm(Handle& h, cublasSideMode_t side, const View& a, Operand x, const View& c);
void copyTriangle(Handle& h, const View& from, const View& to);

// factorisations.cpp

void getrf(Handle& h, int n, Operand a, int* pivots, int* info, int batch);
void getrs(Handle& h, cublasOperation_t operation, int n, int columns, Operand a, const int* pivots,
           Operand b, int* hostInfo, int batch);
void getri(Handle& h, int n, Operand a, const int* pivots, Operand inverse, int* info, int batch);
void matinv(Handle& h, int n, Operand a, Operand inverse, int* info, int batch);
void geqrf(Handle& h, int m, int n, Operand a, Operand tau, int* hostInfo, int batch);
void gels(Handle& h, cublasOperation_t operation, int m, int n, int columns, Operand a, Operand c,
          int* hostInfo, int* info, int batch);

} // namespace culantro::blas

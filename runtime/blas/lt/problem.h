// Turns cuBLASLt's descriptors into a product.
#pragma once

#include "runtime/blas/lt/descriptors.h"
#include "runtime/blas/product.h"

namespace culantro::blas::lt {

/// Throws NotSupported unless cublasLtMatmul takes this combination.
void requireTypes(cublasComputeType_t compute, Type scale, Type a, Type b, Type c, Type d);

/// One call of cublasLtMatmul.
class Problem {
public:
  /// Checks all that the descriptors alone decide.
  Problem(cublasLtMatmulDesc_t operation, cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
          cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d);

  /// Checks the memory, and only then computes.
  void run(Stream stream, const void* alpha, const void* a, const void* b, const void* beta,
           const void* c, void* d);

private:
  [[nodiscard]] bool has(uint32_t bits) const { return (operation_.epilogue & bits) == bits; }
  [[nodiscard]] bool masks() const;
  [[nodiscard]] bool needsRareEpilogue() const;
  [[nodiscard]] Type typeOr(int32_t attribute) const;
  /// A checked vector with one element per row, repeated along the columns.
  [[nodiscard]] View perRow(Stream stream, Operand operand, Index rows) const;

  void checkEpilogue() const;
  void bindScalars(Stream stream, const void* alpha, const void* beta);
  void bindAux(Stream stream);
  void bindScales(Stream stream);

  Matmul operation_;
  Product product_;
};

} // namespace culantro::blas::lt

// The one matrix product that all of cuBLAS and cuBLASLt use.
#pragma once

#include "runtime/blas/kernels/gemm_arguments.h"
#include "runtime/blas/view.h"

#include <optional>

namespace culantro::blas {

struct GemmDevice;

/// D = epilogue(A * B), for dense matrices that the caller has checked.
struct Product {
  View a;
  View b;
  Epilogue epilogue;
  Index batch = 1;
  std::optional<RareEpilogue> rare;

  /// What the sums are kept in.
  [[nodiscard]] Type computeType() const { return computedIn(a.type()); }
  /// Whether the epilogue only scales and adds, in the compute type.
  [[nodiscard]] bool isPlain() const;
  /// Whether, besides, C and D hold only aligned groups of four rows.
  [[nodiscard]] bool storesQuads() const;
};

/// C = alpha * A * B + beta * C, where only the elements that C's pattern stores are written.
Product productInto(const Scalar& alpha, const View& a, const View& b, const Scalar& beta,
                    const View& c, Index batch = 1);

/// Checks the memory that the product reads and writes, apart from the epilogue's extras.
void checkOperands(Stream stream, const Product& product);

void multiply(Stream stream, const Product& product);
/// With a description of the stream's device that may differ from the usual one.
void multiplyOn(Stream stream, const GemmDevice& device, Product product);

} // namespace culantro::blas

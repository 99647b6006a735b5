// What the triangular solves and the factorisations share. The caller has checked all operands.
#pragma once

#include "runtime/blas/view.h"

#include <optional>

namespace culantro::blas {

/// y = alpha * A * x + beta * y, for an A of any pattern.
void multiplyPattern(Stream stream, const Scalar& alpha, const View& a, const View& x,
                     const Scalar& beta, const View& y);

/// Overwrites B with the solution of A X = B. A banded or packed triangle takes one column.
void solveTriangle(Stream stream, const View& a, const View& b, Index batch);

/// Copies matrices from behind an array of pointers to a strided batch, or back.
void gather(Stream stream, const View& listed, const View& strided, Index batch);
void scatter(Stream stream, const View& strided, const View& listed, Index batch);

/// A batch as a strided one, which is a copy if it came as an array of pointers. So only one
/// kernel loads pointers, which costs time on every device.
class Strided {
public:
  Strided(Stream stream, const View& original, Index batch);
  [[nodiscard]] const View& view() const { return view_; }
  void writeBack() const;

private:
  Stream stream_;
  View original_;
  View view_;
  Index batch_;
  std::optional<Temporary> copy_;
};

} // namespace culantro::blas

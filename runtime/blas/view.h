// BLAS's many ways to store a matrix, as one type. The functions that make a view check the
// arguments that describe it, and View::check that its memory exists.
#pragma once

#include "runtime/blas/types.h"
#include "runtime/core/library.h"

namespace culantro::blas {

/// A matrix or vector as the caller passed it.
struct Operand {
  Type type;
  const void* data;
  Index leading = 0; ///< A vector's increment.
  Index batchStride = 0;
  bool listed = false;
};

/// The batch behind a device array of pointers.
inline Operand listed(Type type, const void* pointers, Index leading) {
  return {type, pointers, leading, 0, true};
}

Matrix transposed(Matrix matrix);

struct View {
  Matrix matrix;
  Index rows = 0;
  Index columns = 0;
  Pattern pattern;

  [[nodiscard]] Type type() const { return matrix.type; }
  [[nodiscard]] bool empty() const { return rows == 0 || columns == 0; }
  /// Whether every element is stored at the place that the strides give.
  [[nodiscard]] bool isDense() const;

  [[nodiscard]] View transposed() const;
  [[nodiscard]] View conjugated(bool when = true) const;
  [[nodiscard]] View applied(cublasOperation_t operation) const;
  [[nodiscard]] View with(cublasDiagType_t diagonal) const;
  [[nodiscard]] View symmetric() const;
  [[nodiscard]] View hermitian() const;
  /// A part must either be centred on the diagonal or not touch it.
  [[nodiscard]] View part(Index row, Index column, Index height, Index width) const;

  /// Throws InvalidValue unless the stored elements lie in one allocation. Of a listed batch, only
  /// the array of pointers can be checked.
  void check(Stream stream, Index batch = 1) const;
  [[nodiscard]] core::MemoryRange range(Index batch = 1) const;
};

View dense(Operand operand, Index rows, Index columns);
/// The rows x columns result of applying `operation` to the operand.
View denseAfter(cublasOperation_t operation, Operand operand, Index rows, Index columns);
View triangle(Operand operand, cublasFillMode_t fill, Index order);
View band(Operand operand, Index rows, Index columns, Index below, Index above);
View halfBand(Operand operand, cublasFillMode_t fill, Index order, Index width);
View packed(Type type, const void* data, cublasFillMode_t fill, Index order);
/// With a negative increment, the first element is the last in memory.
View vector(Operand operand, Index length);

/// The order of the square matrix that multiplies a rows x columns one from this side.
Index order(cublasSideMode_t side, Index rows, Index columns);

/// Throws InvalidValue if an elementwise operation would overwrite its input in another layout.
void checkInPlace(const View& input, const View& output);

/// A batch of column-major matrices for the work enqueued during this object's life.
class Temporary {
public:
  Temporary(Stream stream, Type type, Index rows, Index columns, Index batch = 1);
  [[nodiscard]] const View& view() const { return view_; }

private:
  View view_;
  core::Scratch memory_;
};

} // namespace culantro::blas

#include "runtime/blas/view.h"

#include <algorithm>

namespace culantro::blas {
namespace {

__extension__ using Wide = __int128;
constexpr Index kLargest = Index{1} << 48;

Matrix columnMajor(const Operand& operand) {
  return {.data = const_cast<void*>(operand.data),
          .rowStride = 1,
          .columnStride = operand.leading,
          .batchStride = operand.batchStride,
          .type = operand.type,
          .listed = operand.listed};
}

void advance(Matrix& matrix, Index elements) {
  if (matrix.listed) {
    matrix.batchStride += elements;
    return;
  }
  // The address may leave the allocation, as that of a band's corner does.
  const auto address = reinterpret_cast<uintptr_t>(matrix.data);
  matrix.data = reinterpret_cast<void*>(address + elements * sizeOf(matrix.type));
}

void requireSizes(std::initializer_list<Index> sizes) {
  for (const Index size : sizes) requireValid(size >= 0 && size < kLargest, "a size is negative");
}

bool isUpper(cublasFillMode_t fill) {
  requireValid(fill == CUBLAS_FILL_MODE_LOWER || fill == CUBLAS_FILL_MODE_UPPER,
               "the fill mode is neither lower nor upper");
  return fill == CUBLAS_FILL_MODE_UPPER;
}

size_t temporaryBytes(const View& view, Index batch) {
  const Wide bytes = Wide{view.matrix.columnStride} * view.columns * batch * sizeOf(view.type());
  core::require(bytes < kLargest, core::Status::OutOfMemory, "the workspace is too large");
  return std::max<size_t>(bytes, 1);
}

} // namespace

Matrix transposed(Matrix matrix) {
  std::swap(matrix.rowStride, matrix.columnStride);
  return matrix;
}

bool View::isDense() const {
  return pattern.below >= rows - 1 && pattern.above >= columns - 1 && !pattern.unitDiagonal &&
         pattern.mirror == Mirror::None && pattern.rowGrowth == 0 && pattern.columnGrowth == 0;
}

View View::transposed() const {
  View view{blas::transposed(matrix), columns, rows, pattern};
  std::swap(view.pattern.below, view.pattern.above);
  std::swap(view.pattern.rowGrowth, view.pattern.columnGrowth);
  return view;
}

View View::conjugated(bool when) const {
  View view = *this;
  view.matrix.conjugate = matrix.conjugate != (when && isComplex(type()));
  return view;
}

View View::applied(cublasOperation_t operation) const {
  if (operation == CUBLAS_OP_N) return *this;
  requireValid(operation == CUBLAS_OP_T || operation == CUBLAS_OP_C, "unknown operation");
  return transposed().conjugated(operation == CUBLAS_OP_C);
}

View View::with(cublasDiagType_t diagonal) const {
  requireValid(diagonal == CUBLAS_DIAG_UNIT || diagonal == CUBLAS_DIAG_NON_UNIT,
               "unknown diagonal type");
  View view = *this;
  view.pattern.unitDiagonal = diagonal == CUBLAS_DIAG_UNIT;
  return view;
}

View View::symmetric() const {
  View view = *this;
  view.pattern.mirror = Mirror::Symmetric;
  return view;
}

View View::hermitian() const {
  View view = *this;
  view.pattern.mirror = Mirror::Hermitian;
  return view;
}

View View::part(Index row, Index column, Index height, Index width) const {
  View view{matrix, height, width, pattern};
  advance(view.matrix, matrix.offset(row, column) + pattern.packingOffset(row, column));
  view.matrix.rowStride += pattern.rowGrowth * row;
  view.matrix.columnStride += pattern.columnGrowth * column;
  view.pattern.below -= row - column;
  view.pattern.above += row - column;
  view.pattern.unitDiagonal = pattern.unitDiagonal && row == column;
  return view;
}

core::MemoryRange View::range(Index batch) const {
  if (empty() || batch == 0) return {};
  if (matrix.listed) return {matrix.data, static_cast<size_t>(batch) * sizeof(void*)};
  // The first and last stored elements are the two ends of one matrix.
  const Index column = std::min(columns - 1, rows - 1 + pattern.above);
  const Index row = std::min(rows - 1, column + pattern.below);
  const Wide last =
      Wide{row} * matrix.rowStride + Wide{column} * matrix.columnStride +
      (pattern.rowGrowth || pattern.columnGrowth ? pattern.packingOffset(row, column) : 0);
  const Wide lastMatrix = Wide{batch - 1} * matrix.batchStride;
  const Wide low = std::min<Wide>(last, 0) + std::min<Wide>(lastMatrix, 0);
  const Wide high = std::max<Wide>(last, 0) + std::max<Wide>(lastMatrix, 0);
  requireValid(matrix.data && high - low < kLargest,
               "an operand is null or overruns its allocation");
  Matrix first = matrix;
  advance(first, static_cast<Index>(low));
  return {first.data, static_cast<size_t>(high - low + 1) * sizeOf(type())};
}

void View::check(Stream stream, Index batch) const {
  if (const core::MemoryRange memory = range(batch); memory.bytes > 0)
    core::checkRange(stream, memory);
}

View dense(Operand operand, Index rows, Index columns) {
  requireSizes({rows, columns});
  requireValid(operand.leading >= std::max<Index>(rows, 1), "a leading dimension is too small");
  return {columnMajor(operand), rows, columns};
}

View denseAfter(cublasOperation_t operation, Operand operand, Index rows, Index columns) {
  if (operation != CUBLAS_OP_N) std::swap(rows, columns);
  return dense(operand, rows, columns).applied(operation);
}

View triangle(Operand operand, cublasFillMode_t fill, Index order) {
  View view = dense(operand, order, order);
  (isUpper(fill) ? view.pattern.below : view.pattern.above) = 0;
  return view;
}

View band(Operand operand, Index rows, Index columns, Index below, Index above) {
  requireSizes({rows, columns, below, above});
  requireValid(operand.leading > below + above, "the leading dimension is less than the band");
  View view{columnMajor(operand), rows, columns, {.below = below, .above = above}};
  view.matrix.columnStride--;
  if (operand.data) advance(view.matrix, above);
  return view;
}

View halfBand(Operand operand, cublasFillMode_t fill, Index order, Index width) {
  return isUpper(fill) ? band(operand, order, order, 0, width)
                       : band(operand, order, order, width, 0);
}

View packed(Type type, const void* data, cublasFillMode_t fill, Index order) {
  View view = triangle({type, data, std::max<Index>(order, 1)}, fill, order);
  view.pattern.columnGrowth = isUpper(fill) ? 1 : -1;
  if (isUpper(fill)) view.matrix.columnStride = 0;
  return view;
}

View vector(Operand operand, Index length) {
  requireSizes({length});
  View view{transposed(columnMajor(operand)), length, 1};
  if (operand.leading < 0 && length > 0 && operand.data) {
    requireValid(Wide{1 - length} * operand.leading < kLargest, "a vector overruns its allocation");
    advance(view.matrix, (1 - length) * operand.leading);
  }
  return view;
}

Index order(cublasSideMode_t side, Index rows, Index columns) {
  requireValid(side == CUBLAS_SIDE_LEFT || side == CUBLAS_SIDE_RIGHT, "unknown side");
  return side == CUBLAS_SIDE_LEFT ? rows : columns;
}

void checkInPlace(const View& input, const View& output) {
  requireValid(input.matrix.data != output.matrix.data ||
                   (input.matrix.rowStride == output.matrix.rowStride &&
                    input.matrix.columnStride == output.matrix.columnStride),
               "an operand that is also the result must have its layout");
}

// Columns are padded to the groups of four that the GEMM kernels load and store.
Temporary::Temporary(Stream stream, Type type, Index rows, Index columns, Index batch)
    : view_{columnMajor({type, nullptr, (rows + 3) / 4 * 4}), rows, columns},
      memory_(temporaryBytes(view_, batch), stream) {
  view_.matrix.data = memory_.get();
  view_.matrix.batchStride = view_.matrix.columnStride * columns;
}

} // namespace culantro::blas

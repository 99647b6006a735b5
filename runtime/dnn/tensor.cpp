#include "runtime/dnn/tensor.h"

#include "runtime/core/library.h"

#include <algorithm>

namespace culantro::dnn {
namespace {

size_t bitsOf(cudnnDataType_t type) {
  switch (type) {
  case CUDNN_DATA_COMPLEX_FP64: return 128;
  case CUDNN_DATA_DOUBLE:
  case CUDNN_DATA_INT64:
  case CUDNN_DATA_COMPLEX_FP32: return 64;
  case CUDNN_DATA_FLOAT:
  case CUDNN_DATA_FAST_FLOAT_FOR_FP8:
  case CUDNN_DATA_INT32:
  case CUDNN_DATA_UINT32: return 32;
  case CUDNN_DATA_HALF:
  case CUDNN_DATA_BFLOAT16: return 16;
  case CUDNN_DATA_FP4_E2M1:
  case CUDNN_DATA_INT4:
  case CUDNN_DATA_UINT4: return 4;
  default: return 8;
  }
}

} // namespace

Index Layout::count() const {
  Index product = 1;
  for (const int extent : extents) product *= extent;
  return product;
}

Index Layout::span() const {
  Index last = 0;
  for (int d = 0; d < rank; d++) last += Index{extents[d] - 1} * strides[d];
  return last + 1;
}

size_t Layout::bytes() const { return (span() * bitsOf(dataType) + 7) / 8; }

Type Layout::type() const {
  switch (dataType) {
  case CUDNN_DATA_FLOAT: return CUDA_R_32F;
  case CUDNN_DATA_DOUBLE: return CUDA_R_64F;
  case CUDNN_DATA_HALF: return CUDA_R_16F;
  case CUDNN_DATA_BFLOAT16: return CUDA_R_16BF;
  default:
    throw core::Error(core::Status::NotSupported,
                      "tensors must be float, double, half or bfloat16");
  }
}

Layout Layout::packed(cudnnTensorFormat_t format) const {
  Layout result = *this;
  int stride = 1;
  const auto place = [&](int d) { result.strides[d] = stride, stride *= extents[d]; };
  if (format == CUDNN_TENSOR_NHWC) place(Channel);
  for (int d = CUDNN_DIM_MAX - 1; d >= 0; d--)
    if (format != CUDNN_TENSOR_NHWC || d != Channel) place(d);
  return result;
}

const Layout& described(const Layout* descriptor) {
  requireValid(pointee(descriptor).rank > 0, "a descriptor has not been set");
  return *descriptor;
}

void requireSameType(const Layout& a, const Layout& b) {
  requireValid(a.dataType == b.dataType, "the tensors' types differ");
}

void requireAlike(const Layout& a, const Layout& b) {
  requireValid(a.extents == b.extents, "the tensors' extents differ");
  requireSameType(a, b);
}

void requireBroadcast(const Layout& part, const Layout& whole) {
  for (int d = 0; d < CUDNN_DIM_MAX; d++)
    requireValid(part.extents[d] == 1 || part.extents[d] == whole.extents[d],
                 "an extent is neither 1 nor that of the other tensor");
}

void* checkedMemory(Stream stream, const void* data, size_t bytes, size_t alignment) {
  requireValid(data != nullptr, "a data pointer is null");
  requireValid(reinterpret_cast<uintptr_t>(data) % alignment == 0, "a data pointer is misaligned");
  core::checkRange(stream, {data, bytes});
  return const_cast<void*>(data);
}

Tensor::Tensor(Stream stream, const Layout* descriptor, const void* data)
    : Layout(described(descriptor)) {
  operand.type = type();
  operand.data = checkedMemory(stream, data, bytes(), blas::sizeOf(operand.type));
}

Number factorFor(const Layout& tensor, const void* factor) {
  return tensor.dataType == CUDNN_DATA_DOUBLE ? pointee(static_cast<const double*>(factor))
                                              : pointee(static_cast<const float*>(factor));
}

Blend blendFor(const Layout& tensor, const void* alpha, const void* beta) {
  return {factorFor(tensor, alpha), factorFor(tensor, beta)};
}

Grid::Grid(const Layout& layout) : operand{nullptr, layout.type()}, span(layout.span()) {
  requireSupported(layout.rank >= 3 && layout.rank <= kDimensions,
                   "this layer takes tensors of three to five dimensions");
  extents.fill(1);
  for (int d = 0; d < layout.rank; d++) {
    const int to = d < Depth ? d : d + kDimensions - layout.rank;
    extents[to] = layout.extents[d];
    strides.at[to] = layout.strides[d];
  }
}

Grid::Grid(const Tensor& tensor) : Grid(static_cast<const Layout&>(tensor)) {
  operand = tensor.operand;
}

bool Grid::isChannelsLast() const { return strides.at[Channel] < std::abs(strides.at[Width]); }

Box Grid::box() const { return boxOf(extents, isChannelsLast()); }

Box boxOf(const std::array<int, kDimensions>& extents, bool channelsLast) {
  Box box;
  for (int d = 0; d < kDimensions; d++) {
    box.extents[d] = Divisor::of(extents[d]);
    box.count *= extents[d];
  }
  box.channelsLast = channelsLast;
  return box;
}

int Slide::positions(int extent, int size) const {
  const Index padded = extent + Index{2} * pad, reach = Index{size - 1} * dilation + 1;
  requireValid(padded >= reach, "the window is larger than the padded input");
  requireSupported(padded + stride + dilation <= INT32_MAX, "the padded input is too large");
  return static_cast<int>((padded - reach) / stride + 1);
}

void reportExtents(const std::array<int, kDimensions>& extents, int rank, int* results) {
  std::copy_n(extents.begin(), Depth, &pointee(results));
  std::copy(extents.end() - (rank - Depth), extents.end(), results + Depth);
}

} // namespace culantro::dnn

// The descriptors of tensors and filters.
#include "runtime/dnn/tensor.h"

#include <algorithm>

using namespace culantro::dnn;

namespace {

/// Leaves room for a kernel's index to pass the end without reaching 2^31.
constexpr Index kMaxElements = INT32_MAX - 4096;

Layout withExtents(const cudnnDataType_t& type, int rank, const int* extents) {
  requireKnown(type);
  requireValid(rank > 0 && extents != nullptr, "the tensor has no dimensions");
  requireSupported(rank <= CUDNN_DIM_MAX, "the tensor has too many dimensions");
  Layout layout{type, rank};
  layout.extents.fill(1);
  layout.strides.fill(1);
  for (int d = 0; d < rank; d++) requireValid(extents[d] > 0, "an extent is not positive");
  for (int d = 0; d < rank; d++) {
    layout.extents[d] = extents[d];
    requireSupported(layout.count() <= kMaxElements, "the tensor has 2^31 elements or more");
  }
  return layout;
}

Layout strided(const cudnnDataType_t& type, int rank, const int* extents, const int* strides) {
  Layout layout = withExtents(type, rank, extents);
  std::copy_n(&pointee(strides), rank, layout.strides.begin());
  for (const int stride : layout.strides) requireValid(stride > 0, "a stride is not positive");
  requireSupported(layout.span() <= kMaxElements, "the tensor spans 2^31 elements or more");
  return layout;
}

Layout formatted(const cudnnTensorFormat_t& format, const cudnnDataType_t& type, int rank,
                 const int* extents) {
  requireKnown(format, CUDNN_TENSOR_NCHW_VECT_C, "unknown tensor format");
  requireSupported(format != CUDNN_TENSOR_NCHW_VECT_C, "vectorised channels are not supported");
  return withExtents(type, rank, extents).packed(format);
}

void reportFour(const Extents& values, const std::array<int*, 4>& results) {
  for (int d = 0; d < 4; d++) report(results[d], values[d]);
}

void reportList(const Layout& layout, const Extents& values, int capacity, int* results) {
  requireValid(capacity >= 0, "the number of dimensions asked for is negative");
  if (results) std::copy_n(values.begin(), std::min(capacity, layout.rank), results);
}

} // namespace

CULANTRO_DESCRIPTOR(Tensor)
CULANTRO_DESCRIPTOR(Filter)

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                         int rank, const int extents[], const int strides[]) {
  return guarded(__func__, [&] { pointee(tensor) = {strided(type, rank, extents, strides)}; });
}

cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t tensor,
                                           cudnnTensorFormat_t format, cudnnDataType_t type,
                                           int rank, const int extents[]) {
  return guarded(__func__, [&] { pointee(tensor) = {formatted(format, type, rank, extents)}; });
}

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnTensorFormat_t format,
                                         cudnnDataType_t type, int n, int c, int h, int w) {
  const int extents[] = {n, c, h, w};
  return guarded(__func__, [&] { pointee(tensor) = {formatted(format, type, 4, extents)}; });
}

cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                           int n, int c, int h, int w, int nStride, int cStride,
                                           int hStride, int wStride) {
  const int extents[] = {n, c, h, w}, strides[] = {nStride, cStride, hStride, wStride};
  return guarded(__func__, [&] { pointee(tensor) = {strided(type, 4, extents, strides)}; });
}

cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t* type,
                                         int* n, int* c, int* h, int* w, int* nStride, int* cStride,
                                         int* hStride, int* wStride) {
  return guarded(__func__, [&] {
    report(type, pointee(tensor).dataType);
    reportFour(tensor->extents, {n, c, h, w});
    reportFour(tensor->strides, {nStride, cStride, hStride, wStride});
  });
}

cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, int capacity,
                                         cudnnDataType_t* type, int* rank, int extents[],
                                         int strides[]) {
  return guarded(__func__, [&] {
    const Layout& layout = pointee(tensor);
    reportList(layout, layout.extents, capacity, extents);
    reportList(layout, layout.strides, capacity, strides);
    report(type, layout.dataType);
    report(rank, layout.rank);
  });
}

cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t tensor, size_t* bytes) {
  return answer(__func__, bytes, [&] { return described(tensor).bytes(); });
}

cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int rank,
                                         const int extents[]) {
  return guarded(__func__,
                 [&] { pointee(filter) = {formatted(format, type, rank, extents), format}; });
}

cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int k, int c, int h, int w) {
  const int extents[] = {k, c, h, w};
  return guarded(__func__,
                 [&] { pointee(filter) = {formatted(format, type, 4, extents), format}; });
}

cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t filter, int capacity,
                                         cudnnDataType_t* type, cudnnTensorFormat_t* format,
                                         int* rank, int extents[]) {
  return guarded(__func__, [&] {
    const Layout& layout = pointee(filter);
    reportList(layout, layout.extents, capacity, extents);
    report(type, layout.dataType);
    report(format, filter->format);
    report(rank, layout.rank);
  });
}

cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t* type,
                                         cudnnTensorFormat_t* format, int* k, int* c, int* h,
                                         int* w) {
  return guarded(__func__, [&] {
    report(type, pointee(filter).dataType);
    report(format, filter->format);
    reportFour(filter->extents, {k, c, h, w});
  });
}

cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t filter, size_t* bytes) {
  return answer(__func__, bytes, [&] { return described(filter).bytes(); });
}

// The convolution descriptor, and how it must agree with those of the tensors.
#include "runtime/dnn/convolution.h"

using namespace culantro::dnn;

struct cudnnConvolutionStruct {
  int rank = 0; ///< It uses the last `rank` of the slides.
  Slides slides;
  cudnnConvolutionMode_t mode = CUDNN_CROSS_CORRELATION;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  int groups = 1;
  // Stored for the getters: products always have the full precision.
  cudnnMathType_t math = CUDNN_DEFAULT_MATH;
  cudnnReorderType_t reorder = CUDNN_DEFAULT_REORDER;
};

namespace {

std::array<int, kDimensions> outputExtents(const cudnnConvolutionStruct& convolution,
                                           const Layout& x, const Layout& w) {
  requireValid(convolution.rank > 0 && x.rank == convolution.rank + 2 && w.rank == x.rank,
               "the ranks of the input, the filter and the convolution do not match");
  requireValid(x.extents[Channel] == Index{w.extents[Channel]} * convolution.groups &&
                   w.extents[Batch] % convolution.groups == 0,
               "the filter's channels do not match the input's and the groups");
  const Grid filter(w);
  auto extents = Grid(x).extents;
  extents[Channel] = filter.extents[Batch];
  for (int d = Depth; d < kDimensions; d++)
    extents[d] = convolution.slides[d - Depth].positions(extents[d], filter.extents[d]);
  return extents;
}

void reportOutputExtents(const cudnnConvolutionStruct& convolution, const Layout& x,
                         const Layout& w, int rank, int* results) {
  requireValid(rank == x.rank, "the rank is not that of the tensor");
  reportExtents(outputExtents(convolution, x, w), rank, results);
}

/// Narrows the grid to the first group along `d`, and returns the stride between groups.
Index narrowToGroup(Grid& grid, Dimension d, int groups) {
  grid.extents[d] /= groups;
  return Index{grid.extents[d]} * grid.strides.at[d];
}

} // namespace

Correlation culantro::dnn::correlationOf(const Problem& problem) {
  const Layout &x = described(problem.x), &w = described(problem.w), &y = described(problem.y);
  const cudnnConvolutionStruct& convolution = pointee(problem.convolution);
  const auto expected = outputExtents(convolution, x, w);
  requireValid(y.rank == x.rank && Grid(y).extents == expected,
               "the output's extents do not follow from the input's");
  requireSameType(x, w);
  requireSameType(x, y);
  requireSupported((convolution.computeType == CUDNN_DATA_DOUBLE) ==
                       (x.dataType == CUDNN_DATA_DOUBLE),
                   "doubles, and only doubles, are computed in double");

  Correlation correlation{Grid(x), Grid(w), Grid(y), convolution.slides, convolution.groups};
  correlation.xGroupStride = narrowToGroup(correlation.x, Channel, convolution.groups);
  correlation.wGroupStride = narrowToGroup(correlation.w, Batch, convolution.groups);
  correlation.yGroupStride = narrowToGroup(correlation.y, Channel, convolution.groups);
  if (convolution.mode == CUDNN_CONVOLUTION) {
    Grid& filter = correlation.w;
    for (int d = Depth; d < kDimensions; d++) {
      filter.origin += Index{filter.extents[d] - 1} * filter.strides.at[d];
      filter.strides.at[d] *= -1;
    }
  }
  return correlation;
}

CULANTRO_DESCRIPTOR(Convolution)

cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int rank,
                                              const int pads[], const int strides[],
                                              const int dilations[], cudnnConvolutionMode_t mode,
                                              cudnnDataType_t computeType) {
  return guarded(__func__, [&] {
    requireKnown(mode, CUDNN_CROSS_CORRELATION, "unknown convolution mode");
    requireKnown(computeType);
    requireValid(rank > 0 && pads && strides && dilations, "the convolution has no dimensions");
    requireSupported(rank <= kSpatial, "a convolution has at most three dimensions");
    Slides slides;
    for (int d = 0; d < rank; d++) {
      requireValid(pads[d] >= 0 && strides[d] > 0 && dilations[d] > 0,
                   "a padding, a stride or a dilation is out of range");
      slides[kSpatial - rank + d] = {pads[d], strides[d], dilations[d]};
    }
    pointee(convolution).rank = rank;
    convolution->slides = slides;
    convolution->mode = mode;
    convolution->computeType = computeType;
  });
}

cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution, int padH,
                                              int padW, int strideH, int strideW, int dilationH,
                                              int dilationW, cudnnConvolutionMode_t mode,
                                              cudnnDataType_t computeType) {
  const int pads[] = {padH, padW}, strides[] = {strideH, strideW};
  const int dilations[] = {dilationH, dilationW};
  return cudnnSetConvolutionNdDescriptor(convolution, 2, pads, strides, dilations, mode,
                                         computeType);
}

cudnnStatus_t cudnnGetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution,
                                              int capacity, int* rank, int pads[], int strides[],
                                              int dilations[], cudnnConvolutionMode_t* mode,
                                              cudnnDataType_t* computeType) {
  return guarded(__func__, [&] {
    report(rank, pointee(convolution).rank);
    report(mode, convolution->mode);
    report(computeType, convolution->computeType);
    for (int d = 0; d < std::min(capacity, convolution->rank); d++) {
      const Slide& slide = convolution->slides[kSpatial - convolution->rank + d];
      if (pads) pads[d] = slide.pad;
      if (strides) strides[d] = slide.stride;
      if (dilations) dilations[d] = slide.dilation;
    }
  });
}

cudnnStatus_t cudnnGetConvolution2dDescriptor(cudnnConvolutionDescriptor_t convolution, int* padH,
                                              int* padW, int* strideH, int* strideW, int* dilationH,
                                              int* dilationW, cudnnConvolutionMode_t* mode,
                                              cudnnDataType_t* computeType) {
  return guarded(__func__, [&] {
    const auto& [depth, height, width] = pointee(convolution).slides;
    report(padH, height.pad), report(padW, width.pad);
    report(strideH, height.stride), report(strideW, width.stride);
    report(dilationH, height.dilation), report(dilationW, width.dilation);
    report(mode, convolution->mode);
    report(computeType, convolution->computeType);
  });
}

cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int groups) {
  return guarded(__func__, [&] {
    requireValid(groups > 0, "the number of groups is not positive");
    pointee(convolution).groups = groups;
  });
}

cudnnStatus_t cudnnGetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int* groups) {
  return answer(__func__, groups, [&] { return pointee(convolution).groups; });
}

cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t convolution,
                                          cudnnMathType_t math) {
  return guarded(__func__, [&] {
    requireKnown(math, CUDNN_FMA_MATH, "unknown math type");
    pointee(convolution).math = math;
  });
}

cudnnStatus_t cudnnGetConvolutionMathType(cudnnConvolutionDescriptor_t convolution,
                                          cudnnMathType_t* math) {
  return answer(__func__, math, [&] { return pointee(convolution).math; });
}

cudnnStatus_t cudnnSetConvolutionReorderType(cudnnConvolutionDescriptor_t convolution,
                                             cudnnReorderType_t reorder) {
  return guarded(__func__, [&] {
    requireKnown(reorder, CUDNN_NO_REORDER, "unknown reorder type");
    pointee(convolution).reorder = reorder;
  });
}

cudnnStatus_t cudnnGetConvolutionReorderType(cudnnConvolutionDescriptor_t convolution,
                                             cudnnReorderType_t* reorder) {
  return answer(__func__, reorder, [&] { return pointee(convolution).reorder; });
}

cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t xDesc,
                                                    cudnnFilterDescriptor_t wDesc, int rank,
                                                    int extents[]) {
  return guarded(__func__, [&] {
    reportOutputExtents(pointee(convolution), described(xDesc), described(wDesc), rank, extents);
  });
}

cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t convolution,
                                                    cudnnTensorDescriptor_t xDesc,
                                                    cudnnFilterDescriptor_t wDesc, int* n, int* c,
                                                    int* h, int* w) {
  return guarded(__func__, [&] {
    reportFourExtents({n, c, h, w}, [&](int* extents) {
      reportOutputExtents(pointee(convolution), described(xDesc), described(wDesc), 4, extents);
    });
  });
}

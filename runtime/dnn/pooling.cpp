// Pooling.
#include "runtime/dnn/launch.h"

using namespace culantro::dnn;

struct cudnnPoolingStruct {
  cudnnPoolingMode_t mode = CUDNN_POOLING_MAX;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
  int rank = 0; ///< It uses the last `rank` of the spatial dimensions.
  std::array<int, kSpatial> sizes{1, 1, 1};
  Slides slides;

  [[nodiscard]] bool takesLargest() const {
    return mode == CUDNN_POOLING_MAX || mode == CUDNN_POOLING_MAX_DETERMINISTIC;
  }
};

namespace {

constinit KernelFamily forwardKernels(layerModule, "pool");
constinit KernelFamily backwardKernels(layerModule, "poolBackward");

Grid inputFor(const cudnnPoolingStruct& pooling, const Layout& x) {
  requireValid(pooling.rank > 0 && x.rank == pooling.rank + 2,
               "the tensor's rank does not match the pooling's");
  return Grid(x);
}

void outputExtents(const cudnnPoolingStruct& pooling, const Layout& x, int rank, int* results) {
  auto extents = inputFor(pooling, x).extents;
  requireValid(rank == x.rank, "the rank is not that of the tensor");
  for (int d = 0; d < kSpatial; d++)
    extents[Depth + d] = pooling.slides[d].positions(extents[Depth + d], pooling.sizes[d]);
  reportExtents(extents, rank, results);
}

/// As in cuDNN, the output's spatial extents are the caller's choice: Caffe rounds them up.
PoolArguments argumentsFor(const cudnnPoolingStruct& pooling, const Layout& x, const Tensor& y,
                           const Blend& blend) {
  const Grid input = inputFor(pooling, x), output(y);
  requireValid(x.rank == y.rank && x.extents[Batch] == y.extents[Batch] &&
                   x.extents[Channel] == y.extents[Channel],
               "the tensors' batches or channels differ");
  requireSameType(x, y);
  PoolArguments arguments{.inputs = input.box(),
                          .outputs = output.box(),
                          .mode = pooling.takesLargest() ? CUDNN_POOLING_MAX : pooling.mode,
                          .propagateNans = pooling.nans == CUDNN_PROPAGATE_NAN,
                          .y = volumeOf(output),
                          .blend = blend};
  for (int d = Depth; d < kDimensions; d++) {
    const Slide& slide = pooling.slides[d - Depth];
    const int size = pooling.sizes[d - Depth];
    requireSupported(
        Index{output.extents[d]} * slide.stride + input.extents[d] + size + slide.pad <= INT32_MAX,
        "the windows reach too far");
    arguments.windows.sizes[d] = size;
    arguments.windows.pads[d] = slide.pad;
    arguments.windows.strides[d] = Divisor::of(slide.stride);
  }
  return arguments;
}

} // namespace

CULANTRO_DESCRIPTOR(Pooling)

cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int windows[],
                                          const int pads[], const int strides[]) {
  return guarded(__func__, [&] {
    requireKnown(mode, CUDNN_POOLING_MAX_DETERMINISTIC, "unknown pooling mode");
    requireKnown(nans);
    requireValid(rank > 0 && windows && pads && strides, "the pooling has no dimensions");
    requireSupported(rank <= kSpatial, "pooling has at most three dimensions");
    cudnnPoolingStruct settings{mode, nans, rank};
    for (int d = 0; d < rank; d++) {
      requireValid(windows[d] > 0 && pads[d] >= 0 && strides[d] > 0,
                   "a window, a padding or a stride is out of range");
      settings.sizes[kSpatial - rank + d] = windows[d];
      settings.slides[kSpatial - rank + d] = {pads[d], strides[d]};
    }
    pointee(pooling) = settings;
  });
}

cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int windowH, int windowW,
                                          int padH, int padW, int strideH, int strideW) {
  const int windows[] = {windowH, windowW}, pads[] = {padH, padW}, strides[] = {strideH, strideW};
  return cudnnSetPoolingNdDescriptor(pooling, mode, nans, 2, windows, pads, strides);
}

cudnnStatus_t cudnnGetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, int capacity,
                                          cudnnPoolingMode_t* mode, cudnnNanPropagation_t* nans,
                                          int* rank, int windows[], int pads[], int strides[]) {
  return guarded(__func__, [&] {
    report(mode, pointee(pooling).mode);
    report(nans, pooling->nans);
    report(rank, pooling->rank);
    for (int d = 0; d < std::min(capacity, pooling->rank); d++) {
      const int from = kSpatial - pooling->rank + d;
      if (windows) windows[d] = pooling->sizes[from];
      if (pads) pads[d] = pooling->slides[from].pad;
      if (strides) strides[d] = pooling->slides[from].stride;
    }
  });
}

cudnnStatus_t cudnnGetPooling2dDescriptor(cudnnPoolingDescriptor_t pooling,
                                          cudnnPoolingMode_t* mode, cudnnNanPropagation_t* nans,
                                          int* windowH, int* windowW, int* padH, int* padW,
                                          int* strideH, int* strideW) {
  return guarded(__func__, [&] {
    report(mode, pointee(pooling).mode);
    report(nans, pooling->nans);
    const auto& [depth, height, width] = pooling->slides;
    report(windowH, pooling->sizes[1]), report(windowW, pooling->sizes[2]);
    report(padH, height.pad), report(padW, width.pad);
    report(strideH, height.stride), report(strideW, width.stride);
  });
}

cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t xDesc, int rank,
                                                int extents[]) {
  return guarded(__func__,
                 [&] { outputExtents(pointee(pooling), described(xDesc), rank, extents); });
}

cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t pooling,
                                                cudnnTensorDescriptor_t xDesc, int* n, int* c,
                                                int* h, int* w) {
  return guarded(__func__, [&] {
    reportFourExtents({n, c, h, w}, [&](int* extents) {
      outputExtents(pointee(pooling), described(xDesc), 4, extents);
    });
  });
}

cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                  const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                  const void* beta, cudnnTensorDescriptor_t yDesc, void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, xDesc, x), output(stream, yDesc, y);
    PoolArguments arguments =
        argumentsFor(pointee(pooling), input, output, blendFor(output, alpha, beta));
    arguments.x = volumeOf(Grid(input));
    launchEach(forwardKernels, stream, input.computeType(), output.count(), arguments);
  });
}

// The largest elements are found again in x, so y is not needed; and an average needs neither.
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                   const void* alpha, cudnnTensorDescriptor_t yDesc, const void*,
                                   cudnnTensorDescriptor_t dyDesc, const void* dy,
                                   cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                   cudnnTensorDescriptor_t dxDesc, void* dx) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor gradient(stream, dyDesc, dy), result(stream, dxDesc, dx);
    PoolArguments arguments =
        argumentsFor(pointee(pooling), result, gradient, blendFor(result, alpha, beta));
    arguments.dx = volumeOf(Grid(result));
    if (pooling->takesLargest()) {
      requireAlike(described(xDesc), result);
      requireAlike(described(yDesc), gradient);
      arguments.x = volumeOf(Grid(Tensor(stream, xDesc, x)));
    }
    launchEach(backwardKernels, stream, result.computeType(), result.count(), arguments);
  });
}

// Local response normalisation across channels, and divisive normalisation within one.
#include "runtime/dnn/launch.h"

using namespace culantro;
using namespace culantro::dnn;

struct cudnnLRNStruct {
  unsigned window = 5;
  double scale = 1e-4;
  double power = 0.75;
  double bias = 2;
};

namespace {

constinit KernelFamily forwardKernels(layerModule, "respond");
constinit KernelFamily backwardKernels(layerModule, "respondBackward");

/// The window lies along the dimensions from `first` to `last`.
ResponseArguments argumentsFor(const cudnnLRNStruct& lrn, int first, int last, const Tensor& x,
                               const Tensor& result, const Blend& blend) {
  requireAlike(x, result);
  requireValid(x.rank == result.rank, "the tensors' ranks differ");
  const Grid output(result);
  ResponseArguments arguments{.box = output.box(),
                              .power = lrn.power,
                              .bias = lrn.bias,
                              .x = volumeOf(Grid(x)),
                              .result = volumeOf(output),
                              .blend = blend};
  double scale = lrn.scale;
  for (int d = first; d <= last; d++) {
    arguments.windows.sizes[d] = static_cast<int>(lrn.window);
    arguments.windows.pads[d] = static_cast<int>(lrn.window - 1) / 2;
    scale /= lrn.window;
  }
  arguments.scale = scale;
  return arguments;
}

ResponseArguments acrossChannels(const cudnnLRNStruct& lrn, const cudnnLRNMode_t& mode,
                                 const Tensor& x, const Tensor& result, const Blend& blend) {
  requireKnown(mode, CUDNN_LRN_CROSS_CHANNEL_DIM1, "unknown normalisation mode");
  return argumentsFor(lrn, Channel, Channel, x, result, blend);
}

ResponseArguments withinChannel(Stream stream, const cudnnLRNStruct& lrn,
                                const cudnnDivNormMode_t& mode, const Tensor& x, const void* means,
                                const Tensor& result, const Blend& blend) {
  requireKnown(mode, CUDNN_DIVNORM_PRECOMPUTED_MEANS, "unknown normalisation mode");
  const int first = std::max<int>(Depth, kDimensions + Depth - x.rank);
  ResponseArguments arguments = argumentsFor(lrn, first, Width, x, result, blend);
  if (means) arguments.means = Tensor(stream, &x, means).operand;
  return arguments;
}

void backward(Stream stream, const Tensor& x, const Tensor& dy, ResponseArguments arguments) {
  requireAlike(x, dy);
  requireValid(x.rank == dy.rank, "the tensors' ranks differ");
  const Type type = x.computeType();
  const core::Scratch weights(x.count() * blas::sizeOf(type), stream);
  const Layout layout =
      x.packed(arguments.box.channelsLast ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW);
  arguments.dy = volumeOf(Grid(dy));
  arguments.weights = {{weights.get(), type}, Grid(layout).strides};
  launchEach(forwardKernels, stream, type, x.count(), arguments);
  launchEach(backwardKernels, stream, type, x.count(), arguments);
}

} // namespace

CULANTRO_DESCRIPTOR(LRN)

cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t lrn, unsigned window, double scale,
                                    double power, double bias) {
  return guarded(__func__, [&] {
    requireValid(window >= CUDNN_LRN_MIN_N && window <= CUDNN_LRN_MAX_N &&
                     power >= CUDNN_LRN_MIN_BETA && bias >= CUDNN_LRN_MIN_K,
                 "the window, the power or the bias is out of range");
    pointee(lrn) = {window, scale, power, bias};
  });
}

cudnnStatus_t cudnnGetLRNDescriptor(cudnnLRNDescriptor_t lrn, unsigned* window, double* scale,
                                    double* power, double* bias) {
  return guarded(__func__, [&] {
    report(window, pointee(lrn).window);
    report(scale, lrn->scale);
    report(power, lrn->power);
    report(bias, lrn->bias);
  });
}

cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t lrn,
                                          cudnnLRNMode_t mode, const void* alpha,
                                          cudnnTensorDescriptor_t xDesc, const void* x,
                                          const void* beta, cudnnTensorDescriptor_t yDesc,
                                          void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, xDesc, x), result(stream, yDesc, y);
    launchEach(forwardKernels, stream, input.computeType(), input.count(),
               acrossChannels(pointee(lrn), mode, input, result, blendFor(result, alpha, beta)));
  });
}

cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t lrn,
                                           cudnnLRNMode_t mode, const void* alpha,
                                           cudnnTensorDescriptor_t yDesc, const void*,
                                           cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           cudnnTensorDescriptor_t xDesc, const void* x,
                                           const void* beta, cudnnTensorDescriptor_t dxDesc,
                                           void* dx) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, xDesc, x), result(stream, dxDesc, dx);
    requireAlike(described(yDesc), input);
    backward(stream, input, {stream, dyDesc, dy},
             acrossChannels(pointee(lrn), mode, input, result, blendFor(result, alpha, beta)));
  });
}

cudnnStatus_t cudnnDivisiveNormalizationForward(cudnnHandle_t handle, cudnnLRNDescriptor_t lrn,
                                                cudnnDivNormMode_t mode, const void* alpha,
                                                cudnnTensorDescriptor_t xDesc, const void* x,
                                                const void* means, void*, void*, const void* beta,
                                                cudnnTensorDescriptor_t yDesc, void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, xDesc, x), result(stream, yDesc, y);
    launchEach(forwardKernels, stream, input.computeType(), input.count(),
               withinChannel(stream, pointee(lrn), mode, input, means, result,
                             blendFor(result, alpha, beta)));
  });
}

cudnnStatus_t cudnnDivisiveNormalizationBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t lrn,
                                                 cudnnDivNormMode_t mode, const void* alpha,
                                                 cudnnTensorDescriptor_t xDesc, const void* x,
                                                 const void* means, const void* dy, void*, void*,
                                                 const void* beta, cudnnTensorDescriptor_t dxDesc,
                                                 void* dx, void* dMeans) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, xDesc, x), result(stream, dxDesc, dx);
    ResponseArguments arguments = withinChannel(stream, pointee(lrn), mode, input, means, result,
                                                blendFor(result, alpha, beta));
    if (dMeans) arguments.dMeans = Tensor(stream, dxDesc, dMeans).operand;
    backward(stream, input, {stream, xDesc, dy}, arguments);
  });
}

// Activations and softmax.
#include "runtime/dnn/activations.h"

#include "runtime/dnn/launch.h"

namespace culantro::dnn {
namespace {

constinit KernelFamily forwardKernels(layerModule, "activate");
constinit KernelFamily backwardKernels(layerModule, "activateBackward");
constinit KernelFamily softmaxKernels(layerModule, "softmax");
constinit KernelFamily softmaxBackwardKernels(layerModule, "softmaxBackward");

/// With `dy`, the gradient. The fast algorithm is the accurate one, which cannot overflow.
void softmax(Stream stream, const cudnnSoftmaxAlgorithm_t& algorithm,
             const cudnnSoftmaxMode_t& mode, const Tensor& x, const Tensor* dy,
             const Tensor& result, const Blend& blend) {
  requireKnown(algorithm, CUDNN_SOFTMAX_LOG, "unknown softmax algorithm");
  requireKnown(mode, CUDNN_SOFTMAX_MODE_CHANNEL, "unknown softmax mode");
  requireAlike(x, result);
  if (dy) requireAlike(x, *dy);
  Extents kept = x.extents;
  for (int d = Channel; d < CUDNN_DIM_MAX; d++)
    if (d == Channel || mode == CUDNN_SOFTMAX_MODE_INSTANCE) kept[d] = 1;
  const SoftmaxArguments arguments{linesOf(stream, kept, {&x, &result, dy}, Splitting::Never),
                                   algorithm == CUDNN_SOFTMAX_LOG,
                                   x.operand,
                                   result.operand,
                                   dy ? dy->operand : Operand{},
                                   blend};
  launchTeams(dy ? softmaxBackwardKernels : softmaxKernels, stream, x.computeType(),
              arguments.lines.teams, arguments);
}

} // namespace

Activation activationOf(const cudnnActivationStruct* descriptor) {
  const auto [mode, nans, coefficient, swishBeta] = pointee(descriptor);
  return {mode, nans == CUDNN_PROPAGATE_NAN,
          mode == CUDNN_ACTIVATION_SWISH ? swishBeta : coefficient};
}

void activate(Stream stream, const Activation& activation, const Tensor& x, const Tensor& y,
              const Blend& blend) {
  requireAlike(x, y);
  launchElements(
      forwardKernels, stream, {&y, &x},
      ActivationArguments{
          .activation = activation, .result = y.operand, .x = x.operand, .blend = blend});
}

void activateBackward(Stream stream, const Activation& activation, const Tensor& x, const Tensor& y,
                      const Tensor& dy, const Tensor& dx, const Blend& blend) {
  for (const Tensor* input : {&x, &y, &dy}) requireAlike(*input, dx);
  launchElements(
      backwardKernels, stream, {&dx, &x, &y, &dy},
      ActivationArguments{{}, activation, dx.operand, x.operand, y.operand, dy.operand, blend});
}

} // namespace culantro::dnn

using namespace culantro::dnn;

CULANTRO_DESCRIPTOR(Activation)

cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t activation,
                                           cudnnActivationMode_t mode, cudnnNanPropagation_t nans,
                                           double coefficient) {
  return guarded(__func__, [&] {
    requireKnown(mode, CUDNN_ACTIVATION_SWISH, "unknown activation");
    requireKnown(nans);
    pointee(activation) = {mode, nans, coefficient, pointee(activation).swishBeta};
  });
}

cudnnStatus_t cudnnGetActivationDescriptor(cudnnActivationDescriptor_t activation,
                                           cudnnActivationMode_t* mode, cudnnNanPropagation_t* nans,
                                           double* coefficient) {
  return guarded(__func__, [&] {
    report(mode, pointee(activation).mode);
    report(nans, activation->nans);
    report(coefficient, activation->coefficient);
  });
}

cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation,
                                                    double swishBeta) {
  return guarded(__func__, [&] { pointee(activation).swishBeta = swishBeta; });
}

cudnnStatus_t cudnnGetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t activation,
                                                    double* swishBeta) {
  return answer(__func__, swishBeta, [&] { return pointee(activation).swishBeta; });
}

cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                     const void* alpha, cudnnTensorDescriptor_t xDesc,
                                     const void* x, const void* beta, cudnnTensorDescriptor_t yDesc,
                                     void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    activate(stream, activationOf(activation), {stream, xDesc, x}, {stream, yDesc, y},
             blendFor(described(yDesc), alpha, beta));
  });
}

cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t activation,
                                      const void* alpha, cudnnTensorDescriptor_t yDesc,
                                      const void* y, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                      cudnnTensorDescriptor_t xDesc, const void* x,
                                      const void* beta, cudnnTensorDescriptor_t dxDesc, void* dx) {
  return enter(__func__, handle, [&](Stream stream) {
    activateBackward(stream, activationOf(activation), {stream, xDesc, x}, {stream, yDesc, y},
                     {stream, dyDesc, dy}, {stream, dxDesc, dx},
                     blendFor(described(dxDesc), alpha, beta));
  });
}

cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                  cudnnSoftmaxMode_t mode, const void* alpha,
                                  cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                  cudnnTensorDescriptor_t yDesc, void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    softmax(stream, algorithm, mode, {stream, xDesc, x}, nullptr, {stream, yDesc, y},
            blendFor(described(yDesc), alpha, beta));
  });
}

cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm,
                                   cudnnSoftmaxMode_t mode, const void* alpha,
                                   cudnnTensorDescriptor_t yDesc, const void* y,
                                   cudnnTensorDescriptor_t dyDesc, const void* dy, const void* beta,
                                   cudnnTensorDescriptor_t dxDesc, void* dx) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor gradient(stream, dyDesc, dy);
    softmax(stream, algorithm, mode, {stream, yDesc, y}, &gradient, {stream, dxDesc, dx},
            blendFor(gradient, alpha, beta));
  });
}

// Batch normalisation. A "channel" is whatever has its own mean: in per-activation mode, a position
// in a channel.
#include "runtime/dnn/activations.h"
#include "runtime/dnn/launch.h"

using namespace culantro;
using namespace culantro::dnn;

namespace {

constinit KernelFamily momentKernels(layerModule, "moments");
constinit KernelFamily forwardKernels(layerModule, "normalize");
constinit KernelFamily channelGradientKernels(layerModule, "channelGradients");
constinit KernelFamily backwardKernels(layerModule, "normalizeBackward");

Layout channelsOf(const Layout& x, const cudnnBatchNormMode_t& mode) {
  requireKnown(mode, CUDNN_BATCHNORM_SPATIAL_PERSISTENT, "unknown batch normalisation mode");
  Layout channels = x;
  channels.dataType = x.computeType() == CUDA_R_64F ? CUDNN_DATA_DOUBLE : CUDNN_DATA_FLOAT;
  for (int d = 0; d < CUDNN_DIM_MAX; d++)
    if (d == Batch || (d > Channel && mode != CUDNN_BATCHNORM_PER_ACTIVATION))
      channels.extents[d] = 1;
  return channels.packed();
}

Activation fusedActivation(const cudnnBatchNormOps_t& ops, cudnnActivationDescriptor_t descriptor) {
  requireKnown(ops, CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION,
               "unknown batch normalisation operations");
  if (ops == CUDNN_BATCHNORM_OPS_BN) return {};
  const Activation activation = activationOf(descriptor);
  requireSupported(activation.mode == CUDNN_ACTIVATION_RELU ||
                       activation.mode == CUDNN_ACTIVATION_IDENTITY,
                   "batch normalisation fuses only ReLU");
  return activation;
}

/// One call. Its arguments are all checked and given to it before any step that launches.
class BatchNorm {
public:
  BatchNorm(Stream stream, const cudnnBatchNormMode_t& mode, const Tensor& x,
            const Layout* parameters, const void* scale, double epsilon)
      : stream_(stream), x_(x), parameters_(described(parameters)) {
    requireAlike(parameters_, channelsOf(x, mode));
    requireValid(epsilon >= CUDNN_BN_MIN_EPSILON, "epsilon is negative");
    arrays_.scale = array(scale).data;
    arrays_.epsilon = epsilon;
  }

  [[nodiscard]] Operand array(const void* data) const {
    return Tensor(stream_, &parameters_, data).operand;
  }

  /// A tensor that is shaped like x.
  [[nodiscard]] Tensor tensor(const Layout* descriptor, const void* data) const {
    requireAlike(described(descriptor), x_);
    return {stream_, descriptor, data};
  }

  void useBias(const void* bias) { arrays_.bias = array(bias).data; }

  void useEstimates(const void* mean, const void* variance) {
    arrays_.mean = array(mean).data;
    arrays_.variance = array(variance).data;
  }

  /// Where the batch's statistics are kept. Returns false if the caller has no place for them.
  bool useSaved(const void* mean, const void* inverseDeviation) {
    if (!mean && !inverseDeviation) return false;
    arrays_.mean = array(mean).data;
    arrays_.inverseDeviation = array(inverseDeviation).data;
    return true;
  }

  void measure(void* runningMean = nullptr, void* runningVariance = nullptr, double weight = 0) {
    MomentArguments arguments{.x = x_.operand, .runningBlend = {weight, 1 - weight}};
    if (runningMean) arguments.runningMean = array(runningMean);
    if (runningVariance) arguments.runningVariance = array(runningVariance);
    if (!arrays_.mean) allocatePair(statistics_, arrays_.mean, arrays_.inverseDeviation);
    arguments.channels = arrays_;
    launchReduction(momentKernels, stream_, parameters_.extents, {&x_, &parameters_}, arguments);
  }

  void forward(const Tensor& y, const Blend& blend, const Tensor* addend = nullptr,
               const Activation& activation = {}) const {
    launchElements(forwardKernels, stream_, {&y, &parameters_, &x_, addend},
                   NormalizeArguments{.result = y.operand,
                                      .x = x_.operand,
                                      .other = addend ? addend->operand : Operand{},
                                      .channels = arrays_,
                                      .activation = activation,
                                      .blend = blend});
  }

  /// `gradients` has dScale, dBias and their blend.
  void backward(const Tensor& dy, const Tensor& dx, const Blend& blend,
                ChannelGradientArguments gradients) {
    allocatePair(sums_, arrays_.dySum, arrays_.productSum);
    gradients.x = x_.operand;
    gradients.dy = dy.operand;
    gradients.channels = arrays_;
    launchReduction(channelGradientKernels, stream_, parameters_.extents, {&x_, &parameters_, &dy},
                    gradients);
    launchElements(
        backwardKernels, stream_, {&dx, &parameters_, &x_, &dy},
        NormalizeArguments{.result = dx.operand,
                           .x = x_.operand,
                           .other = dy.operand,
                           .channels = arrays_,
                           .inverseCount = double(parameters_.count()) / double(x_.count()),
                           .blend = blend});
  }

private:
  void allocatePair(std::optional<core::Scratch>& memory, void*& first, void*& second) const {
    memory.emplace(2 * parameters_.bytes(), stream_);
    first = memory->get();
    second = memory->get<char>() + parameters_.bytes();
  }

  Stream stream_;
  Tensor x_;
  Layout parameters_;
  ChannelArrays arrays_;
  std::optional<core::Scratch> statistics_, sums_;
};

/// No pass needs the caller's workspace or reserve space.
cudnnStatus_t needNoSpace(const char* function, cudnnHandle_t handle,
                          const cudnnBatchNormMode_t& mode, const cudnnBatchNormOps_t& ops,
                          cudnnActivationDescriptor_t activation, const Layout* x, size_t* bytes) {
  return enter(function, handle, [&](Stream) {
    channelsOf(described(x), mode);
    fusedActivation(ops, activation);
    pointee(bytes) = 0;
  });
}

} // namespace

cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t parameterDesc,
                                            cudnnTensorDescriptor_t xDesc,
                                            cudnnBatchNormMode_t mode) {
  return guarded(__func__, [&] { pointee(parameterDesc) = {channelsOf(described(xDesc), mode)}; });
}

cudnnStatus_t cudnnBatchNormalizationForwardInference(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta,
    cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t yDesc, void* y,
    cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias, const void* mean,
    const void* variance, double epsilon) {
  return enter(__func__, handle, [&](Stream stream) {
    BatchNorm norm(stream, mode, {stream, xDesc, x}, parameterDesc, scale, epsilon);
    norm.useBias(bias);
    norm.useEstimates(mean, variance);
    norm.forward(norm.tensor(yDesc, y), blendFor(*xDesc, alpha, beta));
  });
}

cudnnStatus_t cudnnBatchNormalizationForwardTrainingEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* alpha,
    const void* beta, cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t zDesc,
    const void* z, cudnnTensorDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t parameterDesc,
    const void* scale, const void* bias, double averageFactor, void* runningMean,
    void* runningVariance, double epsilon, void* savedMean, void* savedInverseDeviation,
    cudnnActivationDescriptor_t activation, void*, size_t, void*, size_t) {
  return enter(__func__, handle, [&](Stream stream) {
    BatchNorm norm(stream, mode, {stream, xDesc, x}, parameterDesc, scale, epsilon);
    const Tensor result = norm.tensor(yDesc, y);
    const Blend blend = blendFor(result, alpha, beta);
    const Activation fused = fusedActivation(ops, activation);
    std::optional<Tensor> addend;
    if (ops == CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION) addend = norm.tensor(zDesc, z);
    norm.useBias(bias);
    norm.useSaved(savedMean, savedInverseDeviation);

    norm.measure(runningMean, runningVariance, averageFactor);
    norm.forward(result, blend, addend ? &*addend : nullptr, fused);
  });
}

cudnnStatus_t cudnnBatchNormalizationForwardTraining(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta,
    cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t yDesc, void* y,
    cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias,
    double averageFactor, void* runningMean, void* runningVariance, double epsilon, void* savedMean,
    void* savedInverseDeviation) {
  return cudnnBatchNormalizationForwardTrainingEx(
      handle, mode, CUDNN_BATCHNORM_OPS_BN, alpha, beta, xDesc, x, nullptr, nullptr, yDesc, y,
      parameterDesc, scale, bias, averageFactor, runningMean, runningVariance, epsilon, savedMean,
      savedInverseDeviation, nullptr, nullptr, 0, nullptr, 0);
}

cudnnStatus_t cudnnBatchNormalizationBackwardEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* dataAlpha,
    const void* dataBeta, const void* parameterAlpha, const void* parameterBeta,
    cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t yDesc, const void* y,
    cudnnTensorDescriptor_t dyDesc, const void* dy, cudnnTensorDescriptor_t dzDesc, void* dz,
    cudnnTensorDescriptor_t dxDesc, void* dx, cudnnTensorDescriptor_t parameterDesc,
    const void* scale, const void*, void* dScale, void* dBias, double epsilon,
    const void* savedMean, const void* savedInverseDeviation,
    cudnnActivationDescriptor_t activation, void*, size_t, void*, size_t) {
  return enter(__func__, handle, [&](Stream stream) {
    BatchNorm norm(stream, mode, {stream, xDesc, x}, parameterDesc, scale, epsilon);
    Tensor gradient = norm.tensor(dyDesc, dy);
    const Tensor result = norm.tensor(dxDesc, dx);
    const Blend blend = blendFor(result, dataAlpha, dataBeta);
    const ChannelGradientArguments gradients{.dScale = norm.array(dScale),
                                             .dBias = norm.array(dBias),
                                             .blend =
                                                 blendFor(result, parameterAlpha, parameterBeta)};
    const Activation fused = fusedActivation(ops, activation);
    const bool saved = norm.useSaved(savedMean, savedInverseDeviation);

    // The gradient before the activation is also that of the addend.
    std::optional<core::Scratch> memory;
    if (ops != CUDNN_BATCHNORM_OPS_BN) {
      const Tensor output = norm.tensor(yDesc, y);
      const Tensor inner =
          ops == CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION
              ? norm.tensor(dzDesc, dz)
              : norm.tensor(dyDesc, memory.emplace(gradient.bytes(), stream).get());
      activateBackward(stream, fused, output, output, gradient, inner);
      gradient = inner;
    }
    if (!saved) norm.measure();
    norm.backward(gradient, result, blend, gradients);
  });
}

cudnnStatus_t cudnnBatchNormalizationBackward(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* dataAlpha, const void* dataBeta,
    const void* parameterAlpha, const void* parameterBeta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t dyDesc, const void* dy, cudnnTensorDescriptor_t dxDesc,
    void* dx, cudnnTensorDescriptor_t parameterDesc, const void* scale, void* dScale, void* dBias,
    double epsilon, const void* savedMean, const void* savedInverseDeviation) {
  return cudnnBatchNormalizationBackwardEx(
      handle, mode, CUDNN_BATCHNORM_OPS_BN, dataAlpha, dataBeta, parameterAlpha, parameterBeta,
      xDesc, x, nullptr, nullptr, dyDesc, dy, nullptr, nullptr, dxDesc, dx, parameterDesc, scale,
      nullptr, dScale, dBias, epsilon, savedMean, savedInverseDeviation, nullptr, nullptr, 0,
      nullptr, 0);
}

cudnnStatus_t cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops,
    cudnnTensorDescriptor_t xDesc, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, cudnnActivationDescriptor_t activation, size_t* bytes) {
  return needNoSpace(__func__, handle, mode, ops, activation, xDesc, bytes);
}

cudnnStatus_t cudnnGetBatchNormalizationBackwardExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops,
    cudnnTensorDescriptor_t xDesc, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnTensorDescriptor_t, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
    cudnnActivationDescriptor_t activation, size_t* bytes) {
  return needNoSpace(__func__, handle, mode, ops, activation, xDesc, bytes);
}

cudnnStatus_t cudnnGetBatchNormalizationTrainingExReserveSpaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t xDesc, size_t* bytes) {
  return needNoSpace(__func__, handle, mode, ops, activation, xDesc, bytes);
}

// The three passes of a convolution.
#include "runtime/dnn/convolution.h"

#include "runtime/dnn/activations.h"
#include "runtime/dnn/tensor_operations.h"

#include <numeric>
#include <vector>

namespace culantro::dnn {
namespace {

/// Narrows `phase` along `d` to the elements of dx at first, first + stride and so on. Only some
/// taps reach them, and those, read backwards, make a correlation of stride 1. False if there are
/// none.
bool narrowToPhase(Correlation& phase, int d, const Slide& slide, int first) {
  const int common = std::gcd(slide.stride, slide.dilation), tapStep = slide.stride / common;
  const auto distance = [&](int tap) { return first + slide.pad - tap * slide.dilation; };
  int last = phase.w.extents[d] - 1;
  while (last >= 0 && distance(last) % slide.stride != 0) last--;
  if (last < 0) return false;

  const auto narrow = [&](Grid& grid, int from, int count, int step) {
    grid.origin += Index{from} * grid.strides.at[d];
    grid.extents[d] = count;
    if (count > 1) grid.strides.at[d] *= step;
  };
  narrow(phase.w, last, last / tapStep + 1, -tapStep);
  narrow(phase.y, first, (phase.y.extents[d] - first - 1) / slide.stride + 1, slide.stride);
  phase.slides[d - Depth] = {-distance(last) / slide.stride, 1, slide.dilation / common};
  return true;
}

/// The correlations that compute dx from dy. They leave out the elements that no tap reaches.
std::vector<Correlation> phasesOf(const Correlation& forward) {
  Correlation reverse = forward;
  std::swap(reverse.x, reverse.y);
  std::swap(reverse.xGroupStride, reverse.yGroupStride);
  std::swap(reverse.w.extents[Batch], reverse.w.extents[Channel]);
  std::swap(reverse.w.strides.at[Batch], reverse.w.strides.at[Channel]);

  std::vector phases{reverse};
  for (int d = Depth; d < kDimensions; d++) {
    const Slide& slide = forward.slides[d - Depth];
    std::vector<Correlation> narrower;
    for (const Correlation& whole : phases)
      for (int first = 0; first < std::min(slide.stride, forward.x.extents[d]); first++)
        if (Correlation phase = whole; narrowToPhase(phase, d, slide, first))
          narrower.push_back(phase);
    phases = std::move(narrower);
  }
  return phases;
}

Index coverageOf(const std::vector<Correlation>& phases) {
  Index elements = 0;
  for (const Correlation& phase : phases) elements += Index{phase.y.box().count} * phase.groups;
  return elements;
}

Blend blendOf(const Layout* result, const void* alpha, const void* beta) {
  return blendFor(described(result), alpha, beta);
}

} // namespace

void convolve(Stream stream, const Problem& problem, int algorithm, const Buffers& buffers,
              Epilogue epilogue) {
  const Pass pass = problem.pass;
  Correlation whole = correlationOf(problem);
  const Tensor x(stream, problem.x, buffers.x), w(stream, problem.w, buffers.w);
  const Tensor y(stream, problem.y, buffers.y);
  whole.x.operand = x.operand, whole.w.operand = w.operand, whole.y.operand = y.operand;
  epilogue.result = (pass == Pass::Forward ? y : pass == Pass::InputGradient ? x : w).operand;
  if (!epilogue.prior.data) epilogue.prior = epilogue.result;

  const Method method = methodOf(pass, whole, algorithm);
  if (const size_t needed = workspaceFor(method, whole); needed > 0) {
    requireValid(buffers.workspaceBytes >= needed, "the workspace is too small");
    checkedMemory(stream, buffers.workspace, needed);
  }
  const auto correlate = [&](const Correlation& part) {
    if (method == Method::Winograd)
      correlateByWinograd(stream, part, pass == Pass::FilterGradient, epilogue, buffers.workspace);
    else
      correlateImplicitly(stream, part, pass == Pass::FilterGradient, epilogue);
  };
  if (pass != Pass::InputGradient) return correlate(whole);

  const std::vector<Correlation> phases = phasesOf(whole);
  if (coverageOf(phases) < x.count()) {
    Number& beta = epilogue.blend.beta;
    if (beta.wide != 1) rescale(stream, x, beta);
    beta = beta.wide == 0 ? 0 : 1;
  }
  for (const Correlation& phase : phases) correlate(phase);
}

} // namespace culantro::dnn

using namespace culantro::dnn;

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void* alpha,
                                      cudnnTensorDescriptor_t xDesc, const void* x,
                                      cudnnFilterDescriptor_t wDesc, const void* w,
                                      cudnnConvolutionDescriptor_t convolution,
                                      cudnnConvolutionFwdAlgo_t algorithm, void* workspace,
                                      size_t workspaceBytes, const void* beta,
                                      cudnnTensorDescriptor_t yDesc, void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    convolve(stream, {Pass::Forward, xDesc, wDesc, yDesc, convolution}, algorithm,
             {x, w, y, workspace, workspaceBytes}, {.blend = blendOf(yDesc, alpha, beta)});
  });
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void* alpha,
                                           cudnnFilterDescriptor_t wDesc, const void* w,
                                           cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           cudnnConvolutionDescriptor_t convolution,
                                           cudnnConvolutionBwdDataAlgo_t algorithm, void* workspace,
                                           size_t workspaceBytes, const void* beta,
                                           cudnnTensorDescriptor_t dxDesc, void* dx) {
  return enter(__func__, handle, [&](Stream stream) {
    convolve(stream, {Pass::InputGradient, dxDesc, wDesc, dyDesc, convolution}, algorithm,
             {dx, w, dy, workspace, workspaceBytes}, {.blend = blendOf(dxDesc, alpha, beta)});
  });
}

cudnnStatus_t cudnnConvolutionBackwardFilter(
    cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
    cudnnTensorDescriptor_t dyDesc, const void* dy, cudnnConvolutionDescriptor_t convolution,
    cudnnConvolutionBwdFilterAlgo_t algorithm, void* workspace, size_t workspaceBytes,
    const void* beta, cudnnFilterDescriptor_t dwDesc, void* dw) {
  return enter(__func__, handle, [&](Stream stream) {
    convolve(stream, {Pass::FilterGradient, xDesc, dwDesc, dyDesc, convolution}, algorithm,
             {x, dw, dy, workspace, workspaceBytes}, {.blend = blendOf(dwDesc, alpha, beta)});
  });
}

cudnnStatus_t cudnnConvolutionBiasActivationForward(
    cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
    cudnnFilterDescriptor_t wDesc, const void* w, cudnnConvolutionDescriptor_t convolution,
    cudnnConvolutionFwdAlgo_t algorithm, void* workspace, size_t workspaceBytes, const void* zScale,
    cudnnTensorDescriptor_t zDesc, const void* z, cudnnTensorDescriptor_t biasDesc,
    const void* bias, cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t yDesc,
    void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor result(stream, yDesc, y), addend(stream, zDesc, z), biases(stream, biasDesc, bias);
    requireAlike(addend, result);
    for (int d = 0; d < result.rank; d++)
      requireSupported(result.extents[d] == 1 || addend.strides[d] == result.strides[d],
                       "z must be laid out as y");
    requireValid(biases.extents[Channel] == result.extents[Channel] &&
                     biases.count() == result.extents[Channel] &&
                     biases.computeType() == result.computeType(),
                 "the bias must have one value per channel, in the output's precision");
    const Activation fused = activationOf(activation);
    const bool rectify = fused.mode == CUDNN_ACTIVATION_RELU;
    convolve(stream, {Pass::Forward, xDesc, wDesc, yDesc, convolution}, algorithm,
             {x, w, y, workspace, workspaceBytes},
             {.prior = addend.operand,
              .blend = blendFor(result, alpha, zScale),
              .bias = biases.operand,
              .biasStride = static_cast<unsigned>(biases.strides[Channel]),
              .rectify = rectify,
              .propagateNans = fused.propagateNans});
    if (!rectify && fused.mode != CUDNN_ACTIVATION_IDENTITY)
      activate(stream, fused, result, result);
  });
}

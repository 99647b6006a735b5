#include "runtime/dnn/graph/convolution_graph.h"

#include <algorithm>
#include <cfloat>

namespace culantro::dnn {
namespace {

using Name = Descriptor::Name;
constexpr auto kTensor = CUDNN_BACKEND_TENSOR_DESCRIPTOR;

/// Throws what a function of the descriptor API reported.
void check(cudnnStatus_t status) {
  if (status == CUDNN_STATUS_SUCCESS) return;
  char why[256];
  cudnnGetLastErrorString(why, sizeof why);
  requireValid(CUDNN_STATUS_CATEGORY(status) != CUDNN_STATUS_BAD_PARAM, why);
  requireSupported(CUDNN_STATUS_CATEGORY(status) != CUDNN_STATUS_NOT_SUPPORTED, why);
  throw core::Error(core::Status::LaunchFailed, why);
}

void requirePattern(bool condition) {
  requireSupported(condition, "only a graph of one convolution, which may be followed by an "
                              "addend, a bias and an activation, is supported");
}

std::vector<int> integers(const Descriptor& descriptor, Name name) {
  std::vector<int> narrow;
  for (const int64_t value : descriptor.list<int64_t>(name, CUDNN_TYPE_INT64)) {
    narrow.push_back(static_cast<int>(value));
    requireSupported(narrow.back() == value, "a size does not fit in 32 bits");
  }
  return narrow;
}

struct PassAttributes {
  cudnnBackendDescriptorType_t kind;
  Pass pass;
  Name alpha, beta, convolution, x, w, y;
};

#define PASS(kind, pass, name, x, w, y)                                                            \
  {CUDNN_BACKEND_OPERATION_CONVOLUTION_##kind##_DESCRIPTOR,                                        \
   Pass::pass,                                                                                     \
   CUDNN_ATTR_OPERATION_CONVOLUTION_##name##_ALPHA,                                                \
   CUDNN_ATTR_OPERATION_CONVOLUTION_##name##_BETA,                                                 \
   CUDNN_ATTR_OPERATION_CONVOLUTION_##name##_CONV_DESC,                                            \
   CUDNN_ATTR_OPERATION_CONVOLUTION_##name##_##x,                                                  \
   CUDNN_ATTR_OPERATION_CONVOLUTION_##name##_##w,                                                  \
   CUDNN_ATTR_OPERATION_CONVOLUTION_##name##_##y}
constexpr PassAttributes kPasses[] = {
    PASS(FORWARD, Forward, FORWARD, X, W, Y),
    PASS(BACKWARD_DATA, InputGradient, BWD_DATA, DX, W, DY),
    PASS(BACKWARD_FILTER, FilterGradient, BWD_FILTER, X, DW, DY),
};
#undef PASS

const Descriptor& functionOf(const Descriptor& operation) {
  return operation.child(CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR,
                         CUDNN_BACKEND_POINTWISE_DESCRIPTOR);
}

int modeOf(const Descriptor& function) {
  return function.one<int>(CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE);
}

cudnnActivationMode_t activationModeOf(const Descriptor& function) {
  switch (modeOf(function)) {
  case CUDNN_POINTWISE_IDENTITY: return CUDNN_ACTIVATION_IDENTITY;
  case CUDNN_POINTWISE_TANH_FWD: return CUDNN_ACTIVATION_TANH;
  case CUDNN_POINTWISE_SIGMOID_FWD: return CUDNN_ACTIVATION_SIGMOID;
  case CUDNN_POINTWISE_ELU_FWD: return CUDNN_ACTIVATION_ELU;
  default:
    requirePattern(modeOf(function) == CUDNN_POINTWISE_RELU_FWD &&
                   function.real(CUDNN_ATTR_POINTWISE_RELU_LOWER_CLIP, 0) == 0 &&
                   function.real(CUDNN_ATTR_POINTWISE_RELU_LOWER_CLIP_SLOPE, 0) == 0 &&
                   function.real(CUDNN_ATTR_POINTWISE_RELU_UPPER_CLIP, FLT_MAX) >= FLT_MAX);
    return CUDNN_ACTIVATION_RELU;
  }
}

/// A scaling factor as the descriptor API takes it for `tensor`.
class Factor {
public:
  Factor(const Layout& tensor, double value)
      : isWide_(tensor.dataType == CUDNN_DATA_DOUBLE), wide_(value),
        narrow_(static_cast<float>(value)) {}
  [[nodiscard]] const void* get() const {
    return isWide_ ? static_cast<const void*>(&wide_) : &narrow_;
  }

private:
  bool isWide_;
  double wide_;
  float narrow_;
};

} // namespace

cudnnTensorStruct layoutOf(const Descriptor& tensor) {
  const std::vector<int> extents = integers(tensor, CUDNN_ATTR_TENSOR_DIMENSIONS);
  const std::vector<int> strides = integers(tensor, CUDNN_ATTR_TENSOR_STRIDES);
  requireValid(extents.size() == strides.size(), "the dimensions and strides differ in number");
  requireSupported(!tensor.flag(CUDNN_ATTR_TENSOR_IS_BY_VALUE) &&
                       (!tensor.attributes.contains(CUDNN_ATTR_TENSOR_VECTOR_COUNT) ||
                        integers(tensor, CUDNN_ATTR_TENSOR_VECTOR_COUNT) == std::vector{1}),
                   "vectorised tensors, and those passed by value, are not supported");
  cudnnTensorStruct layout;
  check(cudnnSetTensorNdDescriptor(
      &layout, tensor.one<cudnnDataType_t>(CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE),
      static_cast<int>(extents.size()), extents.data(), strides.data()));
  return layout;
}

ConvolutionGraph::Port::Port(const Descriptor& tensor)
    : layout(layoutOf(tensor)),
      id(tensor.one<int64_t>(CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64)),
      isVirtual(tensor.flag(CUDNN_ATTR_TENSOR_IS_VIRTUAL)) {}

void* ConvolutionGraph::Port::in(const Descriptor& variantPack) const {
  const auto ids = variantPack.list<int64_t>(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64);
  const auto data =
      variantPack.list<void*>(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR);
  const size_t index = std::ranges::find(ids, id) - ids.begin();
  requireValid(index < std::min(ids.size(), data.size()), "the variant pack lacks a tensor");
  return data[index];
}

ConvolutionGraph::ConvolutionGraph(std::span<const Descriptor> operations) {
  requireValid(!operations.empty(), "the graph has no operations");
  readConvolution(operations.front());
  if (operations.size() > 1) readEpilogue(operations.subspan(1));
  requirePattern(!x_.isVirtual && !w_.isVirtual && !y_.isVirtual);
  correlationOf(problem());
}

void ConvolutionGraph::readConvolution(const Descriptor& operation) {
  const auto* names = std::ranges::find(kPasses, operation.kind, &PassAttributes::kind);
  requirePattern(names != std::end(kPasses));
  pass_ = names->pass;
  alpha_ = operation.real(names->alpha, 1);
  beta_ = operation.real(names->beta, 0);
  x_ = Port(operation.child(names->x, kTensor));
  w_ = Port(operation.child(names->w, kTensor));
  y_ = Port(operation.child(names->y, kTensor));
  static_cast<Layout&>(filter_) = w_.layout;

  const Descriptor& shape =
      operation.child(names->convolution, CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR);
  const std::vector<int> pads = integers(shape, CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS);
  const std::vector<int> strides = integers(shape, CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES);
  const std::vector<int> dilations = integers(shape, CUDNN_ATTR_CONVOLUTION_DILATIONS);
  requireValid(strides.size() == pads.size() && dilations.size() == pads.size(),
               "the paddings, strides and dilations differ in number");
  requireSupported(pads == integers(shape, CUDNN_ATTR_CONVOLUTION_POST_PADDINGS),
                   "the padding must be the same at both ends");
  cudnnConvolutionDescriptor_t convolution = nullptr;
  check(cudnnCreateConvolutionDescriptor(&convolution));
  convolution_.reset(convolution);
  check(cudnnSetConvolutionNdDescriptor(
      convolution, static_cast<int>(pads.size()), pads.data(), strides.data(), dilations.data(),
      shape.one<cudnnConvolutionMode_t>(CUDNN_ATTR_CONVOLUTION_CONV_MODE,
                                        CUDNN_TYPE_CONVOLUTION_MODE),
      shape.one<cudnnDataType_t>(CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE)));
  check(cudnnSetConvolutionGroupCount(convolution,
                                      x_.layout.extents[Channel] / filter_.extents[Channel]));
}

void ConvolutionGraph::readEpilogue(std::span<const Descriptor> operations) {
  requirePattern(pass_ == Pass::Forward && beta_ == 0);
  cudnnActivationMode_t mode = CUDNN_ACTIVATION_IDENTITY;
  double coefficient = 0;
  double lastScale = 1; // Of what the latest addition adds.
  for (const Descriptor& operation : operations) {
    requirePattern(operation.kind == CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR && y_.isVirtual &&
                   Port(operation.child(CUDNN_ATTR_OPERATION_POINTWISE_XDESC, kTensor)).id ==
                       y_.id);
    y_ = Port(operation.child(CUDNN_ATTR_OPERATION_POINTWISE_YDESC, kTensor));
    const double scale = operation.real(CUDNN_ATTR_OPERATION_POINTWISE_ALPHA1, 1);
    requirePattern(!bias_ || scale == 1);
    alpha_ *= scale;
    const Descriptor& function = functionOf(operation);
    if (modeOf(function) != CUDNN_POINTWISE_ADD) {
      requirePattern(&operation == &operations.back());
      mode = activationModeOf(function);
      coefficient = function.real(CUDNN_ATTR_POINTWISE_ELU_ALPHA, 1);
      continue;
    }
    // Of two additions, the first was the addend's.
    requirePattern(!addend_);
    if (bias_) addend_ = bias_, beta_ = lastScale;
    bias_.emplace(operation.child(CUDNN_ATTR_OPERATION_POINTWISE_BDESC, kTensor));
    requirePattern(!bias_->isVirtual);
    lastScale = operation.real(CUDNN_ATTR_OPERATION_POINTWISE_ALPHA2, 1);
  }
  requirePattern(bias_ && lastScale == 1 && bias_->layout.count() == y_.layout.extents[Channel] &&
                 bias_->layout.count() == bias_->layout.extents[Channel]);
  cudnnActivationDescriptor_t activation = nullptr;
  check(cudnnCreateActivationDescriptor(&activation));
  activation_.reset(activation);
  check(cudnnSetActivationDescriptor(activation, mode, CUDNN_PROPAGATE_NAN, coefficient));
}

Problem ConvolutionGraph::problem() const {
  return {pass_, &x_.layout, &filter_, &y_.layout, convolution_.get()};
}

std::vector<Method> ConvolutionGraph::engines() const {
  const Correlation correlation = correlationOf(problem());
  if (!winogradApplies(correlation)) return {Method::Implicit};
  if (winogradIsFaster(correlation)) return {Method::Winograd, Method::Implicit};
  return {Method::Implicit, Method::Winograd};
}

size_t ConvolutionGraph::workspace(Method method) const {
  return workspaceFor(method, correlationOf(problem()));
}

void ConvolutionGraph::run(cudnnHandle_t handle, Method method,
                           const Descriptor& variantPack) const {
  const size_t bytes = workspace(method);
  void* const room =
      bytes == 0 ? nullptr
                 : variantPack.one<void*>(CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR);
  const Factor alpha(y_.layout, alpha_), beta(y_.layout, beta_);
  const int algorithm = algorithmFor(pass_, method);
  if (!bias_) {
    convolve(pointee(handle).stream, problem(), algorithm,
             {x_.in(variantPack), w_.in(variantPack), y_.in(variantPack), room, bytes},
             {.blend = blendFor(y_.layout, alpha.get(), beta.get())});
    return;
  }
  // The descriptor API takes its descriptors as pointers to mutable.
  Port x = x_, y = y_, bias = *bias_, addend = addend_ && beta_ != 0 ? *addend_ : y_;
  cudnnFilterStruct filter = filter_;
  check(cudnnConvolutionBiasActivationForward(
      handle, alpha.get(), &x.layout, x.in(variantPack), &filter, w_.in(variantPack),
      convolution_.get(), static_cast<cudnnConvolutionFwdAlgo_t>(algorithm), room, bytes,
      beta.get(), &addend.layout, addend.in(variantPack), &bias.layout, bias.in(variantPack),
      activation_.get(), &y.layout, y.in(variantPack)));
}

} // namespace culantro::dnn

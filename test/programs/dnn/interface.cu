// ONLY: pocl
// Descriptors keep what they are given, the algorithm queries agree with each other, work follows
// the handle's stream, and bad input returns a status and writes nothing.
#include "tensors.h"

#define EXPECT_STATUS(category, ...)                                                               \
  if (const int status = (__VA_ARGS__); CUDNN_STATUS_CATEGORY(status) != CUDNN_STATUS_##category)  \
  fail(__LINE__, cudnnGetErrorString(cudnnStatus_t(status)))

namespace {

constexpr auto kFloat = CUDNN_DATA_FLOAT;
constexpr auto kNchw = CUDNN_TENSOR_NCHW;
constexpr float kOne = 1, kZero = 0;

void checkDescriptors() {
  situation = "descriptors";
  DESCRIPTOR(Tensor, tensor);
  cudnnDataType_t type;
  std::array<int, 8> got;
  auto& [a, b, c, d, e, f, g, h] = got;
  DNN_OK(cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, 2, 3, 4, 5));
  EXPECT_STATUS(BAD_PARAM, cudnnSetTensor4dDescriptor(tensor, kNchw, kFloat, 2, 0, 4, 5));

  EXPECT_STATUS(BAD_PARAM, cudnnSetTensor4dDescriptor(nullptr, kNchw, kFloat, 1, 1, 1, 1));
  if (kIsOurs) {
    EXPECT_STATUS(BAD_PARAM, cudnnSetTensor4dDescriptorEx(tensor, kFloat, 1, 1, 2, 2, 4, 4, 2, -1));
    EXPECT_STATUS(NOT_SUPPORTED,
                  cudnnSetTensor4dDescriptor(tensor, kNchw, kFloat, 2, 1024, 1024, 1024));
  } else {
    DNN_OK(cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, 2, 3, 4, 5));
  }
  DNN_OK(cudnnGetTensor4dDescriptor(tensor, &type, &a, &b, &c, &d, &e, &f, &g, &h));
  EXPECT(type == CUDNN_DATA_HALF && got == std::array{2, 3, 4, 5, 60, 1, 15, 3});
  size_t bytes;
  DNN_OK(cudnnGetTensorSizeInBytes(tensor, &bytes));
  EXPECT(bytes == 240);
  DESCRIPTOR(Tensor, derived);
  DNN_OK(cudnnDeriveBNTensorDescriptor(derived, tensor, CUDNN_BATCHNORM_SPATIAL));
  DNN_OK(cudnnGetTensorNdDescriptor(derived, 4, &type, &e, &a, std::array<int, 4>().data()));
  EXPECT(type == kFloat && e == 4 && a == 1 && b == 3 && c == 1 && d == 1);

  DESCRIPTOR(Filter, filter);
  cudnnTensorFormat_t format;
  DNN_OK(cudnnSetFilter4dDescriptor(filter, kFloat, CUDNN_TENSOR_NHWC, 6, 3, 2, 1));
  DNN_OK(cudnnGetFilter4dDescriptor(filter, &type, &format, &a, &b, &c, &d));
  EXPECT(format == CUDNN_TENSOR_NHWC && a == 6 && b == 3 && c == 2 && d == 1);

  DESCRIPTOR(Convolution, conv);
  cudnnConvolutionMode_t mode;
  EXPECT_STATUS(BAD_PARAM,
                cudnnSetConvolution2dDescriptor(conv, 0, 0, 0, 1, 1, 1, CUDNN_CONVOLUTION, kFloat));
  EXPECT_STATUS(BAD_PARAM, cudnnSetConvolution2dDescriptor(conv, -1, 0, 1, 1, 1, 1,
                                                           CUDNN_CONVOLUTION, kFloat));
  EXPECT_STATUS(BAD_PARAM, cudnnSetConvolutionGroupCount(conv, 0));
  DNN_OK(cudnnSetConvolution2dDescriptor(conv, 1, 2, 3, 4, 5, 6, CUDNN_CONVOLUTION, kFloat));
  DNN_OK(cudnnGetConvolution2dDescriptor(conv, &a, &b, &c, &d, &e, &f, &mode, &type));
  DNN_OK(cudnnGetConvolutionGroupCount(conv, &g));
  EXPECT(mode == CUDNN_CONVOLUTION && got == std::array{1, 2, 3, 4, 5, 6, 1, 3});

  DESCRIPTOR(Pooling, pooling);
  cudnnPoolingMode_t poolingMode;
  cudnnNanPropagation_t nans;
  EXPECT_STATUS(BAD_PARAM, cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX,
                                                       CUDNN_PROPAGATE_NAN, 0, 2, 0, 0, 1, 1));
  DNN_OK(cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 4, 3, 2, 1, 5,
                                     6));
  DNN_OK(cudnnGetPooling2dDescriptor(pooling, &poolingMode, &nans, &a, &b, &c, &d, &e, &f));
  EXPECT(nans == CUDNN_PROPAGATE_NAN && got == std::array{4, 3, 2, 1, 5, 6, 1, 3});

  DESCRIPTOR(LRN, lrn);
  EXPECT_STATUS(BAD_PARAM, cudnnSetLRNDescriptor(lrn, CUDNN_LRN_MAX_N + 1, 1, 1, 1));
  EXPECT(cudnnGetVersion() == CUDNN_VERSION);
  EXPECT(std::string(cudnnGetErrorString(CUDNN_STATUS_BAD_PARAM)) == "CUDNN_STATUS_BAD_PARAM");
}

/// A 3 x 3 convolution that keeps its input's shape, with a filter of zeros.
class Convolution {
public:
  explicit Convolution(const Shape& shape)
      : x(shape, {}), y(shape, {}), w(4 * 9 * shape[1] * shape[1]) {
    DNN_OK(cudnnCreateFilterDescriptor(&filter));
    DNN_OK(cudnnCreateConvolutionDescriptor(&conv));
    DNN_OK(cudnnSetFilter4dDescriptor(filter, kFloat, kNchw, shape[1], shape[1], 3, 3));
    DNN_OK(
        cudnnSetConvolution2dDescriptor(conv, 1, 1, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, kFloat));
  }
  ~Convolution() {
    DNN_OK(cudnnDestroyFilterDescriptor(filter));
    DNN_OK(cudnnDestroyConvolutionDescriptor(conv));
  }

  cudnnStatus_t
  forward(cudnnTensorDescriptor_t input, const void* data,
          cudnnConvolutionFwdAlgo_t algorithm = CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM,
          void* workspace = nullptr, size_t bytes = 0) {
    return cudnnConvolutionForward(dnn, &kOne, input, data, filter, w.data, conv, algorithm,
                                   workspace, bytes, &kZero, y.desc, y.data);
  }

  Tensor x, y;
  Memory w;
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t conv;
};

void checkAlgorithms() {
  situation = "algorithms";
  Convolution c({{2, 8, 1, 8, 8}});
  cudnnConvolutionFwdAlgoPerf_t results[16];
  int most = 0, count = 0;
  DNN_OK(cudnnGetConvolutionForwardAlgorithmMaxCount(dnn, &most));
  EXPECT(most >= CUDNN_CONVOLUTION_FWD_ALGO_COUNT && most <= 16);
  DNN_OK(cudnnFindConvolutionForwardAlgorithm(dnn, c.x.desc, c.filter, c.conv, c.y.desc, most,
                                              &count, results));
  EXPECT(count > 1 && count <= most && results[0].status == CUDNN_STATUS_SUCCESS &&
         results[0].time > 0);
  for (int i = 0; i < count && results[i].status == CUDNN_STATUS_SUCCESS; i++) {
    EXPECT(i == 0 || results[i - 1].time <= results[i].time);
    size_t bytes = 0;
    DNN_OK(cudnnGetConvolutionForwardWorkspaceSize(dnn, c.x.desc, c.filter, c.conv, c.y.desc,
                                                   results[i].algo, &bytes));
    const Memory workspace(bytes);
    c.y.assign(c.x.values);
    EXPECT_RESULT(c.y, Values(c.y.shape.count()), Scaling::plain({}),
                  c.forward(c.x.desc, c.x.data, results[i].algo, workspace.data, bytes));
  }

#if __has_include(<culantro/builtins.h>)
  // Version 7's getter keeps to its limit, on a layer that is best done with a workspace.
  DNN_OK(cudnnSetTensor4dDescriptor(c.x.desc, kNchw, kFloat, 32, 128, 28, 28));
  DNN_OK(cudnnSetFilter4dDescriptor(c.filter, kFloat, kNchw, 128, 128, 3, 3));
  const auto workspaceWith = [&](cudnnConvolutionBwdDataPreference_t preference, size_t limit) {
    cudnnConvolutionBwdDataAlgo_t algorithm;
    size_t bytes = 0;
    DNN_OK(cudnnGetConvolutionBackwardDataAlgorithm(dnn, c.filter, c.x.desc, c.conv, c.x.desc,
                                                    preference, limit, &algorithm));
    DNN_OK(cudnnGetConvolutionBackwardDataWorkspaceSize(dnn, c.filter, c.x.desc, c.conv, c.x.desc,
                                                        algorithm, &bytes));
    return bytes;
  };
  const size_t wanted = workspaceWith(CUDNN_CONVOLUTION_BWD_DATA_PREFER_FASTEST, 0);
  EXPECT(wanted > 0 && workspaceWith(CUDNN_CONVOLUTION_BWD_DATA_NO_WORKSPACE, wanted) == 0);
  EXPECT(workspaceWith(CUDNN_CONVOLUTION_BWD_DATA_SPECIFY_WORKSPACE_LIMIT, wanted) == wanted);
  EXPECT(workspaceWith(CUDNN_CONVOLUTION_BWD_DATA_SPECIFY_WORKSPACE_LIMIT, wanted - 1) == 0);
#endif
}

void checkBadInput() {
  situation = "bad input";
  const Shape shape{{2, 8, 1, 8, 8}};
  Convolution c(shape);
  const Tensor &x = c.x, fewerChannels({{2, 4, 1, 8, 8}}, {}), taller({{2, 8, 1, 9, 8}}, {});
  Tensor &y = c.y, channels({{1, 8, 1, 1, 1}}, {});
  EXPECT_STATUS(BAD_PARAM, c.forward(nullptr, x.data));
  EXPECT_STATUS(BAD_PARAM, c.forward(x.desc, nullptr));
  EXPECT_STATUS(BAD_PARAM, c.forward(fewerChannels.desc, x.data));
  EXPECT_STATUS(BAD_PARAM, c.forward(taller.desc, taller.data));
  EXPECT_STATUS(NOT_SUPPORTED, c.forward(x.desc, x.data, CUDNN_CONVOLUTION_FWD_ALGO_COUNT));
  const auto winograd = CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED;
  size_t bytes = 0;
  DNN_OK(cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, c.filter, c.conv, y.desc, winograd,
                                                 &bytes));
  const Memory workspace(bytes);
  EXPECT_STATUS(BAD_PARAM, c.forward(x.desc, x.data, winograd, workspace.data, bytes / 2));

  DESCRIPTOR(Activation, relu);
  DESCRIPTOR(Pooling, pooling);
  DNN_OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
  DNN_OK(cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 1, 1, 0, 0, 1,
                                     1));
  const Tensor& few = fewerChannels;
  EXPECT_STATUS(BAD_PARAM, cudnnActivationForward(nullptr, relu, &kOne, x.desc, x.data, &kZero,
                                                  y.desc, y.data));
  EXPECT_STATUS(BAD_PARAM, cudnnActivationForward(dnn, relu, &kOne, few.desc, few.data, &kZero,
                                                  y.desc, y.data));
  EXPECT_STATUS(BAD_PARAM, cudnnPoolingForward(dnn, pooling, &kOne, few.desc, few.data, &kZero,
                                               y.desc, y.data));
  EXPECT_STATUS(BAD_PARAM,
                cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_CHANNEL, &kOne,
                                    few.desc, few.data, &kZero, y.desc, y.data));
  EXPECT_STATUS(BAD_PARAM, cudnnAddTensor(dnn, &kOne, few.desc, few.data, &kZero, y.desc, y.data));
  EXPECT_STATUS(BAD_PARAM,
                cudnnTransformTensor(dnn, &kOne, few.desc, few.data, &kZero, y.desc, y.data));
  const auto train = [&](cudnnBatchNormMode_t mode, double epsilon) {
    return cudnnBatchNormalizationForwardTraining(
        dnn, mode, &kOne, &kZero, x.desc, x.data, y.desc, y.data, channels.desc, x.data, x.data,
        0.5, channels.data, workspace.data, epsilon, nullptr, nullptr);
  };
  EXPECT_STATUS(BAD_PARAM, train(CUDNN_BATCHNORM_SPATIAL, -1));

  EXPECT_STATUS(BAD_PARAM, train(CUDNN_BATCHNORM_PER_ACTIVATION, 1));

  // NVIDIA's library does not look at allocations.
  if (kIsOurs) {
    EXPECT_STATUS(BAD_PARAM, c.forward(x.desc, few.data));
    EXPECT_STATUS(BAD_PARAM, c.forward(x.desc, x.values.data()));
    EXPECT_STATUS(BAD_PARAM, c.forward(x.desc, x.data, winograd, workspace.data + 64, bytes));
    EXPECT_STATUS(BAD_PARAM, c.forward(x.desc, static_cast<char*>(x.data) + 1));
    char reason[200];
    cudnnGetLastErrorString(reason, sizeof(reason));
    EXPECT(std::strstr(reason, "cudnnConvolutionForward") && std::strstr(reason, "misaligned"));
  }
  for (Tensor* untouched : {&y, &channels})
    untouched->verify(untouched->values, Scaling::plain({}), __LINE__);
}

/// A reduction that is long enough to need scratch memory, captured from the handle's stream.
void checkCapture() {
  situation = "capture";
  const Shape shape{{4, 2, 1, 100, 100}};
  const Tensor dy(shape, {}, Values(shape.count(), 0.5));
  Tensor db({{1, 2, 1, 1, 1}}, {}, Values{1, 2});
  cudaStream_t stream, reported;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CUDA_OK(cudaStreamCreate(&stream));
  DNN_OK(cudnnSetStream(dnn, stream));
  DNN_OK(cudnnGetStream(dnn, &reported));
  EXPECT(reported == stream);
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  DNN_OK(cudnnConvolutionBackwardBias(dnn, &kOne, dy.desc, dy.data, &kOne, db.desc, db.data));
  CUDA_OK(cudaStreamEndCapture(stream, &graph));
  CUDA_OK(cudaGraphInstantiate(&executable, graph, 0));
  for (int replay = 0; replay < 2; replay++) CUDA_OK(cudaGraphLaunch(executable, stream));
  db.verify({40001, 40002}, Scaling::plain({}), __LINE__);
  DNN_OK(cudnnSetStream(dnn, nullptr));
}

} // namespace

int main() {
  DNN_OK(cudnnCreate(&dnn));
  checkDescriptors();
  checkAlgorithms();
  checkBadInput();
  checkCapture();
  return finish();
}

// FLAGS: -lcudnn
// ResNet-50's 23 distinct convolutions at batch 32, in NCHW and fp32 without TF32. A time is that
// of all three passes, each by the algorithm that the library's own search finds fastest.
#include <cudnn.h>
#include <string>

#include "bench.h"

#define DNN_OK(...) EXPECT((__VA_ARGS__) == CUDNN_STATUS_SUCCESS)

using namespace bench;

namespace {

struct Layer {
  int size, inputs, outputs, taps, stride;

  int pad() const { return taps / 2; }
  int outputSize() const { return size / stride; }
};

constexpr Layer kLayers[] = {
    {224, 3, 64, 7, 2},   {56, 64, 64, 1, 1},    {56, 64, 64, 3, 1},    {56, 64, 256, 1, 1},
    {56, 256, 64, 1, 1},  {56, 256, 128, 1, 1},  {56, 128, 128, 3, 2},  {56, 256, 512, 1, 2},
    {28, 128, 512, 1, 1}, {28, 512, 128, 1, 1},  {28, 128, 128, 3, 1},  {28, 512, 256, 1, 1},
    {28, 256, 256, 3, 2}, {28, 512, 1024, 1, 2}, {14, 256, 1024, 1, 1}, {14, 1024, 256, 1, 1},
    {14, 256, 256, 3, 1}, {14, 1024, 512, 1, 1}, {14, 512, 512, 3, 2},  {14, 1024, 2048, 1, 2},
    {7, 512, 2048, 1, 1}, {7, 2048, 512, 1, 1},  {7, 512, 512, 3, 1}};

template <class Result, class Search>
auto fastest(Search search) {
  Result results[16];
  int count = 0;
  // The first search also loads the kernels.
  for (int attempt = 0; attempt < 2; attempt++) DNN_OK(search(16, &count, results));
  const Result* best = std::find_if(results, results + count, [](const Result& result) {
    return result.status == CUDNN_STATUS_SUCCESS &&
           (result.mathType == CUDNN_FMA_MATH || result.mathType == CUDNN_DEFAULT_MATH);
  });
  EXPECT(best < results + count);
  return best->algo;
}

/// The three results, from their definitions, at a few elements each.
void check(const Layer& layer, int batch, const Array<float>& x, const Array<float>& w,
           const Array<float>& dy, const Array<float>& y, const Array<float>& dx,
           const Array<float>& dw) {
  const int size = layer.size, side = layer.outputSize(), taps = layer.taps;
  const size_t plane = size * size, outputPlane = side * side, window = taps * taps;
  const auto input = [&](size_t n, size_t c, int pixel, int tap) {
    const int row = pixel / side * layer.stride + tap / taps - layer.pad();
    const int column = pixel % side * layer.stride + tap % taps - layer.pad();
    if (row < 0 || row >= size || column < 0 || column >= size) return 0.0;
    return double(x[(n * layer.inputs + c) * plane + row * size + column]);
  };
  const auto output = [&](size_t i) {
    const size_t n = i / outputPlane / layer.outputs, k = i / outputPlane % layer.outputs;
    double sum = 0;
    for (size_t t = 0; t < layer.inputs * window; t++)
      sum += input(n, t / window, i % outputPlane, t % window) * w[k * layer.inputs * window + t];
    return sum;
  };
  const auto inputGradient = [&](size_t i) {
    const size_t n = i / plane / layer.inputs, c = i / plane % layer.inputs;
    double sum = 0;
    for (int tap = 0; tap < taps * taps; tap++) {
      const int row = i % plane / size + layer.pad() - tap / taps;
      const int column = i % size + layer.pad() - tap % taps;
      const int p = row / layer.stride, q = column / layer.stride;
      if (row < 0 || column < 0 || row % layer.stride || column % layer.stride) continue;
      for (int k = 0; k < layer.outputs && p < side && q < side; k++)
        sum += double(dy[(n * layer.outputs + k) * outputPlane + p * side + q]) *
               w[(k * layer.inputs + c) * window + tap];
    }
    return sum;
  };
  const auto filterGradient = [&](size_t i) {
    const size_t k = i / window / layer.inputs, c = i / window % layer.inputs;
    double sum = 0;
    for (int n = 0; n < batch; n++)
      for (size_t pixel = 0; pixel < outputPlane; pixel++)
        sum += input(n, c, pixel, i % window) * dy[(n * layer.outputs + k) * outputPlane + pixel];
    return sum;
  };
  verify(y, output, 2e-3, 200);
  verify(dx, inputGradient, 2e-3, 200);
  verify(dw, filterGradient, 5e-3, 10);
}

void run(const Layer& layer) {
  const int batch = sized(32, 2), size = layer.size, side = layer.outputSize(), taps = layer.taps;
  const size_t xCount = size_t(batch) * layer.inputs * size * size;
  const size_t yCount = size_t(batch) * layer.outputs * side * side;
  const size_t wCount = size_t(layer.outputs) * layer.inputs * taps * taps;
  Array<float> x(randomFloats(xCount)), w(randomFloats(wCount, -0.1f, 0.1f));
  Array<float> dy(randomFloats(yCount, -0.1f, 0.1f)), y(yCount), dx(xCount), dw(wCount);

  static cudnnHandle_t dnn;
  static void* workspace;
  const size_t room = size_t(sized(512, 64)) << 20;
  if (!dnn) {
    DNN_OK(cudnnCreate(&dnn));
    CUDA_OK(cudaMalloc(&workspace, room));
  }
  cudnnTensorDescriptor_t xd, yd;
  cudnnFilterDescriptor_t wd;
  cudnnConvolutionDescriptor_t conv;
  DNN_OK(cudnnCreateTensorDescriptor(&xd));
  DNN_OK(cudnnCreateTensorDescriptor(&yd));
  DNN_OK(cudnnCreateFilterDescriptor(&wd));
  DNN_OK(cudnnCreateConvolutionDescriptor(&conv));
  const auto format = CUDNN_TENSOR_NCHW;
  const auto type = CUDNN_DATA_FLOAT;
  DNN_OK(cudnnSetTensor4dDescriptor(xd, format, type, batch, layer.inputs, size, size));
  DNN_OK(cudnnSetTensor4dDescriptor(yd, format, type, batch, layer.outputs, side, side));
  DNN_OK(cudnnSetFilter4dDescriptor(wd, type, format, layer.outputs, layer.inputs, taps, taps));
  DNN_OK(cudnnSetConvolution2dDescriptor(conv, layer.pad(), layer.pad(), layer.stride, layer.stride,
                                         1, 1, CUDNN_CROSS_CORRELATION, type));
  DNN_OK(cudnnSetConvolutionMathType(conv, CUDNN_FMA_MATH));

  const auto forward = fastest<cudnnConvolutionFwdAlgoPerf_t>([&](auto... results) {
    return cudnnFindConvolutionForwardAlgorithmEx(dnn, xd, x.get(), wd, w.get(), conv, yd, y.get(),
                                                  results..., workspace, room);
  });
  const auto data = fastest<cudnnConvolutionBwdDataAlgoPerf_t>([&](auto... results) {
    return cudnnFindConvolutionBackwardDataAlgorithmEx(dnn, wd, w.get(), yd, dy.get(), conv, xd,
                                                       dx.get(), results..., workspace, room);
  });
  const auto filter = fastest<cudnnConvolutionBwdFilterAlgoPerf_t>([&](auto... results) {
    return cudnnFindConvolutionBackwardFilterAlgorithmEx(dnn, xd, x.get(), yd, dy.get(), conv, wd,
                                                         dw.get(), results..., workspace, room);
  });
  const float one = 1, zero = 0;
  measure([&] {
    DNN_OK(cudnnConvolutionForward(dnn, &one, xd, x.get(), wd, w.get(), conv, forward, workspace,
                                   room, &zero, yd, y.get()));
    DNN_OK(cudnnConvolutionBackwardData(dnn, &one, wd, w.get(), yd, dy.get(), conv, data, workspace,
                                        room, &zero, xd, dx.get()));
    DNN_OK(cudnnConvolutionBackwardFilter(dnn, &one, xd, x.get(), yd, dy.get(), conv, filter,
                                          workspace, room, &zero, wd, dw.get()));
  });
  check(layer, batch, x, w, dy, y, dx, dw);
}

/// Each is named like 56x56_64to256_1x1_s1.
template <size_t... Indices>
bool addLayers(std::index_sequence<Indices...>) {
  const auto nameOf = [](const Layer& layer) {
    char name[64];
    std::snprintf(name, sizeof(name), "%dx%d_%dto%d_%dx%d_s%d", layer.size, layer.size,
                  layer.inputs, layer.outputs, layer.taps, layer.taps, layer.stride);
    return std::string(name);
  };
  return (add(nameOf(kLayers[Indices]).c_str(), [] { run(kLayers[Indices]); }) && ...);
}

const bool added = addLayers(std::make_index_sequence<std::size(kLayers)>());

} // namespace

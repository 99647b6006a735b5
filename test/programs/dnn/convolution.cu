// ONLY: pocl oclgrind
// All three passes of convolutions of random shapes, types and layouts follow their definition.
#include "graphs.h"

namespace {

struct Case {
  Shape x;
  int outputs;
  std::array<int, 3> taps{1, 1, 1}, pads{}, strides{1, 1, 1}, dilations{1, 1, 1};
  int groups = 1;
  bool mirrored = false;
  bool winograd = false;

  Shape w() const { return {{outputs, x[1] / groups, taps[0], taps[1], taps[2]}, x.rank}; }
  Shape y() const {
    Shape shape = x;
    shape[1] = outputs;
    for (int d = 0; d < 3; d++)
      shape[2 + d] = (x[2 + d] + 2 * pads[d] - (taps[d] - 1) * dilations[d] - 1) / strides[d] + 1;
    return shape;
  }
};

Case randomCase(int round) {
  Case c{{{between(1, 3), 1, 1, 1, 1}, round % 7 == 6 ? 5 : 4}};
  const bool depthwise = round % 4 == 3;
  c.groups = depthwise ? between(2, 9) : std::max(between(-1, 3), 1);
  c.x[1] = c.groups * (depthwise ? 1 : between(1, 10));
  c.outputs = c.groups * (depthwise ? between(1, 2) : between(1, 24));
  c.mirrored = between(0, 3) == 0;
  for (int d = 5 - c.x.rank; d < 3; d++) {
    c.taps[d] = between(1, 4), c.pads[d] = between(0, 2);
    c.strides[d] = between(1, 3), c.dilations[d] = std::max(between(-1, 3), 1);
    const int least = std::max((c.taps[d] - 1) * c.dilations[d] + 1 - 2 * c.pads[d], 1);
    c.x[2 + d] = least + between(0, c.x.rank == 4 ? 14 : 3);
  }
  return c;
}

Case square(int batch, int inputs, int size, int outputs, int taps, int stride = 1) {
  return {{{batch, inputs, 1, size, size}},
          outputs,
          {1, taps, taps},
          {0, taps / 2, taps / 2},
          {1, stride, stride}};
}

struct References {
  Values y, dx, dw;
};

References referencesFor(const Case& c, const Tensor& x, const Tensor& w, const Tensor& dy) {
  References sums{Values(dy.shape.count()), Values(x.shape.count()), Values(w.shape.count())};
  const int perOutput = w.shape.count() / c.outputs;
  std::vector<std::array<int, 5>> taps;
  for (int t = 0; t < perOutput; t++) taps.push_back(w.shape.pointOf(t));
  for (int o = 0; o < dy.shape.count(); o++) {
    const auto output = dy.shape.pointOf(o);
    for (int t = 0; t < perOutput; t++) {
      std::array<int, 5> input{output[0],
                               output[1] / (c.outputs / c.groups) * w.shape[1] + taps[t][1]};
      bool inside = true;
      for (int d = 0; d < 3; d++) {
        const int tap = c.mirrored ? c.taps[d] - 1 - taps[t][2 + d] : taps[t][2 + d];
        input[2 + d] = output[2 + d] * c.strides[d] - c.pads[d] + tap * c.dilations[d];
        inside &= input[2 + d] >= 0 && input[2 + d] < x.shape[2 + d];
      }
      if (!inside) continue;
      const int i = x.shape.indexOf(input), f = output[1] * perOutput + t;
      sums.y[o] += x[i] * w[f], sums.dx[i] += dy[o] * w[f], sums.dw[f] += dy[o] * x[i];
    }
  }
  return sums;
}

Values rectified(const Values& sums, const Scaling& scaling, const Tensor& addend,
                 const Tensor& bias) {
  return tabulate(addend.shape.count(), [&](int i) {
    return std::max(scaling.alpha.value * sums[i] + scaling.beta.value * addend[i] +
                        bias[bias.shape.broadcast(addend.shape, i)],
                    0.0);
  });
}

/// The same passes through the graph API, which in ours takes whatever the descriptor API does.
void checkGraphs(const Case& c, const Storage& storage, const Tensor& x, const Tensor& w,
                 const Tensor& dy, const References& references) {
  const Scaling scaling = Scaling::random(storage);
  const double alpha = scaling.alpha.value, beta = scaling.beta.value;
  Tensor y(c.y(), storage, scaling), dx(c.x, storage, scaling), dw(c.w(), storage, scaling);
  for (Tensor* result : {&y, &dx, &dw}) result->tolerance *= 2;
  Graph graph(storage);
  const auto spatial = [&](const auto& all) {
    return std::vector(all.begin() + 5 - c.x.rank, all.end());
  };
  const auto mode = c.mirrored ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION;
  const Graph::Handle conv = graph.make(
      CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR,
      {{CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, std::vector{storage.computeType()}},
       {CUDNN_ATTR_CONVOLUTION_CONV_MODE, CUDNN_TYPE_CONVOLUTION_MODE, std::vector{mode}},
       {CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, spatial(c.pads)},
       {CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, spatial(c.pads)},
       {CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, spatial(c.strides)},
       {CUDNN_ATTR_CONVOLUTION_DILATIONS, spatial(c.dilations)}});
#define OPERATION(KIND, PASS, X, x, W, w, Y, y, alpha, beta)                                       \
  graph.make(CUDNN_BACKEND_OPERATION_CONVOLUTION_##KIND##_DESCRIPTOR,                              \
             {{CUDNN_ATTR_OPERATION_CONVOLUTION_##PASS##_##X, graph.tensor(x)},                    \
              {CUDNN_ATTR_OPERATION_CONVOLUTION_##PASS##_##W, graph.tensor(w)},                    \
              {CUDNN_ATTR_OPERATION_CONVOLUTION_##PASS##_##Y, y},                                  \
              {CUDNN_ATTR_OPERATION_CONVOLUTION_##PASS##_CONV_DESC, conv},                         \
              {CUDNN_ATTR_OPERATION_CONVOLUTION_##PASS##_ALPHA, alpha},                            \
              {CUDNN_ATTR_OPERATION_CONVOLUTION_##PASS##_BETA, beta}})
  const Graph::Handle out = graph.tensor(y), gradient = graph.tensor(dy);
  const Graph::Handle passes[] = {
      OPERATION(FORWARD, FORWARD, X, x, W, w, Y, out, alpha, beta),
      OPERATION(BACKWARD_DATA, BWD_DATA, DX, dx, W, w, DY, gradient, alpha, beta),
      OPERATION(BACKWARD_FILTER, BWD_FILTER, X, x, DW, dw, DY, gradient, alpha, beta)};
  EXPECT_RESULT(y, references.y, scaling, graph.run({passes[0]}, c.winograd));
  EXPECT_RESULT(dx, references.dx, scaling, graph.run({passes[1]}, c.winograd));
  EXPECT_RESULT(dw, references.dw, scaling, graph.run({passes[2]}, c.winograd));

  const Tensor bias({{1, c.outputs, 1, 1, 1}, c.x.rank}, storage);
  const Graph::Handle between[] = {graph.tensor(y, true), graph.tensor(y, true),
                                   graph.tensor(y, true)};
  const std::vector fused{
      OPERATION(FORWARD, FORWARD, X, x, W, w, Y, between[0], 1.0, 0.0),
      graph.pointwise(CUDNN_POINTWISE_ADD, between[0], gradient, between[1], alpha, beta),
      graph.pointwise(CUDNN_POINTWISE_ADD, between[1], graph.tensor(bias), between[2]),
      graph.pointwise(CUDNN_POINTWISE_RELU_FWD, between[2], nullptr, out)};
#undef OPERATION
  EXPECT_RESULT(y, rectified(references.y, scaling, dy, bias), Scaling::plain(storage),
                graph.run(fused, c.winograd));
  graph.join({fused[0], fused[1], fused[3]}, CUDNN_STATUS_NOT_SUPPORTED);
  graph.join({passes[0], passes[1]}, CUDNN_STATUS_NOT_SUPPORTED);
}

void check(const Case& c, const Storage& storage) {
  situation += text("x", c.x[0], c.x[1], c.x[2], c.x[3], c.x[4]) +
               text("outputs and groups", c.outputs, c.groups) +
               text("taps", c.taps[0], c.taps[1], c.taps[2]) + text("Winograd", c.winograd);
  const Storage filterStorage{storage.type, storage.order == Nhwc ? Nhwc : Nchw};
  const Scaling scaling = Scaling::random(storage);
  const Tensor x(c.x, storage), w(c.w(), filterStorage), dy(c.y(), storage);
  Tensor y(c.y(), storage, scaling), dx(c.x, storage, scaling), dw(c.w(), filterStorage, scaling);
  const References references = referencesFor(c, x, w, dy);

  DESCRIPTOR(Filter, filter);
  DESCRIPTOR(Convolution, conv);
  const int rank = c.x.rank, first = 5 - rank;
  DNN_OK(cudnnSetFilterNdDescriptor(filter, storage.type,
                                    storage.order == Nhwc ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW,
                                    rank, w.shape.listed(w.shape).data()));
  DNN_OK(cudnnSetConvolutionNdDescriptor(
      conv, rank - 2, &c.pads[first], &c.strides[first], &c.dilations[first],
      c.mirrored ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION, storage.computeType()));
  DNN_OK(cudnnSetConvolutionGroupCount(conv, c.groups));
  std::vector<int> extents(rank);
  DNN_OK(cudnnGetConvolutionNdForwardOutputDim(conv, x.desc, filter, rank, extents.data()));
  EXPECT(extents == y.shape.listed(y.shape));

  const auto forward = c.winograd ? CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED
                                  : CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM;
  const auto data = c.winograd ? CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED
                               : CUDNN_CONVOLUTION_BWD_DATA_ALGO_0;
  const auto weights = c.winograd ? CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED
                                  : CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0;
  if (c.winograd)
    for (Tensor* result : {&y, &dx, &dw}) result->tolerance *= kIsOurs ? 2 : 20;
  // Each pass gets exactly the workspace that it asks for, or none if it is refused.
  size_t bytes[3] = {};
  cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, filter, conv, y.desc, forward, &bytes[0]);
  cudnnGetConvolutionBackwardDataWorkspaceSize(dnn, filter, dy.desc, conv, dx.desc, data,
                                               &bytes[1]);
  cudnnGetConvolutionBackwardFilterWorkspaceSize(dnn, x.desc, dy.desc, conv, filter, weights,
                                                 &bytes[2]);
  const Memory rooms[] = {Memory(bytes[0]), Memory(bytes[1]), Memory(bytes[2])};
  const Factor &alpha = scaling.alpha, &beta = scaling.beta;
  EXPECT_RESULT(y, references.y, scaling,
                cudnnConvolutionForward(dnn, alpha, x.desc, x.data, filter, w.data, conv, forward,
                                        rooms[0].data, bytes[0], beta, y.desc, y.data));
  EXPECT_RESULT(dx, references.dx, scaling,
                cudnnConvolutionBackwardData(dnn, alpha, filter, w.data, dy.desc, dy.data, conv,
                                             data, rooms[1].data, bytes[1], beta, dx.desc,
                                             dx.data));
  EXPECT_RESULT(dw, references.dw, scaling,
                cudnnConvolutionBackwardFilter(dnn, alpha, x.desc, x.data, dy.desc, dy.data, conv,
                                               weights, rooms[2].data, bytes[2], beta, filter,
                                               dw.data));
  if (storage.order == Gaps) return;
  if (kIsOurs && !isSimulated()) checkGraphs(c, storage, x, w, dy, references);

  const Tensor bias({{1, c.outputs, 1, 1, 1}, rank}, storage);
  const Values fused = rectified(references.y, scaling, dy, bias);
  DESCRIPTOR(Activation, relu);
  DNN_OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
  EXPECT_RESULT(y, fused, Scaling::plain(storage),
                cudnnConvolutionBiasActivationForward(
                    dnn, alpha, x.desc, x.data, filter, w.data, conv, forward, rooms[0].data,
                    bytes[0], beta, dy.desc, dy.data, bias.desc, bias.data, relu, y.desc, y.data));
}

void checkChosenShapes() {
  Case longFilter{{{1, 2, 1, 1, 300}}, 5, {1, 1, 200}, {0, 0, 120}};
  Case hugeFilter{{{1, 1, 1, 3, 2}}, 3, {1, 130, 130}, {0, 64, 64}};
  Case depthwise = square(4, 3, 40, 3, 3);
  depthwise.groups = 3;
  // Several tiles each way, split sums, gaps between phases, and margins that fill or pass a word.
  const Case cases[] = {square(2, 40, 12, 200, 1),
                        square(1, 260, 4, 20, 3),
                        square(3, 2, 48, 6, 3),
                        square(2, 8, 10, 8, 1, 2),
                        square(1, 3, 20, 8, 7, 2),
                        longFilter,
                        hugeFilter,
                        depthwise};
  for (const Case& c : cases)
    for (const Order order : {Nchw, Nhwc}) {
      situation = text("order", order);
      check(c, {CUDNN_DATA_FLOAT, order});
    }
}

} // namespace

int main(int argc, char** argv) {
  const int rounds = start(argc, argv);
  for (int round = 0; round < rounds; round++) check(randomCase(round), Storage::inRound(round));
  for (int round = 0; round < rounds / 4; round++) {
    const Storage storage = Storage::inRound(round);
    Case c = square(between(1, 3), between(5, 12), between(3, 12), between(5, 12), 3);
    c.x[4] = round % 2 ? between(3, 12) : 8;
    if (round % 2) c.pads = {0, between(0, 2), between(0, 2)};
    c.mirrored = between(0, 1);
    c.winograd = storage.type != CUDNN_DATA_DOUBLE;
    check(c, storage);
  }
  if (!isSimulated()) checkChosenShapes();
  return finish();
}

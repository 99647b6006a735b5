// ONLY: pocl oclgrind
// Pooling and the normalisations follow their definitions, over random shapes, types and layouts.
#include "tensors.h"

namespace {

using Point = std::array<int, 5>;

Shape randomShape(int round) {
  const int rank = round % 4 == 3 ? 5 : 4;
  return {
      {between(2, 3), between(1, 9), rank == 5 ? between(4, 5) : 1, between(4, 9), between(4, 12)},
      rank};
}

/// The indices of the tensor's elements in a window, in order.
std::vector<int> windowOf(const Shape& shape, const Point& start, const Shape& window) {
  std::vector<int> indices;
  for (int t = 0; t < window.count(); t++) {
    Point point = window.pointOf(t);
    bool inside = true;
    for (int d = 0; d < 5; d++) {
      point[d] += start[d];
      inside &= point[d] >= 0 && point[d] < shape[d];
    }
    if (inside) indices.push_back(shape.indexOf(point));
  }
  return indices;
}

void checkPooling(const Shape& shape, const Storage& storage) {
  const auto mode = cudnnPoolingMode_t(between(0, 3));
  const int first = 7 - shape.rank;
  Shape window{{1, 1, 1, 1, 1}}, pooled = shape;
  Point pads{}, strides{1, 1, 1, 1, 1};
  for (int d = first; d < 5; d++) {
    window[d] = between(1, 4), pads[d] = between(0, window[d] / 2), strides[d] = between(1, 3);
    pooled[d] = (shape[d] + 2 * pads[d] - window[d]) / strides[d] + 1;
  }
  const Tensor x(shape, storage);
  DESCRIPTOR(Pooling, pooling);
  DNN_OK(cudnnSetPoolingNdDescriptor(pooling, mode, CUDNN_PROPAGATE_NAN, shape.rank - 2,
                                     &window[first], &pads[first], &strides[first]));
  std::vector<int> extents(shape.rank);
  DNN_OK(cudnnGetPoolingNdForwardOutputDim(pooling, x.desc, shape.rank, extents.data()));
  EXPECT(extents == pooled.listed(pooled));
  // As Caffe does, it may add a window that hangs over the edge.
  // NVIDIA's library counts such a window's elements differently in NHWC and in three dimensions.
  const bool overhangs = (kIsOurs || (storage.order != Nhwc && shape.rank == 4)) && between(0, 1) &&
                         pooled[4] * strides[4] - pads[4] < shape[4];
  pooled[4] += overhangs;
  situation += text("pooling and overhang", mode, overhangs);

  const Tensor dy(pooled, storage);
  Values results(pooled.count()), gradient(shape.count());
  for (int o = 0; o < pooled.count(); o++) {
    Point start = pooled.pointOf(o);
    for (int d = 0; d < 5; d++) start[d] = start[d] * strides[d] - pads[d];
    std::vector<int> used = windowOf(shape, start, window);
    if (mode == CUDNN_POOLING_MAX || mode == CUDNN_POOLING_MAX_DETERMINISTIC)
      used = {
          *std::max_element(used.begin(), used.end(), [&](int a, int b) { return x[a] < x[b]; })};
    const int count =
        mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING ? window.count() : used.size();
    for (const int i : used) results[o] += x[i] / count, gradient[i] += dy[o] / count;
  }
  const Scaling scaling = Scaling::random(storage);
  const Tensor y(pooled, storage, results);
  Tensor output(pooled, storage, scaling), dx(shape, storage, scaling);
  EXPECT_RESULT(output, results, scaling,
                cudnnPoolingForward(dnn, pooling, scaling.alpha, x.desc, x.data, scaling.beta,
                                    output.desc, output.data));
  if (storage.order == Gaps && !kIsOurs) return; // NVIDIA's needs equal strides.
  EXPECT_RESULT(dx, gradient, scaling,
                cudnnPoolingBackward(dnn, pooling, scaling.alpha, y.desc, y.data, dy.desc, dy.data,
                                     x.desc, x.data, scaling.beta, dx.desc, dx.data));
}

void checkResponse(const Shape& shape, Storage storage, bool acrossChannels) {
  constexpr double kScale = 0.5, kPower = 0.75, kBias = 1.5;
  const int size = between(1, 6);
  const bool hasMeans = !acrossChannels && between(0, 1);
  situation += text("window and means", size, hasMeans);
  // Divisive normalisation has one descriptor for several tensors.
  if (storage.order == Gaps && (!acrossChannels || !kIsOurs)) storage.order = Nchw;
  if (shape.rank == 5 && !kIsOurs) storage.order = Nchw; // NVIDIA's refuses NDHWC.
  Shape window{{1, 1, 1, 1, 1}};
  for (int d = acrossChannels ? 1 : 7 - shape.rank; d < (acrossChannels ? 2 : 5); d++)
    window[d] = size;
  const Tensor x(shape, storage), dy(shape, storage);
  const Tensor means(shape, storage,
                     hasMeans ? randomValues(shape.count()) : Values(shape.count()));
  const double scale = kScale / window.count();
  Values results(shape.count()), gradient(shape.count()), meanGradient(shape.count());
  for (int o = 0; o < shape.count(); o++) {
    Point start = shape.pointOf(o);
    for (int d = 0; d < 5; d++) start[d] -= (window[d] - 1) / 2;
    const std::vector<int> used = windowOf(shape, start, window);
    double base = kBias;
    for (const int i : used) base += scale * std::pow(x[i] - means[o], 2);
    results[o] = x[o] * std::pow(base, -kPower);
    gradient[o] += dy[o] * std::pow(base, -kPower);
    for (const int i : used) {
      const double term = dy[o] * results[o] * kPower / base * 2 * scale * (x[i] - means[o]);
      gradient[i] -= term, meanGradient[o] += term;
    }
  }

  const Scaling scaling = Scaling::random(storage);
  const auto& [alpha, beta] = scaling;
  const Tensor y(shape, storage, results), first(shape, storage), second(shape, storage);
  Tensor output(shape, storage, scaling), dx(shape, storage, scaling),
      dMeans(shape, storage, scaling);
  DESCRIPTOR(LRN, lrn);
  DNN_OK(cudnnSetLRNDescriptor(lrn, size, kScale, kPower, kBias));
  if (acrossChannels) {
    const auto mode = CUDNN_LRN_CROSS_CHANNEL_DIM1;
    EXPECT_RESULT(output, results, scaling,
                  cudnnLRNCrossChannelForward(dnn, lrn, mode, alpha, x.desc, x.data, beta,
                                              output.desc, output.data));
    EXPECT_RESULT(dx, gradient, scaling,
                  cudnnLRNCrossChannelBackward(dnn, lrn, mode, alpha, y.desc, y.data, dy.desc,
                                               dy.data, x.desc, x.data, beta, dx.desc, dx.data));
    return;
  }
  const auto mode = CUDNN_DIVNORM_PRECOMPUTED_MEANS;
  const void* meanData = hasMeans ? means.data : nullptr;
  EXPECT_RESULT(output, results, scaling,
                cudnnDivisiveNormalizationForward(dnn, lrn, mode, alpha, x.desc, x.data, meanData,
                                                  first.data, second.data, beta, output.desc,
                                                  output.data));
  if (size % 2 == 0 && !kIsOurs) return; // NVIDIA's is not the gradient for an even window.
  if (!ran(cudnnDivisiveNormalizationBackward(dnn, lrn, mode, alpha, x.desc, x.data, meanData,
                                              dy.data, first.data, second.data, beta, dx.desc,
                                              dx.data, hasMeans ? dMeans.data : nullptr),
           __LINE__))
    return;
  dx.verify(gradient, scaling, __LINE__);
  if (hasMeans) dMeans.verify(meanGradient, scaling, __LINE__);
}

/// Batch normalisation of one tensor, with its statistics from their definitions.
class BatchNorm {
public:
  BatchNorm(const Shape& shape, const Storage& storage, cudnnBatchNormMode_t mode, int offset = 0)
      : shape_(shape), storage_(storage), wide_{storage.computeType()}, mode_(mode),
        channels_(mode == CUDNN_BATCHNORM_PER_ACTIVATION
                      ? Shape{{1, shape[1], shape[2], shape[3], shape[4]}, shape.rank}
                      : Shape{{1, shape[1], 1, 1, 1}, shape.rank}),
        count_(shape.count() / channels_.count()),
        x_(shape, storage, randomValues(shape.count(), offset - 32, offset + 32)),
        scale_(channels_, wide_), bias_(channels_, wide_) {
    situation += text("batch norm", mode);
    mean_ = perChannel([&](int i, int) { return x_[i] / count_; });
    variance_ = perChannel([&](int i, int c) { return std::pow(x_[i] - mean_[c], 2) / count_; });
    inverse_ =
        tabulate(channels_.count(), [&](int c) { return 1 / std::sqrt(variance_[c] + kEpsilon); });
  }

  void checkForward() const {
    const Scaling scaling = Scaling::random(storage_), plain = Scaling::plain(wide_);
    const Values results = perElement([&](int i, int c) { return output(i, c); });
    Tensor y(shape_, storage_, scaling), mean(channels_, wide_), inverse(channels_, wide_);
    Tensor runningMean(channels_, wide_), runningVariance(channels_, wide_);
    y.tolerance *= 10;
    if (!ran(cudnnBatchNormalizationForwardTraining(
                 dnn, mode_, scaling.alpha, scaling.beta, x_.desc, x_.data, y.desc, y.data,
                 scale_.desc, scale_.data, bias_.data, 0.25, runningMean.data, runningVariance.data,
                 kEpsilon, mean.data, inverse.data),
             __LINE__))
      return;
    y.verify(results, scaling, __LINE__);
    mean.verify(mean_, plain, __LINE__);
    inverse.verify(inverse_, plain, __LINE__);
    runningMean.verify(mean_, {{0.25, wide_}, {0.75, wide_}}, __LINE__);
    runningVariance.verify(variance_, {{0.25 * count_ / (count_ - 1), wide_}, {0.75, wide_}},
                           __LINE__);

    const Tensor variance(channels_, wide_, variance_);
    EXPECT_RESULT(y, results, scaling,
                  cudnnBatchNormalizationForwardInference(
                      dnn, mode_, scaling.alpha, scaling.beta, x_.desc, x_.data, y.desc, y.data,
                      scale_.desc, scale_.data, bias_.data, mean.data, variance.data, kEpsilon));
  }

  void checkBackward() const {
    const Scaling data = Scaling::random(storage_), parameters = Scaling::random(storage_);
    const Tensor dy(shape_, storage_), mean(channels_, wide_, mean_),
        inverse(channels_, wide_, inverse_);
    Gradients got{
        {shape_, storage_, data}, {channels_, wide_, parameters}, {channels_, wide_, parameters}};
    const bool saved = between(0, 1);
    if (ran(cudnnBatchNormalizationBackward(
                dnn, mode_, data.alpha, data.beta, parameters.alpha, parameters.beta, x_.desc,
                x_.data, dy.desc, dy.data, got.dx.desc, got.dx.data, scale_.desc, scale_.data,
                got.dScale.data, got.dBias.data, kEpsilon, saved ? mean.data : nullptr,
                saved ? inverse.data : nullptr),
            __LINE__))
      verify(got, dy.values, data, parameters);
  }

  /// y = relu(norm(x) + z), and back.
  void checkFused() const {
    const auto ops = CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION;
    const Scaling plain = Scaling::plain(storage_);
    const auto& [one, zero] = plain;
    const Tensor z(shape_, storage_), dy(shape_, storage_), mean(channels_, wide_),
        inverse(channels_, wide_);
    Tensor y(shape_, storage_), dz(shape_, storage_);
    Gradients got{{shape_, storage_}, {channels_, wide_}, {channels_, wide_}};
    DESCRIPTOR(Activation, relu);
    DNN_OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
    size_t forward = 0, backward = 0, kept = 0;
    const auto desc = x_.desc;
    DNN_OK(cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
        dnn, mode_, ops, desc, desc, desc, scale_.desc, relu, &forward));
    DNN_OK(cudnnGetBatchNormalizationBackwardExWorkspaceSize(
        dnn, mode_, ops, desc, desc, desc, desc, desc, scale_.desc, relu, &backward));
    DNN_OK(
        cudnnGetBatchNormalizationTrainingExReserveSpaceSize(dnn, mode_, ops, relu, desc, &kept));
    const Memory workspace(std::max(forward, backward)), reserve(kept);
    EXPECT_RESULT(
        y, perElement([&](int i, int c) { return std::max(output(i, c) + z[i], 0.0); }), plain,
        cudnnBatchNormalizationForwardTrainingEx(
            dnn, mode_, ops, one, zero, desc, x_.data, desc, z.data, desc, y.data, scale_.desc,
            scale_.data, bias_.data, 0, nullptr, nullptr, kEpsilon, mean.data, inverse.data, relu,
            workspace.data, workspace.bytes, reserve.data, kept));
    const Values inner = perElement([&](int i, int) { return y[i] > 0 ? dy[i] : 0; });
    EXPECT_RESULT(dz, inner, plain,
                  cudnnBatchNormalizationBackwardEx(
                      dnn, mode_, ops, one, zero, one, zero, desc, x_.data, desc, y.data, desc,
                      dy.data, desc, dz.data, desc, got.dx.data, scale_.desc, scale_.data,
                      bias_.data, got.dScale.data, got.dBias.data, kEpsilon, mean.data,
                      inverse.data, relu, workspace.data, workspace.bytes, reserve.data, kept));
    verify(got, inner, plain, plain);
  }

private:
  static constexpr double kEpsilon = 0.0625;

  struct Gradients {
    Tensor dx, dScale, dBias;
  };

  template <class Term>
  Values perChannel(Term term) const {
    Values sums(channels_.count());
    for (int i = 0; i < shape_.count(); i++) {
      const int c = channels_.broadcast(shape_, i);
      sums[c] += term(i, c);
    }
    return sums;
  }
  template <class Function>
  Values perElement(Function function) const {
    return tabulate(shape_.count(),
                    [&](int i) { return function(i, channels_.broadcast(shape_, i)); });
  }
  double normal(int i, int c) const { return (x_[i] - mean_[c]) * inverse_[c]; }
  double output(int i, int c) const { return normal(i, c) * scale_[c] + bias_[c]; }

  void verify(Gradients& got, const Values& dy, const Scaling& data,
              const Scaling& parameters) const {
    const Values dBias = perChannel([&](int i, int) { return dy[i]; });
    const Values dScale = perChannel([&](int i, int c) { return dy[i] * normal(i, c); });
    got.dBias.verify(dBias, parameters, __LINE__);
    got.dScale.verify(dScale, parameters, __LINE__);
    got.dx.verify(perElement([&](int i, int c) {
                    return scale_[c] * inverse_[c] *
                           (dy[i] - (dBias[c] + normal(i, c) * dScale[c]) / count_);
                  }),
                  data, __LINE__);
  }

  Shape shape_;
  Storage storage_, wide_;
  cudnnBatchNormMode_t mode_;
  Shape channels_;
  double count_;
  Tensor x_, scale_, bias_;
  Values mean_, variance_, inverse_;
};

} // namespace

int main(int argc, char** argv) {
  const int rounds = start(argc, argv);
  for (int round = 0; round < rounds; round++) {
    const Storage storage = Storage::inRound(round);
    const Shape shape = randomShape(round);
    situation += text("shape", shape[0], shape[1], shape[2], shape[3], shape[4]);
    checkPooling(shape, storage);
    checkResponse(shape, storage, round % 8 < 4);
    const BatchNorm norm(shape, storage, cudnnBatchNormMode_t(between(0, 2)));
    norm.checkForward();
    norm.checkBackward();
  }
  if (isSimulated()) return finish();
  for (const Order order : {Nchw, Nhwc}) {
    situation = text("long channels in order", order);
    const Shape shape{{3, 2, 1, 70, 61}};
    BatchNorm(shape, {CUDNN_DATA_FLOAT, order}, CUDNN_BATCHNORM_SPATIAL).checkBackward();
    // A sum of squares would lose this variance.
    BatchNorm(shape, {CUDNN_DATA_FLOAT, order}, CUDNN_BATCHNORM_SPATIAL, 4000).checkForward();
  }
  situation = "fused";
  BatchNorm({{3, 8, 1, 5, 6}}, {CUDNN_DATA_HALF, Nhwc}, CUDNN_BATCHNORM_SPATIAL_PERSISTENT)
      .checkFused();
  return finish();
}

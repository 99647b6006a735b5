// ONLY: pocl oclgrind
// Tensor operations, activations, softmax and dropout follow their definitions, over random shapes,
// types and layouts.
#include "tensors.h"

namespace {

Shape randomShape(int round) {
  // The last are long enough for a reduction to be split.
  if (round % 16 == 15) return {{between(2, 3), between(1, 3), 1, 90, 101}};
  const int rank = round % 4 == 3 ? 5 : 4;
  return {
      {between(1, 4), between(1, 40), rank == 5 ? between(1, 3) : 1, between(1, 7), between(1, 9)},
      rank};
}

Shape partOf(Shape shape) {
  for (int& extent : shape)
    if (between(0, 1)) extent = 1;
  return shape;
}

void checkCopies(const Shape& shape, const Storage& storage) {
  const Scaling scaling = Scaling::random(storage), plain = Scaling::plain(storage);
  const Tensor x(shape, {storage.type, Order(between(0, 2))});
  Tensor y(shape, storage, scaling);
  EXPECT_RESULT(
      y, x.values, scaling,
      cudnnTransformTensor(dnn, scaling.alpha, x.desc, x.data, scaling.beta, y.desc, y.data));
  const Tensor part(partOf(shape), storage);
  EXPECT_RESULT(
      y, tabulate(shape.count(), [&](int i) { return part[part.shape.broadcast(shape, i)]; }),
      scaling,
      cudnnAddTensor(dnn, scaling.alpha, part.desc, part.data, scaling.beta, y.desc, y.data));
  const Scaling halve{{0, storage}, {0.5, storage}};
  EXPECT_RESULT(y, Values(shape.count()), halve, cudnnScaleTensor(dnn, y.desc, y.data, halve.beta));

  if (storage.type == CUDNN_DATA_BFLOAT16 && !kIsOurs) return; // NVIDIA's writes zeros.
  const Factor wide(1.5, storage);
  const __half half = __float2half(1.5f);
  const __nv_bfloat16 bfloat = __float2bfloat16(1.5f);
  const void* value = wide;
  if (storage.type == CUDNN_DATA_HALF) value = &half;
  if (storage.type == CUDNN_DATA_BFLOAT16) value = &bfloat;
  EXPECT_RESULT(y, Values(shape.count(), 1.5), plain, cudnnSetTensor(dnn, y.desc, y.data, value));
}

void checkOperation(const Shape& shape, const Storage& storage, cudnnOpTensorOp_t op) {
  const Scaling scaling{{1, storage}, Scaling::random(storage).beta};
  const Tensor a(shape, storage, randomValues(shape.count(), op == CUDNN_OP_TENSOR_SQRT ? 0 : -32));
  const Tensor b(partOf(shape), storage);
  Tensor c(shape, storage, scaling);
  DESCRIPTOR(OpTensor, operation);
  DNN_OK(cudnnSetOpTensorDescriptor(operation, op, storage.computeType(), CUDNN_PROPAGATE_NAN));
  const Values expected = tabulate(shape.count(), [&](int i) {
    const double u = 2 * a[i], v = -0.5 * b[b.shape.broadcast(shape, i)];
    return std::array{u + v, u * v, std::min(u, v), std::max(u, v), std::sqrt(u), 1 - u}[op];
  });
  EXPECT_RESULT(c, expected, scaling,
                cudnnOpTensor(dnn, operation, Factor(2, storage), a.desc, a.data,
                              Factor(-0.5, storage), b.desc, b.data, scaling.beta, c.desc, c.data));
}

/// The result for one line; `index` gets the first place where a search finds it.
double reduced(cudnnReduceTensorOp_t op, const Values& line, unsigned& index) {
  double sum = 0, magnitudes = 0, squares = 0, product = 1, nonZeroProduct = 1;
  const auto key = [&](double v) {
    return op == CUDNN_REDUCE_TENSOR_MIN ? -v : op == CUDNN_REDUCE_TENSOR_MAX ? v : std::fabs(v);
  };
  index = 0;
  for (size_t i = 0; i < line.size(); i++) {
    const double v = line[i];
    sum += v, magnitudes += std::fabs(v), squares += v * v;
    product *= v, nonZeroProduct *= v == 0 ? 1 : v;
    if (key(v) > key(line[index])) index = i;
  }
  const double found = line[index];
  return std::array{sum,
                    product,
                    found,
                    found,
                    std::fabs(found),
                    sum / line.size(),
                    magnitudes,
                    std::sqrt(squares),
                    nonZeroProduct}[op];
}

void checkReduction(const Shape& shape, const Storage& storage, cudnnReduceTensorOp_t op) {
  const bool searches = op >= CUDNN_REDUCE_TENSOR_MIN && op <= CUDNN_REDUCE_TENSOR_AMAX;
  Values values = randomValues(shape.count(), -16, 16);
  if (op == CUDNN_REDUCE_TENSOR_MUL || op == CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS)
    for (int i = 8; i < shape.count(); i++) values[i] = values[i] < 0 ? -1 : 1;
  Shape kept = partOf(shape);
  kept[4] = 1;
  if (kept.count() == shape.count()) return;
  const Scaling scaling = Scaling::random(storage);
  const Tensor a(shape, storage, values);
  Tensor c(kept, {storage.type, Nchw}, scaling);
  std::vector<Values> lines(kept.count());
  for (int i = 0; i < shape.count(); i++) lines[kept.broadcast(shape, i)].push_back(a[i]);
  std::vector<unsigned> expectedIndices(kept.count()), indices(kept.count());
  const Values expected =
      tabulate(kept.count(), [&](int i) { return reduced(op, lines[i], expectedIndices[i]); });

  DESCRIPTOR(ReduceTensor, reduction);
  DNN_OK(cudnnSetReduceTensorDescriptor(
      reduction, op, storage.computeType(), CUDNN_NOT_PROPAGATE_NAN,
      searches ? CUDNN_REDUCE_TENSOR_FLATTENED_INDICES : CUDNN_REDUCE_TENSOR_NO_INDICES,
      CUDNN_32BIT_INDICES));
  size_t indexBytes = 0, workspaceBytes = 0;
  cudnnGetReductionIndicesSize(dnn, reduction, a.desc, c.desc, &indexBytes);
  cudnnGetReductionWorkspaceSize(dnn, reduction, a.desc, c.desc, &workspaceBytes);
  const Memory found(indexBytes), workspace(workspaceBytes);
  if (!ran(cudnnReduceTensor(dnn, reduction, found.data, indexBytes, workspace.data, workspaceBytes,
                             scaling.alpha, a.desc, a.data, scaling.beta, c.desc, c.data),
           __LINE__))
    return;
  c.verify(expected, scaling, __LINE__);
  if (!searches) return;
  CUDA_OK(cudaMemcpy(indices.data(), found.data, 4 * indices.size(), cudaMemcpyDeviceToHost));
  if (indices != expectedIndices) fail(__LINE__, "wrong indices");
}

void checkBiasGradient(const Shape& shape, const Storage& storage) {
  const Scaling scaling = Scaling::random(storage);
  const Tensor dy(shape, storage);
  Tensor db({{1, shape[1], 1, 1, 1}, shape.rank}, {storage.type, Nchw}, scaling);
  Values sums(shape[1]);
  for (int i = 0; i < shape.count(); i++) sums[db.shape.broadcast(shape, i)] += dy[i];
  EXPECT_RESULT(db, sums, scaling,
                cudnnConvolutionBackwardBias(dnn, scaling.alpha, dy.desc, dy.data, scaling.beta,
                                             db.desc, db.data));
}

void checkActivation(const Shape& shape, const Storage& storage, cudnnActivationMode_t mode) {
  if (mode == CUDNN_ACTIVATION_IDENTITY && !kIsOurs) return;
  constexpr double kCoefficient = 1.25, kSwishBeta = 0.75, kStep = 1e-6;
  const auto function = [&](double x) {
    const double positive = std::max(x, 0.0);
    return std::array{1 / (1 + std::exp(-x)),
                      positive,
                      std::tanh(x),
                      std::min(positive, kCoefficient),
                      x > 0 ? x : kCoefficient * std::expm1(x),
                      x,
                      x / (1 + std::exp(-kSwishBeta * x))}[mode];
  };
  situation += text("activation", mode);
  const Scaling scaling = Scaling::random(storage);
  // The values avoid the kinks.
  const Tensor x(shape, storage,
                 tabulate(shape.count(), [](int) { return (between(-40, 40) + 0.5) / 16; }));
  const Values results = tabulate(shape.count(), [&](int i) { return function(x[i]); });
  const Tensor y(shape, storage, results), dy(shape, storage);
  Tensor output(shape, storage, scaling), dx(shape, storage, scaling);
  DESCRIPTOR(Activation, activation);
  DNN_OK(cudnnSetActivationDescriptor(activation, mode, CUDNN_PROPAGATE_NAN, kCoefficient));
  DNN_OK(cudnnSetActivationDescriptorSwishBeta(activation, kSwishBeta));
  EXPECT_RESULT(output, results, scaling,
                cudnnActivationForward(dnn, activation, scaling.alpha, x.desc, x.data, scaling.beta,
                                       output.desc, output.data));
  if (storage.order == Gaps && !kIsOurs) return; // NVIDIA's needs equal strides.
  dx.tolerance = std::max(dx.tolerance, 1e-8);
  const Values gradient = tabulate(shape.count(), [&](int i) {
    return dy[i] * (function(x[i] + kStep) - function(x[i] - kStep)) / (2 * kStep);
  });
  EXPECT_RESULT(dx, gradient, scaling,
                cudnnActivationBackward(dnn, activation, scaling.alpha, y.desc, y.data, dy.desc,
                                        dy.data, x.desc, x.data, scaling.beta, dx.desc, dx.data));
}

void checkSoftmax(const Shape& shape, const Storage& storage) {
  const auto algorithm = cudnnSoftmaxAlgorithm_t(between(0, 2));
  const auto mode = cudnnSoftmaxMode_t(between(0, 1));
  if (storage.order == Gaps && !kIsOurs) return; // NVIDIA's may give y the strides of x.
  const bool logarithm = algorithm == CUDNN_SOFTMAX_LOG;
  situation += text("softmax", algorithm, mode);
  Shape lines = shape;
  std::fill(lines.begin() + 1, mode == CUDNN_SOFTMAX_MODE_CHANNEL ? lines.begin() + 2 : lines.end(),
            1);
  const auto sumsOf = [&](auto term) {
    Values sums(lines.count());
    for (int i = 0; i < shape.count(); i++) sums[lines.broadcast(shape, i)] += term(i);
    return tabulate(shape.count(), [&](int i) { return sums[lines.broadcast(shape, i)]; });
  };
  const Scaling scaling = Scaling::random(storage);
  // A float's exponential would overflow on the larger values.
  const int least = algorithm == CUDNN_SOFTMAX_FAST ? -32 : 1600;
  const Tensor x(shape, storage, randomValues(shape.count(), least, least + 64));
  const Values sums = sumsOf([&](int i) { return std::exp(x[i]); });
  const Values results = tabulate(shape.count(), [&](int i) {
    return logarithm ? x[i] - std::log(sums[i]) : std::exp(x[i]) / sums[i];
  });
  const Tensor y(shape, storage, results), dy(shape, storage);
  Tensor output(shape, storage, scaling), dx(shape, storage, scaling);
  EXPECT_RESULT(output, results, scaling,
                cudnnSoftmaxForward(dnn, algorithm, mode, scaling.alpha, x.desc, x.data,
                                    scaling.beta, output.desc, output.data));
  const Values dots = sumsOf([&](int i) { return logarithm ? dy[i] : dy[i] * y[i]; });
  const Values gradient = tabulate(shape.count(), [&](int i) {
    return logarithm ? dy[i] - std::exp(y[i]) * dots[i] : y[i] * (dy[i] - dots[i]);
  });
  EXPECT_RESULT(dx, gradient, scaling,
                cudnnSoftmaxBackward(dnn, algorithm, mode, scaling.alpha, y.desc, y.data, dy.desc,
                                     dy.data, scaling.beta, dx.desc, dx.data));
}

/// Here y does not follow from x, which shows the one that each gradient reads.
void checkGradientInputs() {
  situation = "gradients from unrelated x and y";
  const Storage storage;
  const Scaling plain = Scaling::plain(storage);
  const Shape shape{{1, 1, 1, 1, 4}};
  const Tensor x(shape, storage, Values{1, -1, 2, 1}), y(shape, storage, Values{-0.5, 1, 1, 2});
  const Tensor dy(shape, storage, Values(4, 1));
  Tensor dx(shape, storage);
  DESCRIPTOR(Activation, activation);
  for (const auto mode :
       {CUDNN_ACTIVATION_RELU, CUDNN_ACTIVATION_CLIPPED_RELU, CUDNN_ACTIVATION_ELU}) {
    DNN_OK(cudnnSetActivationDescriptor(activation, mode, CUDNN_PROPAGATE_NAN, 2));
    const Values expected =
        mode == CUDNN_ACTIVATION_ELU ? Values{1.5, 1, 1, 1} : Values{1, 0, 1, 1};
    EXPECT_RESULT(dx, expected, plain,
                  cudnnActivationBackward(dnn, activation, plain.alpha, y.desc, y.data, dy.desc,
                                          dy.data, x.desc, x.data, plain.beta, dx.desc, dx.data));
  }
}

void checkNans() {
  situation = "NaNs";
  const Storage storage;
  const Scaling plain = Scaling::plain(storage);
  const Shape shape{{1, 1, 1, 1, 3}};
  const Tensor x(shape, storage, Values{-1, NAN, 2});
  Tensor y(shape, storage), largest({{1, 1, 1, 1, 1}}, storage);
  DESCRIPTOR(Activation, relu);
  DESCRIPTOR(ReduceTensor, reduction);
  const Memory workspace(4096);
  for (const auto nans : {CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN}) {
    DNN_OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, nans, 0));
    EXPECT_RESULT(
        y, Values({0, nans ? NAN : 0, 2}), plain,
        cudnnActivationForward(dnn, relu, plain.alpha, x.desc, x.data, plain.beta, y.desc, y.data));
    DNN_OK(cudnnSetReduceTensorDescriptor(reduction, CUDNN_REDUCE_TENSOR_MAX, storage.type, nans,
                                          CUDNN_REDUCE_TENSOR_NO_INDICES, CUDNN_32BIT_INDICES));
    EXPECT_RESULT(largest, Values{nans ? NAN : 2}, plain,
                  cudnnReduceTensor(dnn, reduction, nullptr, 0, workspace.data, workspace.bytes,
                                    plain.alpha, x.desc, x.data, plain.beta, largest.desc,
                                    largest.data));
  }
}

void checkDropout(const Storage& storage) {
  situation = text("dropout of type", storage.type);
  const Shape shape{{4, 10, 1, 10, 10}};
  const Tensor x(shape, storage, randomValues(shape.count(), 1)), dy(shape, storage);
  Tensor y(shape, storage), dx(shape, storage);
  size_t stateBytes = 0, reserveBytes = 0;
  DNN_OK(cudnnDropoutGetStatesSize(dnn, &stateBytes));
  DNN_OK(cudnnDropoutGetReserveSpaceSize(x.desc, &reserveBytes));
  const Memory states(stateBytes), reserve(reserveBytes);
  DESCRIPTOR(Dropout, dropout);
  const auto draw = [&] {
    DNN_OK(cudnnDropoutForward(dnn, dropout, x.desc, x.data, y.desc, y.data, reserve.data,
                               reserveBytes));
    y.download(__LINE__);
    return y.values;
  };
  DNN_OK(cudnnSetDropoutDescriptor(dropout, dnn, 0.25f, states.data, stateBytes, 7));
  const Values first = draw(), second = draw();
  EXPECT(first != second && std::abs(std::count(first.begin(), first.end(), 0.0) - 1000) < 120);
  const auto masked = [&](const Tensor& from) {
    return tabulate(shape.count(), [&](int i) { return second[i] == 0 ? 0 : from[i] / 0.75; });
  };
  y.tolerance = dx.tolerance = std::max(y.tolerance, 1e-6);
  y.verify(masked(x), Scaling::plain(storage), __LINE__);
  EXPECT_RESULT(dx, masked(dy), Scaling::plain(storage),
                cudnnDropoutBackward(dnn, dropout, dy.desc, dy.data, dx.desc, dx.data, reserve.data,
                                     reserveBytes));
  DNN_OK(cudnnSetDropoutDescriptor(dropout, dnn, 0.25f, states.data, stateBytes, 7));
  EXPECT(draw() == first);
  DNN_OK(cudnnRestoreDropoutDescriptor(dropout, dnn, 0.25f, states.data, stateBytes, 7));
  EXPECT(draw() == second);
}

} // namespace

int main(int argc, char** argv) {
  const int rounds = start(argc, argv);
  for (int round = 0; round < rounds; round++) {
    const Storage storage = Storage::inRound(round);
    const Shape shape = randomShape(round);
    situation += text("shape", shape[0], shape[1], shape[2], shape[3], shape[4]);
    checkCopies(shape, storage);
    checkOperation(shape, storage, cudnnOpTensorOp_t(between(0, 5)));
    checkReduction(shape, storage, cudnnReduceTensorOp_t(between(0, 8)));
    checkBiasGradient(shape, storage);
    checkActivation(shape, storage, cudnnActivationMode_t(round % 7));
    checkSoftmax(shape, storage);
  }
  if (isSimulated()) return finish();
  checkGradientInputs();
  checkNans();
  for (const auto type : {CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF})
    checkDropout({type});
  return finish();
}

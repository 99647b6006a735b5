// Trains a network with one hidden layer to tell three interleaved spirals apart, then tests it on
// points that it has not seen. cuBLAS does the products, and kernels do the rest.
//   nvcc train_network.cu -o train_network -lcublas && ./train_network
// FLAGS: -lcublas
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include <cublas_v2.h>
#include <cuda_runtime.h>

// Both APIs return 0 for success.
#define CHECK(call)                                                                                \
  if (int status = (call)) {                                                                       \
    std::fprintf(stderr, "%s returned %d\n", #call, status);                                       \
    std::exit(1);                                                                                  \
  }

// The third input is always 1, which gives the hidden units a bias.
constexpr int kInputs = 3, kHidden = 64, kClasses = 3, kPoints = 384;

// Column-major, as cuBLAS wants it. Activations have one column for each point.
struct Matrix {
  Matrix(int rows, int columns) : rows(rows), columns(columns) {
    CHECK(cudaMalloc(&data, size() * sizeof(float)));
  }
  Matrix(const Matrix&) = delete;
  ~Matrix() { cudaFree(data); }

  int size() const { return rows * columns; }
  void set(const std::vector<float>& values) {
    CHECK(cudaMemcpy(data, values.data(), size() * sizeof(float), cudaMemcpyHostToDevice));
  }
  float mean() const {
    std::vector<float> values(size());
    CHECK(cudaMemcpy(values.data(), data, size() * sizeof(float), cudaMemcpyDeviceToHost));
    float sum = 0;
    for (float value : values) sum += value;
    return sum / size();
  }

  int rows, columns;
  float* data;
};

__global__ void relu(float* values) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = fmaxf(values[i], 0.0f);
}

__global__ void reluBackward(const float* outputs, float* gradients) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (outputs[i] == 0.0f) gradients[i] = 0.0f;
}

// Softmax and cross-entropy, one thread for each point. Replaces the scores with their gradients.
__global__ void score(float* scores, float* losses, float* hits) {
  int point = blockIdx.x * blockDim.x + threadIdx.x, label = point % kClasses;
  float* mine = scores + point * kClasses;
  float best = mine[0], sum = 0.0f;
  for (int c = 1; c < kClasses; ++c) best = fmaxf(best, mine[c]);
  for (int c = 0; c < kClasses; ++c) sum += expf(mine[c] - best);
  losses[point] = logf(sum) + best - mine[label];
  hits[point] = mine[label] == best;
  for (int c = 0; c < kClasses; ++c) mine[c] = expf(mine[c] - best) / sum - (c == label);
}

// Point i lies on spiral i % kClasses.
static std::vector<float> spirals(std::mt19937& random) {
  std::uniform_real_distribution<float> distance(0.1f, 1.0f);
  std::normal_distribution<float> noise(0.0f, 0.15f);
  std::vector<float> points;
  for (int i = 0; i < kPoints; ++i) {
    float radius = distance(random);
    float angle = 6.2831853f * (i % kClasses) / kClasses + 4.0f * radius + noise(random);
    points.insert(points.end(), {3 * radius * std::cos(angle), 3 * radius * std::sin(angle), 1.0f});
  }
  return points;
}

static void randomize(Matrix& weights, std::mt19937& random) {
  std::normal_distribution<float> normal(0.0f, 1.0f / std::sqrt(float(weights.columns)));
  std::vector<float> values(weights.size());
  for (float& value : values) value = normal(random);
  weights.set(values);
}

// c = alpha * op(a) * op(b) + beta * c
static void multiply(cublasHandle_t blas, const Matrix& a, cublasOperation_t opA, const Matrix& b,
                     cublasOperation_t opB, Matrix& c, float alpha = 1, float beta = 0) {
  CHECK(cublasSgemm(blas, opA, opB, c.rows, c.columns, opA == CUBLAS_OP_N ? a.columns : a.rows,
                    &alpha, a.data, a.rows, b.data, b.rows, &beta, c.data, c.rows));
}

int main() {
  const cublasOperation_t plain = CUBLAS_OP_N, transposed = CUBLAS_OP_T;
  cublasHandle_t blas;
  CHECK(cublasCreate(&blas));
  Matrix first(kHidden, kInputs), second(kClasses, kHidden), inputs(kInputs, kPoints);
  Matrix hidden(kHidden, kPoints), hiddenGradients(kHidden, kPoints), scores(kClasses, kPoints);
  Matrix losses(1, kPoints), hits(1, kPoints);
  std::mt19937 random(1);
  randomize(first, random);
  randomize(second, random);

  const auto forward = [&] {
    multiply(blas, first, plain, inputs, plain, hidden);
    relu<<<kPoints, kHidden>>>(hidden.data);
    multiply(blas, second, plain, hidden, plain, scores);
    score<<<kPoints / 64, 64>>>(scores.data, losses.data, hits.data);
    CHECK(cudaGetLastError());
  };

  inputs.set(spirals(random));
  const float rate = 0.5f / kPoints;
  for (int step = 0; step <= 400; ++step) {
    forward();
    if (step % 100 == 0) std::printf("step %3d: loss %.3f\n", step, losses.mean());
    multiply(blas, second, transposed, scores, plain, hiddenGradients);
    reluBackward<<<kPoints, kHidden>>>(hidden.data, hiddenGradients.data);
    // With beta = 1, the product that finds a gradient also takes the step.
    multiply(blas, scores, plain, hidden, transposed, second, -rate, 1);
    multiply(blas, hiddenGradients, plain, inputs, transposed, first, -rate, 1);
  }

  inputs.set(spirals(random));
  forward();
  const float accuracy = hits.mean();
  std::printf("%.1f%% of %d new points are classified rightly\n", 100 * accuracy, kPoints);
  CHECK(cublasDestroy(blas));
  return accuracy >= 0.95f ? 0 : 1;
}

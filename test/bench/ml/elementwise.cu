// Kernels with one thread for each element.
#include <cmath>

#include "bench.h"

using namespace bench;

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

BENCHMARK(saxpy) {
  const int n = sized(1 << 25, 1 << 18);
  Array<float> x(randomFloats(n)), y(randomFloats(n));
  measure([&] { saxpy<<<blocksFor(n, 256), 256>>>(n, 0.5f, x.get(), y.get()); }, y);
  verify(y, [&](size_t i) { return 0.5 * x[i] + y[i]; }, 1e-6);
}

__global__ void gelu(float* out, const float* in, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float x = in[i];
    out[i] = 0.5f * x * (1.0f + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
  }
}

BENCHMARK(gelu) {
  const int n = sized(1 << 25, 1 << 16);
  Array<float> in(randomFloats(n, -4, 4)), out(n);
  measure([&] { gelu<<<blocksFor(n, 1024), 256>>>(out.get(), in.get(), n); }, out);
  auto expected = [&](size_t i) {
    const double x = in[i];
    return 0.5 * x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
  };
  verify(out, expected, 1e-5);
}

__global__ void biasLeakyRelu(float* out, const float* in, const float* bias, int channels,
                              int pixels, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = in[i] + bias[i / pixels % channels];
  out[i] = x > 0 ? x : 0.1f * x;
}

BENCHMARK(biasLeakyRelu) {
  const int channels = 96, pixels = 52 * 52, n = sized(96, 1) * channels * pixels;
  Array<float> in(randomFloats(n)), bias(randomFloats(channels)), out(n);
  auto launch = [&] {
    biasLeakyRelu<<<blocksFor(n, 512), 512>>>(out.get(), in.get(), bias.get(), channels, pixels, n);
  };
  measure(launch, out);
  auto expected = [&](size_t i) {
    const double x = double(in[i]) + bias[i / pixels % channels];
    return std::max(x, 0.1 * x);
  };
  verify(out, expected, 1e-6);
}

struct AdamSettings {
  float rate, beta1, beta2, epsilon, decay;
  int step;
};

__global__ void adamW(float* weights, const float* gradients, float* means, float* variances,
                      size_t n, AdamSettings s) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float g = gradients[i];
  float m = means[i] = s.beta1 * means[i] + (1 - s.beta1) * g;
  float v = variances[i] = s.beta2 * variances[i] + (1 - s.beta2) * g * g;
  m /= 1 - powf(s.beta1, float(s.step));
  v /= 1 - powf(s.beta2, float(s.step));
  weights[i] -= s.rate * (m / (sqrtf(v) + s.epsilon) + s.decay * weights[i]);
}

BENCHMARK(adamW) {
  const int n = sized(1 << 24, 1 << 15);
  const AdamSettings s = {0.1f, 0.9f, 0.99f, 1e-8f, 0.01f, 20};
  Array<float> w(randomFloats(n)), g(randomFloats(n)), m(randomFloats(n));
  Array<float> v(randomFloats(n, 0.1f, 1));
  auto launch = [&] {
    adamW<<<blocksFor(n, 256), 256>>>(w.get(), g.get(), m.get(), v.get(), n, s);
  };
  measure(launch, w, m, v);
  auto expected = [&](size_t i) {
    const double mean = (0.9 * m[i] + 0.1 * g[i]) / (1 - std::pow(0.9, s.step));
    const double variance = (0.99 * v[i] + 0.01 * g[i] * g[i]) / (1 - std::pow(0.99, s.step));
    return w[i] - s.rate * (mean / (std::sqrt(variance) + s.epsilon) + s.decay * w[i]);
  };
  verify(w, expected, 1e-5);
}

__global__ void sigmoidCrossEntropy(float* loss, const float* logits, const float* targets, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float p = 1.0f / (1.0f + expf(-logits[i]));
  loss[i] = -(targets[i] * logf(p) + (1.0f - targets[i]) * logf(1.0f - p));
}

BENCHMARK(sigmoidCrossEntropy) {
  const int n = sized(1 << 25, 1 << 16);
  Array<float> logits(randomFloats(n, -4, 4)), targets(randomFloats(n, 0, 1)), loss(n);
  auto launch = [&] {
    sigmoidCrossEntropy<<<blocksFor(n, 256), 256>>>(loss.get(), logits.get(), targets.get(), n);
  };
  measure(launch, loss);
  auto expected = [&](size_t i) {
    const double x = logits[i];
    return std::log1p(std::exp(x)) - x * targets[i];
  };
  verify(loss, expected, 1e-4);
}

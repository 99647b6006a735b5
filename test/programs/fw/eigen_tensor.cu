// FLAGS: -I/usr/include/eigen3 --expt-relaxed-constexpr
// ONLY: pocl
// Eigen Tensor expressions evaluated on a GpuDevice: elementwise maths, broadcasting,
// partial and full reductions and a contraction (tolerance 1e-4, relative above 1).
#define EIGEN_USE_GPU
#include "check.h"
#include <cmath>
#include <unsupported/Eigen/CXX11/Tensor>
#include <vector>

template <int Rank>
using Map = Eigen::TensorMap<Eigen::Tensor<float, Rank>>;

static bool near(double got, double want) {
  return std::fabs(got - want) <= 1e-4 * std::fmax(1, std::fabs(want));
}

int main() {
  const int M = 19, K = 13, N = 7;
  std::vector<float> a(M * K), b(K * N), bias(M);
  for (int i = 0; i < M * K; i++) a[i] = std::sin(0.37 * i);
  for (int i = 0; i < K * N; i++) b[i] = std::cos(0.61 * i);
  for (int i = 0; i < M; i++) bias[i] = 0.1f * i - 1;

  Eigen::GpuStreamDevice stream;
  Eigen::GpuDevice gpu(&stream);
  auto floats = [&](int n) { return static_cast<float*>(gpu.allocate(n * sizeof(float))); };
  auto fetch = [&](const float* p, int n) {
    std::vector<float> h(n);
    gpu.memcpyDeviceToHost(h.data(), p, n * sizeof(float));
    gpu.synchronize();
    return h;
  };
  Map<2> A(floats(M * K), M, K), B(floats(K * N), K, N), Bias(floats(M), M, 1);
  Map<2> Mixed(floats(M * K), M, K), Product(floats(M * N), M, N);
  Map<1> RowSum(floats(M), M);
  Map<0> Total(floats(1));
  gpu.memcpyHostToDevice(A.data(), a.data(), a.size() * sizeof(float));
  gpu.memcpyHostToDevice(B.data(), b.data(), b.size() * sizeof(float));
  gpu.memcpyHostToDevice(Bias.data(), bias.data(), bias.size() * sizeof(float));

  const Eigen::array<Eigen::Index, 2> acrossColumns{1, K};
  const Eigen::array<Eigen::Index, 1> columns{1};
  const Eigen::array<Eigen::IndexPair<Eigen::Index>, 1> inner{Eigen::IndexPair<Eigen::Index>(1, 0)};
  Mixed.device(gpu) = (A * 2.0f + Bias.broadcast(acrossColumns)).tanh() + A.square();
  RowSum.device(gpu) = Mixed.sum(columns);
  Total.device(gpu) = Mixed.sum();
  Product.device(gpu) = A.contract(B, inner);

  auto mixed = fetch(Mixed.data(), M * K), rowSum = fetch(RowSum.data(), M),
       product = fetch(Product.data(), M * N);
  double total = 0;
  for (int i = 0; i < M; i++) {
    double sum = 0;
    for (int k = 0; k < K; k++) {
      double x = a[i + k * M], want = std::tanh(2 * x + bias[i]) + x * x;
      EXPECT(near(mixed[i + k * M], want));
      sum += want;
    }
    EXPECT(near(rowSum[i], sum));
    total += sum;
    for (int j = 0; j < N; j++) {
      double dot = 0;
      for (int k = 0; k < K; k++) dot += double(a[i + k * M]) * b[k + j * K];
      EXPECT(near(product[i + j * M], dot));
    }
  }
  EXPECT(near(fetch(Total.data(), 1)[0], total));
  CUDA_OK(cudaGetLastError());
  for (float* p :
       {A.data(), B.data(), Bias.data(), Mixed.data(), Product.data(), RowSum.data(), Total.data()})
    gpu.deallocate(p);
  std::puts("PASS");
}

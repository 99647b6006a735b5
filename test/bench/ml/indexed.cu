// Kernels whose addresses depend on their data.
#include "bench.h"

using namespace bench;

constexpr int kBins = 256;

__global__ void histogram(const int* values, int n, unsigned* counts) {
  __shared__ unsigned partial[kBins];
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) partial[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&partial[values[i]], 1u);
  __syncthreads();
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) atomicAdd(&counts[bin], partial[bin]);
}

BENCHMARK(histogram) {
  const int n = sized(1 << 26, 1 << 17);
  Array<int> values(randomInts(n, kBins));
  Array<unsigned> counts(kBins);
  measure([&] { histogram<<<sized(2048, 16), 256>>>(values.get(), n, counts.get()); }, counts);
  std::vector<unsigned> expected(kBins);
  for (int i = 0; i < n; ++i) ++expected[values[i]];
  verify(counts, [&](size_t bin) { return expected[bin]; }, 0);
}

constexpr int kWidth = 768;

__global__ void embeddingGather(float4* out, const float4* table, const int* tokens, int quads,
                                int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = table[tokens[i / quads] * quads + i % quads];
}

BENCHMARK(embeddingGather) {
  const int words = sized(30000, 500), count = sized(49152, 256), n = count * kWidth / 4;
  Array<float> table(randomFloats(words * kWidth)), out(count * kWidth);
  Array<int> tokens(randomInts(count, words));
  auto launch = [&] {
    embeddingGather<<<blocksFor(n, 256), 256>>>(reinterpret_cast<float4*>(out.get()),
                                                reinterpret_cast<float4*>(table.get()),
                                                tokens.get(), kWidth / 4, n);
  };
  measure(launch, out);
  verify(out, [&](size_t i) { return table[tokens[i / kWidth] * kWidth + i % kWidth]; }, 0);
}

__global__ void embeddingScatter(float* table, const float* gradients, const int* tokens, int width,
                                 int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&table[tokens[i / width] * width + i % width], gradients[i]);
}

BENCHMARK(embeddingScatter) {
  const int words = sized(8000, 100), count = sized(24576, 128), n = count * kWidth;
  Array<float> table(words * kWidth), gradients(randomFloats(n));
  Array<int> tokens(randomInts(count, words));
  auto launch = [&] {
    embeddingScatter<<<blocksFor(n, 256), 256>>>(table.get(), gradients.get(), tokens.get(), kWidth,
                                                 n);
  };
  measure(launch, table);
  std::vector<double> expected(words * kWidth);
  for (int i = 0; i < n; ++i) expected[tokens[i / kWidth] * kWidth + i % kWidth] += gradients[i];
  verify(table, [&](size_t i) { return expected[i]; }, 1e-5);
}

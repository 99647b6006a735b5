// Kernels that stage square row-major matrices through shared memory.
#include "bench.h"

using namespace bench;

template <class Launch>
static void measureProduct(int n, Launch launch) {
  Array<float> a(randomFloats(n * n)), b(randomFloats(n * n)), c(n * n);
  measure([&] { launch(a.get(), b.get(), c.get()); }, c);
  auto expected = [&](size_t i) {
    double sum = 0;
    for (int k = 0; k < n; ++k) sum += double(a[i / n * n + k]) * b[k * n + i % n];
    return sum;
  };
  verify(c, expected, 1e-3, 5000);
}

constexpr int kTile = 16;

__global__ void tiledMatmul(const float* a, const float* b, float* c, int n) {
  __shared__ float tileA[kTile][kTile], tileB[kTile][kTile];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * kTile + ty, column = blockIdx.x * kTile + tx;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    tileA[ty][tx] = row < n && start + tx < n ? a[row * n + start + tx] : 0.0f;
    tileB[ty][tx] = start + ty < n && column < n ? b[(start + ty) * n + column] : 0.0f;
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += tileA[ty][k] * tileB[k][tx];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

BENCHMARK(tiledMatmul) {
  const int n = sized(1500, 100);
  const dim3 block(kTile, kTile), grid(blocksFor(n, kTile), blocksFor(n, kTile));
  measureProduct(n,
                 [&](float* a, float* b, float* c) { tiledMatmul<<<grid, block>>>(a, b, c, n); });
}

// A block computes a patch of the product, and each thread a cell of that patch in registers.
constexpr int kPatch = 128, kDepth = 8, kCell = 8;

__global__ void __launch_bounds__(256)
    registerMatmul(const float* __restrict__ a, const float* __restrict__ b, float* c, int n) {
  __shared__ __align__(16) float sliceA[kDepth][kPatch], sliceB[kDepth][kPatch];
  int t = threadIdx.x, cellRow = t / 16 * kCell, cellColumn = t % 16 * kCell;
  a += (blockIdx.y * kPatch + t / 2) * n + t % 2 * 4;
  b += t / 32 * n + blockIdx.x * kPatch + t % 32 * 4;
  float sums[kCell][kCell] = {};
  for (int start = 0; start < n; start += kDepth) {
    float4 four = *reinterpret_cast<const float4*>(a + start);
    sliceA[t % 2 * 4 + 0][t / 2] = four.x;
    sliceA[t % 2 * 4 + 1][t / 2] = four.y;
    sliceA[t % 2 * 4 + 2][t / 2] = four.z;
    sliceA[t % 2 * 4 + 3][t / 2] = four.w;
    *reinterpret_cast<float4*>(&sliceB[t / 32][t % 32 * 4]) =
        *reinterpret_cast<const float4*>(b + start * n);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kDepth; ++k)
      for (int i = 0; i < kCell; ++i)
        for (int j = 0; j < kCell; ++j)
          sums[i][j] += sliceA[k][cellRow + i] * sliceB[k][cellColumn + j];
    __syncthreads();
  }
  c += (blockIdx.y * kPatch + cellRow) * n + blockIdx.x * kPatch + cellColumn;
  for (int i = 0; i < kCell; ++i)
    for (int j = 0; j < kCell; ++j) c[i * n + j] = sums[i][j];
}

BENCHMARK(registerMatmul) {
  const int n = sized(2048, 256);
  const dim3 grid(n / kPatch, n / kPatch);
  measureProduct(n,
                 [&](float* a, float* b, float* c) { registerMatmul<<<grid, 256>>>(a, b, c, n); });
}

__global__ void transpose(float* out, const float* in, int n) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

BENCHMARK(transpose) {
  const int n = sized(5120, 512);
  Array<float> in(randomFloats(n * n)), out(n * n);
  measure([&] { transpose<<<dim3(n / 32, n / 32), dim3(32, 8)>>>(out.get(), in.get(), n); }, out);
  verify(out, [&](size_t i) { return in[i % n * n + i / n]; }, 0);
}

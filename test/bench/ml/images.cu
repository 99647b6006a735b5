// Kernels over stacks of square planes, whose cost is mostly index arithmetic.
#include <cfloat>
#include <cmath>

#include "bench.h"

using namespace bench;

namespace {

/// A pixel of a stack of `size` by `size` planes.
struct Pixel {
  int plane, y, x;
  Pixel(size_t i, int size) : plane(int(i / size / size)), y(i / size % size), x(i % size) {}
};

double pixelOr(double outside, const Array<float>& image, int size, int plane, int y, int x) {
  const bool inside = y >= 0 && y < size && x >= 0 && x < size;
  return inside ? image[(size_t(plane) * size + y) * size + x] : outside;
}

} // namespace

__global__ void im2col(int n, const float* image, int size, int window, int pad, int stride,
                       int outSize, float* columns) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    int outX = i % outSize, outY = i / outSize % outSize, channel = i / outSize / outSize;
    float* out = columns + (channel * window * window * outSize + outY) * outSize + outX;
    for (int dy = 0; dy < window; ++dy) {
      for (int dx = 0; dx < window; ++dx) {
        int y = outY * stride - pad + dy, x = outX * stride - pad + dx;
        bool inside = y >= 0 && x >= 0 && y < size && x < size;
        *out = inside ? image[(channel * size + y) * size + x] : 0.0f;
        out += outSize * outSize;
      }
    }
  }
}

BENCHMARK(im2col) {
  const int size = 104, n = sized(384, 4) * size * size;
  Array<float> image(randomFloats(n)), columns(n * 9);
  auto launch = [&] {
    im2col<<<blocksFor(n, 512), 512>>>(n, image.get(), size, 3, 1, 1, size, columns.get());
  };
  measure(launch, columns);
  auto expected = [&](size_t i) {
    const Pixel p(i, size);
    return pixelOr(0, image, size, p.plane / 9, p.y + p.plane / 3 % 3 - 1, p.x + p.plane % 3 - 1);
  };
  verify(columns, expected, 0);
}

__global__ void maxPool(int n, const float* in, int size, int window, int pad, int stride,
                        int outSize, float* out, int* winners) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int outX = i % outSize, outY = i / outSize % outSize, plane = i / outSize / outSize;
  int top = outY * stride - pad, left = outX * stride - pad;
  float best = -FLT_MAX;
  int winner = -1;
  for (int y = max(top, 0); y < min(top + window, size); ++y) {
    for (int x = max(left, 0); x < min(left + window, size); ++x) {
      int index = (plane * size + y) * size + x;
      if (in[index] > best) {
        best = in[index];
        winner = index;
      }
    }
  }
  out[i] = best;
  winners[i] = winner;
}

BENCHMARK(maxPool) {
  const int size = 112, outSize = 56, n = sized(2048, 16) * outSize * outSize;
  Array<float> in(randomFloats(n * 4)), out(n);
  Array<int> winners(n);
  auto launch = [&] {
    maxPool<<<blocksFor(n, 256), 256>>>(n, in.get(), size, 3, 1, 2, outSize, out.get(),
                                        winners.get());
  };
  measure(launch, out, winners);
  auto expected = [&](size_t i) {
    const Pixel p(i, outSize);
    double best = -1;
    for (int k = 0; k < 9; ++k)
      best =
          std::max(best, pixelOr(-1, in, size, p.plane, 2 * p.y + k / 3 - 1, 2 * p.x + k % 3 - 1));
    return best;
  };
  verify(out, expected, 0);
  const std::vector<int> won = winners.download();
  verify(out, [&](size_t i) { return in[won[i]]; }, 0);
}

template <int Window>
__global__ void depthwiseConvolution(const float* __restrict__ in,
                                     const float* __restrict__ filters, float* __restrict__ out,
                                     int size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int plane = blockIdx.z;
  if (x >= size || y >= size) return;
  float sum = 0;
#pragma unroll
  for (int dy = 0; dy < Window; ++dy) {
#pragma unroll
    for (int dx = 0; dx < Window; ++dx) {
      int inY = y + dy - Window / 2, inX = x + dx - Window / 2;
      if (inY >= 0 && inY < size && inX >= 0 && inX < size)
        sum += in[(plane * size + inY) * size + inX] * filters[(plane * Window + dy) * Window + dx];
    }
  }
  out[(plane * size + y) * size + x] = sum;
}

BENCHMARK(depthwiseConvolution) {
  const int size = 112, planes = sized(1024, 4), n = planes * size * size;
  Array<float> in(randomFloats(n)), filters(randomFloats(planes * 25)), out(n);
  const dim3 block(32, 8), grid(blocksFor(size, 32), blocksFor(size, 8), planes);
  auto launch = [&] {
    depthwiseConvolution<5><<<grid, block>>>(in.get(), filters.get(), out.get(), size);
  };
  measure(launch, out);
  auto expected = [&](size_t i) {
    const Pixel p(i, size);
    double sum = 0;
    for (int k = 0; k < 25; ++k)
      sum += filters[p.plane * 25 + k] *
             pixelOr(0, in, size, p.plane, p.y + k / 5 - 2, p.x + k % 5 - 2);
    return sum;
  };
  verify(out, expected, 1e-5);
}

__global__ void bilinearResize(int n, const float* in, int size, float* out, int outSize) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float scale = float(size) / outSize;
  float x = fmaxf((i % outSize + 0.5f) * scale - 0.5f, 0.0f);
  float y = fmaxf((i / outSize % outSize + 0.5f) * scale - 0.5f, 0.0f);
  int x0 = int(x), y0 = int(y), x1 = min(x0 + 1, size - 1), y1 = min(y0 + 1, size - 1);
  const float* plane = in + i / (outSize * outSize) * size * size;
  float right = x - x0, down = y - y0;
  out[i] = (1 - down) * ((1 - right) * plane[y0 * size + x0] + right * plane[y0 * size + x1]) +
           down * ((1 - right) * plane[y1 * size + x0] + right * plane[y1 * size + x1]);
}

BENCHMARK(bilinearResize) {
  const int size = 60, outSize = 120, n = sized(1536, 8) * outSize * outSize;
  Array<float> in(randomFloats(n / 4)), out(n);
  measure(
      [&] { bilinearResize<<<blocksFor(n, 256), 256>>>(n, in.get(), size, out.get(), outSize); },
      out);
  auto expected = [&](size_t i) {
    // Doubling weighs the nearest pixel 3/4 and the next nearest 1/4 in each direction.
    const Pixel p(i, outSize);
    auto next = [&](int v) { return std::clamp(v / 2 + (v % 2 ? 1 : -1), 0, size - 1); };
    auto row = [&](int y) {
      return 0.75 * pixelOr(0, in, size, p.plane, y, p.x / 2) +
             0.25 * pixelOr(0, in, size, p.plane, y, next(p.x));
    };
    return 0.75 * row(p.y / 2) + 0.25 * row(next(p.y));
  };
  verify(out, expected, 1e-5);
}

constexpr int kTileX = 32, kTileY = 8;
__constant__ float stencilWeights[3][3];

__global__ void stencil(const float* in, float* out, int size) {
  __shared__ float tile[kTileY + 2][kTileX + 2];
  int left = blockIdx.x * kTileX, top = blockIdx.y * kTileY;
  for (int ty = threadIdx.y; ty < kTileY + 2; ty += kTileY) {
    for (int tx = threadIdx.x; tx < kTileX + 2; tx += kTileX) {
      int y = top + ty - 1, x = left + tx - 1;
      tile[ty][tx] = y >= 0 && y < size && x >= 0 && x < size ? in[y * size + x] : 0.0f;
    }
  }
  __syncthreads();
  float sum = 0;
  for (int dy = 0; dy < 3; ++dy)
    for (int dx = 0; dx < 3; ++dx)
      sum += stencilWeights[dy][dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
  out[(top + threadIdx.y) * size + left + threadIdx.x] = sum;
}

BENCHMARK(stencil) {
  const int size = sized(5120, 256);
  const std::vector<float> weights = randomFloats(9);
  CUDA_OK(cudaMemcpyToSymbol(stencilWeights, weights.data(), 9 * sizeof(float)));
  Array<float> in(randomFloats(size * size)), out(size * size);
  const dim3 block(kTileX, kTileY), grid(size / kTileX, size / kTileY);
  measure([&] { stencil<<<grid, block>>>(in.get(), out.get(), size); }, out);
  auto expected = [&](size_t i) {
    const Pixel p(i, size);
    double sum = 0;
    for (int k = 0; k < 9; ++k)
      sum += weights[k] * pixelOr(0, in, size, 0, p.y + k / 3 - 1, p.x + k % 3 - 1);
    return sum;
  };
  verify(out, expected, 1e-5);
}

// Kernels built on warp shuffles.
#include <cfloat>
#include <cmath>

#include "bench.h"

using namespace bench;

constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kThreads = 256, kWarps = kThreads / 32;

struct Sum {
  __device__ float operator()(float a, float b) const { return a + b; }
};

struct Max {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

template <class Combine>
__device__ float warpReduce(float value, Combine combine) {
  for (int offset = 16; offset > 0; offset /= 2)
    value = combine(value, __shfl_xor_sync(kAllLanes, value, offset));
  return value;
}

template <class Combine>
__device__ float blockReduce(float value, float identity, Combine combine) {
  __shared__ float partial[kWarps];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  value = warpReduce(value, combine);
  if (lane == 0) partial[warp] = value;
  __syncthreads();
  return warpReduce(lane < kWarps ? partial[lane] : identity, combine);
}

// One block for each row.
__global__ void softmax(float* out, const float* in, int width) {
  in += blockIdx.x * width;
  out += blockIdx.x * width;
  float highest = -FLT_MAX, total = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) highest = fmaxf(highest, in[i]);
  highest = blockReduce(highest, -FLT_MAX, Max());
  for (int i = threadIdx.x; i < width; i += blockDim.x) total += expf(in[i] - highest);
  total = blockReduce(total, 0, Sum());
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[i] = expf(in[i] - highest) / total;
}

BENCHMARK(softmax) {
  const int rows = sized(12288, 32), width = 2048;
  Array<float> in(randomFloats(rows * width, -4, 4)), out(rows * width);
  measure([&] { softmax<<<rows, kThreads>>>(out.get(), in.get(), width); }, out);
  auto expected = [&](size_t i) {
    double total = 0;
    for (int k = 0; k < width; ++k) total += std::exp(double(in[i / width * width + k]));
    return std::exp(double(in[i])) / total;
  };
  verify(out, expected, 1e-8, 3000);
}

// One warp for each row; the last block's spare warps return early.
__global__ void layerNorm(float* out, const float* in, const float* scale, const float* shift,
                          int rows, int width) {
  int lane = threadIdx.x % 32, row = blockIdx.x * kWarps + threadIdx.x / 32;
  if (row >= rows) return;
  in += row * width;
  out += row * width;
  float sum = 0, squares = 0;
  for (int i = lane; i < width; i += 32) sum += in[i];
  float mean = warpReduce(sum, Sum()) / width;
  for (int i = lane; i < width; i += 32) squares += (in[i] - mean) * (in[i] - mean);
  float factor = rsqrtf(warpReduce(squares, Sum()) / width + 1e-5f);
  for (int i = lane; i < width; i += 32) out[i] = (in[i] - mean) * factor * scale[i] + shift[i];
}

BENCHMARK(layerNorm) {
  const int rows = sized(32765, 125), width = 768;
  Array<float> in(randomFloats(rows * width, -1, 3)), out(rows * width);
  Array<float> scale(randomFloats(width)), shift(randomFloats(width));
  auto launch = [&] {
    layerNorm<<<blocksFor(rows, kWarps), kThreads>>>(out.get(), in.get(), scale.get(), shift.get(),
                                                     rows, width);
  };
  measure(launch, out);
  auto expected = [&](size_t i) {
    double mean = 0, square = 0;
    for (int k = 0; k < width; ++k) {
      const double x = in[i / width * width + k];
      mean += x / width;
      square += x * x / width;
    }
    const double deviation = std::sqrt(square - mean * mean + 1e-5);
    return (in[i] - mean) / deviation * scale[i % width] + shift[i % width];
  };
  verify(out, expected, 1e-5, 20000);
}

// Only the first warp takes part in the second round of shuffles.
__global__ void fullReduction(const float* in, int n, float* total) {
  __shared__ float partial[kWarps];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += in[i];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(kAllLanes, sum, offset);
  if (lane == 0) partial[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warpReduce(lane < kWarps ? partial[lane] : 0.0f, Sum());
    if (lane == 0) atomicAdd(total, sum);
  }
}

BENCHMARK(fullReduction) {
  const int n = sized(1 << 26, 1 << 18);
  Array<float> in(randomFloats(n, 0, 1)), total(1);
  measure([&] { fullReduction<<<sized(4096, 32), kThreads>>>(in.get(), n, total.get()); }, total);
  double expected = 0;
  for (int i = 0; i < n; ++i) expected += in[i];
  expectClose(total.download()[0], expected, 2e-5, 0);
}

__device__ int warpScan(int value) {
  for (int offset = 1; offset < 32; offset *= 2) {
    int below = __shfl_up_sync(kAllLanes, value, offset);
    if (threadIdx.x % 32 >= offset) value += below;
  }
  return value;
}

// Inclusive sums within each block, of four values for each thread.
__global__ void scanBlocks(const int4* in, int4* out, int* blockTotals, int quads) {
  __shared__ int warpTotals[kWarps];
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int4 v = i < quads ? in[i] : make_int4(0, 0, 0, 0);
  v.y += v.x;
  v.z += v.y;
  v.w += v.z;
  int through = warpScan(v.w);
  if (lane == 31) warpTotals[warp] = through;
  __syncthreads();
  if (warp == 0) {
    int total = warpScan(lane < kWarps ? warpTotals[lane] : 0);
    if (lane < kWarps) warpTotals[lane] = total;
  }
  __syncthreads();
  int before = through - v.w + (warp > 0 ? warpTotals[warp - 1] : 0);
  if (i < quads) out[i] = make_int4(v.x + before, v.y + before, v.z + before, v.w + before);
  if (threadIdx.x == 0) blockTotals[blockIdx.x] = warpTotals[kWarps - 1];
}

__global__ void addBlockOffsets(int4* values, const int* scannedTotals, int quads) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x == 0 || i >= quads) return;
  int before = scannedTotals[blockIdx.x - 1];
  int4 v = values[i];
  values[i] = make_int4(v.x + before, v.y + before, v.z + before, v.w + before);
}

/// `n` and each level's count of blocks but the last must be multiples of 4.
static void scan(const int* in, int* out, int* scratch, int n) {
  const int quads = n / 4, blocks = blocksFor(quads, kThreads);
  int4* outQuads = reinterpret_cast<int4*>(out);
  scanBlocks<<<blocks, kThreads>>>(reinterpret_cast<const int4*>(in), outQuads, scratch, quads);
  if (blocks == 1) return;
  scan(scratch, scratch, scratch + blocks, blocks);
  addBlockOffsets<<<blocks, kThreads>>>(outQuads, scratch, quads);
}

BENCHMARK(scan) {
  const int n = sized(1 << 25, 1 << 17);
  Array<int> in(randomInts(n, 16)), out(n), scratch(n / 512);
  measure([&] { scan(in.get(), out.get(), scratch.get(), n); }, out);
  std::vector<int> expected(n);
  for (int i = 0, sum = 0; i < n; ++i) expected[i] = sum += in[i];
  verify(out, [&](size_t i) { return expected[i]; }, 0);
}

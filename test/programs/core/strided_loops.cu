// ENV: CULANTRO_SPECIALISE=always
// ONLY: pocl oclgrind
// In a hot kernel on PoCL, the rounds of a strided loop that a whole block takes part in run apart
// from the rest.
#include "device_array.h"

#include <climits>

constexpr int kBlocks = 2, kWidth = 24, kRows = 2, kThreads = kBlocks * kWidth * kRows;

struct Bounds {
  int first, end, stride;
  size_t last;
};

/// What one thread computes. The order of its rounds shows in the result.
__host__ __device__ unsigned walk(const unsigned* in, unsigned* marks, Bounds bounds, unsigned x,
                                  unsigned width, unsigned inGrid, unsigned gridWidth) {
  unsigned hash = 1, before = 2;
  int i = bounds.first + x;
  for (; i < bounds.end; i += bounds.stride) {
    const unsigned next = hash * 3 + before + i;
    before = hash;
    hash = next;
  }
  hash += i;
  if (x % 3 == 1) marks[0] = hash;
  // The sum may wrap within the block.
  for (size_t j = bounds.first + x; j <= bounds.last; j += width) {
    if (in[j] % 2 != 0) marks[1 + j % 2] += in[j];
    hash = hash * 5 + in[j];
  }
  for (unsigned k = inGrid; k < unsigned(bounds.end & 255); k += gridWidth) hash = hash * 7 + in[k];
  if (x % 5 == 2) marks[3] = hash;
  return hash;
}

__global__ void stride(const unsigned* in, unsigned* out, const Bounds* __restrict__ bounds) {
  out += 5 * ((blockIdx.x * kRows + threadIdx.y) * kWidth + threadIdx.x);
  out[4] = walk(in, out, *bounds, threadIdx.x, blockDim.x, blockIdx.x * blockDim.x + threadIdx.x,
                gridDim.x * blockDim.x);
}

int main() {
  std::vector<unsigned> values;
  for (unsigned i = 0; i < 256; ++i) values.push_back(i * 2654435761U >> 7);
  const DeviceArray<unsigned> in(values);
  for (Bounds bounds : {Bounds{0, 0, 24}, Bounds{0, 23, 24}, Bounds{0, 24, 24}, Bounds{0, 96, 24},
                        Bounds{3, 250, 48}, Bounds{0, 100, 7}, Bounds{-10, 200, 24},
                        Bounds{INT_MAX - 30, INT_MAX - 1, 1}}) {
    const DeviceArray<unsigned> out(5 * kThreads);
    bounds.last = bounds.end & 255;
    // In memory, so that they do not become constants.
    const DeviceArray<Bounds> onDevice(std::vector<Bounds>{bounds});
    stride<<<kBlocks, dim3(kWidth, kRows)>>>(in, out, onDevice);
    std::vector<unsigned> expected(5 * kThreads);
    for (int thread = 0; thread < kThreads; ++thread) {
      const unsigned x = thread % kWidth, block = thread / (kWidth * kRows);
      expected[5 * thread + 4] = walk(values.data(), &expected[5 * thread], bounds, x, kWidth,
                                      block * kWidth + x, kBlocks * kWidth);
    }
    EXPECT(out.read() == expected);
  }
  std::puts("PASS");
}

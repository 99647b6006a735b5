// ONLY: oclgrind rusticl
// Mesa 22 miscompiles a choice between a constant and a narrow value, and folds arithmetic with 0.
#include "check.h"

#include <cmath>

struct Values {
  unsigned char pixels[32], thresholded[32], marked[32];
  short samples[32], widened[32];
  float levels[32], shades[32];
  float zero, infinity;
  float difference, sum, product;
};

__global__ void useConstants(Values* values, unsigned char mark) {
  const unsigned char pixel = values->pixels[threadIdx.x];
  values->thresholded[threadIdx.x] = pixel > 100 ? pixel : 0;
  values->marked[threadIdx.x] = threadIdx.x % 2 ? mark : 251;
  const signed char mirrored = values->pixels[31 - threadIdx.x];
  values->widened[threadIdx.x] = mirrored & 8 ? mirrored : 200;
  const short sample = values->samples[threadIdx.x];
  values->levels[threadIdx.x] = sample == 0 ? 1.5f : sample;
  values->shades[threadIdx.x] = pixel == 0 ? 0.25f : pixel;
  if (threadIdx.x != 0) return;
  values->difference = 0.0f - values->zero;
  values->sum = copysignf(values->zero, -1) + 0.0f;
  values->product = values->infinity * 0.0f;
}

int main() {
  Values* values;
  CUDA_OK(cudaMallocManaged(&values, sizeof *values));
  *values = {};
  values->infinity = INFINITY;
  for (int i = 0; i < 32; ++i) values->pixels[i] = 8 * i;
  for (int i = 0; i < 32; ++i) values->samples[i] = -1000 * i;
  useConstants<<<1, 32>>>(values, 200);
  CUDA_OK(cudaDeviceSynchronize());
  for (int i = 0; i < 32; ++i) {
    EXPECT(values->thresholded[i] == (8 * i > 100 ? 8 * i : 0));
    EXPECT(values->marked[i] == (i % 2 ? 200 : 251));
    const signed char mirrored = 8 * (31 - i);
    EXPECT(values->widened[i] == (mirrored & 8 ? mirrored : 200));
    EXPECT(values->levels[i] == (i == 0 ? 1.5f : -1000 * i));
    EXPECT(values->shades[i] == (i == 0 ? 0.25f : 8 * i));
  }
  EXPECT(values->difference == 0 && !std::signbit(values->difference));
  EXPECT(values->sum == 0 && !std::signbit(values->sum));
  EXPECT(std::isnan(values->product));
  std::puts("PASS");
}

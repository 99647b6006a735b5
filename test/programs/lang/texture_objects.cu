// Texture objects fetch from linear memory and sample 2-D arrays, with texel centres at
// half-integers, clamping at the edges and bilinear filtering.
#include "check.h"
#include <algorithm>
#include <cmath>

constexpr int kWidth = 6, kHeight = 4;

__global__ void sample(cudaTextureObject_t line, cudaTextureObject_t nearest,
                       cudaTextureObject_t smooth, float3* out) {
  int x = threadIdx.x, y = threadIdx.y, i = y * kWidth + x;
  out[i] = make_float3(tex1Dfetch<float>(line, kWidth * kHeight - 1 - i),
                       tex2D<float>(nearest, x - 1.5f, y + 1.5f),
                       tex2D<float>(smooth, x + 0.75f, y + 1.f));
}

static float image[kHeight][kWidth];
static float clamped(int x, int y) {
  return image[std::clamp(y, 0, kHeight - 1)][std::clamp(x, 0, kWidth - 1)];
}

int main() {
  for (int y = 0; y < kHeight; ++y)
    for (int x = 0; x < kWidth; ++x) image[y][x] = 8.f * x * x + 64.f * y;
  float* linear;
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  CUDA_OK(cudaMalloc(&linear, sizeof image));
  CUDA_OK(cudaMemcpy(linear, image, sizeof image, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMallocArray(&array, &format, kWidth, kHeight));
  CUDA_OK(cudaMemcpy2DToArray(array, 0, 0, image, sizeof image[0], sizeof image[0], kHeight,
                              cudaMemcpyHostToDevice));

  cudaResourceDesc from_linear = {}, from_array = {};
  from_linear.resType = cudaResourceTypeLinear;
  from_linear.res.linear.devPtr = linear;
  from_linear.res.linear.desc = format;
  from_linear.res.linear.sizeInBytes = sizeof image;
  from_array.resType = cudaResourceTypeArray;
  from_array.res.array.array = array;
  cudaTextureDesc how = {};
  how.addressMode[0] = how.addressMode[1] = cudaAddressModeClamp;
  cudaTextureObject_t line, nearest, smooth;
  CUDA_OK(cudaCreateTextureObject(&line, &from_linear, &how, nullptr));
  CUDA_OK(cudaCreateTextureObject(&nearest, &from_array, &how, nullptr));
  how.filterMode = cudaFilterModeLinear;
  CUDA_OK(cudaCreateTextureObject(&smooth, &from_array, &how, nullptr));

  float3 got[kHeight][kWidth], *out;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  sample<<<1, dim3(kWidth, kHeight)>>>(line, nearest, smooth, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int y = 0; y < kHeight; ++y)
    for (int x = 0; x < kWidth; ++x) {
      float left = (clamped(x, y) + clamped(x, y + 1)) / 2,
            right = (clamped(x + 1, y) + clamped(x + 1, y + 1)) / 2;
      EXPECT(got[y][x].x == image[kHeight - 1 - y][kWidth - 1 - x]);
      EXPECT(got[y][x].y == clamped(x - 2, y + 1));
      EXPECT(std::fabs(got[y][x].z - (0.75f * left + 0.25f * right)) < 0.01f);
    }
  for (cudaTextureObject_t texture : {line, nearest, smooth})
    CUDA_OK(cudaDestroyTextureObject(texture));
  CUDA_OK(cudaFreeArray(array));
  std::puts("PASS");
}

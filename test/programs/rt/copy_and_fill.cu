// Copies of every kind and byte fills touch exactly the bytes asked for, at any alignment;
// cudaMemcpyDefault infers the direction, and 2D operations honour both pitches.
#include "check.h"
#include <cstring>
#include <vector>

using Bytes = std::vector<unsigned char>;

static Bytes fetch(const void* device, size_t n) {
  Bytes h(n);
  CUDA_OK(cudaMemcpy(h.data(), device, n, cudaMemcpyDeviceToHost));
  return h;
}

int main() {
  const size_t n = 1031;
  Bytes source(n), model(n, 0xA5);
  for (size_t i = 0; i < n; i++) source[i] = i * 37 % 251;
  unsigned char *a, *b;
  CUDA_OK(cudaMalloc(&a, n));
  CUDA_OK(cudaMalloc(&b, n));
  EXPECT(size_t(a) % 256 == 0 && size_t(b) % 256 == 0);

  CUDA_OK(cudaMemcpy(a, source.data(), n, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemset(b, 0x7A5, n)); // only the low byte counts
  CUDA_OK(cudaMemset(b + 3, 1, 13));
  std::memset(&model[3], 1, 13);
  CUDA_OK(cudaMemcpy(b + 101, a + 7, 203, cudaMemcpyDeviceToDevice));
  std::memcpy(&model[101], &source[7], 203);
  CUDA_OK(cudaMemcpy(b + 401, &source[11], 97, cudaMemcpyDefault));
  std::memcpy(&model[401], &source[11], 97);
  CUDA_OK(cudaMemcpy(b + n - 55, b + 110, 55, cudaMemcpyDefault));
  std::memcpy(&model[n - 55], &model[110], 55);
  CUDA_OK(cudaMemcpy(b, a, 0, cudaMemcpyDeviceToDevice));
  CUDA_OK(cudaMemset(b, 0, 0));
  EXPECT(fetch(b, n) == model);

  Bytes back(n), twin(n);
  CUDA_OK(cudaMemcpy(back.data(), b, n, cudaMemcpyDefault));
  CUDA_OK(cudaMemcpy(twin.data(), back.data(), n, cudaMemcpyHostToHost));
  EXPECT(twin == model);

  const size_t width = 45, height = 9, hostPitch = 51;
  size_t pitch;
  unsigned char* image;
  CUDA_OK(cudaMallocPitch(&image, &pitch, width, height));
  EXPECT(pitch >= width);
  CUDA_OK(
      cudaMemcpy2D(image, pitch, source.data(), hostPitch, width, height, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemset2D(image + 2 * pitch + 5, pitch, 0xFF, 7, 3));
  const size_t outPitch = 48;
  Bytes out(outPitch * height, 0xFE);
  CUDA_OK(cudaMemcpy2D(out.data(), outPitch, image, pitch, width, height, cudaMemcpyDeviceToHost));
  for (size_t y = 0; y < height; y++)
    for (size_t x = 0; x < outPitch; x++) {
      bool filled = y >= 2 && y < 5 && x >= 5 && x < 12;
      EXPECT(out[y * outPitch + x] == (x >= width ? 0xFE
                                       : filled   ? 0xFF
                                                  : source[y * hostPitch + x]));
    }

  CUDA_OK(cudaFree(image));
  CUDA_OK(cudaFree(a));
  CUDA_OK(cudaFree(b));
  std::puts("PASS");
}

#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int* device = nullptr;
  int value = 0;
  cudaMalloc(&device, sizeof value);
  answer<<<1, 1>>>(device);
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  std::printf("answer %d\n", value);
}

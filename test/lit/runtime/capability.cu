// A device is never older than the program's own code, unless the user says so.
// RUN: %nvcc %s -o %t -gencode arch=compute_86,code=sm_86 -gencode arch=compute_75,code=compute_75
// RUN: %on-device oclgrind %t | grep -x 7.5
// RUN: %on-device oclgrind env CULANTRO_COMPUTE_CAPABILITY=7.0 %t | grep -x 7.0
// RUN: %nvcc %s -o %t -arch=sm_50 && %on-device oclgrind %t | grep -x 6.1
#include <cstdio>

__global__ void nothing() {}

int main() {
  cudaDeviceProp device{};
  cudaGetDeviceProperties(&device, 0);
  std::printf("%d.%d\n", device.major, device.minor);
}

// FLAGS: -lcuda -Xcompiler -Wno-c23-extensions
// FORMS: resumable
// An image that an earlier release put in a user's program still loads and runs.
#include "check.h"

#include <cuda.h>

constexpr int kThreads = 64;
alignas(8) const unsigned char kVersion1[] = {
#embed "stored/version1.fatbin"
};

int main() {
  struct {
    int values[kThreads], sums[kThreads];
    unsigned long long total;
  } host = {}, *device = nullptr;
  CUDA_OK(cudaMalloc(&device, sizeof host));
  const int* rows[100] = {};
  for (int t = 0; t < kThreads; ++t) {
    host.values[t] = t;
    rows[t] = device->values + t;
  }
  CUDA_OK(cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice));

  CUmodule module = nullptr;
  CUfunction sumRows = nullptr;
  CUfunction announce = nullptr;
  EXPECT(cuModuleLoadData(&module, kVersion1) == CUDA_SUCCESS);
  EXPECT(cuModuleGetFunction(&sumRows, module, "sumRows") == CUDA_SUCCESS);
  EXPECT(cuModuleGetFunction(&announce, module, "announce") == CUDA_SUCCESS);
  int* sums = device->sums;
  unsigned long long* total = &device->total;
  void* arguments[] = {static_cast<void*>(rows), static_cast<void*>(&sums),
                       static_cast<void*>(&total)};
  EXPECT(cuLaunchKernel(sumRows, 1, 1, 1, kThreads, 1, 1, kThreads * sizeof(int), nullptr,
                        arguments, nullptr) == CUDA_SUCCESS);
  CUDA_OK(cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost));
  unsigned long long expected = 0;
  for (int t = 0; t < kThreads; ++t) {
    EXPECT(host.sums[t] == 3 * (2 * (kThreads - 1) - t - (t ^ 1)) + 400);
    expected += host.sums[t];
  }

  // The last line comes from the kernel, so it also checks the stored form of printf.
  void* verdict[] = {static_cast<void*>(&total), &expected};
  EXPECT(cuLaunchKernel(announce, 1, 1, 1, 1, 1, 1, 0, nullptr, verdict, nullptr) == CUDA_SUCCESS);
  CUDA_OK(cudaDeviceSynchronize());
}

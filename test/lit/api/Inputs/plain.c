#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <nvToolsExtCudaRt.h>
#include <stdio.h>

int main(void) {
  struct cudaDeviceProp properties = {{0}};
  void* memory = NULL;
  int count = -1;
  nvtxRangePush("main");
  const cudaError_t status = cudaGetDeviceCount(&count);
  printf("%s, %d devices\n", cudaGetErrorName(status), count);
  cudaGetDeviceProperties(&properties, 0);
  printf("old fields %d %d\n", properties.clockRate > 0, properties.deviceOverlap);
  printf("malloc %d, ", cudaMalloc(&memory, 4));
  printf("old name %d, profiler %d\n", cudaThreadSynchronize(), cudaProfilerStart());
  printf("missing %d %d\n", cudaIpcCloseMemHandle(memory), cudaIpcCloseMemHandle(memory));
  nvtxRangePop();
  return 0;
}

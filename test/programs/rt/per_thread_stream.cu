// With --default-stream per-thread, stream 0 is the thread's own: it can be captured, and it does
// not wait for another thread's.
// FLAGS: --default-stream per-thread -lcuda
// ONLY: pocl
#include "returns.h"
#include <atomic>
#include <cuda.h>
#include <thread>

__global__ void add(int* number, int amount) { *number += amount; }

static std::atomic<bool> released{false};

static void CUDART_CB waitForRelease(void*) {
  while (!released) std::this_thread::yield();
}

int main() {
  int *number, value = 0;
  unsigned long long zeroId, ownId, driverId, legacyId;
  CUDA_OK(cudaMalloc(&number, sizeof(int)));
  CUDA_OK(cudaMemset(number, 0, sizeof(int)));
  CUDA_OK(cudaStreamGetId(nullptr, &zeroId));
  CUDA_OK(cudaStreamGetId(cudaStreamPerThread, &ownId));
  CUDA_OK(cudaStreamGetId(cudaStreamLegacy, &legacyId));
  DRV_OK(cuStreamGetId(nullptr, &driverId));
  EXPECT(zeroId == ownId && driverId == ownId && legacyId != ownId);
  decltype(&cuStreamGetId) found;
  DRV_OK(cuGetProcAddress("cuStreamGetId", (void**)&found, CUDA_VERSION, 0, nullptr));
  DRV_OK(found(nullptr, &driverId));
  EXPECT(driverId == ownId);

  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CUDA_OK(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  add<<<1, 1>>>(number, 5);
  CUDA_OK(cudaStreamEndCapture(nullptr, &graph));
  CUDA_OK(cudaGraphInstantiate(&exec, graph));
  CUDA_OK(cudaGraphLaunch(exec, nullptr));
  CUDA_OK(cudaStreamSynchronize(nullptr));

  // On the legacy stream this would never end.
  CUDA_OK(cudaLaunchHostFunc(nullptr, waitForRelease, nullptr));
  std::thread([&] {
    add<<<1, 1>>>(number, 2);
    CUDA_OK(cudaMemcpy(&value, number, sizeof(int), cudaMemcpyDeviceToHost));
  }).join();
  RETURNS(cudaErrorNotReady, cudaStreamQuery(nullptr));
  RETURNS(cudaSuccess, cudaGetLastError());
  released = true;
  CUDA_OK(cudaDeviceSynchronize());
  EXPECT(value == 7);
  return verdict();
}

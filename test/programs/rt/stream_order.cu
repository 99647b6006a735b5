// The legacy default stream orders itself with blocking streams, events order non-blocking ones,
// host functions run in stream order, and a pageable source is free for reuse once cudaMemcpyAsync
// returns.
#include "check.h"
#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

// Appends a decimal digit, so the final number spells the order of execution.
__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

static void CUDART_CB dawdle(void*) { std::this_thread::sleep_for(std::chrono::milliseconds(40)); }
static void CUDART_CB negate(void* p) { *static_cast<int*>(p) *= -1; }

int main() {
  cudaStream_t blockingA, blockingB, freeA, freeB;
  CUDA_OK(cudaStreamCreate(&blockingA));
  CUDA_OK(cudaStreamCreate(&blockingB));
  CUDA_OK(cudaStreamCreateWithFlags(&freeA, cudaStreamNonBlocking));
  CUDA_OK(cudaStreamCreateWithFlags(&freeB, cudaStreamNonBlocking));
  int *number, *pinned, seen;
  CUDA_OK(cudaMalloc(&number, sizeof(int)));
  CUDA_OK(cudaMallocHost(&pinned, sizeof(int)));
  CUDA_OK(cudaMemset(number, 0, sizeof(int)));
  append<<<1, 1>>>(number, 1);

  CUDA_OK(cudaLaunchHostFunc(blockingA, dawdle, nullptr));
  append<<<1, 1, 0, blockingA>>>(number, 2);
  append<<<1, 1>>>(number, 3);
  append<<<1, 1, 0, blockingB>>>(number, 4);
  CUDA_OK(cudaMemcpy(&seen, number, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT(seen == 1234);

  cudaEvent_t start, handover;
  CUDA_OK(cudaEventCreate(&start));
  CUDA_OK(cudaEventCreate(&handover));
  CUDA_OK(cudaEventRecord(start, freeA));
  CUDA_OK(cudaLaunchHostFunc(freeA, dawdle, nullptr));
  append<<<1, 1, 0, freeA>>>(number, 5);
  CUDA_OK(cudaEventRecord(handover, freeA));
  CUDA_OK(cudaStreamWaitEvent(freeB, handover));
  append<<<1, 1, 0, freeB>>>(number, 6);
  CUDA_OK(cudaMemcpyAsync(pinned, number, sizeof(int), cudaMemcpyDeviceToHost, freeB));
  CUDA_OK(cudaLaunchHostFunc(freeB, negate, pinned));
  CUDA_OK(cudaMemcpyAsync(number, pinned, sizeof(int), cudaMemcpyHostToDevice, freeB));
  CUDA_OK(cudaStreamSynchronize(freeB));
  CUDA_OK(cudaEventQuery(handover));
  CUDA_OK(cudaMemcpy(&seen, number, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT(seen == -123456);
  float ms = -1;
  CUDA_OK(cudaEventElapsedTime(&ms, start, handover));
  EXPECT(ms > 0);

  const int chunk = 5000, chunks = 4;
  int* data;
  CUDA_OK(cudaMalloc(&data, chunks * chunk * sizeof(int)));
  std::vector<int> staging(chunk), all(chunks * chunk);
  CUDA_OK(cudaLaunchHostFunc(freeA, dawdle, nullptr));
  for (int c = 0; c < chunks; c++) {
    std::fill(staging.begin(), staging.end(), c + 1);
    CUDA_OK(cudaMemcpyAsync(data + c * chunk, staging.data(), chunk * sizeof(int),
                            cudaMemcpyHostToDevice, freeA));
  }
  std::fill(staging.begin(), staging.end(), -1);
  CUDA_OK(cudaDeviceSynchronize());
  CUDA_OK(cudaMemcpy(all.data(), data, all.size() * sizeof(int), cudaMemcpyDeviceToHost));
  for (int i = 0; i < chunks * chunk; i++) EXPECT(all[i] == i / chunk + 1);

  for (cudaStream_t s : {blockingA, blockingB, freeA, freeB}) CUDA_OK(cudaStreamDestroy(s));
  std::puts("PASS");
}

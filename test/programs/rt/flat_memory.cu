// ONLY: pocl pocl+portable
// Eight threads launch, allocate and free, and never wait between launches. The process's memory
// must stop growing. An argument multiplies the work: 50 gives a million launches and 100,000
// allocations.
#include "check.h"
#include <malloc.h>
#include <sys/resource.h>
#include <thread>
#include <vector>

constexpr int kThreads = 8, kLaunches = 2500, kAllocations = 250;

__global__ void count(int* total) { ++*total; }

static void work(int rounds) {
  cudaStream_t stream;
  int *total, counted = 0;
  CUDA_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA_OK(cudaMalloc(&total, sizeof *total));
  CUDA_OK(cudaMemsetAsync(total, 0, sizeof *total, stream));
  for (int i = 0; i < rounds * kLaunches; ++i) count<<<1, 1, 0, stream>>>(total);
  CUDA_OK(cudaGetLastError());
  for (int i = 0; i < rounds * kAllocations; ++i) {
    void* memory;
    const size_t bytes = 1 + i * 7919 % 100000;
    CUDA_OK(i % 2 ? cudaMalloc(&memory, bytes) : cudaMallocAsync(&memory, bytes, stream));
    CUDA_OK(i % 2 ? cudaFree(memory) : cudaFreeAsync(memory, stream));
  }
  CUDA_OK(cudaMemcpyAsync(&counted, total, sizeof counted, cudaMemcpyDeviceToHost, stream));
  CUDA_OK(cudaStreamSynchronize(stream));
  EXPECT(counted == rounds * kLaunches);
  CUDA_OK(cudaFree(total));
  CUDA_OK(cudaStreamDestroy(stream));
}

struct Use {
  long heapKib, peakKib;
};

static Use runThreads(int rounds) {
  std::vector<std::thread> threads;
  for (int i = 0; i < kThreads; ++i) threads.emplace_back(work, rounds);
  for (std::thread& thread : threads) thread.join();
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  const Use use{long(mallinfo2().uordblks / 1024), usage.ru_maxrss};
  std::printf("after %d more launches: heap %ld KiB, peak resident %ld KiB\n",
              rounds * kThreads * kLaunches, use.heapKib, use.peakKib);
  return use;
}

int main(int argc, char** argv) {
  const Use warm = runThreads(1), end = runThreads(argc > 1 ? std::atoi(argv[1]) : 1);
  // One leaked block of the smallest size for each launch would be 625 KiB.
  EXPECT(end.heapKib - warm.heapKib < 256);
  EXPECT(end.peakKib - warm.peakKib < 64 * 1024);
  std::puts("PASS");
}

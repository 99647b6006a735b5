// Host threads may launch one kernel at the same time, its very first launch included;
// every launch keeps its own arguments and geometry.
#include "check.h"
#include <atomic>
#include <thread>
#include <vector>

constexpr int Workers = 6, Rounds = 150;

__global__ void mix(unsigned* data, int n, unsigned factor, unsigned offset) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = data[i] * factor + offset + i;
}

static std::atomic<int> ready{0};

static void work(int id) {
  const int n = 100 + 37 * id, threads = 32 * (id + 1);
  const size_t bytes = n * sizeof(unsigned);
  cudaStream_t stream = nullptr; // odd workers share the default stream
  if (id % 2 == 0) CUDA_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  unsigned* data;
  CUDA_OK(cudaMalloc(&data, bytes));
  CUDA_OK(cudaMemsetAsync(data, 0, bytes, stream));

  ready++;
  while (ready < Workers) std::this_thread::yield();
  for (int r = 0; r < Rounds; r++) {
    mix<<<(n + threads - 1) / threads, threads, 0, stream>>>(data, n, 2 * id + 3, r);
    CUDA_OK(cudaGetLastError());
  }

  std::vector<unsigned> got(n);
  CUDA_OK(cudaMemcpyAsync(got.data(), data, bytes, cudaMemcpyDeviceToHost, stream));
  CUDA_OK(cudaStreamSynchronize(stream));
  for (int i = 0; i < n; i++) {
    unsigned want = 0;
    for (int r = 0; r < Rounds; r++) want = want * (2 * id + 3) + r + i;
    EXPECT(got[i] == want);
  }
  CUDA_OK(cudaFree(data));
  if (stream) CUDA_OK(cudaStreamDestroy(stream));
}

int main() {
  std::vector<std::thread> workers;
  for (int id = 0; id < Workers; id++) workers.emplace_back(work, id);
  for (auto& w : workers) w.join();
  CUDA_OK(cudaDeviceSynchronize());
  std::puts("PASS");
}

// In a cooperative launch every block sees what the others wrote before grid.sync(). A grid too
// large to run all at once is refused, and traps in an ordinary launch.
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <algorithm>
#include <cooperative_groups.h>

constexpr int kThreads = 32, kRounds = 5;

__global__ void rotate(int* values) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int round = 0; round < kRounds; ++round) {
    const int next = values[(grid.thread_rank() + kThreads + 1) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next;
    grid.sync();
  }
}

#if defined(__CULANTRO__)
/// One thread stands for three blocks, since a CPU runs one and a real wrap takes 2^32 arrivals.
__global__ void wrapTheCounter(unsigned* counter, int* wrongRounds) {
  constexpr unsigned kBlocks = 3;
  for (unsigned round = 0; round < 20; ++round) {
    unsigned targets[kBlocks];
    for (unsigned i = 0; i < kBlocks; ++i) {
      targets[i] = __culantro::arrive(counter, kBlocks, i == round % kBlocks);
      const bool open = __culantro::hasReached(counter, targets[0]);
      *wrongRounds += targets[i] != targets[0] || open != (i == kBlocks - 1);
    }
  }
}
#endif

int main() {
  cudaDeviceProp device;
  CUDA_OK(cudaGetDeviceProperties(&device, 0));
  const int blocks = device.cooperativeLaunch ? device.multiProcessorCount : 1;
  std::vector<int> want(blocks * kThreads);
  for (int& value : want) value = int(randomBits());
  const DeviceArray<int> values(want);
  int* pointer = values;
  void* arguments[] = {&pointer};
  CUDA_OK(cudaLaunchCooperativeKernel((void*)rotate, blocks, kThreads, arguments));
  std::rotate(want.begin(), want.begin() + kRounds * (kThreads + 1) % want.size(), want.end());
  EXPECT(values.read() == want);
  EXPECT(cudaLaunchCooperativeKernel((void*)rotate, 1 << 20, kThreads, arguments) ==
         cudaErrorCooperativeLaunchTooLarge);
#if defined(__CULANTRO__)
  const DeviceArray<unsigned> counter(std::vector<unsigned>{0u - 16});
  const DeviceArray<int> wrongRounds(std::vector<int>{0});
  wrapTheCounter<<<1, 1>>>(counter, wrongRounds);
  EXPECT(wrongRounds.read()[0] == 0 && counter.read()[0] < 100);
#endif
  const DeviceArray<int> many(std::vector<int>((blocks + 1) * kThreads));
  rotate<<<blocks + 1, kThreads>>>(many);
  EXPECT(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
  return finish();
}

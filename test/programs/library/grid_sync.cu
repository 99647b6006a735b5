// In a cooperative launch every block sees what the others wrote before grid.sync(). A grid too
// large to run all at once is refused.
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
  return finish();
}

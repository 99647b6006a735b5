// Each thread has a current device, each device its own variables and memory, and copies and events
// cross between them.
// ENV: POCL_DEVICES="pthread pthread"
// ONLY: pocl pocl+portable
#include "returns.h"
#include <cstring>
#include <thread>

__device__ int bias = 1;

__global__ void addBias(int* number) { *number += bias; }

int main() {
  int count, current = -1, value = 0;
  cudaDeviceProp first, last;
  CUDA_OK(cudaGetDeviceCount(&count));
  const int other = count - 1;
  CUDA_OK(cudaGetDeviceProperties(&first, 0));
  CUDA_OK(cudaGetDeviceProperties(&last, other));
  // Other implementations may have one device, which then plays both parts.
  EXPECT(count == 2 || std::strncmp(first.name, "pthread", 7) != 0);
  EXPECT((std::memcmp(&first.uuid, &last.uuid, sizeof first.uuid) != 0) == (other != 0));
  char address[16];
  CUDA_OK(cudaDeviceGetPCIBusId(address, sizeof address, other));
  CUDA_OK(cudaDeviceGetByPCIBusId(&current, address));
  EXPECT(current == other);

  int *here, *there;
  const int hundred = 100;
  cudaStream_t stream;
  cudaEvent_t done;
  CUDA_OK(cudaMalloc(&here, sizeof(int)));
  CUDA_OK(cudaMemset(here, 0, sizeof(int)));
  addBias<<<1, 1>>>(here);
  CUDA_OK(cudaSetDevice(other));
  std::thread([&] { CUDA_OK(cudaGetDevice(&current)); }).join();
  EXPECT(current == 0);
  CUDA_OK(cudaMalloc(&there, sizeof(int)));
  CUDA_OK(cudaStreamCreate(&stream));
  CUDA_OK(cudaEventCreate(&done));
  CUDA_OK(cudaMemcpyToSymbol(bias, &hundred, sizeof hundred));
  CUDA_OK(cudaMemcpyPeer(there, other, here, 0, sizeof(int)));
  addBias<<<1, 1, 0, stream>>>(there);
  CUDA_OK(cudaMemcpyPeerAsync(here, 0, there, other, sizeof(int), stream));
  CUDA_OK(cudaEventRecord(done, stream));

  CUDA_OK(cudaSetDevice(0));
  CUDA_OK(cudaStreamWaitEvent(nullptr, done));
  addBias<<<1, 1>>>(here);
  CUDA_OK(cudaMemcpy(&value, here, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT(value == (other != 0 ? 102 : 201));
  cudaPointerAttributes attributes;
  CUDA_OK(cudaPointerGetAttributes(&attributes, there));
  EXPECT(attributes.device == other);

  if (other != 0) {
    CUDA_OK(cudaDeviceReset());
    CUDA_OK(cudaMemcpy(&value, there, sizeof value, cudaMemcpyDeviceToHost));
    EXPECT(value == 101);
  }
  return verdict();
}

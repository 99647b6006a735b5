// A child forked after initialisation gets errors. A kernel that traps leaves an error that every
// later call of any thread returns, until a reset.
// ONLY: pocl pocl+portable
#include "returns.h"
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

__global__ void storeOrTrap(int* out, int value) {
  if (value < 0) __trap();
  *out = value;
}

static void checkChild(int* inherited) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    void* memory;
    RETURNS(cudaErrorInitializationError, cudaMalloc(&memory, 4));
    RETURNS(cudaErrorInitializationError, cudaDeviceSynchronize());
    storeOrTrap<<<1, 1>>>(inherited, 2);
    RETURNS(cudaErrorInitializationError, cudaGetLastError());
    std::exit(wrongCodes);
  }
  int status = -1;
  waitpid(child, &status, 0);
  RETURNS(0, status);
}

int main() {
  int *device, value = 0;
  void* memory;
  cudaStream_t stream;
  CUDA_OK(cudaMalloc(&device, sizeof value));
  storeOrTrap<<<1, 1>>>(device, 1);
  checkChild(device);
  CUDA_OK(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT(value == 1);

  storeOrTrap<<<1, 1>>>(device, -1);
  const cudaError_t fault = cudaDeviceSynchronize();
  RETURNS(cudaErrorLaunchFailure, fault);
  RETURNS(fault, cudaGetLastError());
  RETURNS(cudaSuccess, cudaGetLastError());
  RETURNS(fault, cudaMalloc(&memory, 4));
  RETURNS(fault, cudaStreamCreate(&stream));
  RETURNS(fault, cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
  RETURNS(fault, cudaFree(device));
  RETURNS(cudaSuccess, cudaGetDeviceCount(&value));
  RETURNS(cudaSuccess, cudaSetDevice(0));
  std::thread([&] { RETURNS(fault, cudaDeviceSynchronize()); }).join();

  RETURNS(cudaSuccess, cudaDeviceReset());
  RETURNS(fault, cudaGetLastError()); // from the calls before the reset
#ifdef __CULANTRO__                   // CUDA promises nothing short of a new process.
  CUDA_OK(cudaMalloc(&device, sizeof value));
  storeOrTrap<<<1, 1>>>(device, 3);
  CUDA_OK(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT(value == 3);
#endif
  return verdict();
}

// A child forked after initialisation gets errors. A kernel that traps leaves an error that every
// later call of any thread returns, until a reset. Callbacks get it, and host functions are
// skipped.
// ONLY: pocl pocl+portable oclgrind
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

static void CUDART_CB keepStatus(cudaStream_t, cudaError_t status, void* kept) {
  *static_cast<cudaError_t*>(kept) = status;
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

  static bool hostFunctionRan;
  cudaError_t told[] = {cudaErrorUnknown, cudaErrorUnknown, cudaErrorUnknown};
  storeOrTrap<<<1, 1>>>(device, 1);
  CUDA_OK(cudaStreamAddCallback(nullptr, keepStatus, &told[0], 0));
  storeOrTrap<<<1, 1>>>(device, -1);
  // CUDA refuses these if it has already seen the fault.
  const auto addCallback = [](cudaError_t& kept) {
    const cudaError_t refusal = cudaStreamAddCallback(nullptr, keepStatus, &kept, 0);
    if (refusal != cudaSuccess) kept = refusal;
  };
  addCallback(told[1]);
  cudaLaunchHostFunc(nullptr, [](void*) { hostFunctionRan = true; }, nullptr);
  addCallback(told[2]);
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
  RETURNS(cudaSuccess, told[0]);
  RETURNS(fault, told[1]);
  RETURNS(fault, told[2]);
  EXPECT(!hostFunctionRan);
#ifdef __CULANTRO__ // CUDA promises nothing short of a new process.
  CUDA_OK(cudaMalloc(&device, sizeof value));
  storeOrTrap<<<1, 1>>>(device, 3);
  CUDA_OK(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT(value == 3);
#endif
  return verdict();
}

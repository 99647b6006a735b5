// Bad arguments return CUDA's own codes, and the process works on afterwards.
// ONLY: pocl pocl+portable
#include "returns.h"
#include <cstring>
#include <thread>

__device__ int table[4];

__global__ void __launch_bounds__(64) store(int* out) { *out = 7 + table[0]; }

static int host[1024];

static void checkAllocation(int* device) {
  void *memory, *pinned;
  size_t pitch;
  unsigned flags;
  RETURNS(cudaErrorInvalidValue, cudaMalloc(nullptr, 4));
  RETURNS(cudaErrorMemoryAllocation, cudaMalloc(&memory, ~size_t(0)));
  RETURNS(cudaErrorMemoryAllocation,
          cudaMallocPitch(&memory, &pitch, size_t(1) << 30, size_t(1) << 20));
  RETURNS(cudaErrorMemoryAllocation, cudaMallocAsync(&memory, size_t(1) << 46, nullptr));
  RETURNS(cudaSuccess, cudaMalloc(&memory, 0));
  RETURNS(true, memory == nullptr);
  RETURNS(cudaSuccess, cudaMallocManaged(&memory, 0));
  RETURNS(cudaErrorInvalidValue, cudaMallocManaged(&memory, 4, 0));
  RETURNS(cudaErrorInvalidValue, cudaHostAlloc(&memory, 4, 0x80));
  RETURNS(cudaErrorInvalidValue, cudaFree(host));
  RETURNS(cudaErrorInvalidValue, cudaFree(device + 1));
  RETURNS(cudaErrorInvalidValue, cudaFreeHost(device));
  RETURNS(cudaErrorInvalidValue, cudaFreeHost(host));
  RETURNS(cudaSuccess, cudaFreeHost(nullptr));
  RETURNS(cudaSuccess, cudaFreeAsync(nullptr, nullptr));

  CUDA_OK(cudaHostAlloc(&pinned, 64, cudaHostAllocPortable));
  RETURNS(cudaErrorInvalidValue, cudaFree(pinned));
  RETURNS(cudaSuccess, cudaHostGetFlags(&flags, pinned));
  RETURNS(cudaHostAllocPortable | cudaHostAllocMapped, flags);
  CUDA_OK(cudaFreeHost(pinned));
  RETURNS(cudaErrorInvalidValue, cudaHostGetDevicePointer(&memory, host, 0));
  RETURNS(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(host));
  RETURNS(cudaErrorInvalidValue, cudaHostRegister(host, 0, 0));
  CUDA_OK(cudaHostRegister(host, sizeof host, 0));
  RETURNS(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(host + 1, 4, 0));
  CUDA_OK(cudaHostUnregister(host));
  RETURNS(cudaErrorInvalidValue,
          cudaMemPrefetchAsync(device, 4, {cudaMemLocationTypeDevice, 0}, 0));

  cudaPointerAttributes attributes;
  RETURNS(cudaSuccess, cudaPointerGetAttributes(&attributes, host));
  RETURNS(cudaInvalidDeviceId, attributes.device);
  RETURNS(true, attributes.hostPointer == host);
  RETURNS(true, attributes.devicePointer == nullptr);
}

static void checkCopies(int* device) {
  void* address;
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(device, host, 1025, cudaMemcpyHostToDevice));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(host, device + 255, 8, cudaMemcpyDeviceToHost));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
  RETURNS(cudaSuccess, cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
  // Real programs get these directions wrong, and CUDA goes by the addresses.
  RETURNS(cudaSuccess, cudaMemcpy(device, device + 8, 4, cudaMemcpyHostToDevice));
  RETURNS(cudaSuccess, cudaMemcpy(device, device + 8, 4, cudaMemcpyDeviceToHost));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(host, device, 4, cudaMemcpyDeviceToDevice));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(device, host, 4, cudaMemcpyDeviceToDevice));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy(device, host, 4, cudaMemcpyDeviceToHost));
  RETURNS(cudaErrorInvalidValue, cudaMemset(device, 0, 1025));
  RETURNS(cudaErrorInvalidValue, cudaMemset(host, 0, 4));
  RETURNS(cudaErrorInvalidValue, cudaMemset2D(device, 8, 0, 9, 2));
  RETURNS(cudaErrorInvalidPitchValue, cudaMemcpy2D(device, 8, host, 16, 9, 2, cudaMemcpyDefault));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy2D(device, 512, host, 16, 16, 3, cudaMemcpyDefault));
  RETURNS(cudaSuccess, cudaMemcpy2D(device, 16, host, 16, 0, 3, cudaMemcpyDefault));
  RETURNS(cudaErrorInvalidValue, cudaMemcpy3D(nullptr));
  RETURNS(cudaErrorInvalidSymbol, cudaMemcpyToSymbol(host, host, 4));
  RETURNS(cudaErrorInvalidSymbol, cudaGetSymbolAddress(&address, "table"));
  RETURNS(cudaErrorInvalidValue, cudaMemcpyToSymbol(table, host, 8, 12));
  RETURNS(cudaErrorInvalidMemcpyDirection,
          cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
}

static void checkDevices() {
  int value;
  size_t limit;
  cudaDeviceProp properties;
  RETURNS(cudaErrorInvalidDevice, cudaSetDevice(-1));
  RETURNS(cudaErrorInvalidDevice, cudaGetDeviceProperties(&properties, 99));
  RETURNS(cudaErrorInvalidValue, cudaGetDeviceProperties(nullptr, 0));
  RETURNS(cudaErrorInvalidValue, cudaGetDeviceCount(nullptr));
  RETURNS(cudaErrorInvalidValue, cudaDeviceGetAttribute(&value, cudaDeviceAttr(255), 0));
  RETURNS(cudaErrorInvalidDevice, cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
  RETURNS(cudaErrorInvalidValue,
          cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  RETURNS(cudaErrorInvalidValue, cudaDeviceGetLimit(&limit, cudaLimit(77)));
  RETURNS(cudaErrorPeerAccessUnsupported, cudaDeviceEnablePeerAccess(0, 0));
  RETURNS(cudaErrorInvalidDevice, cudaDeviceCanAccessPeer(&value, 0, 99));
  RETURNS(0, std::strcmp(cudaGetErrorName(cudaError_t(12345)), "unrecognized error code"));
}

static void checkStreamsAndEvents() {
  cudaStream_t stream;
  cudaEvent_t timed, untimed;
  float milliseconds;
  RETURNS(cudaErrorInvalidValue, cudaStreamCreateWithFlags(&stream, 8));
  RETURNS(cudaErrorInvalidResourceHandle, cudaStreamDestroy(nullptr));
  RETURNS(cudaErrorInvalidValue, cudaLaunchHostFunc(nullptr, nullptr, nullptr));
  RETURNS(cudaErrorInvalidValue, cudaEventCreateWithFlags(&timed, cudaEventInterprocess));
  RETURNS(cudaErrorInvalidResourceHandle, cudaEventRecord(nullptr));
  RETURNS(cudaErrorInvalidResourceHandle, cudaEventDestroy(nullptr));
  CUDA_OK(cudaEventCreate(&timed));
  CUDA_OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  RETURNS(cudaSuccess, cudaEventQuery(timed));
  RETURNS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, timed, timed));
  CUDA_OK(cudaEventRecord(timed));
  CUDA_OK(cudaEventRecord(untimed));
  CUDA_OK(cudaDeviceSynchronize());
  RETURNS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, timed, untimed));
  RETURNS(cudaErrorIllegalState, cudaEventRecordWithFlags(timed, nullptr, cudaEventRecordExternal));
  CUDA_OK(cudaEventDestroy(timed));
  CUDA_OK(cudaStreamCreate(&stream));
  CUDA_OK(cudaStreamDestroy(stream));
#ifdef __CULANTRO__ // CUDA may crash on a stale handle.
  RETURNS(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(stream));
  RETURNS(cudaErrorInvalidResourceHandle, cudaStreamDestroy(stream));
  RETURNS(cudaErrorInvalidResourceHandle, cudaEventRecord(timed));
  RETURNS(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(cudaStream_t(untimed)));
#endif
}

// CUDA's releases differ in which of these they give.
static bool isBadShape(cudaError_t error) {
  return error == cudaErrorInvalidConfiguration || error == cudaErrorInvalidValue;
}

static void checkLaunches(int* device) {
  void* arguments[] = {&device};
  const void* kernel = reinterpret_cast<const void*>(store);
  cudaFuncAttributes attributes;
  int blocks = -1;
  RETURNS(cudaErrorInvalidDeviceFunction,
          cudaLaunchKernel(static_cast<const void*>(nullptr), 1, 1, arguments));
  RETURNS(cudaErrorInvalidResourceHandle, cudaFuncGetAttributes(&attributes, host));
  RETURNS(true, isBadShape(cudaLaunchKernel(kernel, 0, 1, arguments)));
  RETURNS(true, isBadShape(cudaLaunchKernel(kernel, 1, 1025, arguments)));
  RETURNS(true, isBadShape(cudaLaunchKernel(kernel, dim3(1, 65536), 1, arguments)));
  RETURNS(cudaErrorInvalidValue, cudaLaunchKernel(kernel, 1, 65, arguments));
  RETURNS(cudaErrorInvalidValue, cudaLaunchKernel(kernel, 1, 1, arguments, 50000));
  RETURNS(cudaErrorInvalidValue, cudaLaunchKernel(kernel, 1, 1, nullptr));
  RETURNS(cudaErrorCooperativeLaunchTooLarge,
          cudaLaunchCooperativeKernel(kernel, 1 << 20, 64, arguments));
  RETURNS(cudaErrorInvalidValue,
          cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  RETURNS(cudaErrorInvalidValue,
          cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, store, 0, 0));
  RETURNS(cudaSuccess, cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, store, 2048, 0));
  RETURNS(0, blocks);
}

int main() {
  int *device, stored = 0;
  CUDA_OK(cudaMalloc(&device, 1024));
  checkAllocation(device);
  checkCopies(device);
  checkDevices();
  checkStreamsAndEvents();
  checkLaunches(device);

  // The last error is each thread's own.
  EXPECT(cudaPeekAtLastError() != cudaSuccess);
  std::thread([] { RETURNS(cudaSuccess, cudaGetLastError()); }).join();
  EXPECT(cudaGetLastError() != cudaSuccess);

  store<<<1, 1>>>(device);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&stored, device, sizeof stored, cudaMemcpyDeviceToHost));
  EXPECT(stored == 7);
  return verdict();
}

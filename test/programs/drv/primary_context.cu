// FLAGS: -lcuda
// The runtime works in the driver's primary context, so memory and streams pass freely between
// the two APIs; cuGetProcAddress resolves unversioned names to working entry points.
#include "check.h"
#include <cstring>
#include <cuda.h>
#include <vector>

__global__ void addIndex(unsigned* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += i;
}

int main() {
  CUdevice device;
  CUcontext primary, current;
  EXPECT(cuDeviceGet(&device, 0) == CUDA_ERROR_NOT_INITIALIZED);
  STATUS_OK(cuInit(0));
  STATUS_OK(cuDeviceGet(&device, 0));
  STATUS_OK(cuDevicePrimaryCtxRetain(&primary, device));
  STATUS_OK(cuCtxGetCurrent(&current));
  EXPECT(current == nullptr); // retaining does not make it current

  const int n = 300;
  const size_t bytes = n * sizeof(unsigned);
  unsigned* fromRuntime;
  CUDA_OK(cudaMalloc(&fromRuntime, bytes));
  STATUS_OK(cuCtxGetCurrent(&current));
  EXPECT(current == primary);

  void* address = nullptr;
  CUdriverProcAddressQueryResult found;
  STATUS_OK(cuGetProcAddress("cuMemAlloc", &address, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &found));
  EXPECT(address && found == CU_GET_PROC_ADDRESS_SUCCESS);
  CUdeviceptr fromDriver, base;
  size_t size;
  STATUS_OK(reinterpret_cast<CUresult (*)(CUdeviceptr*, size_t)>(address)(&fromDriver, bytes));
  STATUS_OK(cuMemGetAddressRange(&base, &size, fromDriver + 100));
  EXPECT(base == fromDriver && size >= bytes);

  const unsigned head[2] = {5, 6};
  CUstream stream;
  STATUS_OK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  STATUS_OK(cuMemsetD32(fromDriver, 0x01020304, n));
  STATUS_OK(cuMemcpyHtoD(fromDriver, head, sizeof head));
  addIndex<<<3, 128, 0, stream>>>(reinterpret_cast<unsigned*>(fromDriver), n);
  STATUS_OK(cuMemcpyDtoDAsync(CUdeviceptr(fromRuntime), fromDriver, bytes, stream));
  addIndex<<<3, 128, 0, stream>>>(fromRuntime, n);
  CUDA_OK(cudaStreamSynchronize(stream));
  std::vector<unsigned> got(n);
  STATUS_OK(cuMemcpyDtoH(got.data(), CUdeviceptr(fromRuntime), bytes));
  for (int i = 0; i < n; i++) EXPECT(got[i] == (i < 2 ? head[i] : 0x01020304u) + 2 * i);

  CUdeviceptr targets[] = {fromDriver, fromDriver + 4};
  CUdeviceptr sources[] = {CUdeviceptr(fromRuntime + 1), CUdeviceptr(fromRuntime)};
  size_t sizes[] = {4, 4}, start = 0;
  CUmemcpyAttributes inOrder{CU_MEMCPY_SRC_ACCESS_ORDER_STREAM};
  STATUS_OK(cuMemcpyBatchAsync(targets, sources, sizes, 2, &inOrder, &start, 1, stream));
  STATUS_OK(cuMemcpyDtoH(got.data(), fromDriver, 8));
  EXPECT(got[0] == head[1] + 2 && got[1] == head[0]);

  CUgreenCtx green;
  CUmemoryPool byPlace, byDevice;
  CUmemLocation place{CU_MEM_LOCATION_TYPE_DEVICE, device};
  STATUS_OK(cuStreamGetCtx_v2(stream, &current, &green));
  STATUS_OK(cuMemGetDefaultMemPool(&byPlace, &place, CU_MEM_ALLOCATION_TYPE_PINNED));
  STATUS_OK(cuDeviceGetDefaultMemPool(&byDevice, device));
  EXPECT(current == primary && !green && byPlace == byDevice);

  const char* name;
  STATUS_OK(cuGetErrorName(cuMemAlloc(&base, 0), &name));
  EXPECT(!std::strcmp(name, "CUDA_ERROR_INVALID_VALUE"));
  STATUS_OK(cuStreamDestroy(stream));
  STATUS_OK(cuMemFree(fromDriver));
  STATUS_OK(cuDevicePrimaryCtxRelease(device));
  CUDA_OK(cudaFree(fromRuntime)); // the runtime still holds the context
  std::puts("PASS");
}

// What the driver API says of devices, contexts, streams, libraries and kernels agrees with the
// runtime API and with what was set.
// FLAGS: -lcuda
// NEEDS: nvcc
// ONLY: pocl
#include "returns.h"
#include <cstring>
#include <cuda.h>

static const char kStore[] = R"(.version 7.0
.target sm_61
.address_size 64
.visible .global .u32 pair[2];
.visible .entry store(.param .u32 value, .param .u64 out) {
  .reg .u32 %v;
  .reg .u64 %p;
  ld.param.u32 %v, [value];
  ld.param.u64 %p, [out];
  st.global.u32 [%p], %v;
  ret;
})";

static void checkDevice() {
  cudaDeviceProp device;
  CUDA_OK(cudaGetDeviceProperties(&device, 0));
  int count, major, minor, value;
  size_t total;
  char address[16];
  CUdevprop old;
  DRV_OK(cuDeviceGetCount(&count));
  DRV_OK(cuDeviceComputeCapability(&major, &minor, 0));
  DRV_OK(cuDeviceTotalMem(&total, 0));
  DRV_OK(cuDeviceGetProperties(&old, 0));
  DRV_OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
  EXPECT(major == device.major && minor == device.minor && total == device.totalGlobalMem);
  EXPECT(value == device.multiProcessorCount && old.maxGridSize[1] == device.maxGridSize[1]);
  DRV_OK(cuDeviceGetPCIBusId(address, sizeof address, count - 1));
  DRV_OK(cuDeviceGetByPCIBusId(&value, address));
  EXPECT(value == count - 1);
  CUDA_OK(cudaChooseDevice(&value, &device));
  EXPECT(value == 0);
  RETURNS(CUDA_ERROR_INVALID_DEVICE, cuDeviceTotalMem(&total, count));
}

static void checkContext() {
  CUdevice device = -1;
  size_t limit;
  cudaFuncCache cache;
  CUfunc_cache driverCache;
  DRV_OK(cuCtxGetDevice(&device));
  DRV_OK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
  CUDA_OK(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  EXPECT(device == 0 && limit == 2048);
  CUDA_OK(cudaDeviceSetLimit(cudaLimitStackSize, 1024));
  DRV_OK(cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE));
  EXPECT(limit == 1024);
  DRV_OK(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1));
  CUDA_OK(cudaDeviceGetCacheConfig(&cache));
  CUDA_OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
  DRV_OK(cuCtxGetCacheConfig(&driverCache));
  EXPECT(cache == cudaFuncCachePreferL1 && driverCache == CU_FUNC_CACHE_PREFER_SHARED);
}

static void checkStreams() {
  CUstream stream, other;
  int least, greatest, priority, device = -1;
  unsigned flags;
  DRV_OK(cuCtxGetStreamPriorityRange(&least, &greatest));
  DRV_OK(cuStreamCreateWithPriority(&stream, CU_STREAM_NON_BLOCKING, greatest - 9));
  CUDA_OK(cudaStreamCreateWithPriority(&other, cudaStreamDefault, least));
  DRV_OK(cuStreamGetPriority(stream, &priority));
  DRV_OK(cuStreamGetFlags(stream, &flags));
  DRV_OK(cuStreamGetDevice(stream, &device));
  EXPECT(priority == greatest && flags == CU_STREAM_NON_BLOCKING && device == 0);
  CUstreamAttrValue policy{};
  cudaStreamAttrValue copied{};
  policy.syncPolicy = CU_SYNC_POLICY_YIELD;
  DRV_OK(cuStreamSetAttribute(stream, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &policy));
  DRV_OK(cuStreamCopyAttributes(other, stream));
  CUDA_OK(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &copied));
  EXPECT(copied.syncPolicy == cudaSyncPolicyYield);

  static int digits;
  CUevent start, end;
  float milliseconds = -1;
  for (CUevent* event : {&start, &end}) DRV_OK(cuEventCreate(event, 0));
  DRV_OK(cuEventRecord(start, stream));
  DRV_OK(cuLaunchHostFunc(stream, [](void*) { digits = 1; }, nullptr));
  DRV_OK(cuStreamAddCallback(
      stream, [](CUstream, CUresult status, void*) { digits *= 2 + status; }, nullptr, 0));
  DRV_OK(cuEventRecordWithFlags(end, stream, 0));
  DRV_OK(cuStreamWaitEvent(other, end, 0));
  CUDA_OK(cudaStreamAddCallback(
      other, [](cudaStream_t, cudaError_t, void*) { digits += 5; }, nullptr, 0));
  DRV_OK(cuEventSynchronize(end));
  DRV_OK(cuEventQuery(end));
  DRV_OK(cuEventElapsedTime(&milliseconds, start, end));
  DRV_OK(cuStreamSynchronize(other));
  DRV_OK(cuStreamQuery(other));
  EXPECT(digits == 7 && milliseconds >= 0);
  for (CUevent event : {start, end}) DRV_OK(cuEventDestroy(event));
}

static void checkKernel() {
  CUlibrary library, owner;
  CUkernel kernel;
  CUfunction function, listed;
  CUmodule module, parent;
  unsigned count;
  const char* name;
  size_t offset, bytes;
  DRV_OK(cuLibraryLoadData(&library, kStore, nullptr, nullptr, 0, nullptr, nullptr, 0));
  DRV_OK(cuLibraryGetKernelCount(&count, library));
  DRV_OK(cuLibraryEnumerateKernels(&kernel, 1, library));
  DRV_OK(cuKernelGetName(&name, kernel));
  DRV_OK(cuKernelGetLibrary(&owner, kernel));
  DRV_OK(cuKernelGetParamInfo(kernel, 1, &offset, &bytes));
  EXPECT(count == 1 && !std::strcmp(name, "store") && owner == library);
  EXPECT(offset == 8 && bytes == 8);
  DRV_OK(cuKernelGetFunction(&function, kernel));
  DRV_OK(cuFuncLoad(function));
  DRV_OK(cuLibraryGetModule(&module, library));
  DRV_OK(cuFuncGetModule(&parent, function));
  DRV_OK(cuModuleEnumerateFunctions(&listed, 1, module));
  EXPECT(parent == module && listed == function);
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuFuncGetParamInfo(function, 2, &offset, &bytes));
  RETURNS(CUDA_ERROR_INVALID_HANDLE, cuFuncLoad(nullptr));

  constexpr auto kShared = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  int value, grid, threads, blocks;
  DRV_OK(cuKernelSetAttribute(kShared, 60000, kernel, 0));
  DRV_OK(cuKernelGetAttribute(&value, kShared, kernel, 0));
  EXPECT(value == 60000);
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuFuncSetAttribute(function, kShared, 1 << 20));
  DRV_OK(cuOccupancyMaxPotentialBlockSize(&grid, &threads, function, nullptr, 0, 256));
  DRV_OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads, 0));
  DRV_OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
  EXPECT(threads == 256 && grid == blocks * value);
  DRV_OK(cuOccupancyAvailableDynamicSMemPerBlock(&bytes, function, 4, 256));
  DRV_OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, 256, bytes / 2));
  EXPECT(bytes > 8192 && blocks >= 4);

  CUdeviceptr out;
  unsigned stored = 3, pair[2];
  void* arguments[] = {&stored, &out};
  DRV_OK(cuLibraryGetGlobal(&out, &bytes, library, "pair"));
  const CUlaunchConfig config{1, 1, 1, 1, 1, 1};
  DRV_OK(cuLaunchKernelEx(&config, function, arguments, nullptr));
  stored = 4, out += sizeof stored;
  DRV_OK(cuLaunchCooperativeKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments));
  DRV_OK(cuMemcpyDtoH(pair, out - sizeof stored, sizeof pair));
  EXPECT(bytes == sizeof pair && pair[0] == 3 && pair[1] == 4);
  DRV_OK(cuLibraryUnload(library));
}

int main() {
  CUDA_OK(cudaSetDevice(0));
  checkDevice();
  checkContext();
  checkStreams();
  checkKernel();
  return verdict();
}

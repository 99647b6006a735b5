// Contexts stack, and take their memory with them. Fills, pitched copies, arrays and attributes
// work through the driver API alone, and bad input gets its codes.
// FLAGS: -lcuda
// ONLY: pocl pocl+portable
#include "returns.h"
#include <cstring>
#include <cuda.h>

static CUcontext currentContext() {
  CUcontext context;
  DRV_OK(cuCtxGetCurrent(&context));
  return context;
}

static void checkContexts() {
  CUcontext first, second, popped, primary, owner;
  CUdeviceptr kept, lost;
  unsigned flags;
  int active;
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuMemAlloc(&kept, 4));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuCtxPopCurrent(&popped));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuStreamSynchronize(nullptr));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuDevicePrimaryCtxRelease(0));
  RETURNS(CUDA_ERROR_INVALID_DEVICE, cuCtxCreate(&first, nullptr, 0, 99));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuCtxDestroy(nullptr));

  DRV_OK(cuCtxCreate(&first, nullptr, CU_CTX_SCHED_YIELD, 0));
  DRV_OK(cuMemAlloc(&kept, 4));
  DRV_OK(cuCtxCreate(&second, nullptr, 0, 0));
  DRV_OK(cuMemAlloc(&lost, 4));
  DRV_OK(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, kept));
  EXPECT(owner == first && currentContext() == second);
  DRV_OK(cuCtxPopCurrent(&popped));
  EXPECT(popped == second && currentContext() == first);
  DRV_OK(cuCtxPushCurrent(second));
  DRV_OK(cuCtxDestroy(second));
  DRV_OK(cuCtxGetFlags(&flags));
  EXPECT(currentContext() == first && (flags & CU_CTX_SCHED_MASK) == CU_CTX_SCHED_YIELD);
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemsetD32(lost, 0, 1));
  DRV_OK(cuMemsetD32(kept, 0, 1));

  // The runtime works in whatever context is current.
  CUDA_OK(cudaMemset(reinterpret_cast<void*>(kept), 0, 4));
  DRV_OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
  EXPECT(currentContext() == first && !active);
  DRV_OK(cuCtxDestroy(first));
  EXPECT(currentContext() == nullptr);

  DRV_OK(cuDevicePrimaryCtxRetain(&primary, 0));
  DRV_OK(cuCtxSetCurrent(primary));
  DRV_OK(cuMemAlloc(&lost, 4));
  RETURNS(CUDA_ERROR_INVALID_CONTEXT, cuCtxDestroy(primary));
  DRV_OK(cuDevicePrimaryCtxRelease(0));
  RETURNS(CUDA_ERROR_CONTEXT_IS_DESTROYED, cuMemAlloc(&kept, 4));
  DRV_OK(cuDevicePrimaryCtxRetain(&primary, 0));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemFree(lost));
}

static void checkCopies() {
  CUdeviceptr image;
  size_t pitch;
  unsigned short back[3][4];
  DRV_OK(cuMemAllocPitch(&image, &pitch, sizeof back[0], 3, 4));
  DRV_OK(cuMemsetD2D8(image, pitch, 1, sizeof back[0], 3));
  DRV_OK(cuMemsetD2D16(image + pitch + 2, pitch, 0xABCD, 2, 2));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemsetD32(image + 2, 0, 1));

  CUarray array;
  CUDA_ARRAY_DESCRIPTOR shape = {4, 3, CU_AD_FORMAT_UNSIGNED_INT16, 1}, read;
  DRV_OK(cuArrayCreate(&array, &shape));
  DRV_OK(cuArrayGetDescriptor(&read, array));
  EXPECT(std::memcmp(&read, &shape, sizeof shape) == 0);
  CUDA_MEMCPY2D in = {};
  in.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  in.srcDevice = image;
  in.srcPitch = pitch;
  in.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  in.dstArray = array;
  in.WidthInBytes = sizeof back[0];
  in.Height = 3;
  DRV_OK(cuMemcpy2D(&in));
  CUDA_MEMCPY3D out = {};
  out.srcMemoryType = CU_MEMORYTYPE_ARRAY;
  out.srcArray = array;
  out.dstMemoryType = CU_MEMORYTYPE_HOST;
  out.dstHost = back;
  out.dstPitch = out.WidthInBytes = sizeof back[0];
  out.dstHeight = out.Height = 3;
  out.Depth = 1;
  DRV_OK(cuMemcpy3D(&out));
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 4; x++) EXPECT(back[y][x] == (y > 0 && x > 0 && x < 3 ? 0xABCD : 0x0101));
  in.dstY = 1;
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemcpy2D(&in));

  // A texture made in one API is read back through the other.
  CUtexObject texture;
  CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_PITCH2D};
  resource.res.pitch2D = {image, CU_AD_FORMAT_UNSIGNED_INT16, 1, 4, 3, pitch};
  CUDA_TEXTURE_DESC sampling = {
      {CU_TR_ADDRESS_MODE_CLAMP}, CU_TR_FILTER_MODE_LINEAR, CU_TRSF_NORMALIZED_COORDINATES};
  cudaResourceDesc sameResource;
  cudaTextureDesc sameSampling;
  DRV_OK(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
  CUDA_OK(cudaGetTextureObjectResourceDesc(&sameResource, texture));
  CUDA_OK(cudaGetTextureObjectTextureDesc(&sameSampling, texture));
  EXPECT(sameResource.res.pitch2D.desc.x == 16 && sameResource.res.pitch2D.pitchInBytes == pitch);
  EXPECT(sameSampling.readMode == cudaReadModeNormalizedFloat && sameSampling.normalizedCoords);
  DRV_OK(cuTexObjectDestroy(texture));
  DRV_OK(cuArrayDestroy(array));
}

static void checkPointers() {
  CUdeviceptr managed, base;
  unsigned type = 9, isManaged = 9;
  CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                      CU_POINTER_ATTRIBUTE_IS_MANAGED};
  void* values[] = {&type, &isManaged};
  DRV_OK(cuMemAllocManaged(&managed, 64, CU_MEM_ATTACH_GLOBAL));
  DRV_OK(cuPointerGetAttributes(2, attributes, values, managed + 5));
  RETURNS(CU_MEMORYTYPE_DEVICE, type);
  RETURNS(1, isManaged);
  DRV_OK(cuPointerGetAttributes(2, attributes, values, CUdeviceptr(&type)));
  RETURNS(0, type);
  RETURNS(CUDA_ERROR_INVALID_VALUE,
          cuPointerGetAttribute(&type, attributes[0], CUdeviceptr(&type)));
  RETURNS(CUDA_ERROR_NOT_FOUND, cuMemGetAddressRange(&base, nullptr, CUdeviceptr(&type)));
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuMemcpyHtoD(managed + 62, &type, 4));
  RETURNS(CUDA_ERROR_OUT_OF_MEMORY, cuMemAlloc(&base, size_t(1) << 46));
  DRV_OK(cuMemFree(managed));
}

static void* lookUp(const char* name, int version, cuuint64_t flags = 0) {
  void* function = &version;
  DRV_OK(cuGetProcAddress(name, &function, version, flags, nullptr));
  return function;
}

static void checkLookUp() {
  void* fromRuntime;
  RETURNS(true, lookUp("cuCtxCreate", 13000) == reinterpret_cast<void*>(cuCtxCreate));
  RETURNS(true, lookUp("cuCtxCreate", 11000) != lookUp("cuCtxCreate", 13000));
  RETURNS(true, lookUp("cuCtxSynchronize", 12000) == reinterpret_cast<void*>(cuCtxSynchronize));
  RETURNS(true, lookUp("cuCtxSynchronize", 13000) == reinterpret_cast<void*>(cuCtxSynchronize_v2));
  RETURNS(true, lookUp("cuMemcpyHtoD", 13000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) !=
                    reinterpret_cast<void*>(cuMemcpyHtoD));
  RETURNS(true, lookUp("cuNoSuchThing", 13000) == nullptr);
  RETURNS(true, lookUp("malloc", 13000) == nullptr);
  CUDA_OK(cudaGetDriverEntryPointByVersion("cuMemFree", &fromRuntime, 12000, cudaEnableDefault));
  RETURNS(true, fromRuntime == reinterpret_cast<void*>(cuMemFree));
}

int main() {
  const char* name;
  CUmodule module;
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuInit(1));
  DRV_OK(cuInit(0));
  checkContexts();
  checkCopies();
  checkPointers();
  checkLookUp();
  RETURNS(CUDA_ERROR_INVALID_VALUE, cuGetErrorName(CUresult(9), &name));
  RETURNS(CUDA_ERROR_FILE_NOT_FOUND, cuModuleLoad(&module, "absent.cubin"));
  RETURNS(CUDA_ERROR_INVALID_IMAGE, cuModuleLoadData(&module, "This is no module at all."));
  RETURNS(CUDA_ERROR_INVALID_HANDLE,
          cuLaunchKernel(nullptr, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
  return verdict();
}

// Launches, kernels' attributes and occupancy.
#include "runtime/api/kernels.h"

#include "runtime/api/modules.h"
#include "runtime/api/per_thread_stream.h"
#include "runtime/driver/entry.h"

using api::functionOf;

namespace {

int attributeOf(CUfunction function, CUfunction_attribute attribute) {
  const cudaFuncAttributes all = api::kernelAttributes(function);
  switch (attribute) {
  case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return all.maxThreadsPerBlock;
  case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return static_cast<int>(all.sharedSizeBytes);
  case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES: return static_cast<int>(all.constSizeBytes);
  case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return static_cast<int>(all.localSizeBytes);
  case CU_FUNC_ATTRIBUTE_NUM_REGS: return all.numRegs;
  case CU_FUNC_ATTRIBUTE_PTX_VERSION: return all.ptxVersion;
  case CU_FUNC_ATTRIBUTE_BINARY_VERSION: return all.binaryVersion;
  case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: return all.maxDynamicSharedSizeBytes;
  case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: return all.preferredShmemCarveout;
  default:
    api::requireValue(static_cast<unsigned>(attribute) < CU_FUNC_ATTRIBUTE_MAX,
                      "unknown attribute");
    return 0;
  }
}

} // namespace

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                        CUstream stream, void** arguments, void** extra) {
  return onStream(stream, [&] {
    api::launch(function, {{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes},
                {arguments, extra}, stream);
  });
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** arguments,
                          void** extra) {
  if (!config) return CUDA_ERROR_INVALID_VALUE;
  const CUlaunchConfig& c = *config;
  const core::LaunchShape shape{{c.gridDimX, c.gridDimY, c.gridDimZ},
                                {c.blockDimX, c.blockDimY, c.blockDimZ},
                                c.sharedMemBytes};
  return onStream(c.hStream, [&] {
    api::launch(function, shape, {arguments, extra}, api::orImplicit(c.hStream),
                api::listOf(twinAt<cudaLaunchAttribute>(c.attrs), c.numAttrs));
  });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void** arguments) {
  return onStream(stream, [&] {
    api::launch(function, {{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, true},
                {arguments}, stream);
  });
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return query([&] { Result(value).set(attributeOf(function, attribute)); });
}

CUresult cuFuncLoad(CUfunction function) {
  return query([&] { attributeOf(function, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK); });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return query(
      [&] { api::setKernelAttribute(function, twin<cudaFuncAttribute>(attribute), value); });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
  return query([&] { api::checkKernelHint(function, config, CU_FUNC_CACHE_PREFER_EQUAL); });
}

CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config) {
  return query(
      [&] { api::checkKernelHint(function, config, CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE); });
}

CUresult cuFuncGetModule(CUmodule* module, CUfunction function) {
  return query([&] { Result(module).set(core::kernelInfo(function).module); });
}

CUresult cuFuncGetName(const char** name, CUfunction function) {
  return query([&] { Result(name).set(api::kernelName(function)); });
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* bytes) {
  return query([&] { api::describeParameter(function, index, offset, bytes); });
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  return run([&] {
    core::kernelInfo(functionOf(kernel));
    Result(function).set(functionOf(kernel));
  });
}

CUresult cuKernelGetLibrary(CUlibrary* library, CUkernel kernel) {
  return query(
      [&] { Result(library).set(api::libraryOf(core::kernelInfo(functionOf(kernel)).module)); });
}

CUresult cuKernelGetName(const char** name, CUkernel kernel) {
  return cuFuncGetName(name, functionOf(kernel));
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* bytes) {
  return cuFuncGetParamInfo(functionOf(kernel), index, offset, bytes);
}

CUresult cuKernelGetAttribute(int* value, CUfunction_attribute attribute, CUkernel kernel,
                              CUdevice device) {
  return query([&] {
    const api::DeviceScope scope(device);
    Result(value).set(attributeOf(functionOf(kernel), attribute));
  });
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel,
                              CUdevice device) {
  return query([&] {
    const api::DeviceScope scope(device);
    api::setKernelAttribute(functionOf(kernel), twin<cudaFuncAttribute>(attribute), value);
  });
}

CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice /*device*/) {
  return cuFuncSetCacheConfig(functionOf(kernel), config);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int threads,
                                                     size_t sharedBytes) {
  return cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads,
                                                              sharedBytes, 0);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, CUfunction function,
                                                              int threads, size_t sharedBytes,
                                                              unsigned flags) {
  return run([&] { Result(blocks).set(api::activeBlocks(function, threads, sharedBytes, flags)); });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* blocks, int* threads, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                                          int threadLimit) {
  return cuOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, function, sharedBytesFor,
                                                   sharedBytes, threadLimit, 0);
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, CUfunction function,
                                                   CUoccupancyB2DSize sharedBytesFor,
                                                   size_t sharedBytes, int threadLimit,
                                                   unsigned flags) {
  const auto bytesFor = [&](int size) {
    return sharedBytesFor ? sharedBytesFor(size) : sharedBytes;
  };
  return run(
      [&] { api::suggestBlockSize(blocks, threads, function, bytesFor, threadLimit, flags); });
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t* sharedBytes, CUfunction function,
                                                 int blocks, int threads) {
  return run(
      [&] { Result(sharedBytes).set(api::availableSharedBytes(function, blocks, threads)); });
}

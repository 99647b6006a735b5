// Launches, kernels' attributes, occupancy and libraries.
#include "runtime/cudart/kernels.h"

#include "runtime/api/kernels.h"
#include "runtime/api/modules.h"
#include "runtime/api/per_thread_stream.h"
#include "runtime/cudart/entry.h"
#include "runtime/cudart/registry.h"

#include <culantro/runtime/registration.h>

using cudart::findKernel;
using cudart::shapeOf;

namespace {

struct Configuration {
  uint3 grid;
  uint3 block;
  size_t sharedBytes;
  cudaStream_t stream;
};

// A stack, because working out one launch's arguments may make another launch. It wraps round,
// since an exception thrown by an argument leaves its configuration behind.
constexpr unsigned kNestedLaunches = 16;
thread_local struct {
  Configuration entries[kNestedLaunches];
  unsigned pushed;
} configurations;

} // namespace

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
  configurations.entries[configurations.pushed++ % kNestedLaunches] = {grid, block, sharedBytes,
                                                                       stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, void* stream) {
  // Clang's stubs launch whatever this returns, so a missing configuration is an empty one.
  const bool isMissing = configurations.pushed == 0;
  const Configuration top = isMissing
                                ? Configuration{}
                                : configurations.entries[--configurations.pushed % kNestedLaunches];
  *grid = top.grid;
  *block = top.block;
  *sharedBytes = top.sharedBytes;
  *static_cast<cudaStream_t*>(stream) = top.stream;
  return isMissing ? cudaErrorMissingConfiguration : cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return run([&] {
    core::launch(findKernel(kernel), shapeOf(grid, block, sharedBytes), arguments, stream);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  return run([&] {
    api::launch(findKernel(kernel), shapeOf(grid, block, sharedBytes, true), {arguments}, stream);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                void** arguments) {
  return run([&] {
    const cudaLaunchConfig_t& c = *nonNull(config);
    api::launch(findKernel(kernel), shapeOf(c.gridDim, c.blockDim, c.dynamicSmemBytes), {arguments},
                api::orImplicit(c.stream), api::listOf(c.attrs, c.numAttrs));
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return run([&] { Result(attributes).set(api::kernelAttributes(findKernel(kernel))); });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return run([&] { api::setKernelAttribute(findKernel(kernel), attribute, value); });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache config) {
  return run([&] { api::checkKernelHint(findKernel(kernel), config, cudaFuncCachePreferEqual); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig config) {
  return run(
      [&] { api::checkKernelHint(findKernel(kernel), config, cudaSharedMemBankSizeEightByte); });
}

cudaError_t cudaFuncGetName(const char** name, const void* kernel) {
  return run([&] { Result(name).set(api::kernelName(findKernel(kernel))); });
}

cudaError_t cudaFuncGetParamInfo(const void* kernel, size_t index, size_t* offset, size_t* bytes) {
  return run([&] { api::describeParameter(findKernel(kernel), index, offset, bytes); });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel) {
  return run([&] {
    core::kernelInfo(findKernel(kernel));
    Result(function).set(findKernel(kernel));
  });
}

cudaError_t cudaGetKernel(cudaKernel_t* handle, const void* kernel) {
  return cudaGetFuncBySymbol(reinterpret_cast<cudaFunction_t*>(handle), kernel);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads,
                                                                sharedBytes, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads, size_t sharedBytes,
                                                                   unsigned flags) {
  return run([&] {
    Result(blocks).set(api::activeBlocks(findKernel(kernel), threads, sharedBytes, flags));
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* sharedBytes, const void* kernel,
                                                      int blocks, int threads) {
  return run([&] {
    Result(sharedBytes).set(api::availableSharedBytes(findKernel(kernel), blocks, threads));
  });
}

cudaError_t __culantroSuggestBlockSize(int* blocks, int* threads, const void* kernel,
                                       size_t (*sharedBytesFor)(void*, int), void* context,
                                       size_t sharedBytes, int threadLimit, unsigned flags) {
  const auto bytesFor = [&](int size) {
    return sharedBytesFor ? sharedBytesFor(context, size) : sharedBytes;
  };
  return run([&] {
    api::suggestBlockSize(blocks, threads, findKernel(kernel), bytesFor, threadLimit, flags);
  });
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* code, cudaJitOption* jitOptions,
                                void** jitValues, unsigned jitCount, cudaLibraryOption* /*options*/,
                                void** /*values*/, unsigned /*count*/) {
  return query([&] {
    Result(library).set(api::loadLibrary(api::codeAt(code), {jitCount, jitOptions, jitValues}));
  });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path,
                                    cudaJitOption* jitOptions, void** jitValues, unsigned jitCount,
                                    cudaLibraryOption* /*options*/, void** /*values*/,
                                    unsigned /*count*/) {
  return query([&] {
    Result(library).set(
        api::loadLibrary(api::readCodeFile(path), {jitCount, jitOptions, jitValues}));
  });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  return query([&] { api::unloadModule(api::moduleOf(library)); });
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  return query([&] {
    Result(kernel).set(api::kernelOf(core::findKernel(api::moduleOf(library), nonNull(name))));
  });
}

cudaError_t cudaLibraryGetKernelCount(unsigned* count, cudaLibrary_t library) {
  return query([&] { Result(count).set(core::moduleKernels(api::moduleOf(library)).size()); });
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t* kernels, unsigned count,
                                        cudaLibrary_t library) {
  return query([&] {
    api::listKernels(api::moduleOf(library), reinterpret_cast<cudaFunction_t*>(kernels), count);
  });
}

cudaError_t cudaLibraryGetGlobal(void** address, size_t* bytes, cudaLibrary_t library,
                                 const char* name) {
  return run([&] { api::describeVariable(api::moduleOf(library), name, address, bytes); });
}

cudaError_t cudaLibraryGetManaged(void** address, size_t* bytes, cudaLibrary_t library,
                                  const char* name) {
  return cudaLibraryGetGlobal(address, bytes, library, name);
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute,
                                            int value, int device) {
  return run([&] {
    const api::DeviceScope scope(device);
    api::setKernelAttribute(api::functionOf(kernel), attribute, value);
  });
}

// Relocatable code from NVRTC links through nvJitLink and through cuLink.
// FLAGS: -lcuda -lnvrtc -lnvJitLink
// NEEDS: nvcc
// ONLY: pocl intel
#include "device_array.h"
#include "returns.h"

#include <cuda.h>
#include <nvJitLink.h>
#include <nvrtc.h>
#include <string>

std::string relocatable(const char* source) {
  nvrtcProgram program;
  const char* options[] = {"-dlto", "-rdc=true"};
  size_t bytes;
  DRV_OK(nvrtcCreateProgram(&program, source, "part.cu", 0, nullptr, nullptr));
  DRV_OK(nvrtcCompileProgram(program, 2, options));
  DRV_OK(nvrtcGetLTOIRSize(program, &bytes));
  std::string code(bytes, 0);
  DRV_OK(nvrtcGetLTOIR(program, code.data()));
  DRV_OK(nvrtcDestroyProgram(&program));
  return code;
}

int resultOf(const void* code) {
  const DeviceArray<int> result(1);
  int* address = result;
  void* arguments[] = {&address};
  CUmodule module;
  CUfunction kernel;
  DRV_OK(cuModuleLoadData(&module, code));
  DRV_OK(cuModuleGetFunction(&kernel, module, "run"));
  DRV_OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  return result.read()[0];
}

int main() {
  std::string caller = relocatable(R"(static __device__ int own = 2;
    __device__ int scaled(int);
    extern "C" __global__ void run(int* result) { *result = scaled(++own); })");
  std::string callee = relocatable(R"(static __device__ int own = 6;
    __device__ int scaled(int x) { return x * ++own; })");

  nvJitLinkHandle link;
  const char* options[] = {"-lto", "-arch=sm_75"};
  size_t bytes;
  DRV_OK(nvJitLinkCreate(&link, 2, options));
  DRV_OK(nvJitLinkAddData(link, NVJITLINK_INPUT_LTOIR, caller.data(), caller.size(), "caller"));
  RETURNS(NVJITLINK_ERROR_FINALIZE, nvJitLinkComplete(link));
  DRV_OK(nvJitLinkGetErrorLogSize(link, &bytes));
  std::string text(bytes, 0);
  DRV_OK(nvJitLinkGetErrorLog(link, text.data()));
  EXPECT(text.find("scaled") != std::string::npos);

  DRV_OK(nvJitLinkAddData(link, NVJITLINK_INPUT_LTOIR, callee.data(), callee.size(), "callee"));
  DRV_OK(nvJitLinkComplete(link));
  DRV_OK(nvJitLinkGetLinkedCubinSize(link, &bytes));
  text.resize(bytes);
  DRV_OK(nvJitLinkGetLinkedCubin(link, text.data()));
  DRV_OK(nvJitLinkDestroy(&link));
  EXPECT(resultOf(text.data()) == 21);

  CUlinkState state;
  void* code;
  DRV_OK(cuLinkCreate(0, nullptr, nullptr, &state));
  for (std::string* part : {&caller, &callee})
    DRV_OK(cuLinkAddData(state, CU_JIT_INPUT_NVVM, part->data(), part->size(), "part", 0, nullptr,
                         nullptr));
  DRV_OK(cuLinkComplete(state, &code, &bytes));
  EXPECT(resultOf(code) == 21);
  DRV_OK(cuLinkDestroy(state));
  return verdict();
}

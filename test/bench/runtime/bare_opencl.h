// The floor for a launch: the same kernel, enqueued straight through OpenCL on the device that has
// the CUDA device's name. The loader is opened at run time, since a machine that only runs the
// benchmarks may have no OpenCL headers.
#pragma once

#include <cstring>
#include <dlfcn.h>

#include "check.h"

class BareOpenCl {
public:
  BareOpenCl() {
    EXPECT(loader_ != nullptr);
    Handle device = findDevice();
    Handle context =
        call<Handle>("clCreateContext", nullptr, 1U, &device, nullptr, nullptr, nullptr);
    queue_ = call<Handle>("clCreateCommandQueue", context, device, 0UL, nullptr);
    buffer_ = call<Handle>("clCreateBuffer", context, 0UL, sizeof(int), nullptr, nullptr);
    const char* source = "kernel void store(global int* out, int value) { *out = value; }";
    Handle program =
        call<Handle>("clCreateProgramWithSource", context, 1U, &source, nullptr, nullptr);
    EXPECT(call<int>("clBuildProgram", program, 1U, &device, "", nullptr, nullptr) == 0);
    kernel_ = call<Handle>("clCreateKernel", program, "store", nullptr);
    EXPECT(setArgument_(kernel_, 0, sizeof buffer_, &buffer_) == 0);
  }

  void store(int value) {
    const size_t one = 1;
    EXPECT(setArgument_(kernel_, 1, sizeof value, &value) == 0);
    EXPECT(enqueue_(queue_, kernel_, 1, nullptr, &one, &one, 0, nullptr, nullptr) == 0);
  }

  void finish() { EXPECT(call<int>("clFinish", queue_) == 0); }

  int stored() {
    int value = 0;
    EXPECT(call<int>("clEnqueueReadBuffer", queue_, buffer_, 1U, 0UL, sizeof value, &value, 0U,
                     nullptr, nullptr) == 0);
    return value;
  }

private:
  using Handle = void*;
  using SetArgument = int (*)(Handle, unsigned, size_t, const void*);
  using Enqueue = int (*)(Handle, Handle, unsigned, const size_t*, const size_t*, const size_t*,
                          unsigned, Handle*, Handle*);

  template <class Result, class... Arguments>
  Result call(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(loader_, name))(arguments...);
  }

  Handle findDevice() {
    constexpr unsigned long kAllTypes = 0xffffffff;
    constexpr unsigned kDeviceName = 0x102b;
    cudaDeviceProp wanted;
    CUDA_OK(cudaGetDeviceProperties(&wanted, 0));
    Handle platforms[16] = {};
    call<int>("clGetPlatformIDs", 16U, platforms, nullptr);
    Handle found = nullptr;
    for (Handle platform : platforms) {
      Handle device = nullptr;
      char name[sizeof wanted.name] = {};
      if (!platform || call<int>("clGetDeviceIDs", platform, kAllTypes, 1U, &device, nullptr) != 0)
        continue;
      call<int>("clGetDeviceInfo", device, kDeviceName, sizeof name, name, nullptr);
      if (!found && std::strncmp(name, wanted.name, std::strlen(wanted.name)) == 0) found = device;
    }
    EXPECT(found != nullptr);
    return found;
  }

  void* loader_ = dlopen("libOpenCL.so.1", RTLD_NOW);
  SetArgument setArgument_ = reinterpret_cast<SetArgument>(dlsym(loader_, "clSetKernelArg"));
  Enqueue enqueue_ = reinterpret_cast<Enqueue>(dlsym(loader_, "clEnqueueNDRangeKernel"));
  Handle queue_ = nullptr;
  Handle buffer_ = nullptr;
  Handle kernel_ = nullptr;
};

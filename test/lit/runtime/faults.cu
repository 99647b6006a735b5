// Each OpenCL call that a small program causes is made to fail in turn: once, as in a passing
// shortage, and for good, as when the device is lost. The program must get the right error or the
// right numbers, and leak nothing.
// RUN: %nvcc -std=c++20 -shared -cudart none -Xcompiler -fPIC,-Wno-deprecated-declarations \
// RUN:   %S/Inputs/fault_layer.cpp -o %t.so
// RUN: %nvcc -std=c++20 %s %t.so -o %t
// DEFINE: %{run} = %on-device pocl env OPENCL_LAYERS=%t.so timeout 300
// RUN: %{run} %t | FileCheck %s
// RUN: %{run} env CULANTRO_PROFILE=portable %t | FileCheck %s
// RUN: %{run} env CULANTRO_RELAY=always %t relayed | FileCheck %s
// RUN: %nvcc %S/Inputs/refused_clblast.cu %t.so -o %t.blas -lcublas
// RUN: %{run} env CULANTRO_GEMM=clblast %t.blas | FileCheck %s
// CHECK: PASS

// A device that admits to less than our kernels need is passed over. The questions are
// CL_DEVICE_SINGLE_FP_CONFIG and CL_DEVICE_TYPE.
// DEFINE: %{list} = env CULANTRO_LOG=devices %culantro devices 2>&1
// RUN: not %{run} env DEVICE_ANSWER='101B A' %{list} | grep 'passing over .* round towards zero'
// RUN: not %{run} env DEVICE_ANSWER='101B 4' %{list} | grep 'passing over .* no infinity'
// RUN: not %{run} env DEVICE_ANSWER='1000 10' %{list} | grep 'passing over .* custom device'

#include "../../programs/check.h"
#include "Inputs/fault_layer.h"

#include <algorithm>
#include <cstring>

constexpr int kNoBuffer = -4, kOutOfResources = -5, kOutOfHostMemory = -6, kBuildFailure = -11;
constexpr int kCount = 8;

__device__ int addend = 100;

__global__ void add(const int* in, int* out, int* managed, int* pinned) {
  const int i = threadIdx.x;
  out[i] = managed[i] = pinned[i] = in[i] + addend;
}

static cudaError_t launch(int* in, int* out, int* managed, int* pinned, cudaStream_t stream = 0) {
  cudaGetLastError();
  add<<<1, kCount, 0, stream>>>(in, out, managed, pinned);
  return cudaGetLastError();
}

// Like a careful program, this tries a call again after a shortage.
#define STEP(call)                                                                                 \
  do {                                                                                             \
    cudaError_t status = (call);                                                                   \
    if (status == cudaErrorMemoryAllocation) status = (call);                                      \
    if (status != cudaSuccess) return status;                                                      \
  } while (0)

/// The first error, or else the bytes that are still in use at the end.
static cudaError_t work(size_t& usedBytes) {
  const int input[kCount] = {1, 2, 3, 4, 5, 6, 7, 8};
  int *in, *out, *managed;
  // Work that uses these may outlive an early return.
  static int *pinned, output[kCount], seen[kCount];
  for (int* result : {output, seen}) std::fill_n(result, kCount, 0);
  cudaStream_t stream;
  cudaEvent_t start, end;
  STEP(cudaMalloc(&in, sizeof input));
  STEP(cudaMalloc(&out, sizeof input));
  STEP(cudaMallocManaged(&managed, sizeof input));
  STEP(cudaMallocHost(&pinned, sizeof input));
  STEP(cudaStreamCreate(&stream));
  STEP(cudaEventCreate(&start));
  STEP(cudaEventCreate(&end));
  STEP(cudaMemset(out, 0, sizeof input));
  STEP(cudaEventRecord(start, stream));
  STEP(cudaMemcpyAsync(in, input, sizeof input, cudaMemcpyDefault, stream));
  STEP(launch(in, out, managed, pinned, stream));
  STEP(cudaLaunchHostFunc(stream, [](void*) { std::copy_n(pinned, kCount, seen); }, nullptr));
  STEP(cudaEventRecord(end, stream));
  STEP(cudaMemcpy(in, out, sizeof input, cudaMemcpyDefault));
  STEP(cudaMemcpy(output, in, sizeof input, cudaMemcpyDefault));
  STEP(cudaDeviceSynchronize());
  float milliseconds = -1;
  STEP(cudaEventElapsedTime(&milliseconds, start, end));
  EXPECT(milliseconds >= 0 && milliseconds < 300e3f);
  for (int i = 0; i < kCount; ++i)
    for (const int* result : {output, managed, pinned, seen}) EXPECT(result[i] == input[i] + 100);
  STEP(cudaStreamDestroy(stream));
  for (int* memory : {in, out, managed}) STEP(cudaFree(memory));
  STEP(cudaFreeHost(pinned));
  size_t free, total;
  STEP(cudaMemGetInfo(&free, &total));
  usedBytes = total - free;
  return cudaSuccess;
}

static bool isOneOf(const char* function, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) { return !std::strcmp(function, name); });
}

static void failEachCall(bool deviceIsLost, size_t usualBytes) {
  int call = 0;
  for (;; ++call) {
    injectFault({nullptr, deviceIsLost ? kOutOfResources : kOutOfHostMemory, call, deviceIsLost});
    size_t usedBytes = 0;
    const cudaError_t status = work(usedBytes);
    if (status == cudaErrorLaunchFailure) EXPECT(cudaDeviceSynchronize() == status);
    CUDA_OK(cudaDeviceReset());
    const char* failed = withdrawFault();
    std::printf("call %d, %s: %s\n", call, failed ? failed : "none", cudaGetErrorName(status));
    EXPECT(heldReferences() == 0);
    if (!failed) break;
    if (status == cudaSuccess) {
      EXPECT(usedBytes == usualBytes);
    } else if (!deviceIsLost) {
      // Results may have been lost, which only a sticky error can say.
      EXPECT(status == cudaErrorLaunchFailure &&
             isOneOf(failed, {"clFinish", "clWaitForEvents", "clEnqueueReadBuffer"}));
    } else {
      // A device that never opened has nothing to be sticky about.
      EXPECT(status == cudaErrorLaunchFailure ||
             (status == cudaErrorDevicesUnavailable &&
              isOneOf(failed, {"clCreateContext", "clCreateCommandQueue", "clCreateBuffer"})));
    }
  }
  EXPECT(call > 30);
}

/// The refusal is reported, and the device carries on.
static void refuseLaunch(const Fault& fault, cudaError_t expected) {
  int* memory;
  CUDA_OK(cudaMalloc(&memory, kCount * sizeof(int)));
  injectFault(fault);
  add<<<1, 1>>>(memory, memory, memory, memory);
  EXPECT(cudaGetLastError() == expected);
  EXPECT(withdrawFault());
  CUDA_OK(cudaMemset(memory, 0, sizeof(int)));
  CUDA_OK(cudaDeviceSynchronize());
  CUDA_OK(cudaDeviceReset());
  EXPECT(heldReferences() == 0);
}

/// As OpenCL allows, only the command's own event tells. Each kind of wait must notice.
static void failCommand(const char* function, cudaError_t (*wait)(cudaStream_t)) {
  static int values[kCount];
  static bool hostFunctionRan;
  static cudaError_t told;
  int* memory;
  cudaStream_t stream;
  CUDA_OK(cudaMalloc(&memory, sizeof values));
  CUDA_OK(cudaStreamCreate(&stream));
  // The first launch also writes the module's variables.
  CUDA_OK(launch(memory, memory, memory, memory));
  failNextCommand(function, kOutOfResources);
  CUDA_OK(cudaMemsetAsync(memory, 0, sizeof values, stream));
  CUDA_OK(cudaMemcpyAsync(memory, values, sizeof values, cudaMemcpyDefault, stream));
  CUDA_OK(cudaMemcpyAsync(memory, memory + 1, sizeof(int), cudaMemcpyDefault, stream));
  CUDA_OK(launch(memory, memory, memory, memory, stream));
  if (wait) {
    EXPECT(wait(stream) == cudaErrorLaunchFailure);
  } else {
    CUDA_OK(cudaStreamAddCallback(
        stream, [](cudaStream_t, cudaError_t status, void*) { told = status; }, nullptr, 0));
    cudaLaunchHostFunc(stream, [](void*) { hostFunctionRan = true; }, nullptr);
  }
  EXPECT(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
  CUDA_OK(cudaDeviceReset());
  EXPECT(wait || told == cudaErrorLaunchFailure);
  EXPECT(!hostFunctionRan && heldReferences() == 0);
}

static void failCommands() {
  failCommand("clEnqueueNDRangeKernel", cudaStreamSynchronize);
  failCommand("clEnqueueNDRangeKernel", nullptr);
  failCommand("clEnqueueFillBuffer", [](cudaStream_t stream) {
    cudaError_t status;
    do status = cudaStreamQuery(stream);
    while (status == cudaErrorNotReady);
    return status;
  });
  failCommand("clEnqueueWriteBuffer", [](cudaStream_t stream) {
    cudaEvent_t event;
    CUDA_OK(cudaEventCreate(&event));
    CUDA_OK(cudaEventRecord(event, stream));
    return cudaEventSynchronize(event);
  });
  failCommand("clEnqueueCopyBuffer", [](cudaStream_t stream) {
    cudaStreamDestroy(stream);
    return cudaStreamSynchronize(nullptr);
  });
}

/// A small copy to an idle device waits for nothing, and yet other streams come after it.
static void countWaits() {
  int *word, value = 7;
  cudaStream_t stream;
  CUDA_OK(cudaMalloc(&word, sizeof value));
  CUDA_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  const auto waits = [] { return callsOf("clFinish") + callsOf("clWaitForEvents"); };
  const int waitsBefore = waits(), barriersBefore = callsOf("clEnqueueBarrierWithWaitList");
  for (int i = 0; i < 3; ++i) CUDA_OK(cudaMemcpy(word, &value, sizeof value, cudaMemcpyDefault));
  for (int i = 0; i < 3; ++i) CUDA_OK(cudaMemsetAsync(word, 0, 1, stream));
  EXPECT(waits() == waitsBefore && callsOf("clEnqueueBarrierWithWaitList") == barriersBefore + 1);
  CUDA_OK(cudaDeviceReset());
}

/// The launch has returned by the time the driver refuses it, so only a sticky error can say so.
static void refuseRelayedLaunch(const char* function) {
  int* memory;
  CUDA_OK(cudaMalloc(&memory, 2 * kCount * sizeof(int)));
  CUDA_OK(launch(memory, memory, memory, memory));
  injectFault({function, kOutOfHostMemory});
  // The second set of arguments differs from the first.
  CUDA_OK(launch(memory + kCount, memory, memory, memory));
  EXPECT(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
  EXPECT(withdrawFault());
  EXPECT(cudaMemset(memory, 0, 1) == cudaErrorLaunchFailure);
  CUDA_OK(cudaDeviceReset());
  EXPECT(heldReferences() == 0);
}

int main(int argc, char**) {
  if (argc > 1) {
    refuseRelayedLaunch("clEnqueueNDRangeKernel");
    refuseRelayedLaunch("clSetKernelArgSVMPointer");
    std::puts("PASS");
    return 0;
  }
  size_t usualBytes = 0;
  CUDA_OK(work(usualBytes));
  EXPECT(heldReferences() > 0);
  CUDA_OK(cudaDeviceReset());
  failEachCall(false, usualBytes);
  failEachCall(true, usualBytes);
  failCommands();
  countWaits();

  refuseLaunch({"clBuildProgram", kBuildFailure, 0, true}, cudaErrorInvalidPtx);
  refuseLaunch({"clBuildProgram", kOutOfHostMemory, 0, true}, cudaErrorMemoryAllocation);
  refuseLaunch({"clBuildProgram", kOutOfResources, 0, true}, cudaErrorMemoryAllocation);
  refuseLaunch({"clEnqueueNDRangeKernel", kNoBuffer, 0, true}, cudaErrorMemoryAllocation);
  refuseLaunch({"clEnqueueNDRangeKernel", kOutOfResources, 0, true}, cudaErrorLaunchOutOfResources);

  void* memory;
  CUDA_OK(cudaFree(nullptr));
  injectFault({"clCreateBuffer", kNoBuffer, 0, true});
  EXPECT(cudaMalloc(&memory, 1) == cudaErrorMemoryAllocation);
  EXPECT(withdrawFault());
  CUDA_OK(cudaMalloc(&memory, 1));
  std::puts("PASS");
}

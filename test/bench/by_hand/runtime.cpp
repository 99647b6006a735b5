// Just enough of CUDA's runtime to run the benchmarks on kernels.cl instead of their own kernels,
// with nothing of Culantro's in between. It takes the first device, which must have SVM.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include <array>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

#include "check.h"

namespace {

struct Device {
  Device() {
    cl_platform_id platform = nullptr;
    EXPECT(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS);
    EXPECT(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, nullptr) == CL_SUCCESS);
    context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
    const std::array<cl_queue_properties, 3> timed{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
    queue = clCreateCommandQueueWithProperties(context, id, timed.data(), nullptr);
    std::ifstream file(std::string(__FILE__).replace(std::string(__FILE__).rfind('/'),
                                                     std::string::npos, "/kernels.cl"));
    const std::string source(std::istreambuf_iterator<char>(file), {});
    const char* text = source.c_str();
    program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    EXPECT(clBuildProgram(program, 1, &id, "-cl-kernel-arg-info", nullptr, nullptr) == CL_SUCCESS);
  }

  cl_device_id id = nullptr;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  void* constants = nullptr;
};

Device& device() {
  static Device only;
  return only;
}

struct Kernel {
  std::string name;
  cl_kernel handle = nullptr;
};

std::map<const void*, Kernel>& kernels() {
  static std::map<const void*, Kernel> all;
  return all;
}

void setArgument(cl_kernel kernel, cl_uint index, void* const* arguments) {
  std::array<char, 64> type{};
  cl_kernel_arg_address_qualifier space = 0;
  clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, type.size(), type.data(), nullptr);
  clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr);
  static const std::map<std::string, size_t> sizes{
      {"int", 4}, {"float", 4}, {"ulong", 8}, {"AdamSettings", 24}};
  if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) {
    EXPECT(clSetKernelArg(kernel, index, sizes.at(type.data()), arguments[index]) == CL_SUCCESS);
    return;
  }
  const bool isConstant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  void* pointer = isConstant ? device().constants : *static_cast<void**>(arguments[index]);
  EXPECT(clSetKernelArgSVMPointer(kernel, index, pointer) == CL_SUCCESS);
}

cudaError_t statusOf(cl_int code) { return code == CL_SUCCESS ? cudaSuccess : cudaErrorUnknown; }
cl_event& markerOf(cudaEvent_t event) { return *reinterpret_cast<cl_event*>(event); }

dim3 pushedGrid, pushedBlock;

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): CUDA's names.
extern "C" {

void** __cudaRegisterFatBinary(void*) { return nullptr; }
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
void __cudaRegisterVar() {}

void __cudaRegisterFunction(void**, const void* stub, const char* mangled) {
  char* name = nullptr;
  const size_t length = std::strtoul(mangled + std::strlen("_Z"), &name, 10);
  kernels()[stub].name.assign(name, length);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t, cudaStream_t) {
  pushedGrid = grid;
  pushedBlock = block;
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t*, void*) {
  *grid = pushedGrid;
  *block = pushedBlock;
  return cudaSuccess;
}

} // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t,
                             cudaStream_t) {
  Kernel& kernel = kernels().at(stub);
  if (!kernel.handle)
    kernel.handle = clCreateKernel(device().program, kernel.name.c_str(), nullptr);
  cl_uint count = 0;
  clGetKernelInfo(kernel.handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
  for (cl_uint index = 0; index < count; ++index) setArgument(kernel.handle, index, arguments);
  const std::array<size_t, 3> local{block.x, block.y, block.z};
  const std::array global{local[0] * grid.x, local[1] * grid.y, local[2] * grid.z};
  EXPECT(clEnqueueNDRangeKernel(device().queue, kernel.handle, 3, nullptr, global.data(),
                                local.data(), 0, nullptr, nullptr) == CL_SUCCESS);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
  return statusOf(clGetDeviceInfo(device().id, CL_DEVICE_NAME, sizeof properties->name,
                                  properties->name, nullptr));
}

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  *pointer = clSVMAlloc(device().context, CL_MEM_READ_WRITE, bytes, 0);
  return *pointer ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaFree(void* pointer) {
  const cudaError_t status = cudaDeviceSynchronize();
  clSVMFree(device().context, pointer);
  return status;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind) {
  return statusOf(
      clEnqueueSVMMemcpy(device().queue, CL_TRUE, to, from, bytes, 0, nullptr, nullptr));
}

cudaError_t cudaMemcpyToSymbol(const void*, const void* from, size_t bytes, size_t,
                               cudaMemcpyKind kind) {
  CUDA_OK(cudaMalloc(&device().constants, bytes));
  return cudaMemcpy(device().constants, from, bytes, kind);
}

cudaError_t cudaDeviceSynchronize() { return statusOf(clFinish(device().queue)); }
/// A launch that fails has already ended the program.
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char* cudaGetErrorName(cudaError_t) { return "an OpenCL error"; }

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = reinterpret_cast<cudaEvent_t>(new cl_event{});
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
  return statusOf(clEnqueueMarkerWithWaitList(device().queue, 0, nullptr, &markerOf(event)));
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return statusOf(clWaitForEvents(1, &markerOf(event)));
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  const auto timeOf = [](cudaEvent_t event) {
    cl_ulong nanoseconds = 0;
    EXPECT(clGetEventProfilingInfo(markerOf(event), CL_PROFILING_COMMAND_END, sizeof nanoseconds,
                                   &nanoseconds, nullptr) == CL_SUCCESS);
    return nanoseconds;
  };
  *milliseconds = static_cast<float>(timeOf(stop) - timeOf(start)) * 1e-6F;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const cl_int code = clReleaseEvent(markerOf(event));
  delete &markerOf(event);
  return statusOf(code);
}

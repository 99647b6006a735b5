// FLAGS: -lcublas -ldl
// SGEMM on a large and a middling square, and on three shapes from real networks. Our side also
// times plain CLBlast, in an OpenCL context of its own.
#include "bench.h"

#include <cublas_v2.h>

namespace {

struct Shape {
  int m, n, k;
};

struct Problem : Shape {
  explicit Problem(Shape shape)
      : Shape(shape), a(bench::randomFloats(size_t(m) * k)), b(bench::randomFloats(size_t(k) * n)),
        c(size_t(m) * n) {}
  void verify(const bench::Array<float>& result) const {
    const auto element = [&](size_t at) {
      double sum = 0;
      for (size_t l = 0; l < size_t(k); l++) sum += double(a[at % m + l * m]) * b[l + at / m * k];
      return sum;
    };
    bench::verify(result, element, 1e-3, 500);
  }
  bench::Array<float> a, b, c;
};

void timeCublas(Shape shape) {
  Problem p(shape);
  cublasHandle_t blas;
  EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  const float one = 1, zero = 0;
  bench::measure(
      [&] {
        EXPECT(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, p.m, p.n, p.k, &one, p.a.get(), p.m,
                           p.b.get(), p.k, &zero, p.c.get(), p.m) == CUBLAS_STATUS_SUCCESS);
      },
      p.c);
  p.verify(p.c);
  EXPECT(cublasDestroy(blas) == CUBLAS_STATUS_SUCCESS);
}

} // namespace

#ifdef __CULANTRO__
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <clblast_c.h>
#include <dlfcn.h>

#include <chrono>
#include <string>

// Found at run time, because NVIDIA's side is linked with the same flags.
#define LOADED(name) reinterpret_cast<decltype(&name)>(dlsym(clblast, #name))

namespace {

void* const clblast = dlopen("libclblast.so.1", RTLD_NOW);

cl_device_id deviceInUse() {
  cudaDeviceProp properties;
  CUDA_OK(cudaGetDeviceProperties(&properties, 0));
  cl_platform_id platforms[16];
  cl_uint count = 0;
  EXPECT(clblast && LOADED(clGetPlatformIDs)(16, platforms, &count) == CL_SUCCESS);
  for (cl_uint i = 0; i < count; i++) {
    cl_device_id device;
    char name[256] = "";
    if (LOADED(clGetDeviceIDs)(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, nullptr)) continue;
    LOADED(clGetDeviceInfo)(device, CL_DEVICE_NAME, sizeof name, name, nullptr);
    if (std::string(name).find(properties.name) != std::string::npos) return device;
  }
  return nullptr;
}

void timeClblast(Shape shape) {
  static const cl_device_id device = deviceInUse();
  EXPECT(device);
  static const cl_context context =
      LOADED(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
  static cl_command_queue queue = LOADED(clCreateCommandQueue)(context, device, 0, nullptr);
  const Problem p(shape);
  const auto buffer = [&](const bench::Array<float>& array) {
    return LOADED(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, array.bytes(),
                                  array.download().data(), nullptr);
  };
  const cl_mem a = buffer(p.a), b = buffer(p.b), c = buffer(p.c);
  const auto gemm = LOADED(CLBlastSgemm);
  const auto microsecondsEach = [&](int calls) {
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; call++)
      EXPECT(gemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, p.m, p.n, p.k, 1,
                  a, 0, p.m, b, 0, p.k, 0, c, 0, p.m, &queue, nullptr) == CLBlastSuccess);
    LOADED(clFinish)(queue);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
               .count() /
           calls;
  };
  microsecondsEach(1);
  std::vector<double> times(5);
  for (double& time : times) time = microsecondsEach(bench::sized(10, 1));
  std::sort(times.begin(), times.end());
  bench::report(times[2]);

  std::vector<float> result(size_t(p.m) * p.n);
  LOADED(clEnqueueReadBuffer)(queue, c, CL_TRUE, 0, p.c.bytes(), result.data(), 0, nullptr,
                              nullptr);
  p.verify(bench::Array<float>(result));
  for (const cl_mem used : {a, b, c}) LOADED(clReleaseMemObject)(used);
}

} // namespace

#define CLBLAST(name, ...)                                                                         \
  BENCHMARK(clblast##name) { timeClblast({__VA_ARGS__}); }
#else
#define CLBLAST(name, ...)
#endif

#define SHAPE(name, ...)                                                                           \
  BENCHMARK(sgemm##name) { timeCublas({__VA_ARGS__}); }                                            \
  CLBLAST(name, __VA_ARGS__)

SHAPE(Large, bench::sized(4096, 1536), bench::sized(4096, 1536), bench::sized(4096, 1536))
SHAPE(1024x1024x1024, 1024, 1024, 1024)
SHAPE(2304x256x768, 2304, 256, 768)
SHAPE(10816x64x288, 10816, 64, 288)
SHAPE(169x1024x4608, 169, 1024, 4608)

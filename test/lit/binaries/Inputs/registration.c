#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdio.h>

struct FatBinary {
  uint32_t magic;
  uint16_t version, headerBytes;
  uint64_t bodyBytes;
  struct {
    uint16_t kind, version;
    uint32_t headerBytes;
    uint64_t textBytes, unused[6];
  } entry;
  char text[512];
};
#define FAT_BINARY(ptx)                                                                            \
  {0xBA55ED50,                                                                                     \
   1,                                                                                              \
   16,                                                                                             \
   64 + 512,                                                                                       \
   {1, 0x101, 64, 512},                                                                            \
   ".version 8.0 .target sm_75 .address_size 64\n" ptx}

static const struct FatBinary kFirst =
    FAT_BINARY(".extern .global .u32 factor;\n"
               ".global .attribute(.managed) .u32 product;\n"
               ".visible .entry multiply(.param .u32 x) { .reg .u32 %r<2>;\n"
               "  ld.param.u32 %r0, [x]; ld.global.u32 %r1, [factor]; mul.lo.u32 %r0, %r0, %r1;\n"
               "  st.global.u32 [product], %r0; ret; }\n");
static const struct FatBinary kSecond = FAT_BINARY(".visible .global .u32 factor = 2;\n");

static const struct {
  uint32_t magic, version;
  const void* machineCode;
  const void* const* objects;
} kLinked = {0x466243b1, 2, "", (const void* const[]){&kFirst, &kSecond, NULL}};

void* __cudaRegisterFatBinary(const void*);
void __cudaRegisterFunction(void*, const void*, const char*, const char*);
void __cudaRegisterVar(void*, const void*, const char*, const char*);
void __cudaRegisterManagedVar(void*, int**, const char*, const char*, int, size_t);
char __cudaInitModule(void*);
void __cudaUnregisterFatBinary(void*);
cudaError_t __cudaGetKernel(void**, const void*);
cudaError_t __cudaLaunchKernel(void*, dim3, dim3, void**, size_t, cudaStream_t);

static char stub;
static int factor, *product;

int main(void) {
  void *program = __cudaRegisterFatBinary(&kLinked), *kernel = NULL;
  __cudaRegisterFunction(program, &stub, "multiply", "multiply");
  __cudaRegisterVar(program, &factor, "factor", "factor");
  __cudaRegisterManagedVar(program, &product, "product", "product", 0, sizeof *product);
  __cudaInitModule(program);

  int x = 12, y = 3;
  const dim3 one = {1, 1, 1};
  cudaMemcpyToSymbol(&factor, &y, sizeof y, 0, cudaMemcpyHostToDevice);
  __cudaGetKernel(&kernel, &stub);
  __cudaLaunchKernel(kernel, one, one, (void*[]){&x}, 0, NULL);
  cudaDeviceSynchronize();
  printf("launched: %s, %d * %d = %d\n", cudaGetErrorName(cudaGetLastError()), x, y, *product);
  __cudaUnregisterFatBinary(program);

  CUmodule module = NULL;
  CUlibrary library = NULL;
  CUdeviceptr address = 0;
  const CUresult loaded = cuModuleLoadFatBinary(&module, &kSecond);
  cuModuleGetGlobal(&address, NULL, module, "factor");
  cuMemcpyDtoH(&y, address, sizeof y);
  printf("module: %d, factor %d\n", loaded, y);
  printf("library: %d\n", cuLibraryLoadData(&library, &kSecond, NULL, NULL, 0, NULL, NULL, 0));
}

// Each variable and literal has an address range of its own, which is how a program learns the
// length of a kernel's __FILE__.
// FLAGS: -lcuda
// ONLY: pocl pocl+portable
#include "returns.h"

#include <cuda.h>
#include <string>

__device__ int first[3] = {1, 2, 3};
__device__ double second[5];
__device__ const char* literals[2];

__global__ void name() { literals[0] = "culantro", literals[1] = "coriander"; }

static void expectRange(const void* inside, const void* start, size_t size) {
  CUdeviceptr base = 0;
  size_t bytes = 0;
  DRV_OK(cuMemGetAddressRange(&base, &bytes, CUdeviceptr(inside)));
  EXPECT(base == CUdeviceptr(start) && bytes == size);
}

int main() {
  int* ints;
  double* doubles;
  CUDA_OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&ints), first));
  CUDA_OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&doubles), second));
  expectRange(ints, ints, sizeof first);
  expectRange(doubles + 4, doubles, sizeof second);
  size_t bytes = 0;
  DRV_OK(cuPointerGetAttribute(&bytes, CU_POINTER_ATTRIBUTE_RANGE_SIZE, CUdeviceptr(ints + 1)));
  EXPECT(bytes == sizeof first);

  const char* named[2];
  name<<<1, 1>>>();
  CUDA_OK(cudaMemcpyFromSymbol(named, literals, sizeof named));
  expectRange(named[0], named[0], sizeof "culantro");
  expectRange(named[1] + 2, named[1], sizeof "coriander");
  char text[sizeof "coriander"];
  CUDA_OK(cudaMemcpy(text, named[1], sizeof text, cudaMemcpyDeviceToHost));
  EXPECT(std::string(text) == "coriander");
  return verdict();
}

// Includes the main headers and calls into each library.
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <curand.h>

#include "check.h"

__global__ void root(float* out, float x) { *out = sqrtf(x); }

int main() {
  float *out, got = 0;
  int version = 0;
  cublasHandle_t blas;
  curandGenerator_t generator;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  root<<<1, 1>>>(out, 16);
  CUDA_OK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
  EXPECT(got == 4);
  EXPECT(cuDriverGetVersion(&version) == CUDA_SUCCESS);
  EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  EXPECT(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT) == CURAND_STATUS_SUCCESS);
  std::puts("PASS");
}

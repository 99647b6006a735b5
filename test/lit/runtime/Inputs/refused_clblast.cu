// When CLBlast fails, our own kernels compute the product.
#include "../../../programs/check.h"
#include "fault_layer.h"

#include <cublas_v2.h>

int main() {
  float values[] = {3, 5, 7}, *device;
  const float one = 1;
  cublasHandle_t blas;
  EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  CUDA_OK(cudaMalloc(&device, sizeof values));
  CUDA_OK(cudaMemcpy(device, values, sizeof values, cudaMemcpyDefault));
  injectFault({"clCreateProgramWithSource", /* CL_OUT_OF_HOST_MEMORY */ -6});
  EXPECT(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, device, 1, device + 1, 1, &one,
                     device + 2, 1) == CUBLAS_STATUS_SUCCESS);
  EXPECT(withdrawFault());
  CUDA_OK(cudaMemcpy(values, device, sizeof values, cudaMemcpyDefault));
  EXPECT(values[2] == 3 * 5 + 7);
  std::puts("PASS");
}

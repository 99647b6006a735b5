// Load and store callbacks, through the static library.
// FLAGS: -rdc=true -lcufft_static
// ONLY: oclgrind pocl7 intel
#include "../device_array.h"
#include "../returns.h"

#include <cufftXt.h>

__device__ float loadScaled(void* input, size_t offset, void* factors, void*) {
  return static_cast<short*>(input)[offset] * static_cast<float*>(factors)[offset];
}

__device__ void storePower(void* output, size_t offset, cufftComplex value, void*, void*) {
  static_cast<float*>(output)[offset] = value.x * value.x + value.y * value.y;
}

__device__ cufftCallbackLoadR loader = loadScaled;
__device__ cufftCallbackStoreC storer = storePower;

int main() {
  const DeviceArray<short> samples(std::vector<short>{1, 2, 3, 4});
  const DeviceArray<float> factors(std::vector<float>{1, 2, 1, 2}), powers(3);
  void *load, *store, *userData = factors;
  CUDA_OK(cudaMemcpyFromSymbol(&load, loader, sizeof load));
  CUDA_OK(cudaMemcpyFromSymbol(&store, storer, sizeof store));

  cufftHandle plan;
  DRV_OK(cufftPlan1d(&plan, 4, CUFFT_R2C, 1));
  RETURNS(CUFFT_INVALID_TYPE, cufftXtSetCallback(plan, &load, CUFFT_CB_LD_COMPLEX, nullptr));
  DRV_OK(cufftXtSetCallback(plan, &load, CUFFT_CB_LD_REAL, &userData));
  DRV_OK(cufftXtSetCallback(plan, &store, CUFFT_CB_ST_COMPLEX, nullptr));
  DRV_OK(cufftXtExec(plan, samples, powers, CUFFT_FORWARD));
  // The spectrum of 1, 4, 3, 8 is 16, -2 + 4i, -8.
  EXPECT(powers.read() == std::vector<float>{256, 20, 64});

  DRV_OK(cufftXtClearCallback(plan, CUFFT_CB_LD_REAL));
  DRV_OK(cufftXtExec(plan, factors, powers, CUFFT_FORWARD));
  EXPECT(powers.read() == std::vector<float>{36, 0, 4});
  DRV_OK(cufftDestroy(plan));
  return verdict();
}

// Pools count what they hand out. A __managed__ variable is one object for the host and the device.
// ONLY: pocl pocl+portable oclgrind
#include "returns.h"
#include <cstdint>

__managed__ int totals[2] = {10, 20};

__global__ void accumulate(int* second, char amount) {
  totals[0] += amount;
  *second += totals[0];
}

static uint64_t read(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  uint64_t value;
  CUDA_OK(cudaMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

static void checkPools() {
  cudaMemPool_t standard, own, current;
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  CUDA_OK(cudaDeviceGetDefaultMemPool(&standard, 0));
  CUDA_OK(cudaMemPoolCreate(&own, &properties));
  uint64_t threshold = UINT64_MAX, zero = 0;
  CUDA_OK(cudaMemPoolSetAttribute(standard, cudaMemPoolAttrReleaseThreshold, &threshold));
  EXPECT(read(standard, cudaMemPoolAttrReleaseThreshold) == threshold);

  char *first, *second;
  CUDA_OK(cudaMallocAsync(&first, 4096, nullptr));
  CUDA_OK(cudaDeviceSetMemPool(0, own));
  CUDA_OK(cudaMemGetMemPool(&current, &properties.location, properties.allocType));
  EXPECT(current == own);
  CUDA_OK(cudaMemGetDefaultMemPool(&current, &properties.location, properties.allocType));
  EXPECT(current == standard);
  CUDA_OK(cudaMallocAsync(&second, 1024, nullptr));
  EXPECT(read(standard, cudaMemPoolAttrUsedMemCurrent) == 4096);
  EXPECT(read(own, cudaMemPoolAttrUsedMemCurrent) == 1024);
  EXPECT(read(own, cudaMemPoolAttrReservedMemCurrent) >= 1024);
  CUDA_OK(cudaFreeAsync(first, nullptr));
  CUDA_OK(cudaFreeAsync(second, nullptr));
  CUDA_OK(cudaDeviceSynchronize());
  EXPECT(read(standard, cudaMemPoolAttrUsedMemCurrent) == 0);
  EXPECT(read(own, cudaMemPoolAttrUsedMemHigh) == 1024);
  CUDA_OK(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &zero));
  EXPECT(read(own, cudaMemPoolAttrUsedMemHigh) == 0);

  RETURNS(cudaErrorInvalidValue,
          cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemCurrent, &zero));
  RETURNS(cudaErrorInvalidValue, cudaMemPoolDestroy(standard));
  CUDA_OK(cudaMemSetMemPool(&properties.location, properties.allocType, standard));
  CUDA_OK(cudaDeviceGetMemPool(&current, 0));
  EXPECT(current == standard);
  CUDA_OK(cudaDeviceSetMemPool(0, own));
  CUDA_OK(cudaMemPoolDestroy(own));
  CUDA_OK(cudaDeviceGetMemPool(&current, 0));
  EXPECT(current == standard);
}

int main() {
  EXPECT(totals[1] == 20); // before any CUDA call
  totals[0] += 1;
  cudaLaunchConfig_t config = {dim3(1), dim3(1)};
  CUDA_OK(cudaLaunchKernelEx(&config, accumulate, &totals[1], 4));
  CUDA_OK(cudaDeviceSynchronize());
  EXPECT(totals[0] == 15 && totals[1] == 35);

  const int hundred = 100;
  cudaPointerAttributes attributes;
  CUDA_OK(cudaMemcpyToSymbol(totals, &hundred, sizeof hundred));
  CUDA_OK(cudaPointerGetAttributes(&attributes, totals));
  EXPECT(attributes.type == cudaMemoryTypeManaged);
  int* managed;
  CUDA_OK(cudaMallocManaged(&managed, sizeof(int)));
  *managed = 1;
  CUDA_OK(cudaMemAdvise(managed, sizeof(int), cudaMemAdviseSetPreferredLocation,
                        {cudaMemLocationTypeDevice, 0}));
  CUDA_OK(cudaMemPrefetchAsync(managed, sizeof(int), {cudaMemLocationTypeDevice, 0}, 0));
  accumulate<<<1, 1>>>(managed, 2);
  CUDA_OK(cudaDeviceSynchronize());
  EXPECT(totals[0] == 102 && *managed == 103);

  checkPools();
  return verdict();
}

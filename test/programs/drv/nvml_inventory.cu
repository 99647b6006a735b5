// FLAGS: -lnvidia-ml
// NVML lists every device that the runtime sees, with the same name and compute capability
// and about the same memory (within 10%: the driver reserves some).
#include "check.h"
#include <cmath>
#include <cstring>
#include <nvml.h>

static bool describes(nvmlDevice_t device, const cudaDeviceProp& prop) {
  char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
  int major, minor;
  nvmlMemory_t memory;
  STATUS_OK(nvmlDeviceGetName(device, name, sizeof name));
  STATUS_OK(nvmlDeviceGetCudaComputeCapability(device, &major, &minor));
  STATUS_OK(nvmlDeviceGetMemoryInfo(device, &memory));
  EXPECT(memory.total > 0 && memory.free <= memory.total && memory.used <= memory.total);
  return !std::strcmp(name, prop.name) && major == prop.major && minor == prop.minor &&
         std::fabs(double(memory.total) - double(prop.totalGlobalMem)) <= 0.1 * memory.total;
}

int main() {
  unsigned listed = 0;
  EXPECT(nvmlDeviceGetCount(&listed) == NVML_ERROR_UNINITIALIZED);
  STATUS_OK(nvmlInit());
  STATUS_OK(nvmlDeviceGetCount(&listed));
  int visible = 0;
  CUDA_OK(cudaGetDeviceCount(&visible));
  EXPECT(visible >= 1 && listed >= unsigned(visible)); // NVML ignores CUDA_VISIBLE_DEVICES

  nvmlDevice_t device;
  for (int ordinal = 0; ordinal < visible; ordinal++) {
    cudaDeviceProp prop;
    CUDA_OK(cudaGetDeviceProperties(&prop, ordinal));
    bool matched = false;
    for (unsigned i = 0; i < listed && !matched; i++) {
      STATUS_OK(nvmlDeviceGetHandleByIndex(i, &device));
      matched = describes(device, prop);
    }
    EXPECT(matched);
  }
  EXPECT(nvmlDeviceGetHandleByIndex(listed, &device) == NVML_ERROR_INVALID_ARGUMENT);
  STATUS_OK(nvmlShutdown());
  std::puts("PASS");
}

// Prints the compute capability of the visible devices, such as 61, with no newline.
#include "runtime/core/device.h"

#include <cstdio>

using namespace culantro::core;

int main() {
  try {
    // One setting gives every device its capability, so there is never a list.
    const DeviceProperties& device = deviceProperties(0);
    std::printf("%d%d", device.computeMajor, device.computeMinor);
    return 0;
  } catch (const Error& error) {
    std::fprintf(stderr, "__nvcc_device_query: %s\n", error.what());
    return 1;
  }
}

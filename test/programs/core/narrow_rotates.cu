// A byte, widened to 16 bits and rotated by a byte. LLVM 15, in PoCL 3, aborts when it recognises
// that, which it gets to do if our own optimiser has not.
// FLAGS: -Ofc max
#include "device_array.h"

#include <cstdint>

__host__ __device__ uint16_t rotateLeft(uint16_t x, uint16_t count) {
  constexpr size_t kMask = 15;
  return uint16_t(uint32_t(x) << (count & kMask)) | uint16_t(x >> (uint16_t(-count) & kMask));
}

__global__ void rotate(uint16_t* results, const uint8_t* values, const uint8_t* counts) {
  results[threadIdx.x] = rotateLeft(values[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  const std::vector<uint8_t> values{0xf1, 0x80, 0xff, 0x9a, 1, 0x35, 0x77, 0xc3};
  const std::vector<uint8_t> counts{0, 1, 9, 15, 16, 31, 44, 255};
  const DeviceArray<uint16_t> results(counts.size());
  rotate<<<1, counts.size()>>>(results, DeviceArray<uint8_t>(values), DeviceArray<uint8_t>(counts));
  const std::vector<uint16_t> got = results.read();
  for (size_t i = 0; i < counts.size(); i++) EXPECT(got[i] == rotateLeft(values[i], counts[i]));
  std::puts("PASS");
}

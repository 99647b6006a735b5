// ONLY: pocl pocl7 intel
// The Mersenne Twisters give the same numbers on the host and the device.
#include "device_array.h"
#include "returns.h"

#include <curand.h>
#include <numeric>

constexpr size_t kLanes = 4096;

void check(curandRngType_t type) {
  curandGenerator_t onHost, onDevice;
  DRV_OK(curandCreateGeneratorHost(&onHost, type));
  DRV_OK(curandCreateGenerator(&onDevice, type));
  constexpr size_t kCount = 3 * kLanes + 5;
  std::vector<float> wanted(kCount), first;
  const DeviceArray<float> got(kCount);
  // Only a change of seed starts a twister again.
  unsigned long long before = 0;
  for (const unsigned long long seed : {7, 7, 8, 7}) {
    DRV_OK(curandSetPseudoRandomGeneratorSeed(onHost, seed));
    DRV_OK(curandSetPseudoRandomGeneratorSeed(onDevice, seed));
    DRV_OK(curandGenerateUniform(onHost, wanted.data(), kCount));
    DRV_OK(curandGenerateUniform(onDevice, got, kCount));
    EXPECT(got.read() == wanted);
    if (first.empty()) first = wanted;
    EXPECT((wanted == first) == (seed == 7 && before != 7));
    before = seed;
  }
  EXPECT(std::abs(std::accumulate(first.begin(), first.end(), 0.0) / kCount - 0.5) < 0.01);
  RETURNS(CURAND_STATUS_TYPE_ERROR, curandSetGeneratorOffset(onDevice, 1));
  DRV_OK(curandDestroyGenerator(onHost));
  DRV_OK(curandDestroyGenerator(onDevice));
}

int main() {
  check(CURAND_RNG_PSEUDO_MTGP32);
  check(CURAND_RNG_PSEUDO_MT19937);
  return verdict();
}

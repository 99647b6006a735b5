// ONLY: pocl pocl7 intel
// The streams are NVIDIA's: the digests and sums below are what cuRAND 10.4 gives. Each is checked
// on the host and on the device.
#define QUALIFIERS static __forceinline__ __host__ __device__

#include "check.h"

#include <curand_kernel.h>

#include <cmath>
#include <cstring>
#include <vector>

using Word = unsigned long long;

/// Integers and uniform numbers must match exactly, and normal ones within rounding.
struct Summary {
  Word digest = 0;
  double sum = 0;

  __host__ __device__ void exact(Word word) {
    digest = (digest ^ digest >> 29 ^ word) * 0x9e3779b97f4a7c15;
  }
  __host__ __device__ void exactReal(double value) { exact(Word(value * 0x1p62)); }
  __host__ __device__ void close(double value) { sum = sum * 0.99 + value; }
};

static void expect(const char* what, const Summary& got, const Summary& want) {
  if (got.digest == want.digest && std::fabs(got.sum - want.sum) < 1e-3) return;
  std::printf("%s: {0x%016llx, %.5f}\n", what, got.digest, got.sum);
  std::exit(1);
}

template <class State>
__host__ __device__ Summary summarise() {
  Summary summary;
  for (Word trial = 0; trial < 6; trial++) {
    const Word mixed = trial * 0xd1342543de82ef95;
    State state;
    curand_init(mixed, mixed >> 14 >> trial % 2 * 40, mixed >> trial % 3 * 30, &state);
    for (int i = 0; i < 5; i++) summary.exact(curand(&state));
    skipahead(mixed + 3, &state);
    skipahead_sequence(mixed >> 3, &state);
    summary.exactReal(curand_uniform(&state));
    summary.exactReal(curand_uniform_double(&state));
#pragma unroll 1
    for (int i = 0; i < 3; i++) {
      summary.close(curand_normal(&state));
      summary.close(curand_normal_double(&state));
    }
    summary.close(curand_log_normal(&state, 0.5f, 0.25f));
    summary.exact(curand(&state));
  }
  return summary;
}

template <class State>
__global__ void summariseOnDevice(Summary* result) {
  *result = summarise<State>();
}

static bool hostOnly;

template <class State>
static void checkDeviceApi(const Summary& want) {
  expect("device API on the host", summarise<State>(), want);
  if (hostOnly) return;
  Summary got, *result;
  CUDA_OK(cudaMalloc(&result, sizeof got));
  summariseOnDevice<State><<<1, 1>>>(result);
  CUDA_OK(cudaMemcpy(&got, result, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaFree(result));
  expect("device API", got, want);
}

/// Mixes the distributions, and goes past the point where every generator reuses its lanes.
static Summary summariseGenerator(curandRngType_t type, bool onHost) {
  constexpr size_t kMost = 270003;
  const bool quasi = type >= CURAND_RNG_QUASI_DEFAULT, wide = type == CURAND_RNG_QUASI_SOBOL64;
  std::vector<Word> host(kMost);
  void* output = host.data();
  if (!onHost) CUDA_OK(cudaMalloc(&output, kMost * sizeof(Word)));
  const auto fetch = [&](auto zero, size_t count) {
    std::vector<decltype(zero)> values(count);
    if (onHost)
      std::memcpy(values.data(), output, count * sizeof zero);
    else
      CUDA_OK(cudaMemcpy(values.data(), output, count * sizeof zero, cudaMemcpyDeviceToHost));
    return values;
  };
  curandGenerator_t generator;
  STATUS_OK((onHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type));
  STATUS_OK(quasi ? curandSetQuasiRandomGeneratorDimensions(generator, 3)
                  : curandSetPseudoRandomGeneratorSeed(generator, 0x123456789abc));
  Summary summary;
  const auto addBits = [&](size_t count) {
    STATUS_OK(wide ? curandGenerateLongLong(generator, static_cast<Word*>(output), count)
                   : curandGenerate(generator, static_cast<unsigned*>(output), count));
    for (const unsigned word : fetch(0U, wide ? 2 * count : count)) summary.exact(word);
  };
  for (const Word offset : {0ULL, 1000000007ULL}) {
    STATUS_OK(curandSetGeneratorOffset(generator, offset));
    addBits(offset ? 9 : kMost);
    STATUS_OK(curandGenerateUniform(generator, static_cast<float*>(output), 4101));
    for (const float value : fetch(0.f, 4101)) summary.exactReal(value);
    STATUS_OK(curandGenerateUniformDouble(generator, static_cast<double*>(output), 33));
    for (const double value : fetch(0.0, 33)) summary.exactReal(value);
    STATUS_OK(curandGenerateNormal(generator, static_cast<float*>(output), 18, 1, 2));
    for (const float value : fetch(0.f, 18)) summary.close(value);
    STATUS_OK(curandGenerateLogNormalDouble(generator, static_cast<double*>(output), 18, 0, 0.5));
    for (const double value : fetch(0.0, 18)) summary.close(value);
    addBits(9000);
  }
  if (!quasi) STATUS_OK(curandSetPseudoRandomGeneratorSeed(generator, 5));
  addBits(9);
  STATUS_OK(curandDestroyGenerator(generator));
  if (!onHost) CUDA_OK(cudaFree(output));
  return summary;
}

static void checkHostApi(curandRngType_t type, const Summary& want) {
  expect("host generator", summariseGenerator(type, true), want);
  if (!hostOnly) expect("device generator", summariseGenerator(type, false), want);
}

/// With an argument, it needs no device.
int main(int count, char**) {
  hostOnly = count > 1;
  checkDeviceApi<curandStateXORWOW_t>({0x4dc0a1276084084e, 11.63110});
  checkDeviceApi<curandStateMRG32k3a_t>({0x2d65642e3d5de575, 6.65444});
  checkDeviceApi<curandStatePhilox4_32_10_t>({0x4573b245f2c6bf1c, -1.45841});
  checkHostApi(CURAND_RNG_PSEUDO_XORWOW, {0x480e2e87fd23d164, 61.94976});
  checkHostApi(CURAND_RNG_PSEUDO_MRG32K3A, {0xa7334b9f4c0f5129, 57.37963});
  checkHostApi(CURAND_RNG_PSEUDO_PHILOX4_32_10, {0x0d89ad26e23a4dc0, 52.52796});
  checkHostApi(CURAND_RNG_QUASI_SOBOL32, {0x0ff70a08aa4be696, 49.42033});
  checkHostApi(CURAND_RNG_QUASI_SOBOL64, {0x01fe4645d9b2d144, 49.42033});

  curandDirectionVectors64_t* vectors;
  STATUS_OK(curandGetDirectionVectors64(&vectors, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
  Summary summary;
  for (int dimension = 0; dimension < 3667; dimension++)
    for (const Word vector : vectors[dimension]) summary.exact(vector);
  expect("direction vectors", summary, {0x8deb31bd971ef01d, 0.00000});
  std::puts("PASS");
}

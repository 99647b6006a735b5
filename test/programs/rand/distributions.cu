// ONLY: pocl pocl7 intel
// Poisson and scrambled Sobol numbers, which are not NVIDIA's, have the right distributions; and
// bad input is refused. Limits are five standard errors or more.
#include "check.h"

#include <curand_kernel.h>

#include <algorithm>
#include <cmath>
#include <vector>

constexpr int kCount = 8192;
static unsigned* output;

static std::vector<unsigned> fetch() {
  std::vector<unsigned> values(kCount);
  CUDA_OK(cudaMemcpy(values.data(), output, kCount * sizeof(unsigned), cudaMemcpyDeviceToHost));
  return values;
}

/// The mean, the variance, and the distribution function at the mean.
static void expectPoisson(double lambda) {
  double sum = 0, squares = 0, below = 0, chance = 0;
  for (const unsigned value : fetch())
    sum += value, squares += (value - lambda) * (value - lambda), below += value <= lambda;
  for (int k = 0; k <= lambda; k++)
    chance += std::exp(k * std::log(lambda) - lambda - std::lgamma(k + 1));
  EXPECT(std::fabs(sum / kCount - lambda) < 5 * std::sqrt(lambda / kCount));
  EXPECT(std::fabs(squares / kCount / lambda - 1) < 5 * std::sqrt((2 + 1 / lambda) / kCount));
  EXPECT(std::fabs(below / kCount - chance) < 2.5 / std::sqrt(kCount));
}

__global__ void drawPoisson(unsigned* out, double lambda, curandDiscreteDistribution_t table) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  curandStatePhilox4_32_10_t state;
  curand_init(99, i, 0, &state);
  out[i] = table ? curand_discrete(&state, table) : curand_poisson(&state, lambda);
}

__global__ void drawSobol(unsigned* out, unsigned* vectors, unsigned scramble) {
  curandStateScrambledSobol32_t state;
  curand_init(vectors, scramble, threadIdx.x * (kCount / 32), &state);
  for (int i = 0; i < kCount / 32; i++) out[threadIdx.x * (kCount / 32) + i] = curand(&state);
}

static void checkScrambledSobol() {
  curandGenerator_t generator;
  STATUS_OK(curandCreateGenerator(&generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32));
  STATUS_OK(curandGenerate(generator, output, kCount));
  std::vector<unsigned> points = fetch();
  EXPECT(curandSetPseudoRandomGeneratorSeed(generator, 1) == CURAND_STATUS_TYPE_ERROR);
  EXPECT(curandSetQuasiRandomGeneratorDimensions(generator, 0) == CURAND_STATUS_OUT_OF_RANGE);
  STATUS_OK(curandSetQuasiRandomGeneratorDimensions(generator, 3));
  EXPECT(curandGenerate(generator, output, 4) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  STATUS_OK(curandDestroyGenerator(generator));

  curandDirectionVectors32_t* vectors;
  unsigned *constants, *onDevice;
  STATUS_OK(curandGetDirectionVectors32(&vectors, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6));
  STATUS_OK(curandGetScrambleConstants32(&constants));
  CUDA_OK(cudaMalloc(&onDevice, sizeof *vectors));
  CUDA_OK(cudaMemcpy(onDevice, vectors, sizeof *vectors, cudaMemcpyHostToDevice));
  drawSobol<<<1, 32>>>(output, onDevice, constants[0]);
  EXPECT(fetch() == points && points[0] != 0);
  // One point falls in each of kCount equal intervals.
  std::sort(points.begin(), points.end());
  for (unsigned i = 0; i < kCount; i++) EXPECT(points[i] >> 19 == i);
}

int main() {
  CUDA_OK(cudaMalloc(&output, kCount * sizeof(unsigned)));
  curandGenerator_t generator;
  STATUS_OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  for (const double lambda : {0.3, 20.0, 70.5, 900.0, 50000.0}) {
    STATUS_OK(curandGeneratePoisson(generator, output, kCount, lambda));
    expectPoisson(lambda);
    curandDiscreteDistribution_t table;
    STATUS_OK(curandCreatePoissonDistribution(lambda, &table));
    for (const auto method : {table, curandDiscreteDistribution_t()}) {
      drawPoisson<<<kCount / 128, 128>>>(output, lambda, method);
      expectPoisson(lambda);
    }
    STATUS_OK(curandDestroyDistribution(table));
  }
  STATUS_OK(curandDestroyGenerator(generator));
  checkScrambledSobol();

  const std::vector<unsigned> before = fetch();
  EXPECT(curandCreateGenerator(&generator, curandRngType_t(150)) == CURAND_STATUS_TYPE_ERROR);
  STATUS_OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
  EXPECT(curandGenerate(nullptr, output, 1) == CURAND_STATUS_NOT_INITIALIZED);
  EXPECT(curandGenerateNormal(generator, (float*)output, 3, 0, 1) ==
         CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  EXPECT(curandGenerateLongLong(generator, (unsigned long long*)output, 1) ==
         CURAND_STATUS_TYPE_ERROR);
  EXPECT(curandGeneratePoisson(generator, output, 1, 0) == CURAND_STATUS_OUT_OF_RANGE);
  EXPECT(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT) ==
         CURAND_STATUS_OUT_OF_RANGE);
#ifdef __CULANTRO__
  // CUDA does not look at allocations.
  EXPECT(curandGenerate(generator, output + 1, kCount) == CURAND_STATUS_OUT_OF_RANGE);
#endif
  EXPECT(fetch() == before);
  STATUS_OK(curandDestroyGenerator(generator));
  std::puts("PASS");
}

// cuRAND's entry points.
#include "runtime/core/memory.h"
#include "runtime/rand/generator.h"
#include "runtime/rand/tables.h"

using namespace culantro;
using namespace culantro::random;

struct curandGenerator_st : Generator {
  using Generator::Generator;
};

namespace {

template <typename Body>
curandStatus_t guarded(const char* function, Body body) {
  curandStatus_t refusal = CURAND_STATUS_INTERNAL_ERROR;
  const core::Status status = core::guardedWithRefusal(function, refusal, body);
  switch (status) {
  case core::Status::Success: return CURAND_STATUS_SUCCESS;
  case core::Status::Unknown: return refusal;
  case core::Status::InvalidValue: return CURAND_STATUS_OUT_OF_RANGE;
  case core::Status::OutOfMemory: return CURAND_STATUS_ALLOCATION_FAILED;
  case core::Status::NoDevice:
  case core::Status::NotInitialized: return CURAND_STATUS_INITIALIZATION_FAILED;
  default: return CURAND_STATUS_LAUNCH_FAILURE;
  }
}

template <typename Method, typename... Arguments>
curandStatus_t call(const char* function, Generator* generator, Method method,
                    const Arguments&... arguments) {
  if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
  return guarded(function, [&] { (generator->*method)(arguments...); });
}

curandStatus_t generate(const char* function, Generator* generator, Kind kind, void* output,
                        size_t count, double mean = 0, double deviation = 1,
                        bool exponentiate = false) {
  return call(function, generator, &Generator::generate, kind,
              FillArguments{.output = output,
                            .count = count,
                            .mean = mean,
                            .deviation = deviation,
                            .exponentiate = exponentiate});
}

/// Stores what `make` returns.
template <typename Result, typename Make>
curandStatus_t produce(const char* function, Result* result, Make make) {
  return result ? guarded(function, [&] { *result = make(); }) : CURAND_STATUS_NOT_INITIALIZED;
}

template <typename Word, size_t Bits>
curandStatus_t getVectors(const char* function, Word (**vectors)[Bits],
                          curandDirectionVectorSet_t set, curandDirectionVectorSet_t plain,
                          curandDirectionVectorSet_t scrambled) {
  if (set != plain && set != scrambled) return CURAND_STATUS_OUT_OF_RANGE;
  return produce(function, vectors, [&] {
    return reinterpret_cast<Word(*)[Bits]>(sobolTables<Word>(set == scrambled).vectors.data());
  });
}

} // namespace

curandStatus_t curandGetVersion(int* version) {
  return produce(__func__, version, [] { return CURAND_VERSION; });
}

curandStatus_t curandGetProperty(libraryPropertyType type, int* value) {
  if (type != MAJOR_VERSION && type != MINOR_VERSION && type != PATCH_LEVEL)
    return CURAND_STATUS_OUT_OF_RANGE;
  constexpr int kParts[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
  return produce(__func__, value, [&] { return kParts[type]; });
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return produce(__func__, generator, [&] { return new curandGenerator_st(type, false); });
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return produce(__func__, generator, [&] { return new curandGenerator_st(type, true); });
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
  delete generator;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return call(__func__, generator, &Generator::setStream, stream);
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  return call(__func__, generator, &Generator::setSeed, seed);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return call(__func__, generator, &Generator::setOffset, offset);
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return call(__func__, generator, &Generator::setOrdering, ordering);
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned int dimensions) {
  return call(__func__, generator, &Generator::setDimensions, dimensions);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return call(__func__, generator, &Generator::prepare);
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned int* output, size_t n) {
  return call(__func__, generator, &Generator::generateBits, output, n, false);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* output,
                                      size_t n) {
  return call(__func__, generator, &Generator::generateBits, output, n, true);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t n) {
  return generate(__func__, generator, Kind::Uniform, output, n);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t n) {
  return generate(__func__, generator, Kind::UniformDouble, output, n);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t n,
                                    float mean, float stddev) {
  return generate(__func__, generator, Kind::Normal, output, n, mean, stddev);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t n,
                                          double mean, double stddev) {
  return generate(__func__, generator, Kind::NormalDouble, output, n, mean, stddev);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t n,
                                       float mean, float stddev) {
  return generate(__func__, generator, Kind::Normal, output, n, mean, stddev, true);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output, size_t n,
                                             double mean, double stddev) {
  return generate(__func__, generator, Kind::NormalDouble, output, n, mean, stddev, true);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned int* output, size_t n,
                                     double lambda) {
  return call(__func__, generator, &Generator::generatePoisson, output, n, lambda);
}

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t* distribution) {
  return produce(__func__, distribution, [&] {
    const std::vector<unsigned> table = checkedPoissonTable(lambda);
    const size_t bytes = table.size() * sizeof(unsigned);
    void* memory = core::allocateDevice(bytes);
    core::copy({.destination = memory, .source = table.data(), .width = bytes});
    return static_cast<curandDiscreteDistribution_t>(memory);
  });
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  if (!distribution) return CURAND_STATUS_NOT_INITIALIZED;
  return guarded(__func__, [&] { core::freeDevice(distribution); });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t* vectors[],
                                           curandDirectionVectorSet_t set) {
  return getVectors(__func__, vectors, set, CURAND_DIRECTION_VECTORS_32_JOEKUO6,
                    CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t* vectors[],
                                           curandDirectionVectorSet_t set) {
  return getVectors(__func__, vectors, set, CURAND_DIRECTION_VECTORS_64_JOEKUO6,
                    CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
}

curandStatus_t curandGetScrambleConstants32(unsigned int** constants) {
  return produce(__func__, constants, [] { return sobolTables<unsigned>(true).constants.data(); });
}

curandStatus_t curandGetScrambleConstants64(unsigned long long** constants) {
  return produce(__func__, constants, [] { return sobolTables<Count>(true).constants.data(); });
}

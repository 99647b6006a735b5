// cuRAND's distributions, which consume the generators' numbers in the order that NVIDIA's do.
#pragma once

#include "engines.h"

#ifndef __CUDACC_RTC__
#include <math.h>
#endif

/// Declares a function only for the generators that pair their normals, or only for Sobol's.
#define __CURAND_PSEUDO template <class State, int = sizeof(static_cast<State*>(0)->boxmuller_flag)>
#define __CURAND_QUASI template <class Word>

// Uniform, in (0, 1].

__CURAND_FUNCTION float _curand_uniform(unsigned int x) {
  return static_cast<float>(x) * (1 / 4294967296.f) + 1 / 8589934592.f;
}
__CURAND_FUNCTION float _curand_uniform(unsigned long long x) {
  return _curand_uniform(static_cast<unsigned int>(x >> 32));
}
__CURAND_FUNCTION float4 _curand_uniform4(uint4 x) {
  return make_float4(_curand_uniform(x.x), _curand_uniform(x.y), _curand_uniform(x.z),
                     _curand_uniform(x.w));
}
__CURAND_FUNCTION double _curand_uniform_double(unsigned int x) {
  return (x + 1.0) * (1 / 4294967296.0);
}
__CURAND_FUNCTION double _curand_uniform_double(unsigned long long x) {
  return (static_cast<double>(x >> 11) + 0.5) * (1 / 9007199254740992.0);
}
/// 53 bits from two numbers.
__CURAND_FUNCTION double _curand_uniform_double_hq(unsigned int x, unsigned int y) {
  return _curand_uniform_double(static_cast<unsigned long long>(x) << 11 ^
                                static_cast<unsigned long long>(y) << 32);
}

template <class State>
__CURAND_FUNCTION float curand_uniform(State* state) {
  return _curand_uniform(curand(state));
}
template <class State>
__CURAND_FUNCTION double curand_uniform_double(State* state) {
  return _curand_uniform_double(curand(state));
}
__CURAND_FUNCTION double curand_uniform_double(curandStateXORWOW_t* state) {
  const unsigned int first = curand(state);
  return _curand_uniform_double_hq(first, curand(state));
}
__CURAND_FUNCTION double curand_uniform_double(curandStateMRG32k3a_t* state) {
  return curand_MRG32k3a(state) * 2.3283065498378288e-10;
}
__CURAND_FUNCTION float curand_uniform(curandStateMRG32k3a_t* state) {
  return static_cast<float>(curand_uniform_double(state));
}
__CURAND_FUNCTION float4 curand_uniform4(curandStatePhilox4_32_10_t* state) {
  return _curand_uniform4(curand4(state));
}
__CURAND_FUNCTION double2 curand_uniform2_double(curandStatePhilox4_32_10_t* state) {
  const uint4 x = curand4(state);
  return make_double2(_curand_uniform_double_hq(x.x, x.y), _curand_uniform_double_hq(x.z, x.w));
}
__CURAND_FUNCTION double4 curand_uniform4_double(curandStatePhilox4_32_10_t* state) {
  const double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

// Normal, by Box and Muller's method.

__CURAND_FUNCTION float2 __curand_polar(float uniform, float turns) {
  const float radius = sqrtf(-2 * logf(uniform)), angle = turns * 6.2831855f;
  return make_float2(radius * sinf(angle), radius * cosf(angle));
}
__CURAND_FUNCTION double2 __curand_polar(double uniform, double turns) {
  const double radius = sqrt(-2 * log(uniform)), angle = turns * 6.283185307179586;
  return make_double2(radius * sin(angle), radius * cos(angle));
}
__CURAND_FUNCTION float2 _curand_box_muller(unsigned int x, unsigned int y) {
  return __curand_polar(_curand_uniform(x), _curand_uniform(y));
}

__CURAND_PSEUDO __CURAND_FUNCTION float2 curand_normal2(State* state) {
  const float first = curand_uniform(state);
  return __curand_polar(first, curand_uniform(state));
}
__CURAND_PSEUDO __CURAND_FUNCTION double2 curand_normal2_double(State* state) {
  const double first = curand_uniform_double(state);
  return __curand_polar(first, curand_uniform_double(state));
}
__CURAND_FUNCTION double2 curand_normal2_double(curandStatePhilox4_32_10_t* state) {
  const double2 uniforms = curand_uniform2_double(state);
  return __curand_polar(uniforms.x, uniforms.y);
}
__CURAND_FUNCTION float4 curand_normal4(curandStatePhilox4_32_10_t* state) {
  const float4 u = curand_uniform4(state);
  const float2 first = __curand_polar(u.x, u.y), second = __curand_polar(u.z, u.w);
  return make_float4(first.x, first.y, second.x, second.y);
}
__CURAND_FUNCTION double4 curand_normal4_double(curandStatePhilox4_32_10_t* state) {
  const double2 first = curand_normal2_double(state), second = curand_normal2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

__CURAND_PSEUDO __CURAND_FUNCTION float2 curand_log_normal2(State* state, float mean,
                                                            float stddev) {
  const float2 v = curand_normal2(state);
  return make_float2(expf(mean + stddev * v.x), expf(mean + stddev * v.y));
}
__CURAND_PSEUDO __CURAND_FUNCTION double2 curand_log_normal2_double(State* state, double mean,
                                                                    double stddev) {
  const double2 v = curand_normal2_double(state);
  return make_double2(exp(mean + stddev * v.x), exp(mean + stddev * v.y));
}
__CURAND_FUNCTION float4 curand_log_normal4(curandStatePhilox4_32_10_t* state, float mean,
                                            float stddev) {
  const float4 v = curand_normal4(state);
  return make_float4(expf(mean + stddev * v.x), expf(mean + stddev * v.y),
                     expf(mean + stddev * v.z), expf(mean + stddev * v.w));
}
__CURAND_FUNCTION double4 curand_log_normal4_double(curandStatePhilox4_32_10_t* state, double mean,
                                                    double stddev) {
  const double2 first = curand_log_normal2_double(state, mean, stddev);
  const double2 second = curand_log_normal2_double(state, mean, stddev);
  return make_double4(first.x, first.y, second.x, second.y);
}

/// Returns the spare number if it is of this kind; otherwise the first of a new pair.
#define __CURAND_FIRST_OR_SPARE(suffix, kind, pair)                                                \
  if (state->boxmuller_flag##suffix == kind) {                                                     \
    state->boxmuller_flag##suffix = 0;                                                             \
    return state->boxmuller_extra##suffix;                                                         \
  }                                                                                                \
  const auto both = pair;                                                                          \
  state->boxmuller_flag##suffix = kind;                                                            \
  state->boxmuller_extra##suffix = both.y;                                                         \
  return both.x

__CURAND_PSEUDO __CURAND_FUNCTION float curand_normal(State* state) {
  __CURAND_FIRST_OR_SPARE(, 1, curand_normal2(state));
}
__CURAND_PSEUDO __CURAND_FUNCTION double curand_normal_double(State* state) {
  __CURAND_FIRST_OR_SPARE(_double, 1, curand_normal2_double(state));
}
__CURAND_PSEUDO __CURAND_FUNCTION float curand_log_normal(State* state, float mean, float stddev) {
  __CURAND_FIRST_OR_SPARE(, 2, curand_log_normal2(state, mean, stddev));
}
__CURAND_PSEUDO __CURAND_FUNCTION double curand_log_normal_double(State* state, double mean,
                                                                  double stddev) {
  __CURAND_FIRST_OR_SPARE(_double, 2, curand_log_normal2_double(state, mean, stddev));
}

// Normal, by inverting the distribution function, which keeps Sobol's points evenly spread.

/// The size of the normal number that has this much probability, at most 1/2, beyond it.
__CURAND_FUNCTION double __curand_tail_quantile(double tail) {
#ifdef __CUDA_ARCH__
  return 1.4142135623730951 * erfcinv(2 * tail);
#else
  // The tail's logarithm is concave, so Newton's method descends from this bound to the root.
  double x = sqrt(-2 * log(tail));
  for (int step = 0; step < 8; step++) {
    const double beyond = erfc(x / 1.4142135623730951) / 2;
    x += log(beyond / tail) * beyond * 2.5066282746310002 * exp(x * x / 2);
  }
  return x;
#endif
}
__CURAND_FUNCTION float __curand_tail_quantile(float tail) {
#ifdef __CUDA_ARCH__
  return 1.4142135f * erfcinvf(2 * tail);
#else
  return static_cast<float>(__curand_tail_quantile(static_cast<double>(tail)));
#endif
}

__CURAND_QUASI __CURAND_FUNCTION float _curand_normal_icdf(Word x) {
  const bool upper = x >> (8 * sizeof(Word) - 1);
  const float size = __curand_tail_quantile(_curand_uniform(upper ? Word(~x) : x));
  return upper ? size : -size;
}
__CURAND_QUASI __CURAND_FUNCTION double _curand_normal_icdf_double(Word x) {
  const bool upper = x >> (8 * sizeof(Word) - 1);
  const double halfStep = sizeof(Word) == 4 ? 1 / 8589934592.0 : 0;
  const double size =
      __curand_tail_quantile(_curand_uniform_double(upper ? Word(~x) : x) - halfStep);
  return upper ? size : -size;
}

__CURAND_QUASI __CURAND_FUNCTION float curand_normal(__curand_sobol<Word>* state) {
  return _curand_normal_icdf(curand(state));
}
__CURAND_QUASI __CURAND_FUNCTION double curand_normal_double(__curand_sobol<Word>* state) {
  return _curand_normal_icdf_double(curand(state));
}
__CURAND_QUASI __CURAND_FUNCTION float curand_log_normal(__curand_sobol<Word>* state, float mean,
                                                         float stddev) {
  return expf(mean + stddev * curand_normal(state));
}
__CURAND_QUASI __CURAND_FUNCTION double curand_log_normal_double(__curand_sobol<Word>* state,
                                                                 double mean, double stddev) {
  return exp(mean + stddev * curand_normal_double(state));
}

// Poisson.

/// Hormann's transformed rejection, for a mean above 10.
template <class State>
__CURAND_FUNCTION unsigned int __curand_poisson_by_rejection(State* state, double lambda) {
  const float b = 0.931f + 2.53f * sqrtf(static_cast<float>(lambda)), a = 0.02483f * b - 0.059f;
  for (;;) {
    const float u = curand_uniform(state) - 0.5f, v = curand_uniform(state);
    const float margin = 0.5f - fabsf(u);
    if (margin < 0.013f && v > margin) continue;
    const double k = floor((2 * a / margin + b) * u + lambda + 0.43);
    if (margin >= 0.07f && v <= 0.9277f - 3.6224f / (b - 2)) return static_cast<unsigned int>(k);
    const float hat = v * (1.1239f + 1.1328f / (b - 3.4f)) / (a / (margin * margin) + b);
    if (k >= 0 && logf(hat) <= k * log(lambda) - lambda - lgamma(k + 1))
      return static_cast<unsigned int>(k);
  }
}

template <class State>
__CURAND_FUNCTION unsigned int __curand_poisson_by_normal(State* state, double lambda) {
  return static_cast<unsigned int>(sqrt(lambda) * curand_normal_double(state) + lambda + 0.5);
}

__CURAND_PSEUDO __CURAND_FUNCTION unsigned int curand_poisson(State* state, double lambda) {
  if (lambda > 4000) return __curand_poisson_by_normal(state, lambda);
  if (lambda >= 64) return __curand_poisson_by_rejection(state, lambda);
  unsigned int count = 0;
  for (float left = expf(static_cast<float>(lambda)); (left *= curand_uniform(state)) > 1;) count++;
  return count;
}

__CURAND_QUASI __CURAND_FUNCTION unsigned int curand_poisson(__curand_sobol<Word>* state,
                                                             double lambda) {
  if (lambda >= 700) return __curand_poisson_by_normal(state, lambda);
  unsigned int count = 0;
  double left = curand_uniform_double(state) * (1 - 1e-12);
  for (double mass = exp(-lambda); left > mass && mass > 0; mass *= lambda / ++count) left -= mass;
  return count;
}

__CURAND_FUNCTION uint4 curand_poisson4(curandStatePhilox4_32_10_t* state, double lambda) {
  unsigned int counts[4];
  for (int i = 0; i < 4; i++) counts[i] = curand_poisson(state, lambda);
  return make_uint4(counts[0], counts[1], counts[2], counts[3]);
}

/// `count` rising thresholds follow. A number gives `first`, plus one for each that it reaches.
struct curandDiscreteDistribution_st {
  unsigned int first;
  unsigned int count;
};

__CURAND_QUASI __CURAND_FUNCTION unsigned int
__curand_look_up(Word x, const curandDiscreteDistribution_st* distribution) {
  const unsigned int* thresholds = reinterpret_cast<const unsigned int*>(distribution + 1);
  const unsigned int top = static_cast<unsigned int>(x >> (8 * sizeof(Word) - 32));
  unsigned int low = 0, high = distribution->count;
  while (low < high) {
    const unsigned int middle = (low + high) / 2;
    if (top >= thresholds[middle])
      low = middle + 1;
    else
      high = middle;
  }
  return distribution->first + low;
}

template <class State>
__CURAND_FUNCTION unsigned int curand_discrete(State* state,
                                               curandDiscreteDistribution_t distribution) {
  return __curand_look_up(curand(state), distribution);
}

__CURAND_FUNCTION uint4 curand_discrete4(curandStatePhilox4_32_10_t* state,
                                         curandDiscreteDistribution_t distribution) {
  const uint4 x = curand4(state);
  return make_uint4(__curand_look_up(x.x, distribution), __curand_look_up(x.y, distribution),
                    __curand_look_up(x.z, distribution), __curand_look_up(x.w, distribution));
}

#undef __CURAND_FIRST_OR_SPARE
#undef __CURAND_PSEUDO
#undef __CURAND_QUASI

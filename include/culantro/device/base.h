// What the device headers are written with. Host compilers see it too, through cuda_fp16.h.
#pragma once

#include "../../host_defines.h"
#include "../builtins.h"
#include "older_clang.h"

#if defined(__CUDACC__)
// Without debug lines of their own, these functions have their errors reported at the caller.
#define __CULANTRO_INLINE inline __attribute__((always_inline, nodebug))
#else
#define __CULANTRO_INLINE inline
#endif
#define __CULANTRO_DEVICE __device__ __CULANTRO_INLINE
#define __CULANTRO_HOST_DEVICE __host__ __device__ __CULANTRO_INLINE

// Code for older GPUs defines the later overloads itself, and a plain function beats a template.
#define __CULANTRO_OVERRIDABLE template <class = void>

namespace __culantro {

template <bool Condition, class Type = void>
struct EnableIf {};
template <class Type>
struct EnableIf<true, Type> {
  typedef Type type;
};

/// Keeps a parameter out of template argument deduction.
template <class Type>
using Exactly = typename EnableIf<true, Type>::type;

template <class To, class From>
__CULANTRO_HOST_DEVICE To bitCast(From from) {
#if defined(__CUDACC__)
  return __builtin_bit_cast(To, from);
#else
  To to;
  __builtin_memcpy((void*)&to, &from, sizeof to);
  return to;
#endif
}

/// The layout of float and double.
template <class Real>
struct Format;
template <>
struct Format<float> {
  typedef unsigned Bits;
  enum : int { kFractionBits = 23, kBias = 127 };
};
template <>
struct Format<double> {
  typedef unsigned long long Bits;
  enum : int { kFractionBits = 52, kBias = 1023 };
};

template <class Real>
__CULANTRO_HOST_DEVICE typename Format<Real>::Bits bitsOf(Real x) {
  return bitCast<typename Format<Real>::Bits>(x);
}

} // namespace __culantro

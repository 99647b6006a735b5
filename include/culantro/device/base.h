// What the device headers are written with.
#pragma once

#include "../builtins.h"

// Without debug lines of their own, these functions have their errors reported at the caller.
#define __CULANTRO_INLINE inline __attribute__((always_inline, nodebug))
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
  return __builtin_bit_cast(To, from);
}

} // namespace __culantro

// make_char1 to make_double4.
#pragma once
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __CULANTRO_MAKE(name, parameters, ...)                                                     \
  static __inline__ __host__ __device__ name make_##name parameters {                              \
    name __made = {__VA_ARGS__};                                                                   \
    return __made;                                                                                 \
  }

#define __CULANTRO_MAKERS(name, T)                                                                 \
  __CULANTRO_MAKE(name##1, (T x), x)                                                               \
  __CULANTRO_MAKE(name##2, (T x, T y), x, y)                                                       \
  __CULANTRO_MAKE(name##3, (T x, T y, T z), x, y, z)                                               \
  __CULANTRO_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)

#define __CULANTRO_WIDE_MAKERS(name, T)                                                            \
  __CULANTRO_MAKERS(name, T)                                                                       \
  __CULANTRO_MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                   \
  __CULANTRO_MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)

__CULANTRO_FOR_VECTOR_ELEMENTS(__CULANTRO_MAKERS, __CULANTRO_WIDE_MAKERS)

#undef __CULANTRO_MAKE
#undef __CULANTRO_MAKERS
#undef __CULANTRO_WIDE_MAKERS

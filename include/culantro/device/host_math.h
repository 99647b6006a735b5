// The functions beyond C's that nvcc also offers to host code. glibc has added some over time.
#pragma once

#include "base.h"

#define __CULANTRO_HOST_MATH(name, expression)                                                     \
  static inline double name(double x) { return expression; }                                       \
  static inline float name##f(float x) { return (float)name((double)x); }                          \
  static inline float name(float x) { return name##f(x); }

#if !defined(__GLIBC__) || __GLIBC__ * 100 + __GLIBC_MINOR__ < 242
__CULANTRO_HOST_MATH(rsqrt, 1 / sqrt(x))
#endif

// CUDA's unqualified min and max, which host code may call too.
#pragma once

#include "base.h"

#define __CULANTRO_MIN_MAX(prefix, Result, Left, Right)                                            \
  static __CULANTRO_HOST_DEVICE Result prefix##min(Left x, Right y) {                              \
    return __builtin_elementwise_min((Result)x, (Result)y);                                        \
  }                                                                                                \
  static __CULANTRO_HOST_DEVICE Result prefix##max(Left x, Right y) {                              \
    return __builtin_elementwise_max((Result)x, (Result)y);                                        \
  }
#define __CULANTRO_MIXED_MIN_MAX(Narrow, Wide)                                                     \
  __CULANTRO_MIN_MAX(, Narrow, Narrow, Narrow)                                                     \
  __CULANTRO_MIN_MAX(, Wide, Narrow, Wide)                                                         \
  __CULANTRO_MIN_MAX(, Wide, Wide, Narrow)                                                         \
  __CULANTRO_MIN_MAX(, Wide, Wide, Wide)

__CULANTRO_MIXED_MIN_MAX(int, unsigned)
__CULANTRO_MIXED_MIN_MAX(long, unsigned long)
__CULANTRO_MIXED_MIN_MAX(long long, unsigned long long)
__CULANTRO_MIN_MAX(u, unsigned, unsigned, unsigned)
__CULANTRO_MIN_MAX(ll, long long, long long, long long)
__CULANTRO_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)

#undef __CULANTRO_MIN_MAX
#define __CULANTRO_MIN_MAX(prefix, Result, Left, Right)                                            \
  static __CULANTRO_HOST_DEVICE Result min(Left x, Right y) {                                      \
    return __culantro::minimum((Result)x, (Result)y);                                              \
  }                                                                                                \
  static __CULANTRO_HOST_DEVICE Result max(Left x, Right y) {                                      \
    return __culantro::maximum((Result)x, (Result)y);                                              \
  }

namespace __culantro {
__CULANTRO_HOST_DEVICE float minimum(float x, float y) { return __builtin_fminf(x, y); }
__CULANTRO_HOST_DEVICE float maximum(float x, float y) { return __builtin_fmaxf(x, y); }
__CULANTRO_HOST_DEVICE double minimum(double x, double y) { return __builtin_fmin(x, y); }
__CULANTRO_HOST_DEVICE double maximum(double x, double y) { return __builtin_fmax(x, y); }
} // namespace __culantro

__CULANTRO_MIXED_MIN_MAX(float, double)

#undef __CULANTRO_MIXED_MIN_MAX
#undef __CULANTRO_MIN_MAX

// What device code and the headers use, and Clang 19 lacks.
#pragma once

#if defined(__CUDACC__) && defined(__clang__)

// gcc's omp.h gives this attribute an argument.
#if __clang_major__ < 22
#define __malloc__(...)
#endif

// How math.h defines a function whose intrinsic is new in LLVM 20.
#if __clang_major__ >= 20
#define __CULANTRO_LLVM2_SINCE_20 __CULANTRO_LLVM2
#else
#define __CULANTRO_LLVM2_SINCE_20 __CULANTRO_PRELUDE2
#endif

#if !__has_builtin(__builtin_elementwise_fmod)
__attribute__((device, always_inline)) inline float __builtin_elementwise_fmod(float x, float y) {
  return __builtin_fmodf(x, y);
}
__attribute__((device, always_inline)) inline double __builtin_elementwise_fmod(double x,
                                                                                double y) {
  return __builtin_fmod(x, y);
}
#endif

#if !__has_builtin(__builtin_elementwise_fshl)
__attribute__((device, always_inline)) inline unsigned
__builtin_elementwise_fshl(unsigned high, unsigned low, unsigned count) {
  return high << (count & 31) | low >> 1 >> (~count & 31);
}
__attribute__((device, always_inline)) inline unsigned
__builtin_elementwise_fshr(unsigned high, unsigned low, unsigned count) {
  return high << 1 << (~count & 31) | low >> (count & 31);
}
#endif

#endif

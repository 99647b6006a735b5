// What the C and C++ libraries would declare, for NVRTC, which reads no system header.
#pragma once

#include "base.h"

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;

#if !defined(NULL)
#define NULL __null
#endif

#if defined(NDEBUG)
#define assert(condition) ((void)0)
#else
#define assert(condition)                                                                          \
  ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

#define __CULANTRO_PREDICATES(Real)                                                                \
  __CULANTRO_DEVICE constexpr bool isnan(Real x) { return __builtin_isnan(x); }                    \
  __CULANTRO_DEVICE constexpr bool isinf(Real x) { return __builtin_isinf(x); }                    \
  __CULANTRO_DEVICE constexpr bool isfinite(Real x) { return __builtin_isfinite(x); }              \
  __CULANTRO_DEVICE constexpr bool signbit(Real x) { return __builtin_signbit(x); }                \
  __CULANTRO_DEVICE constexpr Real abs(Real x) { return fabs(x); }                                 \
  __CULANTRO_DEVICE Real pow(Real x, int n) { return pow(x, (Real)n); }
__CULANTRO_PREDICATES(float)
__CULANTRO_PREDICATES(double)
#undef __CULANTRO_PREDICATES

__CULANTRO_DEVICE double copysign(float x, double y) { return copysign((double)x, y); }
__CULANTRO_DEVICE double copysign(double x, float y) { return copysign(x, (double)y); }

__device__ inline void* operator new(size_t size) { return malloc(size ? size : 1); }
__device__ inline void* operator new[](size_t size) { return operator new(size); }
__device__ inline void* operator new(size_t, void* place) noexcept { return place; }
__device__ inline void* operator new[](size_t, void* place) noexcept { return place; }
__device__ inline void operator delete(void* pointer) noexcept { free(pointer); }
__device__ inline void operator delete[](void* pointer) noexcept { free(pointer); }
__device__ inline void operator delete(void* pointer, size_t) noexcept { free(pointer); }
__device__ inline void operator delete[](void* pointer, size_t) noexcept { free(pointer); }
__device__ inline void operator delete(void*, void*) noexcept {}
__device__ inline void operator delete[](void*, void*) noexcept {}

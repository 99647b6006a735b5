// The short vectors, char1 to double4, and dim3.
#pragma once
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __CULANTRO_VECTOR4(name, T, alignment)                                                     \
  typedef struct __align__(alignment) name {                                                       \
    T x, y, z, w;                                                                                  \
  } name;

#define __CULANTRO_VECTORS(name, T)                                                                \
  typedef struct name##1 { T x; }                                                                  \
  name##1;                                                                                         \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                                      \
  name##2;                                                                                         \
  typedef struct name##3 { T x, y, z; }                                                            \
  name##3;                                                                                         \
  __CULANTRO_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define __CULANTRO_WIDE_VECTORS(name, T)                                                           \
  __CULANTRO_VECTORS(name, T)                                                                      \
  __CULANTRO_VECTOR4(name##4_16a, T, 16)                                                           \
  __CULANTRO_VECTOR4(name##4_32a, T, 32)

// Applies one macro to the element types of up to 32 bits, and another to those of 64.
// clang-format off
#define __CULANTRO_FOR_VECTOR_ELEMENTS(NARROW, WIDE) \
  NARROW(char, signed char) NARROW(uchar, unsigned char) \
  NARROW(short, short) NARROW(ushort, unsigned short) \
  NARROW(int, int) NARROW(uint, unsigned int) NARROW(float, float) \
  WIDE(long, long) WIDE(ulong, unsigned long) \
  WIDE(longlong, long long) WIDE(ulonglong, unsigned long long) WIDE(double, double)
// clang-format on

__CULANTRO_FOR_VECTOR_ELEMENTS(__CULANTRO_VECTORS, __CULANTRO_WIDE_VECTORS)

#undef __CULANTRO_VECTOR4
#undef __CULANTRO_VECTORS
#undef __CULANTRO_WIDE_VECTORS

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __CULANTRO_CONSTEXPR constexpr
#else
#define __CULANTRO_CONSTEXPR
#endif

typedef struct dim3 {
  unsigned int x, y, z;
#if defined(__cplusplus)
  __host__ __device__ __CULANTRO_CONSTEXPR dim3(unsigned int width = 1, unsigned int height = 1,
                                                unsigned int depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ __CULANTRO_CONSTEXPR dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
#if __cplusplus >= 201103L
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#else
  __host__ __device__ operator uint3() const {
    uint3 size = {x, y, z};
    return size;
  }
#endif
#endif
} dim3;

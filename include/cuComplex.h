// Complex numbers as pairs of floats or doubles, in C and C++, for host and device code.
#pragma once
#define CU_COMPLEX_H_

#if !defined(__CUDACC_RTC__)
#include <math.h>
#endif

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __CULANTRO_COMPLEX_FUNCTION static __inline__ __host__ __device__

/// `f` is the suffix of the functions' names.
#define __CULANTRO_COMPLEX_FUNCTIONS(Complex, Real, f)                                             \
  __CULANTRO_COMPLEX_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                  \
    Complex result;                                                                                \
    result.x = real;                                                                               \
    result.y = imaginary;                                                                          \
    return result;                                                                                 \
  }                                                                                                \
  __CULANTRO_COMPLEX_FUNCTION Real cuCreal##f(Complex a) { return a.x; }                           \
  __CULANTRO_COMPLEX_FUNCTION Real cuCimag##f(Complex a) { return a.y; }                           \
  __CULANTRO_COMPLEX_FUNCTION Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }             \
  __CULANTRO_COMPLEX_FUNCTION Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }   \
  __CULANTRO_COMPLEX_FUNCTION Complex cuCadd##f(Complex a, Complex b) {                            \
    return make_##Complex(a.x + b.x, a.y + b.y);                                                   \
  }                                                                                                \
  __CULANTRO_COMPLEX_FUNCTION Complex cuCsub##f(Complex a, Complex b) {                            \
    return make_##Complex(a.x - b.x, a.y - b.y);                                                   \
  }                                                                                                \
  __CULANTRO_COMPLEX_FUNCTION Complex cuCmul##f(Complex a, Complex b) {                            \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                           \
  }                                                                                                \
  __CULANTRO_COMPLEX_FUNCTION Complex cuCfma##f(Complex a, Complex b, Complex c) {                 \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);               \
  }                                                                                                \
  /* Both are scaled first, so that the divisor's square stays in range. */                        \
  __CULANTRO_COMPLEX_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {                            \
    const Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                          \
    const Complex top = make_##Complex(a.x * scale, a.y * scale);                                  \
    const Complex conjugate = make_##Complex(b.x * scale, -b.y * scale);                           \
    const Complex product = cuCmul##f(top, conjugate);                                             \
    const Real inverse = 1 / (conjugate.x * conjugate.x + conjugate.y * conjugate.y);              \
    return make_##Complex(product.x * inverse, product.y * inverse);                               \
  }
__CULANTRO_COMPLEX_FUNCTIONS(cuFloatComplex, float, f)
__CULANTRO_COMPLEX_FUNCTIONS(cuDoubleComplex, double, )

__CULANTRO_COMPLEX_FUNCTION cuComplex make_cuComplex(float real, float imaginary) {
  return make_cuFloatComplex(real, imaginary);
}
__CULANTRO_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return make_cuDoubleComplex(a.x, a.y);
}
__CULANTRO_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_cuFloatComplex((float)a.x, (float)a.y);
}

#undef __CULANTRO_COMPLEX_FUNCTIONS
#undef __CULANTRO_COMPLEX_FUNCTION

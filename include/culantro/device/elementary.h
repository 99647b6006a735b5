// Elementary functions that some OpenCL drivers compute less well than CUDA promises.
#pragma once

#include "fitted_polynomials.h"

__CULANTRO_PURE_BUILTIN float __culantro_f32_cbrt(float);
__CULANTRO_PURE_BUILTIN double __culantro_f64_cbrt(double);

namespace __culantro {

/// sin(pi * (x + quarters / 2)), for an x that is not negative. Its zeros are positive.
template <class Real>
__CULANTRO_HOST_DEVICE Real sinePiTurned(Real x, int quarters) {
  const Real turn = x - 2 * __builtin_elementwise_floor(x * (Real)0.5f);
  const Real nearest = __builtin_elementwise_rint(2 * turn);
  const Real rest = turn - nearest * (Real)0.5f, square = rest * rest;
  const Real pi = (Real)3.141592653589793;
  const Real piRest = sizeof(Real) == 4 ? (Real)-8.74227766e-8f : (Real)1.2246467991473532e-16;
  quarters += nearest == nearest ? (int)nearest : 0;
  const Real value = quarters & 1 ? fused(square, cospiRest(square), 1)
                                  : fused(rest, pi, rest * (square * sinpiRest(square) + piRest));
  return (quarters & 2) && value != 0 ? -value : value;
}
template <class Real>
__CULANTRO_HOST_DEVICE Real sinePi(Real x) {
  const Real value = sinePiTurned(magnitude(x), 0);
  return __builtin_signbit(x) ? -value : value;
}
template <class Real>
__CULANTRO_HOST_DEVICE Real cosinePi(Real x) {
  return sinePiTurned(magnitude(x), 1);
}

template <class Real>
__CULANTRO_DEVICE Real refineCubeRoot(Real root, Real x) {
  return isRegular(x) ? root - fused(root * root, root, -x) / (3 * root * root) : root;
}
__CULANTRO_DEVICE float cubeRoot(float x) { return refineCubeRoot(__culantro_f32_cbrt(x), x); }
__CULANTRO_DEVICE double cubeRoot(double x) { return refineCubeRoot(__culantro_f64_cbrt(x), x); }

} // namespace __culantro

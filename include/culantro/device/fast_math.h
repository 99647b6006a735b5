// The fast, less accurate float intrinsics, which --use_fast_math puts behind the ordinary names.
#pragma once

#include "base.h"

__CULANTRO_PURE_BUILTIN float __culantro_f32_exp2_fast(float);
__CULANTRO_PURE_BUILTIN float __culantro_f32_log2_fast(float);
__CULANTRO_PURE_BUILTIN float __culantro_f32_sin_fast(float);
__CULANTRO_PURE_BUILTIN float __culantro_f32_cos_fast(float);
__CULANTRO_PURE_BUILTIN float __culantro_f32_tanh_fast(float);
__CULANTRO_PURE_BUILTIN float __culantro_f32_div_approx(float, float);
__CULANTRO_PURE_BUILTIN float __culantro_f32_saturate(float);

// glibc declares host functions of most of these names, which `static` keeps apart.
static __CULANTRO_DEVICE float __fdividef(float x, float y) {
  return __culantro_f32_div_approx(x, y);
}
static __CULANTRO_DEVICE float __saturatef(float x) { return __culantro_f32_saturate(x); }
static __CULANTRO_DEVICE float __exp2f(float x) { return __culantro_f32_exp2_fast(x); }
static __CULANTRO_DEVICE float __expf(float x) { return __exp2f(x * 1.44269504f); }
static __CULANTRO_DEVICE float __exp10f(float x) { return __exp2f(x * 3.32192809f); }
static __CULANTRO_DEVICE float __log2f(float x) { return __culantro_f32_log2_fast(x); }
static __CULANTRO_DEVICE float __logf(float x) { return __log2f(x) * 0.693147181f; }
static __CULANTRO_DEVICE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
static __CULANTRO_DEVICE float __powf(float x, float y) { return __exp2f(y * __log2f(x)); }
static __CULANTRO_DEVICE float __sinf(float x) { return __culantro_f32_sin_fast(x); }
static __CULANTRO_DEVICE float __cosf(float x) { return __culantro_f32_cos_fast(x); }
static __CULANTRO_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
static __CULANTRO_DEVICE float __tanhf(float x) { return __culantro_f32_tanh_fast(x); }
static __CULANTRO_DEVICE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

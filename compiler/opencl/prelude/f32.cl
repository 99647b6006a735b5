// Single precision: the functions that OpenCL's own builtins serve, and CUDA's fast intrinsics.

//: f32_fabs
#define f32_fabs(x) fabs(x)
//: f32_copysign
#define f32_copysign(x, y) copysign(x, y)
//: f32_fmin
#define f32_fmin(x, y) fmin(x, y)
//: f32_fmax
#define f32_fmax(x, y) fmax(x, y)
//: f32_floor
#define f32_floor(x) floor(x)
//: f32_ceil
#define f32_ceil(x) ceil(x)
//: f32_trunc
#define f32_trunc(x) trunc(x)
//: f32_rint
#define f32_rint(x) rint(x)
//: f32_round
#define f32_round(x) round(x)
//: f32_tan
#define f32_tan(x) tan(x)
//: f32_asin
#define f32_asin(x) asin(x)
//: f32_acos
#define f32_acos(x) acos(x)
//: f32_atan
#define f32_atan(x) atan(x)
//: f32_atan2
#define f32_atan2(y, x) atan2(y, x)
//: f32_sinh
#define f32_sinh(x) sinh(x)
//: f32_cosh
#define f32_cosh(x) cosh(x)
//: f32_tanh
#define f32_tanh(x) tanh(x)
//: f32_asinh
#define f32_asinh(x) asinh(x)
//: f32_acosh
#define f32_acosh(x) acosh(x)
//: f32_atanh
#define f32_atanh(x) atanh(x)
//: f32_exp
#if CULANTRO_BUILTINS_FLUSH
// Mesa flushes subnormal results, so those are computed larger and scaled down.
float f32_exp(float x) {
  return exp(x < -87.0f ? x + 32.0f : x) * (x < -87.0f ? 1.26641655e-14f : 1.0f);
}
#else
#define f32_exp(x) exp(x)
#endif
//: f32_exp2
#if CULANTRO_BUILTINS_FLUSH
float f32_exp2(float x) {
  return exp2(x < -126.0f ? x + 32.0f : x) * (x < -126.0f ? 0x1p-32f : 1.0f);
}
#else
#define f32_exp2(x) exp2(x)
#endif
//: f32_exp10
#define f32_exp10(x) exp10(x)
//: f32_expm1
#define f32_expm1(x) expm1(x)
//: f32_log
#define f32_log(x) log(x)
//: f32_log2
#define f32_log2(x) log2(x)
//: f32_log10
#define f32_log10(x) log10(x)
//: f32_log1p
#define f32_log1p(x) log1p(x)
//: f32_pown
#define f32_pown(x, n) pown(x, (int)(n))
//: f32_cbrt
#define f32_cbrt(x) cbrt(x)
//: f32_rsqrt
#define f32_rsqrt(x) rsqrt(x)
//: f32_hypot
#define f32_hypot(x, y) hypot(x, y)
//: f32_erf
#define f32_erf(x) erf(x)
//: f32_tgamma
#if CULANTRO_BUILTINS_FLUSH
// Mesa's is accurate only on [1, 2]. The factors that lead there are multiplied in two floats,
// scaled to stay in range.
float f32_tgamma(float x) {
  if (fabs(x) < 0x1p-30f) return 1.0f / x;
  if (x != x || x >= 36.0f) return x * INFINITY;
  if (x < 0.0f && x == floor(x)) return NAN;
  if (x < -44.0f) return fmod(floor(x), 2.0f) == 0.0f ? 0.0f : as_float(0x80000000u);
  float high = 0x1p-60f, low = 0.0f, y = x;
  while (y < 1.0f || y > 2.0f) {
    float factor = x > 2.0f ? y - 1.0f : y;
    y += x > 2.0f ? -1.0f : 1.0f;
    low = low * factor + fma(high, factor, -(high * factor));
    high *= factor;
  }
  float product = high + low;
  return x > 2.0f ? tgamma(y) * product * 0x1p60f : tgamma(y) / product * 0x1p-60f;
}
#elif CULANTRO_FP64
// OpenCL allows 16 ulp in float, and CUDA 5.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define f32_tgamma(x) ((float)tgamma((double)(x)))
#else
#define f32_tgamma(x) tgamma(x)
#endif
//: f32_lgamma
// Mesa's goes wrong beside zero and at -infinity.
float f32_lgamma(float x) {
  return fabs(x) < 0x1p-30f ? -log(fabs(x)) : isinf(x) ? INFINITY : lgamma(x);
}

//: f32_saturate
float f32_saturate(float x) {
#if CULANTRO_PTX
  __asm__("cvt.sat.f32.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return x > 0.0f ? fmin(x, 1.0f) : 0.0f;
#endif
}

//: f32_flush
// Makes a subnormal number zero, and keeps its sign.
float f32_flush(float x) {
#if CULANTRO_PTX
  __asm__("add.rn.ftz.f32 %0, %0, 0f80000000;" : "+f"(x));
  return x;
#else
  return (as_uint(x) & 0x7f800000u) != 0 ? x : as_float(as_uint(x) & 0x80000000u);
#endif
}

//: f32_flush_unless_built_in
// For an operand or result in a kernel that is built with -cl-denorms-are-zero, which only NVIDIA's
// driver is known to obey everywhere.
#if CULANTRO_PTX
#define f32_flush_unless_built_in(x) (x)
#else
#define f32_flush_unless_built_in(x) f32_flush(x)
#endif

//: f32_min_ordered
// As fmin and fmax, but -0 is less than +0.
float f32_min_ordered(float x, float y) {
#if CULANTRO_PTX
  return fmin(x, y);
#else
  return x == y ? as_float(as_uint(x) | as_uint(y)) : x < y || y != y ? x : y;
#endif
}
//: f32_max_ordered
float f32_max_ordered(float x, float y) {
#if CULANTRO_PTX
  return fmax(x, y);
#else
  return x == y ? as_float(as_uint(x) & as_uint(y)) : x > y || y != y ? x : y;
#endif
}

//: F32_FTZ
// NVIDIA's driver does not flush in its native_ functions, and the rescaling triples their cost.
#if CULANTRO_FLUSH
#define F32_FTZ ".ftz"
#else
#define F32_FTZ ""
#endif

//: F32_FAST
// OpenCL promises no accuracy for native_ functions. AMD's meet the bounds of CUDA's intrinsics, so
// other devices take the ordinary function.
#if CULANTRO_PTX
#define F32_FAST(name, function, ptx) \
  float name(float x) { \
    __asm__(ptx ".approx" F32_FTZ ".f32 %0, %0;" : "+f"(x)); \
    return x; \
  }
#elif defined(__AMDGCN__)
#define F32_FAST(name, function, ptx) float name(float x) { return native_##function(x); }
#else
#define F32_FAST(name, function, ptx) float name(float x) { return function(x); }
#endif

//: f32_exp2_fast
#if CULANTRO_BUILTINS_FLUSH
#define f32_exp2_fast(x) f32_exp2(x)
#else
F32_FAST(f32_exp2_fast, exp2, "ex2")
#endif
//: f32_log2_fast
F32_FAST(f32_log2_fast, log2, "lg2")
//: f32_sin_fast
F32_FAST(f32_sin_fast, sin, "sin")
//: f32_cos_fast
F32_FAST(f32_cos_fast, cos, "cos")
//: f32_rsqrt_fast
F32_FAST(f32_rsqrt_fast, rsqrt, "rsqrt")
//: f32_sqrt_fast
F32_FAST(f32_sqrt_fast, sqrt, "sqrt")

//: f32_tanh_fast
float f32_tanh_fast(float x) {
#if CULANTRO_PTX >= 75
  float result;
  __asm__("tanh.approx.f32 %0, %1;" : "=f"(result) : "f"(x));
  return result;
#else
  return f32_tanh(x);
#endif
}

//: f32_div_fast
// Within 2 ulp for every divisor.
float f32_div_fast(float x, float y) {
#if CULANTRO_PTX
  float result;
  __asm__("div.full" F32_FTZ ".f32 %0, %1, %2;" : "=f"(result) : "f"(x), "f"(y));
  return result;
#else
  return x / y;
#endif
}

//: f32_div_approx
// May give 0 for a divisor above 2^126.
#if CULANTRO_PTX
float f32_div_approx(float x, float y) {
  __asm__("div.approx" F32_FTZ ".f32 %0, %0, %1;" : "+f"(x) : "f"(y));
  return x;
}
#else
#define f32_div_approx(x, y) ((x) / (y))
#endif

//: f32_rcp_fast
#define f32_rcp_fast(x) f32_div_approx(1.0f, x)

//: F32_TO_INTEGER
// Written out, because drivers disagree on what convert_T_sat makes of a NaN or of the limits.
#if CULANTRO_PTX
#define F32_TO_INTEGER(name, Type, ptx, constraint, low, high, lowest, highest) \
  Type name(float x) { \
    Type result; \
    __asm__("cvt.rzi." ptx ".f32 %0, %1;" : constraint(result) : "f"(x)); \
    return result; \
  }
#else
#define F32_TO_INTEGER(name, Type, ptx, constraint, low, high, lowest, highest) \
  Type name(float x) { \
    if (x != x) return sizeof(Type) == 8 ? (Type)0x8000000000000000UL : 0; \
    return x >= high ? highest : x <= low ? lowest : (Type)x; \
  }
#endif

//: f32_to_i32
F32_TO_INTEGER(f32_to_i32, int, "s32", "=r", -0x1p31f, 0x1p31f, INT_MIN, INT_MAX)
//: f32_to_u32
F32_TO_INTEGER(f32_to_u32, uint, "u32", "=r", 0.0f, 0x1p32f, 0u, UINT_MAX)
//: f32_to_i64
F32_TO_INTEGER(f32_to_i64, long, "s64", "=l", -0x1p63f, 0x1p63f, LONG_MIN, LONG_MAX)
//: f32_to_u64
F32_TO_INTEGER(f32_to_u64, ulong, "u64", "=l", 0.0f, 0x1p64f, 0UL, ULONG_MAX)

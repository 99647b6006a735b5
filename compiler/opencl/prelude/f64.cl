// The type f64, and its arithmetic, comparisons and conversions.

//: f64 f64_from_bits f64_bits
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double f64;
#define f64_from_bits(bits) as_double((ulong)(bits))
#define f64_bits(x) as_ulong(x)

//: f64_to_i32
// A NaN becomes the value with only the top bit set, as on CUDA.
static int f64_to_i32(f64 x) { return x > -0x1p31 ? (x < 0x1p31 ? (int)x : INT_MAX) : INT_MIN; }

//: f64_to_u32
static uint f64_to_u32(f64 x) { return x != x ? 1u << 31 : x >= 0x1p32 ? UINT_MAX : x > 0 ? (uint)x : 0; }

//: f64_to_i64
static long f64_to_i64(f64 x) { return x > -0x1p63 ? (x < 0x1p63 ? (long)x : LONG_MAX) : LONG_MIN; }

//: f64_to_u64
static ulong f64_to_u64(f64 x) { return x != x ? 1UL << 63 : x >= 0x1p64 ? ULONG_MAX : x > 0 ? (ulong)x : 0; }

//: f64_ilogb
static int f64_ilogb(f64 x) { return x == 0 || x != x ? INT_MIN : ilogb(x); }

//: f64_add
#define f64_add(a, b) ((a) + (b))

//: f64_sub
#define f64_sub(a, b) ((a) - (b))

//: f64_mul
#define f64_mul(a, b) ((a) * (b))

//: f64_div
#define f64_div(a, b) ((a) / (b))

//: f64_eq
#define f64_eq(a, b) ((a) == (b))

//: f64_lt
#define f64_lt(a, b) ((a) < (b))

//: f64_le
#define f64_le(a, b) ((a) <= (b))

//: f64_neg
#define f64_neg(x) (-(x))

//: f64_unordered
#define f64_unordered(a, b) isunordered((f64)(a), (f64)(b))

//: f64_from_f32
#define f64_from_f32(x) ((f64)(x))

//: f64_to_f32
#define f64_to_f32(x) ((float)(f64)(x))

//: f64_from_i32
#define f64_from_i32(x) ((f64)(int)(x))

//: f64_from_u32
#define f64_from_u32(x) ((f64)(uint)(x))

//: f64_from_i64
#define f64_from_i64(x) ((f64)(long)(x))

//: f64_from_u64
#define f64_from_u64(x) ((f64)(ulong)(x))

//: f64_sqrt
#define f64_sqrt(x) sqrt((f64)(x))

//: f64_fabs
#define f64_fabs(x) fabs((f64)(x))

//: f64_floor
#define f64_floor(x) floor((f64)(x))

//: f64_ceil
#define f64_ceil(x) ceil((f64)(x))

//: f64_trunc
#define f64_trunc(x) trunc((f64)(x))

//: f64_rint
#define f64_rint(x) rint((f64)(x))

//: f64_round
#define f64_round(x) round((f64)(x))

//: f64_sin
#define f64_sin(x) sin((f64)(x))

//: f64_cos
#define f64_cos(x) cos((f64)(x))

//: f64_tan
#define f64_tan(x) tan((f64)(x))

//: f64_asin
#define f64_asin(x) asin((f64)(x))

//: f64_acos
#define f64_acos(x) acos((f64)(x))

//: f64_atan
#define f64_atan(x) atan((f64)(x))

//: f64_sinh
#define f64_sinh(x) sinh((f64)(x))

//: f64_cosh
#define f64_cosh(x) cosh((f64)(x))

//: f64_tanh
#define f64_tanh(x) tanh((f64)(x))

//: f64_exp
#define f64_exp(x) exp((f64)(x))

//: f64_exp2
#define f64_exp2(x) exp2((f64)(x))

//: f64_exp10
#define f64_exp10(x) exp10((f64)(x))

//: f64_log
#define f64_log(x) log((f64)(x))

//: f64_log2
#define f64_log2(x) log2((f64)(x))

//: f64_log10
#define f64_log10(x) log10((f64)(x))

//: f64_erf
#define f64_erf(x) erf((f64)(x))

//: f64_erfc
#define f64_erfc(x) erfc((f64)(x))

//: f64_tgamma
#define f64_tgamma(x) tgamma((f64)(x))

//: f64_lgamma
#define f64_lgamma(x) lgamma((f64)(x))

//: f64_cbrt
#define f64_cbrt(x) cbrt((f64)(x))

//: f64_expm1
#define f64_expm1(x) expm1((f64)(x))

//: f64_log1p
#define f64_log1p(x) log1p((f64)(x))

//: f64_asinh
#define f64_asinh(x) asinh((f64)(x))

//: f64_acosh
#define f64_acosh(x) acosh((f64)(x))

//: f64_atanh
#define f64_atanh(x) atanh((f64)(x))

//: f64_sinpi
#define f64_sinpi(x) sinpi((f64)(x))

//: f64_cospi
#define f64_cospi(x) cospi((f64)(x))

//: f64_rsqrt
#define f64_rsqrt(x) rsqrt((f64)(x))

//: f64_logb
#define f64_logb(x) logb((f64)(x))

//: f64_copysign
#define f64_copysign(a, b) copysign((f64)(a), b)

//: f64_fmin
#define f64_fmin(a, b) fmin((f64)(a), b)

//: f64_fmax
#define f64_fmax(a, b) fmax((f64)(a), b)

//: f64_fmod
#define f64_fmod(a, b) fmod((f64)(a), b)

//: f64_atan2
#define f64_atan2(a, b) atan2((f64)(a), b)

//: f64_pow
#define f64_pow(a, b) pow((f64)(a), b)

//: f64_hypot
#define f64_hypot(a, b) hypot((f64)(a), b)

//: f64_remainder
#define f64_remainder(a, b) remainder((f64)(a), b)

//: f64_nextafter
#define f64_nextafter(a, b) nextafter((f64)(a), b)

//: f64_ldexp
#define f64_ldexp(x, n) ldexp((f64)(x), (int)(n))

//: f64_pown
#define f64_pown(x, n) pown((f64)(x), (int)(n))

//: f64_fma
#define f64_fma(a, b, c) fma((f64)(a), b, c)

// Written by derive_f64_series.py; do not edit.
//
// A series takes t * 2^64, with |t| at most a half, and is evaluated in fixed point.

//: soft_horner
#if !CULANTRO_FP64
static long soft_horner(long p, long t, long a, long b, long c) {
  return mul_hi(mul_hi(mul_hi(p, t) + a, t) + b, t) + c;
}
#endif

//: SOFT_LOG2_E
#define SOFT_LOG2_E soft_make(0xb8aa3b295c17f0bcUL, 0, 0)
//: SOFT_LOG2_E_ERROR
#define SOFT_LOG2_E_ERROR soft_make(0xb584998e5c41b153UL, -66, 1)
//: SOFT_LOG2_10
#define SOFT_LOG2_10 soft_make(0xd49a784bcd1b8afeUL, 1, 0)
//: SOFT_LN_2
#define SOFT_LN_2 soft_make(0xb17217f7d1cf79acUL, -1, 0)
//: SOFT_LOG10_2
#define SOFT_LOG10_2 soft_make(0x9a209a84fbcff799UL, -2, 0)
//: SOFT_SQRT_2
#define SOFT_SQRT_2 soft_make(0xb504f333f9de6484UL, 0, 0)
//: SOFT_ONE_THIRD
#define SOFT_ONE_THIRD soft_make(0xaaaaaaaaaaaaaaabUL, -2, 0)
//: SOFT_PI
#define SOFT_PI soft_make(0xc90fdaa22168c235UL, 1, 0)
//: SOFT_2_OVER_PI
#define SOFT_2_OVER_PI soft_make(0xa2f9836e4e44152aUL, -1, 0)
//: SOFT_TAN_PI_8
#define SOFT_TAN_PI_8 soft_make(0xd413cccfe7799211UL, -2, 0)

//: soft_2_over_pi
#if !CULANTRO_FP64
// The point follows the second word.
__constant ulong soft_2_over_pi[] = {
    0x0000000000000000UL, 0x0000000000000000UL, 0xa2f9836e4e441529UL, 0xfc2757d1f534ddc0UL,
    0xdb6295993c439041UL, 0xfe5163abdebbc561UL, 0xb7246e3a424dd2e0UL, 0x06492eea09d1921cUL,
    0xfe1deb1cb129a73eUL, 0xe88235f52ebb4484UL, 0xe99c7026b45f7e41UL, 0x3991d639835339f4UL,
    0x9c845f8bbdf9283bUL, 0x1ff897ffde05980fUL, 0xef2f118b5a0a6d1fUL, 0x6d367ecf27cb09b7UL,
    0x4f463f669e5fea2dUL, 0x7527bac7ebe5f17bUL, 0x3d0739f78a5292eaUL, 0x6bfb5fb11f8d5d08UL,
};
#endif

//: soft_exp2_series
#if !CULANTRO_FP64
// 2^t
static Soft soft_exp2_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, 0, 0x712d6c1L);
  p = soft_horner(p, t, 0x7a811090L, 0x7933c0eebL, 0x6d4936ce66L);
  p = soft_horner(p, t, 0x58b00891806L, 0x3ff97f8ebe57L, 0x2861225f0d58bL);
  p = soft_horner(p, t, 0x15d87fe78a2293L, 0x9d955b7dd273d4L, 0x38d611ae0941a16L);
  p = soft_horner(p, t, 0xf5fdeffc162c754L, 0x2c5c85fdf473de66L, 0x4000000000000000L);
  return soft_normalise((ulong)p, 1, 0);
}
#endif

//: soft_expm1_series
#if !CULANTRO_FP64
// (e^t - 1) / t
static Soft soft_expm1_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, 0, 0x2c5059adL);
  p = soft_horner(p, t, 0x2406c5214L, 0x1ae637b5a4L, 0x127e42df3abL);
  p = soft_horner(p, t, 0xb8ef1d4b97cL, 0x68068086dcd1L, 0x3403403400da5L);
  p = soft_horner(p, t, 0x16c16c16bf2c5dL, 0x888888888889bbL, 0x2aaaaaaaaaabca9L);
  p = soft_horner(p, t, 0xaaaaaaaaaaaaaa8L, 0x1fffffffffffffd7L, 0x4000000000000000L);
  return soft_normalise((ulong)p, 1, 0);
}
#endif

//: soft_atanh_series
#if !CULANTRO_FP64
// (atanh(x) - x) / x^3, t = x^2
static Soft soft_atanh_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0xf368264f1e1070fL, 0xef5da2190aaf0a8L, 0x1111d3bc7f927998L);
  p = soft_horner(p, t, 0x13b137abacbd154dL, 0x1745d17d4e023dccL, 0x1c71c71c649d2910L);
  p = soft_horner(p, t, 0x249249249252d776L, 0x3333333333333073L, 0x5555555555555555L);
  return soft_normalise((ulong)p, -1, 0);
}
#endif

//: soft_sin_series
#if !CULANTRO_FP64
// sin(x pi / 2) / x, t = x^2
static Soft soft_sin_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, -0xb62dc3afL, 0x3d1dda25dcL);
  p = soft_horner(p, t, -0xf183a5a7f98L, 0x2a0f0690b97b0L, -0x4cb4b3398ab089L);
  p = soft_horner(p, t, 0x519af19dd6ab648L, -0x295779cc4b7ca577L, 0x6487ed5110b4611aL);
  return soft_normalise((ulong)p, 1, 0);
}
#endif

//: soft_cos_series
#if !CULANTRO_FP64
// cos(x pi / 2), t = x^2
static Soft soft_cos_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, -0x6c992e855L, 0x1f9cc41140cL);
  p = soft_horner(p, t, -0x69b47b1e41b0L, 0xf0fa8341aaf0aL, -0x155d3c7e3c90f7eL);
  p = soft_horner(p, t, 0x103c1f081b5aac33L, -0x4ef4f326f9177922L, 0x4000000000000000L);
  return soft_normalise((ulong)p, 1, 0);
}
#endif

//: soft_atan_series
#if !CULANTRO_FP64
// atan(x) / x, t = x^2
static Soft soft_atan_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, 0, 0xf7968479943032L);
  p = soft_horner(p, t, -0x222fd96296515e5L, 0x2e12ecfdb18b992L, -0x356ccfa6b69c4c6L);
  p = soft_horner(p, t, 0x3c2dc21ad4564ecL, -0x44430e5ee0c0eb8L, 0x4ec4da71d178a3fL);
  p = soft_horner(p, t, -0x5d17451ffaef17dL, 0x71c71c6d5772881L, -0x924924923834643L);
  p = soft_horner(p, t, 0xccccccccccab203L, -0x15555555555553b0L, 0x4000000000000000L);
  return soft_normalise((ulong)p, 1, 0);
}
#endif

//: soft_erf_series
#if !CULANTRO_FP64
// erf(x) / x, t = x^2 / 2
static Soft soft_erf_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, 0, 0x105ffd737fbL);
  p = soft_horner(p, t, -0x9c4ea79320bL, 0x3ef697e76273L, -0x15f1ecb6f0765L);
  p = soft_horner(p, t, 0x6e77c893292e6L, -0x1f4d1e3183f7aeL, 0x7e68c8756e3879L);
  p = soft_horner(p, t, -0x1c02db3dac435eeL, 0x5596f3436ea8dffL, -0xdc1671894270023L);
  p = soft_horner(p, t, 0x1ce2f21a042b2fadL, -0x3024e8d606f3cbeeL, 0x48375d410a6db446L);
  return soft_normalise((ulong)p, 1, 0);
}
#endif

//: soft_erfc_series
#if !CULANTRO_FP64
// (1 + 2x) exp(x^2) erfc(x), t = (x - 4) / (2x + 8)
static Soft soft_erfc_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, -0xc371147df5fc5L, -0x970a1d0210956L);
  p = soft_horner(p, t, 0x23e8da545bbeceL, 0x1caf09de37e3c0L, -0x428e5fc84083ddL);
  p = soft_horner(p, t, -0x2d560159e2fcc1L, 0x7763e2d3b84954L, 0x2a0ae9cd85ce3eL);
  p = soft_horner(p, t, -0xddb0240d3d6ad3L, 0x27165c1d694097L, 0x17f2c5c8ec5d2feL);
  p = soft_horner(p, t, -0x1788279a7ccb3c4L, -0x19959822aa4b4e4L, 0x4ef80d990f7a3b1L);
  p = soft_horner(p, t, -0x343be47ed36f363L, -0x6352a66d2cb744dL, 0x149c672849ea1381L);
  p = soft_horner(p, t, -0x212c4710a553f836L, 0x260f3dbed0dd4918L, -0x21f60dbfc925ee80L);
  p = soft_horner(p, t, 0x17fee004e1239e17L, -0xceed91e1f485e5cL, 0x45bb3bf3e94e7bdL);
  p = soft_horner(p, t, 0x7dfd77d9bf5ed4L, -0x23be35a2a9451caL, 0x9dd2c8b74febf65L);
  return soft_normalise((ulong)p, 4, 0);
}
#endif

//: soft_lgamma_series
#if !CULANTRO_FP64
// log(gamma(2 + t)) / t
static Soft soft_lgamma_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, 0x88fd2f3e43L, -0x12009c1a551L);
  p = soft_horner(p, t, 0x1b40adb09a2L, -0x39c2ea5179fL, 0x8090095f1c8L);
  p = soft_horner(p, t, -0x11276ebd5580L, 0x24b1e60aee62L, -0x4f2cef8dab62L);
  p = soft_horner(p, t, 0xac07057d2ac2L, -0x178de9ab752b8L, 0x3424f5fdca7d0L);
  p = soft_horner(p, t, -0x74ff52d9e7071L, 0x10b36af8779ca0L, -0x27158b85a9040eL);
  p = soft_horner(p, t, 0x5eb75bab6d4c5cL, -0xf2027e10c6dd71L, 0x2a264558fb09130L);
  p = soft_horner(p, t, -0x89f000d2abb04d9L, 0x294699894c1f4c8cL, 0x361dcc0e41279c2eL);
  return soft_normalise((ulong)p, 0, 0);
}
#endif

//: soft_stirling_series
#if !CULANTRO_FP64
// log(gamma(x)) - (x - 1/2) log(x) + x, t = 1 / x
static Soft soft_stirling_series(long t) {
  long p = 0;
  p = soft_horner(p, t, 0, 0, -0x3c5d5aa266d02cL);
  p = soft_horner(p, t, 0xe61c1b222742d4L, -0x18815f9e146c6e0L, 0x17ae748a5b3440bL);
  p = soft_horner(p, t, -0xcded6bacdebdfcL, 0x258453f16e4135L, 0x146aff48decc6dL);
  p = soft_horner(p, t, 0x102d0fab1f9dcL, -0x139c1c828c1e34L, 0x205b54232b2L);
  p = soft_horner(p, t, 0x1a0184cdf02da1L, 0xf5802706L, -0x5b05b060510cefL);
  p = soft_horner(p, t, 0xf9562L, 0xaaaaaaaaaaa9841L, 0x759fc72192fad29eL);
  return soft_normalise((ulong)p, 0, 0);
}
#endif

// A 16-bit floating type and its pair, with their conversions. cuda_fp16.h and cuda_bf16.h each
// include this once, having defined:
//   __CULANTRO_ONE, __CULANTRO_TWO      the types; __CULANTRO_ONE_RAW and _TWO_RAW their raw forms
//   __CULANTRO_OTHER                    the other 16-bit type
//   __CULANTRO_FORMAT                   its class in float16_formats.h
//   __CULANTRO_NAME(before, after)      a name with "half" or "bfloat16" in it
//   __CULANTRO_NAME_TWICE(a, b, c)      one that has it twice
//   __CULANTRO_CONVERSIONS              whether numbers convert implicitly

struct __align__(2) __CULANTRO_ONE {
  __CULANTRO_ONE() = default;
  __CULANTRO_HOST_DEVICE constexpr __CULANTRO_ONE(const __CULANTRO_ONE_RAW& raw) : __x(raw.x) {}
  __CULANTRO_HOST_DEVICE operator __CULANTRO_ONE_RAW() const { return {__x}; }
  __CULANTRO_HOST_DEVICE operator __CULANTRO_ONE_RAW() const volatile { return {__x}; }
  __CULANTRO_HOST_DEVICE __CULANTRO_ONE& operator=(const __CULANTRO_ONE_RAW& raw) {
    __x = raw.x;
    return *this;
  }
  __CULANTRO_HOST_DEVICE volatile __CULANTRO_ONE&
  operator=(const __CULANTRO_ONE_RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }
  __CULANTRO_HOST_DEVICE volatile __CULANTRO_ONE&
  operator=(const volatile __CULANTRO_ONE_RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }

#if __CULANTRO_CONVERSIONS
  explicit __CULANTRO_HOST_DEVICE __CULANTRO_ONE(__CULANTRO_OTHER other);
  __CULANTRO_HOST_DEVICE __CULANTRO_ONE(float x)
      : __x((unsigned short)__CULANTRO_FORMAT::fromFloat(x)) {}
  __CULANTRO_HOST_DEVICE __CULANTRO_ONE(double x)
      : __x((unsigned short)__CULANTRO_FORMAT::fromReal(x, __culantro::kNearest)) {}
  __CULANTRO_HOST_DEVICE operator float() const { return __CULANTRO_FORMAT::toFloat(__x); }
  __CULANTRO_HOST_DEVICE constexpr operator bool() const { return (__x & 0x7fff) != 0; }

#define __CULANTRO_TO_INTEGRAL(Integer)                                                            \
  __CULANTRO_HOST_DEVICE operator Integer() const {                                                \
    return __culantro::toInteger<Integer>(__CULANTRO_FORMAT::toFloat(__x), __culantro::kToZero);   \
  }
#define __CULANTRO_INTEGRAL(Integer, Bits)                                                         \
  __CULANTRO_TO_INTEGRAL(Integer)                                                                  \
  __CULANTRO_HOST_DEVICE __CULANTRO_ONE(Integer x)                                                 \
      : __x((unsigned short)__culantro::narrowInteger<__CULANTRO_FORMAT, Bits>(                    \
            x, __culantro::kNearest)) {}
  __CULANTRO_TO_INTEGRAL(char)
  __CULANTRO_TO_INTEGRAL(signed char)
  __CULANTRO_TO_INTEGRAL(unsigned char)
  __CULANTRO_INTEGRAL(short, unsigned)
  __CULANTRO_INTEGRAL(unsigned short, unsigned)
  __CULANTRO_INTEGRAL(int, unsigned)
  __CULANTRO_INTEGRAL(unsigned, unsigned)
  __CULANTRO_INTEGRAL(long, unsigned long long)
  __CULANTRO_INTEGRAL(unsigned long, unsigned long long)
  __CULANTRO_INTEGRAL(long long, unsigned long long)
  __CULANTRO_INTEGRAL(unsigned long long, unsigned long long)
#undef __CULANTRO_INTEGRAL
#undef __CULANTRO_TO_INTEGRAL
#endif

protected:
  unsigned short __x;
};

struct __align__(4) __CULANTRO_TWO {
  __CULANTRO_ONE x, y;

  __CULANTRO_TWO() = default;
  __CULANTRO_HOST_DEVICE constexpr __CULANTRO_TWO(const __CULANTRO_ONE& low,
                                                  const __CULANTRO_ONE& high)
      : x(low), y(high) {}
  __CULANTRO_HOST_DEVICE constexpr __CULANTRO_TWO(const __CULANTRO_TWO_RAW& raw)
      : x(__CULANTRO_ONE_RAW{raw.x}), y(__CULANTRO_ONE_RAW{raw.y}) {}
  __CULANTRO_HOST_DEVICE operator __CULANTRO_TWO_RAW() const {
    return __culantro::bitCast<__CULANTRO_TWO_RAW>(*this);
  }
};

#define __CULANTRO_FUNCTION __CULANTRO_OVERRIDABLE __CULANTRO_HOST_DEVICE
#define __CULANTRO_FROM_CODE(code) __culantro::bitCast<__CULANTRO_ONE>((unsigned short)(code))

namespace __culantro {
__CULANTRO_HOST_DEVICE unsigned short codeOf(__CULANTRO_ONE x) {
  return bitCast<unsigned short>(x);
}
__CULANTRO_HOST_DEVICE unsigned codeOf(__CULANTRO_TWO x) { return bitCast<unsigned>(x); }
__CULANTRO_HOST_DEVICE float widen(__CULANTRO_ONE x) {
  return __CULANTRO_FORMAT::toFloat(codeOf(x));
}
} // namespace __culantro

#define __CULANTRO_CONVERT(Result, before, after, parameters, ...)                                 \
  __CULANTRO_HOST_DEVICE Result __CULANTRO_NAME(before, after) parameters { return __VA_ARGS__; }
#define __CULANTRO_NARROW(x) __CULANTRO_FROM_CODE(__CULANTRO_FORMAT::fromFloat(x))

__CULANTRO_CONVERT(short, __, _as_short, (__CULANTRO_ONE x), (short)__culantro::codeOf(x))
__CULANTRO_CONVERT(unsigned short, __, _as_ushort, (__CULANTRO_ONE x), __culantro::codeOf(x))
__CULANTRO_CONVERT(__CULANTRO_ONE, __short_as_, , (short code), __CULANTRO_FROM_CODE(code))
__CULANTRO_CONVERT(__CULANTRO_ONE, __ushort_as_, , (unsigned short code),
                   __CULANTRO_FROM_CODE(code))

__CULANTRO_CONVERT(float, __, 2float, (__CULANTRO_ONE x), __culantro::widen(x))
__CULANTRO_CONVERT(__CULANTRO_ONE, __float2, , (float x), __CULANTRO_NARROW(x))
__CULANTRO_CONVERT(__CULANTRO_ONE, __double2, , (double x),
                   __CULANTRO_FROM_CODE(__CULANTRO_FORMAT::fromReal(x, __culantro::kNearest)))
__CULANTRO_CONVERT(signed char, __, 2char_rz, (__CULANTRO_ONE x),
                   __culantro::toInteger<signed char>(__culantro::widen(x), __culantro::kToZero))
__CULANTRO_CONVERT(unsigned char, __, 2uchar_rz, (__CULANTRO_ONE x),
                   __culantro::toInteger<unsigned char>(__culantro::widen(x), __culantro::kToZero))

#define __CULANTRO_INTEGER_CONVERSIONS(word, Integer, Bits, suffix, rounding)                      \
  __CULANTRO_CONVERT(Integer, __, 2##word##suffix, (__CULANTRO_ONE x),                             \
                     __culantro::toInteger<Integer>(__culantro::widen(x), rounding))               \
  __CULANTRO_CONVERT(                                                                              \
      __CULANTRO_ONE, __##word##2, suffix, (Integer x),                                            \
      __CULANTRO_FROM_CODE((__culantro::narrowInteger<__CULANTRO_FORMAT, Bits>(x, rounding))))
#define __CULANTRO_ROUNDED_CONVERSIONS(suffix, rounding)                                           \
  __CULANTRO_INTEGER_CONVERSIONS(short, short, unsigned, suffix, rounding)                         \
  __CULANTRO_INTEGER_CONVERSIONS(ushort, unsigned short, unsigned, suffix, rounding)               \
  __CULANTRO_INTEGER_CONVERSIONS(int, int, unsigned, suffix, rounding)                             \
  __CULANTRO_INTEGER_CONVERSIONS(uint, unsigned, unsigned, suffix, rounding)                       \
  __CULANTRO_INTEGER_CONVERSIONS(ll, long long, unsigned long long, suffix, rounding)              \
  __CULANTRO_INTEGER_CONVERSIONS(ull, unsigned long long, unsigned long long, suffix, rounding)    \
  __CULANTRO_CONVERT(__CULANTRO_ONE, __float2, suffix, (float x),                                  \
                     rounding == __culantro::kNearest                                              \
                         ? __CULANTRO_NARROW(x)                                                    \
                         : __CULANTRO_FROM_CODE(__CULANTRO_FORMAT::fromReal(x, rounding)))
__CULANTRO_ROUNDED_CONVERSIONS(_rn, __culantro::kNearest)
__CULANTRO_ROUNDED_CONVERSIONS(_rz, __culantro::kToZero)
__CULANTRO_ROUNDED_CONVERSIONS(_ru, __culantro::kUp)
__CULANTRO_ROUNDED_CONVERSIONS(_rd, __culantro::kDown)

// clang-format off
__CULANTRO_CONVERT(__CULANTRO_TWO, make_, 2, (__CULANTRO_ONE x, __CULANTRO_ONE y), {x, y})
__CULANTRO_CONVERT(__CULANTRO_TWO, __halves2, 2, (__CULANTRO_ONE x, __CULANTRO_ONE y), {x, y})
__CULANTRO_CONVERT(__CULANTRO_TWO, __lows2, 2, (__CULANTRO_TWO a, __CULANTRO_TWO b), {a.x, b.x})
__CULANTRO_CONVERT(__CULANTRO_TWO, __highs2, 2, (__CULANTRO_TWO a, __CULANTRO_TWO b), {a.y, b.y})
__CULANTRO_CONVERT(__CULANTRO_TWO, __low2, 2, (__CULANTRO_TWO a), {a.x, a.x})
__CULANTRO_CONVERT(__CULANTRO_TWO, __high2, 2, (__CULANTRO_TWO a), {a.y, a.y})
__CULANTRO_CONVERT(__CULANTRO_ONE, __low2, , (__CULANTRO_TWO a), a.x)
__CULANTRO_CONVERT(__CULANTRO_ONE, __high2, , (__CULANTRO_TWO a), a.y)
__CULANTRO_CONVERT(__CULANTRO_TWO, __floats2, 2_rn, (float x, float y),
                   {__CULANTRO_NARROW(x), __CULANTRO_NARROW(y)})
__CULANTRO_CONVERT(__CULANTRO_TWO, __float2, 2_rn, (float x), __CULANTRO_NAME(__floats2, 2_rn)(x, x))
__CULANTRO_CONVERT(__CULANTRO_TWO, __float22, 2_rn, (float2 a),
                   __CULANTRO_NAME(__floats2, 2_rn)(a.x, a.y))
__CULANTRO_CONVERT(float2, __, 22float2, (__CULANTRO_TWO a),
                   {__culantro::widen(a.x), __culantro::widen(a.y)})

__CULANTRO_HOST_DEVICE __CULANTRO_TWO __CULANTRO_NAME_TWICE(__, 2, 2)(__CULANTRO_ONE x) {
  return {x, x};
}
// clang-format on
__CULANTRO_HOST_DEVICE __CULANTRO_TWO __lowhigh2highlow(__CULANTRO_TWO a) { return {a.y, a.x}; }
__CULANTRO_HOST_DEVICE float __low2float(__CULANTRO_TWO a) { return __culantro::widen(a.x); }
__CULANTRO_HOST_DEVICE float __high2float(__CULANTRO_TWO a) { return __culantro::widen(a.y); }

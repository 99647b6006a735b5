// Arithmetic on the types of float16_types.h, included after it. It ends their parameters, and has:
//   __CULANTRO_PRELUDE(after)           a prelude function for the type
//   __CULANTRO_OPERATORS, __CULANTRO_PAIR_OPERATORS
//
// A float has more than twice their precision, so one operation in float rounds correctly.

#define __CULANTRO_EACH1(name, scalar)                                                             \
  __CULANTRO_FUNCTION __CULANTRO_TWO name(__CULANTRO_TWO a) { return {scalar(a.x), scalar(a.y)}; }
#define __CULANTRO_EACH2(name, scalar)                                                             \
  __CULANTRO_FUNCTION __CULANTRO_TWO name(__CULANTRO_TWO a, __CULANTRO_TWO b) {                    \
    return {scalar(a.x, b.x), scalar(a.y, b.y)};                                                   \
  }
#define __CULANTRO_IN_FLOAT(a, operation, b)                                                       \
  __CULANTRO_NARROW(__culantro::widen(a) operation __culantro::widen(b))

namespace __culantro {

/// Clamps to [0, 1]; a NaN becomes 0.
__CULANTRO_HOST_DEVICE __CULANTRO_ONE clampToUnit(__CULANTRO_ONE x) {
  const unsigned code = codeOf(x),
                 one = __CULANTRO_FORMAT::kBias << __CULANTRO_FORMAT::kFractionBits;
  return __CULANTRO_FROM_CODE(code > __CULANTRO_FORMAT::kLargest + 1 ? 0 : code < one ? code : one);
}
__CULANTRO_EACH1(clampToUnit, clampToUnit)

} // namespace __culantro

__CULANTRO_FUNCTION bool __hisnan(__CULANTRO_ONE x) {
  return (__culantro::codeOf(x) & 0x7fffu) > __CULANTRO_FORMAT::kLargest + 1;
}
__CULANTRO_FUNCTION int __hisinf(__CULANTRO_ONE x) {
  const unsigned code = __culantro::codeOf(x);
  return (code & 0x7fff) != __CULANTRO_FORMAT::kLargest + 1 ? 0 : code & 0x8000 ? -1 : 1;
}
__CULANTRO_FUNCTION __CULANTRO_ONE __hneg(__CULANTRO_ONE x) {
  return __CULANTRO_FROM_CODE(__culantro::codeOf(x) ^ 0x8000);
}
__CULANTRO_FUNCTION __CULANTRO_ONE __habs(__CULANTRO_ONE x) {
  return __CULANTRO_FROM_CODE(__culantro::codeOf(x) & 0x7fff);
}
__CULANTRO_EACH1(__hneg2, __hneg)
__CULANTRO_EACH1(__habs2, __habs)

#define __CULANTRO_BASIC(name, operation)                                                          \
  __CULANTRO_FUNCTION __CULANTRO_ONE __h##name(__CULANTRO_ONE a, __CULANTRO_ONE b) {               \
    return __CULANTRO_DEVICE_OR_HOST(__CULANTRO_FROM_CODE(__CULANTRO_PRELUDE(_##name)(             \
                                         __culantro::codeOf(a), __culantro::codeOf(b))),           \
                                     __CULANTRO_IN_FLOAT(a, operation, b));                        \
  }                                                                                                \
  __CULANTRO_FUNCTION __CULANTRO_TWO __h##name##2(__CULANTRO_TWO a, __CULANTRO_TWO b) {            \
    return __CULANTRO_DEVICE_OR_HOST(                                                              \
        __culantro::bitCast<__CULANTRO_TWO>(                                                       \
            __CULANTRO_PRELUDE(x2_##name)(__culantro::codeOf(a), __culantro::codeOf(b))),          \
        __CULANTRO_TWO(__h##name(a.x, b.x), __h##name(a.y, b.y)));                                 \
  }
__CULANTRO_BASIC(add, +)
__CULANTRO_BASIC(mul, *)
__CULANTRO_FUNCTION __CULANTRO_ONE __hsub(__CULANTRO_ONE a, __CULANTRO_ONE b) {
  return __hadd(a, __hneg(b));
}
__CULANTRO_FUNCTION __CULANTRO_TWO __hsub2(__CULANTRO_TWO a, __CULANTRO_TWO b) {
  return __hadd2(a, __hneg2(b));
}
__CULANTRO_FUNCTION __CULANTRO_ONE __hdiv(__CULANTRO_ONE a, __CULANTRO_ONE b) {
  return __CULANTRO_IN_FLOAT(a, /, b);
}
__CULANTRO_EACH2(__h2div, __hdiv)

// Nothing here is ever contracted, so the _rn forms are the plain ones.
#define __CULANTRO_VARIANTS(name, Type)                                                            \
  __CULANTRO_FUNCTION Type name##_rn(Type a, Type b) { return name(a, b); }                        \
  __CULANTRO_FUNCTION Type name##_sat(Type a, Type b) {                                            \
    return __culantro::clampToUnit(name(a, b));                                                    \
  }
__CULANTRO_VARIANTS(__hadd, __CULANTRO_ONE)
__CULANTRO_VARIANTS(__hsub, __CULANTRO_ONE)
__CULANTRO_VARIANTS(__hmul, __CULANTRO_ONE)
__CULANTRO_VARIANTS(__hadd2, __CULANTRO_TWO)
__CULANTRO_VARIANTS(__hsub2, __CULANTRO_TWO)
__CULANTRO_VARIANTS(__hmul2, __CULANTRO_TWO)

// -0 counts as less than +0. `combine` joins the codes of equal values.
#define __CULANTRO_EXTREME(name, comparison, combine)                                              \
  __CULANTRO_FUNCTION __CULANTRO_ONE name##_nan(__CULANTRO_ONE a, __CULANTRO_ONE b) {              \
    const float x = __culantro::widen(a), y = __culantro::widen(b);                                \
    const unsigned first = __culantro::codeOf(a), second = __culantro::codeOf(b);                  \
    return __CULANTRO_FROM_CODE(x comparison y   ? first                                           \
                                : y comparison x ? second                                          \
                                : x == y         ? first combine second                            \
                                                 : 0x7fff);                                        \
  }                                                                                                \
  __CULANTRO_FUNCTION __CULANTRO_ONE name(__CULANTRO_ONE a, __CULANTRO_ONE b) {                    \
    return name##_nan(__hisnan(a) ? b : a, __hisnan(b) ? a : b);                                   \
  }                                                                                                \
  __CULANTRO_EACH2(name##2, name)                                                                  \
  __CULANTRO_EACH2(name##2_nan, name##_nan)
__CULANTRO_EXTREME(__hmax, >, &)
__CULANTRO_EXTREME(__hmin, <, |)

#define __CULANTRO_TRUTH(condition)                                                                \
  __CULANTRO_FROM_CODE((condition) ? __CULANTRO_FORMAT::kBias << __CULANTRO_FORMAT::kFractionBits  \
                                   : 0)
#define __CULANTRO_COMPARE(name, expression)                                                       \
  __CULANTRO_FUNCTION bool __h##name(__CULANTRO_ONE a, __CULANTRO_ONE b) {                         \
    const float x = __culantro::widen(a), y = __culantro::widen(b);                                \
    return expression;                                                                             \
  }                                                                                                \
  __CULANTRO_FUNCTION __CULANTRO_TWO __h##name##2(__CULANTRO_TWO a, __CULANTRO_TWO b) {            \
    return {__CULANTRO_TRUTH(__h##name(a.x, b.x)), __CULANTRO_TRUTH(__h##name(a.y, b.y))};         \
  }                                                                                                \
  __CULANTRO_FUNCTION unsigned __h##name##2_mask(__CULANTRO_TWO a, __CULANTRO_TWO b) {             \
    return (__h##name(a.x, b.x) ? 0xffffu : 0u) | (__h##name(a.y, b.y) ? 0xffff0000u : 0u);        \
  }                                                                                                \
  __CULANTRO_FUNCTION bool __hb##name##2(__CULANTRO_TWO a, __CULANTRO_TWO b) {                     \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                             \
  }
// clang-format off
__CULANTRO_COMPARE(eq, x == y)          __CULANTRO_COMPARE(neu, x != y)
__CULANTRO_COMPARE(ne, x < y || x > y)  __CULANTRO_COMPARE(equ, !(x < y || x > y))
__CULANTRO_COMPARE(lt, x < y)           __CULANTRO_COMPARE(geu, !(x < y))
__CULANTRO_COMPARE(le, x <= y)          __CULANTRO_COMPARE(gtu, !(x <= y))
__CULANTRO_COMPARE(gt, x > y)           __CULANTRO_COMPARE(leu, !(x > y))
__CULANTRO_COMPARE(ge, x >= y)          __CULANTRO_COMPARE(ltu, !(x >= y))
__CULANTRO_FUNCTION __CULANTRO_TWO __hisnan2(__CULANTRO_TWO a) { return __hneu2(a, a); }
// clang-format on

#define __CULANTRO_ARITHMETIC_OPERATOR(Type, symbol, function)                                     \
  __CULANTRO_FUNCTION Type operator symbol(const Type& a, const Type& b) {                         \
    return function(a, b);                                                                         \
  }                                                                                                \
  __CULANTRO_FUNCTION Type& operator symbol## = (Type & a, const Type& b) {                        \
    return a = function(a, b);                                                                     \
  }
#define __CULANTRO_STEP_OPERATOR(Type, symbol, function, one)                                      \
  __CULANTRO_FUNCTION Type& operator symbol(Type& a) { return a = function(a, one); }              \
  __CULANTRO_FUNCTION Type operator symbol(Type& a, int) {                                         \
    const Type old = a;                                                                            \
    a = function(a, one);                                                                          \
    return old;                                                                                    \
  }
#define __CULANTRO_COMPARISON_OPERATOR(Type, symbol, function)                                     \
  __CULANTRO_FUNCTION bool operator symbol(const Type& a, const Type& b) { return function(a, b); }
/// `two` and `both` are empty for the scalar, and 2 and b for the pair.
#define __CULANTRO_ALL_OPERATORS(Type, two, both, one)                                             \
  __CULANTRO_ARITHMETIC_OPERATOR(Type, +, __hadd##two)                                             \
  __CULANTRO_ARITHMETIC_OPERATOR(Type, -, __hsub##two)                                             \
  __CULANTRO_ARITHMETIC_OPERATOR(Type, *, __hmul##two)                                             \
  __CULANTRO_ARITHMETIC_OPERATOR(Type, /, __h##two##div)                                           \
  __CULANTRO_STEP_OPERATOR(Type, ++, __hadd##two, one)                                             \
  __CULANTRO_STEP_OPERATOR(Type, --, __hsub##two, one)                                             \
  __CULANTRO_COMPARISON_OPERATOR(Type, ==, __h##both##eq##two)                                     \
  __CULANTRO_COMPARISON_OPERATOR(Type, !=, __h##both##neu##two)                                    \
  __CULANTRO_COMPARISON_OPERATOR(Type, <, __h##both##lt##two)                                      \
  __CULANTRO_COMPARISON_OPERATOR(Type, <=, __h##both##le##two)                                     \
  __CULANTRO_COMPARISON_OPERATOR(Type, >, __h##both##gt##two)                                      \
  __CULANTRO_COMPARISON_OPERATOR(Type, >=, __h##both##ge##two)                                     \
  __CULANTRO_FUNCTION Type operator+(const Type& a) { return a; }                                  \
  __CULANTRO_FUNCTION Type operator-(const Type& a) { return __hneg##two(a); }
#if __CULANTRO_OPERATORS
__CULANTRO_ALL_OPERATORS(__CULANTRO_ONE, , , __CULANTRO_TRUTH(true))
#endif
#if __CULANTRO_PAIR_OPERATORS
__CULANTRO_ALL_OPERATORS(__CULANTRO_TWO, 2, b,
                         __CULANTRO_TWO(__CULANTRO_TRUTH(true), __CULANTRO_TRUTH(true)))
#endif

#if defined(__CUDACC__)

#define __CULANTRO_DEVICE_FUNCTION __CULANTRO_OVERRIDABLE __CULANTRO_DEVICE

#define __CULANTRO_FUSED(name, Type, part, larger)                                                 \
  __CULANTRO_DEVICE_FUNCTION Type name(Type a, Type b, Type c) {                                   \
    return __culantro::bitCast<Type>(__CULANTRO_PRELUDE(part)(                                     \
        __culantro::codeOf(a), __culantro::codeOf(b), __culantro::codeOf(c)));                     \
  }                                                                                                \
  __CULANTRO_DEVICE_FUNCTION Type name##_sat(Type a, Type b, Type c) {                             \
    return __culantro::clampToUnit(name(a, b, c));                                                 \
  }                                                                                                \
  __CULANTRO_DEVICE_FUNCTION Type name##_relu(Type a, Type b, Type c) {                            \
    return larger(name(a, b, c), Type());                                                          \
  }
__CULANTRO_FUSED(__hfma, __CULANTRO_ONE, _fma, __hmax_nan)
__CULANTRO_FUSED(__hfma2, __CULANTRO_TWO, x2_fma, __hmax2_nan)

/// a * b + c, as complex numbers.
__CULANTRO_DEVICE_FUNCTION __CULANTRO_TWO __hcmadd(__CULANTRO_TWO a, __CULANTRO_TWO b,
                                                   __CULANTRO_TWO c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __CULANTRO_FLOAT16_MATH(name, function)                                                    \
  __CULANTRO_DEVICE_FUNCTION __CULANTRO_ONE h##name(__CULANTRO_ONE x) {                            \
    return __CULANTRO_NARROW(function(__culantro::widen(x)));                                      \
  }                                                                                                \
  __CULANTRO_DEVICE_FUNCTION __CULANTRO_TWO h2##name(__CULANTRO_TWO a) {                           \
    return {h##name(a.x), h##name(a.y)};                                                           \
  }
__CULANTRO_FLOAT16_MATH(ceil, __builtin_ceilf)
__CULANTRO_FLOAT16_MATH(floor, __builtin_floorf)
__CULANTRO_FLOAT16_MATH(trunc, __builtin_truncf)
__CULANTRO_FLOAT16_MATH(rint, __builtin_rintf)
__CULANTRO_FLOAT16_MATH(sqrt, __builtin_sqrtf)
__CULANTRO_FLOAT16_MATH(rsqrt, ::rsqrtf)
__CULANTRO_FLOAT16_MATH(rcp, 1 /)
__CULANTRO_FLOAT16_MATH(exp, __builtin_expf)
__CULANTRO_FLOAT16_MATH(exp2, __builtin_exp2f)
__CULANTRO_FLOAT16_MATH(exp10, __builtin_exp10f)
__CULANTRO_FLOAT16_MATH(log, __builtin_logf)
__CULANTRO_FLOAT16_MATH(log2, __builtin_log2f)
__CULANTRO_FLOAT16_MATH(log10, __builtin_log10f)
__CULANTRO_FLOAT16_MATH(sin, __builtin_sinf)
__CULANTRO_FLOAT16_MATH(cos, __builtin_cosf)
__CULANTRO_FLOAT16_MATH(tanh, __builtin_tanhf)
__CULANTRO_FLOAT16_MATH(tanh_approx, ::__tanhf)

__CULANTRO_SHUFFLES(__CULANTRO_ONE)
__CULANTRO_SHUFFLES(__CULANTRO_TWO)

#define __CULANTRO_FLOAT16_ATOMIC(Type, Code, add)                                                 \
  __CULANTRO_DEVICE_FUNCTION Type atomicAdd(Type* address, Type value) {                           \
    return __culantro::bitCast<Type>(__culantro::atomicUpdate((Code*)address, [=](Code old) {      \
      return __culantro::codeOf(add(__culantro::bitCast<Type>(old), value));                       \
    }));                                                                                           \
  }
__CULANTRO_FLOAT16_ATOMIC(__CULANTRO_ONE, unsigned short, __hadd)
__CULANTRO_FLOAT16_ATOMIC(__CULANTRO_TWO, unsigned, __hadd2)

#endif

#undef __CULANTRO_ONE
#undef __CULANTRO_TWO
#undef __CULANTRO_ONE_RAW
#undef __CULANTRO_TWO_RAW
#undef __CULANTRO_OTHER
#undef __CULANTRO_FORMAT
#undef __CULANTRO_NAME
#undef __CULANTRO_NAME_TWICE
#undef __CULANTRO_PRELUDE
#undef __CULANTRO_CONVERSIONS
#undef __CULANTRO_OPERATORS
#undef __CULANTRO_PAIR_OPERATORS

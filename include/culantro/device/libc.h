// The part of the C library that device code may call, mathematics aside.
#pragma once

#include "base.h"

extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(__SIZE_TYPE__ size) noexcept;
__device__ void free(void* pointer) noexcept;
__device__ __attribute__((noreturn)) void __culantro_assert_fail(const char*, const char*, unsigned,
                                                                 const char*) noexcept
    __asm__("__assert_fail");
}

/// A template, so that others may declare the function itself for either side or, as CCCL does
/// under NDEBUG, for both.
template <class = void>
__CULANTRO_DEVICE __attribute__((noreturn)) void __assert_fail(const char* condition,
                                                               const char* file, unsigned line,
                                                               const char* function) noexcept {
  __culantro_assert_fail(condition, file, line, function);
}

static __CULANTRO_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ size) {
  return __builtin_memcpy(to, from, size);
}
static __CULANTRO_DEVICE void* memset(void* to, int byte, __SIZE_TYPE__ size) {
  return __builtin_memset(to, byte, size);
}

__CULANTRO_DEVICE long long clock64() { return (long long)__culantro_clock(); }
static __CULANTRO_DEVICE long clock() { return (long)__culantro_clock(); }

__CULANTRO_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
/// No debugger can be attached, and without one CUDA traps too.
__CULANTRO_DEVICE void __brkpt() { __builtin_trap(); }
/// Profiler counters do not exist, and no program can read them.
__CULANTRO_DEVICE void __prof_trigger(int) {}
__CULANTRO_DEVICE void __assume(bool condition) { __builtin_assume(condition); }

__CULANTRO_DEVICE __attribute__((noreturn)) void __assertfail(const char* condition,
                                                              const char* file, unsigned line,
                                                              const char* function, __SIZE_TYPE__) {
  __assert_fail(condition, file, line, function);
}

#define __CULANTRO_ABS(name, Integer)                                                              \
  static __CULANTRO_DEVICE constexpr Integer name(Integer x) {                                     \
    return x < 0 ? (Integer)(0 - (unsigned Integer)x) : x;                                         \
  }
__CULANTRO_ABS(abs, int)
__CULANTRO_ABS(abs, long)
__CULANTRO_ABS(abs, long long)
__CULANTRO_ABS(labs, long)
__CULANTRO_ABS(llabs, long long)
#undef __CULANTRO_ABS

// Atomic functions. As in CUDA they are relaxed. Every scope gets the device's, the widest OpenCL
// 1.2 has.
#pragma once

#include "base.h"

namespace __culantro {

template <class Value>
__CULANTRO_DEVICE Value compareAndSwap(Value* address, Value expected, Value desired) {
  __atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_RELAXED,
                              __ATOMIC_RELAXED);
  return expected;
}

template <class Value>
__CULANTRO_DEVICE Value exchange(Value* address, Value value) {
  return __atomic_exchange_n(address, value, __ATOMIC_RELAXED);
}
__CULANTRO_DEVICE float exchange(float* address, float value) {
  return bitCast<float>(exchange((unsigned*)address, bitCast<unsigned>(value)));
}

/// Replaces `*address` by `update(*address)` and returns the old value.
template <class Word, class Update>
__CULANTRO_DEVICE Word atomicUpdate(Word* address, Update update) {
  Word seen = __atomic_load_n(address, __ATOMIC_RELAXED), expected;
  do {
    expected = seen;
    seen = compareAndSwap(address, expected, update(expected));
  } while (seen != expected);
  return seen;
}

} // namespace __culantro

#define __CULANTRO_EACH_SCOPE(define, name, ...)                                                   \
  define(name, __VA_ARGS__) define(name##_block, __VA_ARGS__) define(name##_system, __VA_ARGS__)

#define __CULANTRO_ATOMIC_ONE(name, prefix, Value, call)                                           \
  prefix __CULANTRO_DEVICE Value name(Value* address, Value value) { return call; }
#define __CULANTRO_ATOMIC(name, prefix, Value, call)                                               \
  __CULANTRO_EACH_SCOPE(__CULANTRO_ATOMIC_ONE, name, prefix, Value, call)
#define __CULANTRO_FETCH(name, prefix, Value, operation)                                           \
  __CULANTRO_ATOMIC(name, prefix, Value, __atomic_##operation(address, value, __ATOMIC_RELAXED))

#define __CULANTRO_FETCH_INTEGERS(name, operation)                                                 \
  __CULANTRO_FETCH(name, , int, operation)                                                         \
  __CULANTRO_FETCH(name, , unsigned, operation)                                                    \
  __CULANTRO_FETCH(name, __CULANTRO_OVERRIDABLE, unsigned long long, operation)
#define __CULANTRO_FETCH_ALL_INTEGERS(name, operation)                                             \
  __CULANTRO_FETCH_INTEGERS(name, operation)                                                       \
  __CULANTRO_FETCH(name, __CULANTRO_OVERRIDABLE, long long, operation)

#define __CULANTRO_CAS_ONE(name, prefix, Value)                                                    \
  prefix __CULANTRO_DEVICE Value name(Value* address, Value expected, Value desired) {             \
    return __culantro::compareAndSwap(address, expected, desired);                                 \
  }

// clang-format off
__CULANTRO_FETCH_INTEGERS(atomicAdd, fetch_add)
__CULANTRO_FETCH(atomicAdd, , float, fetch_add)
__CULANTRO_FETCH(atomicAdd, __CULANTRO_OVERRIDABLE, double, fetch_add)
__CULANTRO_FETCH(atomicSub, , int, fetch_sub)
__CULANTRO_FETCH(atomicSub, , unsigned, fetch_sub)
__CULANTRO_FETCH_ALL_INTEGERS(atomicMin, fetch_min)
__CULANTRO_FETCH_ALL_INTEGERS(atomicMax, fetch_max)
__CULANTRO_FETCH_ALL_INTEGERS(atomicAnd, fetch_and)
__CULANTRO_FETCH_ALL_INTEGERS(atomicOr, fetch_or)
__CULANTRO_FETCH_ALL_INTEGERS(atomicXor, fetch_xor)
__CULANTRO_ATOMIC(atomicInc, , unsigned, __nvvm_atom_inc_gen_ui(address, value))
__CULANTRO_ATOMIC(atomicDec, , unsigned, __nvvm_atom_dec_gen_ui(address, value))
__CULANTRO_ATOMIC(atomicExch, , int, __culantro::exchange(address, value))
__CULANTRO_ATOMIC(atomicExch, , unsigned, __culantro::exchange(address, value))
__CULANTRO_ATOMIC(atomicExch, , unsigned long long, __culantro::exchange(address, value))
__CULANTRO_ATOMIC(atomicExch, , float, __culantro::exchange(address, value))
__CULANTRO_EACH_SCOPE(__CULANTRO_CAS_ONE, atomicCAS, , int)
__CULANTRO_EACH_SCOPE(__CULANTRO_CAS_ONE, atomicCAS, , unsigned)
__CULANTRO_EACH_SCOPE(__CULANTRO_CAS_ONE, atomicCAS, , unsigned long long)
__CULANTRO_EACH_SCOPE(__CULANTRO_CAS_ONE, atomicCAS, __CULANTRO_OVERRIDABLE, unsigned short)

// Each component is added atomically, but not the vector as a whole.
#define __CULANTRO_VECTOR_ADD(name, unused)                                                        \
  __CULANTRO_OVERRIDABLE __CULANTRO_DEVICE float2 name(float2* address, float2 value) {            \
    return {name(&address->x, value.x), name(&address->y, value.y)};                               \
  }                                                                                                \
  __CULANTRO_OVERRIDABLE __CULANTRO_DEVICE float4 name(float4* address, float4 value) {            \
    return {name(&address->x, value.x), name(&address->y, value.y), name(&address->z, value.z),    \
            name(&address->w, value.w)};                                                           \
  }
__CULANTRO_EACH_SCOPE(__CULANTRO_VECTOR_ADD, atomicAdd, )
// clang-format on

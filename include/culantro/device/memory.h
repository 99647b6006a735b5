// Fences, loads and stores with cache hints, and address spaces.
#pragma once

#include "base.h"

__CULANTRO_DEVICE void __threadfence_block() { __culantro_fence_block(); }
__CULANTRO_DEVICE void __threadfence() { __culantro_fence_device(); }
__CULANTRO_DEVICE void __threadfence_system() { __culantro_fence_device(); }

namespace __culantro {

template <unsigned Bytes>
struct Word;
#define __CULANTRO_WORD(Bytes, Type)                                                               \
  template <>                                                                                      \
  struct Word<Bytes> {                                                                             \
    typedef Type __attribute__((may_alias)) type;                                                  \
  };
__CULANTRO_WORD(1, unsigned char)
__CULANTRO_WORD(2, unsigned short)
__CULANTRO_WORD(4, unsigned)
__CULANTRO_WORD(8, unsigned long long)
#undef __CULANTRO_WORD

/// A value as the widest words that its alignment allows.
template <class Value>
struct Words {
  typedef typename Word<(alignof(Value) < 8 ? alignof(Value) : 8)>::type Unit;
  enum { kCount = sizeof(Value) / sizeof(Unit) };
  Unit units[kCount];
};

template <class Value>
__CULANTRO_DEVICE Value loadVolatile(const Value* address) {
  Words<Value> words;
#pragma unroll
  for (int i = 0; i < Words<Value>::kCount; ++i)
    words.units[i] = ((const volatile typename Words<Value>::Unit*)address)[i];
  return bitCast<Value>(words);
}

template <class Value>
__CULANTRO_DEVICE void storeVolatile(Value* address, Value value) {
  const Words<Value> words = bitCast<Words<Value>>(value);
#pragma unroll
  for (int i = 0; i < Words<Value>::kCount; ++i)
    ((volatile typename Words<Value>::Unit*)address)[i] = words.units[i];
}

} // namespace __culantro

// A hint that only tunes the cache is dropped. One that bypasses a cache is used to see other
// blocks' writes, so it is volatile. The trailing pack ranks these below a user's own template.
#define __CULANTRO_LOAD(name, expression)                                                          \
  template <class Value, class... None>                                                            \
  __CULANTRO_DEVICE Value name(const Value* address, None...) {                                    \
    return expression;                                                                             \
  }
#define __CULANTRO_STORE(name, statement)                                                          \
  template <class Value>                                                                           \
  __CULANTRO_DEVICE void name(Value* address, __culantro::Exactly<Value> value) {                  \
    statement;                                                                                     \
  }
__CULANTRO_LOAD(__ldg, *address)
__CULANTRO_LOAD(__ldca, *address)
__CULANTRO_LOAD(__ldcs, *address)
__CULANTRO_LOAD(__ldlu, *address)
__CULANTRO_LOAD(__ldcg, __culantro::loadVolatile(address))
__CULANTRO_LOAD(__ldcv, __culantro::loadVolatile(address))
__CULANTRO_STORE(__stwb, *address = value)
__CULANTRO_STORE(__stcg, *address = value)
__CULANTRO_STORE(__stcs, *address = value)
__CULANTRO_STORE(__stwt, __culantro::storeVolatile(address, value))
#undef __CULANTRO_LOAD
#undef __CULANTRO_STORE

__CULANTRO_DEVICE unsigned __isShared(const void* pointer) { return __culantro_is_shared(pointer); }
__CULANTRO_DEVICE unsigned __isLocal(const void* pointer) { return __culantro_is_private(pointer); }
// __constant__ variables live in global memory, and count as global. Parameters are private copies.
__CULANTRO_DEVICE unsigned __isConstant(const void*) { return 0; }
__CULANTRO_DEVICE unsigned __isGridConstant(const void*) { return 0; }
/// A block is a cluster of one.
__CULANTRO_DEVICE unsigned __isClusterShared(const void* pointer) { return __isShared(pointer); }
__CULANTRO_DEVICE unsigned __isGlobal(const void* pointer) {
  return !__isShared(pointer) && !__isLocal(pointer);
}

__CULANTRO_DEVICE __SIZE_TYPE__ __cvta_generic_to_shared(const void* pointer) {
  return (unsigned)(__SIZE_TYPE__)pointer;
}
__CULANTRO_DEVICE void* __cvta_shared_to_generic(__SIZE_TYPE__ offset) {
  return __culantro_shared_pointer((unsigned)offset);
}
__CULANTRO_DEVICE unsigned __nvvm_get_smem_pointer(void* pointer) {
  return (unsigned)__cvta_generic_to_shared(pointer);
}

// In the other spaces an address is the generic one.
#define __CULANTRO_CONVERT_ADDRESS(space)                                                          \
  __CULANTRO_DEVICE __SIZE_TYPE__ __cvta_generic_to_##space(const void* pointer) {                 \
    return (__SIZE_TYPE__)pointer;                                                                 \
  }                                                                                                \
  __CULANTRO_DEVICE void* __cvta_##space##_to_generic(__SIZE_TYPE__ address) {                     \
    return (void*)address;                                                                         \
  }
__CULANTRO_CONVERT_ADDRESS(global)
__CULANTRO_CONVERT_ADDRESS(constant)
__CULANTRO_CONVERT_ADDRESS(local)
#undef __CULANTRO_CONVERT_ADDRESS

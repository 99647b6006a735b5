// Shuffles, votes, matches and reductions within a warp.
#pragma once

#include "base.h"

__CULANTRO_DEVICE void __syncwarp(unsigned mask = ~0u) { __culantro_sync_warp(mask); }
__CULANTRO_DEVICE unsigned __activemask() { return __culantro_active_mask(); }

__CULANTRO_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return __culantro_ballot(mask, predicate != 0);
}
__CULANTRO_DEVICE int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
__CULANTRO_DEVICE int __all_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}
__CULANTRO_DEVICE int __uni_sync(unsigned mask, int predicate) {
  const int any = __any_sync(mask, predicate), all = __all_sync(mask, predicate);
  return all || !any;
}

// The forms from before CUDA 9 take the threads that happen to be here.
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE unsigned __ballot(int predicate) {
  return __ballot_sync(__activemask(), predicate);
}
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE int __any(int predicate) {
  return __any_sync(__activemask(), predicate);
}
__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE int __all(int predicate) {
  return __all_sync(__activemask(), predicate);
}

namespace __culantro {

enum Shuffle { kShuffleIndex, kShuffleUp, kShuffleDown, kShuffleXor };

template <Shuffle Kind>
__CULANTRO_DEVICE unsigned shuffleWord(unsigned mask, unsigned word, unsigned operand, int width) {
  const unsigned control = (unsigned)(32 - width) << 8 | (Kind == kShuffleUp ? 0 : 31);
  return Kind == kShuffleIndex  ? __culantro_shuffle_index(mask, word, operand, control)
         : Kind == kShuffleUp   ? __culantro_shuffle_up(mask, word, operand, control)
         : Kind == kShuffleDown ? __culantro_shuffle_down(mask, word, operand, control)
                                : __culantro_shuffle_xor(mask, word, operand, control);
}

/// Shuffles any trivially copyable value, a word at a time.
template <Shuffle Kind, class Value>
__CULANTRO_DEVICE Value shuffle(unsigned mask, Value value, unsigned operand, int width) {
  unsigned words[(sizeof(Value) + 3) / 4] = {};
  __builtin_memcpy(words, (const void*)__builtin_addressof(value), sizeof(Value));
#pragma unroll
  for (unsigned i = 0; i < (sizeof(Value) + 3) / 4; ++i)
    words[i] = shuffleWord<Kind>(mask, words[i], operand, width);
  __builtin_memcpy((void*)__builtin_addressof(value), words, sizeof(Value));
  return value;
}

template <class Value>
__CULANTRO_DEVICE unsigned match(unsigned mask, Value value) {
  unsigned words[2] = {};
  __builtin_memcpy(words, &value, sizeof(Value));
  const unsigned peers = __culantro_match(mask, words[0]);
  return sizeof(Value) > 4 ? peers & __culantro_match(mask, words[1]) : peers;
}

enum Reduction { kAdd, kSignedMin, kSignedMax, kUnsignedMin, kUnsignedMax, kAnd, kOr, kXor };

} // namespace __culantro

#define __CULANTRO_SHUFFLE(name, Kind, Operand, Value)                                             \
  __CULANTRO_OVERRIDABLE __CULANTRO_DEVICE Value name##_sync(unsigned mask, Value value,           \
                                                             Operand operand, int width = 32) {    \
    return __culantro::shuffle<__culantro::Kind>(mask, value, (unsigned)operand, width);           \
  }                                                                                                \
  __CULANTRO_OVERRIDABLE __CULANTRO_DEVICE Value name(Value value, Operand operand,                \
                                                      int width = 32) {                            \
    return __culantro::shuffle<__culantro::Kind>(__activemask(), value, (unsigned)operand, width); \
  }
#define __CULANTRO_SHUFFLES(Value)                                                                 \
  __CULANTRO_SHUFFLE(__shfl, kShuffleIndex, int, Value)                                            \
  __CULANTRO_SHUFFLE(__shfl_up, kShuffleUp, unsigned, Value)                                       \
  __CULANTRO_SHUFFLE(__shfl_down, kShuffleDown, unsigned, Value)                                   \
  __CULANTRO_SHUFFLE(__shfl_xor, kShuffleXor, int, Value)

#define __CULANTRO_WARP_FUNCTIONS(Value)                                                           \
  __CULANTRO_SHUFFLES(Value)                                                                       \
  __CULANTRO_DEVICE unsigned __match_any_sync(unsigned mask, Value value) {                        \
    return __culantro::match(mask, value);                                                         \
  }                                                                                                \
  __CULANTRO_DEVICE unsigned __match_all_sync(unsigned mask, Value value, int* same) {             \
    const unsigned peers = __match_any_sync(mask, value);                                          \
    *same = peers == __ballot_sync(mask, 1);                                                       \
    return *same ? peers : 0;                                                                      \
  }
__CULANTRO_WARP_FUNCTIONS(int)
__CULANTRO_WARP_FUNCTIONS(unsigned)
__CULANTRO_WARP_FUNCTIONS(long)
__CULANTRO_WARP_FUNCTIONS(unsigned long)
__CULANTRO_WARP_FUNCTIONS(long long)
__CULANTRO_WARP_FUNCTIONS(unsigned long long)
__CULANTRO_WARP_FUNCTIONS(float)
__CULANTRO_WARP_FUNCTIONS(double)
#undef __CULANTRO_WARP_FUNCTIONS

#define __CULANTRO_REDUCE(name, Integer, operation)                                                \
  __CULANTRO_OVERRIDABLE __CULANTRO_DEVICE Integer __reduce_##name##_sync(unsigned mask,           \
                                                                          Integer value) {         \
    return (Integer)__culantro_reduce(mask, (unsigned)value, __culantro::operation);               \
  }
__CULANTRO_REDUCE(add, int, kAdd)
__CULANTRO_REDUCE(min, int, kSignedMin)
__CULANTRO_REDUCE(max, int, kSignedMax)
__CULANTRO_REDUCE(add, unsigned, kAdd)
__CULANTRO_REDUCE(min, unsigned, kUnsignedMin)
__CULANTRO_REDUCE(max, unsigned, kUnsignedMax)
__CULANTRO_REDUCE(and, unsigned, kAnd)
__CULANTRO_REDUCE(or, unsigned, kOr)
__CULANTRO_REDUCE(xor, unsigned, kXor)
#undef __CULANTRO_REDUCE

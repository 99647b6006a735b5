// Reductions and scans over a group. Every lane takes the same steps, whatever the group's size,
// so that a kernel which uses them can still run in lockstep.
#pragma once

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __CULANTRO_GROUP_OPERATION(name, expression)                                               \
  template <class Value>                                                                           \
  struct name {                                                                                    \
    __CULANTRO_DEVICE Value operator()(Value x, Value y) const { return expression; }              \
  };
__CULANTRO_GROUP_OPERATION(plus, x + y)
__CULANTRO_GROUP_OPERATION(less, y < x ? y : x)
__CULANTRO_GROUP_OPERATION(greater, x < y ? y : x)
__CULANTRO_GROUP_OPERATION(bit_and, (x & y))
__CULANTRO_GROUP_OPERATION(bit_or, x | y)
__CULANTRO_GROUP_OPERATION(bit_xor, x ^ y)
#undef __CULANTRO_GROUP_OPERATION

} // namespace cooperative_groups

namespace __culantro {

template <class Value, class Operation>
using Combined = __decay(decltype((*(__remove_reference_t(Operation)*)nullptr)(*(Value*)nullptr,
                                                                               *(Value*)nullptr)));

template <unsigned MaxSize, class Group, class Value, class Operation>
__CULANTRO_DEVICE Value scanLanes(const Group& group, Value value, Operation& operation,
                                  bool inclusive = true) {
#pragma unroll
  for (unsigned delta = 1; delta < MaxSize; delta *= 2) {
    Value before = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta) value = operation(before, value);
  }
  if (inclusive) return value;
  const Value before = group.shfl_up(value, 1);
  return group.thread_rank() == 0 ? bitCast<Value>(Words<Value>()) : before;
}

template <class Value, class Operation>
__CULANTRO_DEVICE Value scan(const cooperative_groups::coalesced_group& group, Value value,
                             Operation& operation, bool inclusive) {
  return scanLanes<32>(group, value, operation, inclusive);
}

template <unsigned Size, class Value, class Operation>
__CULANTRO_DEVICE Value scan(const SizedTile<Size, true>& tile, Value value, Operation& operation,
                             bool inclusive) {
  return scanLanes<Size>(tile, value, operation, inclusive);
}

template <unsigned Size, class Value, class Operation>
__CULANTRO_DEVICE Value scan(const SizedTile<Size, false>& tile, Value value, Operation& operation,
                             bool inclusive) {
  const auto warp = cooperative_groups::tiled_partition<32>(tile);
  const unsigned index = warp.meta_group_rank();
  value = scanLanes<32>(warp, value, operation);
  Value earlier = tile.__foldWarps(value, 31, 0, index ? index - 1 : 0, operation);
  if (index != 0) value = operation(earlier, value);
  if (inclusive) return value;
  const Value before = warp.shfl_up(value, 1);
  return warp.thread_rank() != 0 ? before : index != 0 ? earlier : bitCast<Value>(Words<Value>());
}

template <class Value, class Operation>
__CULANTRO_DEVICE Value reduce(const cooperative_groups::coalesced_group& group, Value value,
                               Operation& operation) {
  return group.shfl(scanLanes<32>(group, value, operation), group.size() - 1);
}

template <unsigned Size, class Value, class Operation>
__CULANTRO_DEVICE Value reduce(const SizedTile<Size, true>& tile, Value value,
                               Operation& operation) {
#pragma unroll
  for (unsigned partner = Size / 2; partner != 0; partner /= 2) {
    Value other = tile.shfl_xor(value, partner);
    value = operation(value, other);
  }
  return value;
}

template <unsigned Size, class Value, class Operation>
__CULANTRO_DEVICE Value reduce(const SizedTile<Size, false>& tile, Value value,
                               Operation& operation) {
  value = __culantro::reduce(cooperative_groups::tiled_partition<32>(tile), value, operation);
  return tile.__foldWarps(value, 0, 0, Size / 32 - 1, operation);
}

} // namespace __culantro

namespace cooperative_groups {

template <class Group, class Value, class Operation>
__CULANTRO_DEVICE __culantro::Combined<Value, Operation> reduce(const Group& group, Value value,
                                                                Operation operation) {
  return __culantro::reduce(group, (__culantro::Combined<Value, Operation>)value, operation);
}

// A whole warp's sum, minimum or maximum of 32-bit integers is one operation.
#define __CULANTRO_WARP_REDUCE(Operation, Integer, name)                                           \
  template <class Parent>                                                                          \
  __CULANTRO_DEVICE Integer reduce(const thread_block_tile<32, Parent>&, Integer value,            \
                                   Operation<Integer>) {                                           \
    return __reduce_##name##_sync(~0u, value);                                                     \
  }
__CULANTRO_WARP_REDUCE(plus, int, add)
__CULANTRO_WARP_REDUCE(less, int, min)
__CULANTRO_WARP_REDUCE(greater, int, max)
__CULANTRO_WARP_REDUCE(plus, unsigned, add)
__CULANTRO_WARP_REDUCE(less, unsigned, min)
__CULANTRO_WARP_REDUCE(greater, unsigned, max)
#undef __CULANTRO_WARP_REDUCE

#define __CULANTRO_SCAN(name, inclusive)                                                           \
  template <class Group, class Value, class Operation = plus<Value>>                               \
  __CULANTRO_DEVICE __culantro::Combined<Value, Operation> name(const Group& group, Value value,   \
                                                                Operation operation = {}) {        \
    return __culantro::scan(group, (__culantro::Combined<Value, Operation>)value, operation,       \
                            inclusive);                                                            \
  }
__CULANTRO_SCAN(inclusive_scan, true)
__CULANTRO_SCAN(exclusive_scan, false)
#undef __CULANTRO_SCAN

} // namespace cooperative_groups

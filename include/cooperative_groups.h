// Cooperative groups: handles for sets of threads that synchronise and exchange values.
#pragma once
#define _COOPERATIVE_GROUPS_H_

#if defined(__CUDACC__)
#include "culantro/device/tiles.h"

namespace cooperative_groups {

/// Tiles of several warps declare their own shared memory, so this needs to hold nothing.
template <unsigned MaxBlockSize = 1024, unsigned = 0>
struct block_tile_memory {};

__CULANTRO_DEVICE grid_group this_grid() { return {}; }
__CULANTRO_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned First, unsigned Second>
__CULANTRO_DEVICE thread_block this_thread_block(block_tile_memory<First, Second>&) {
  return {};
}
__CULANTRO_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent>
__CULANTRO_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  static_assert(!__is_same(Parent, coalesced_group) && !__is_same(Parent, grid_group),
                "only a block or a tile splits into tiles of a fixed size");
  return thread_block_tile<Size, Parent>(parent);
}
__CULANTRO_DEVICE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  return {parent, size};
}
__CULANTRO_DEVICE thread_block_tile<1, void> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

template <class Group, class Label>
__CULANTRO_DEVICE coalesced_group labeled_partition(const Group& parent, Label label) {
  const unsigned lanes = __culantro::match(parent.__lanes(), label);
  const unsigned belowLeader = (lanes - 1) & ~lanes;
  const unsigned leaders =
      __ballot_sync(parent.__lanes(), belowLeader == __culantro::lanesBelow(__culantro_lane()));
  return coalesced_group(lanes, (unsigned)__popc(leaders & belowLeader), (unsigned)__popc(leaders));
}

template <class Group>
__CULANTRO_DEVICE coalesced_group binary_partition(const Group& parent, bool predicate) {
  const unsigned chosen = __ballot_sync(parent.__lanes(), predicate);
  const bool split = chosen != 0 && chosen != parent.__lanes();
  return coalesced_group(predicate ? chosen : parent.__lanes() ^ chosen, split && predicate,
                         1 + split);
}

template <class Group>
__CULANTRO_DEVICE void sync(const Group& group) {
  group.sync();
}
template <class Group>
__CULANTRO_DEVICE void synchronize(const Group& group) {
  group.sync();
}
template <class Group>
__CULANTRO_DEVICE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
__CULANTRO_DEVICE auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
__CULANTRO_DEVICE void invoke_one(const Group& group, Function&& function,
                                  Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}
template <class Group, class Function, class... Arguments>
__CULANTRO_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function,
                                            Arguments&&... arguments)
    -> __decay(decltype(function(static_cast<Arguments&&>(arguments)...))) {
  typedef __decay(decltype(function(static_cast<Arguments&&>(arguments)...))) Result;
  __culantro::Words<Result> words = {};
  if (group.thread_rank() == 0)
    words = __culantro::bitCast<__culantro::Words<Result>>(
        function(static_cast<Arguments&&>(arguments)...));
  return __culantro::bitCast<Result>(group.shfl(words, 0));
}

/// Where CUDA 11 kept the larger tiles.
namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

} // namespace cooperative_groups
#endif

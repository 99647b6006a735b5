// The groups of cooperative_groups.h that are a grid, a block or any set of a warp's lanes.
#pragma once

#include "atomics.h"
#include "integer_intrinsics.h"
#include "memory.h"
#include "threads.h"
#include "warp.h"

namespace __culantro {

__CULANTRO_DEVICE unsigned lanesBelow(unsigned lane) { return (1u << lane) - 1; }

/// The lanes of this thread's tile, for a power of two up to 32.
__CULANTRO_DEVICE unsigned tileLanes(unsigned size) {
  return size == 32 ? ~0u : lanesBelow(size) << (__culantro_lane() & (0 - size));
}

/// Joins a barrier of `parties` whose counter only rises, and returns the count that opens it.
/// The first party pads each round to a power of two, so that rounds survive the counter's wrap.
__CULANTRO_DEVICE unsigned arrive(unsigned* counter, unsigned parties, bool first) {
  const unsigned round = 1u << (32 - __clz((int)parties - 1));
  return (atomicAdd(counter, first ? round - parties + 1 : 1) & (0 - round)) + round;
}
__CULANTRO_DEVICE bool hasReached(unsigned* counter, unsigned target) {
  return (int)(__atomic_load_n(counter, __ATOMIC_RELAXED) - target) >= 0;
}

/// OpenCL has no barrier for part of a work-group, so warps wait on a counter in shared memory.
/// Their number is a power of two.
__CULANTRO_DEVICE void syncWarps(unsigned* counter, unsigned warps) {
  __threadfence_block();
  // The first vote gathers the warp and the later ones poll: one meeting place keeps kernels small.
  const bool leader = __culantro_lane() == 0;
  bool arrived = false;
  unsigned target = 0;
  while (__any_sync(~0u, leader && !(arrived && hasReached(counter, target)))) {
    if (leader && !arrived) target = arrive(counter, warps, false);
    arrived = true;
  }
  __threadfence_block();
}

__CULANTRO_DEVICE unsigned long long gridBlocks() {
  return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
}

__CULANTRO_DEVICE unsigned arriveAtGrid() {
  unsigned* counter = (unsigned*)__culantro_grid_barrier();
  if (!counter) __trap();
  __threadfence();
  __syncthreads();
  const bool first = (blockIdx.x | blockIdx.y | blockIdx.z) == 0;
  return threadRank() == 0 ? arrive(counter, (unsigned)gridBlocks(), first) : 0;
}
__CULANTRO_DEVICE void waitForGrid(unsigned target) {
  while (threadRank() == 0 && !hasReached((unsigned*)__culantro_grid_barrier(), target)) {
  }
  __threadfence();
  __syncthreads();
}

} // namespace __culantro

namespace cooperative_groups {

class coalesced_group;

/// Any group. Once inlined, its kind is almost always a constant.
class thread_group {
public:
  __CULANTRO_DEVICE unsigned long long size() const { return size_; }
  __CULANTRO_DEVICE unsigned long long num_threads() const { return size_; }
  __CULANTRO_DEVICE unsigned long long thread_rank() const { return rank_; }
  __CULANTRO_DEVICE void sync() const {
    if (kind_ == kLanes) __syncwarp(lanes_);
    if (kind_ == kWarps) __culantro::syncWarps(counter_, (unsigned)size_ / 32);
    if (kind_ == kBlock) __syncthreads();
    if (kind_ == kGrid) __culantro::waitForGrid(__culantro::arriveAtGrid());
  }

protected:
  enum Kind { kLanes, kWarps, kBlock, kGrid };

  __CULANTRO_DEVICE thread_group(Kind kind, unsigned long long size, unsigned long long rank,
                                 unsigned lanes = ~0u)
      : kind_(kind), lanes_(lanes), size_(size), rank_(rank) {}

  Kind kind_;
  /// The group's threads in this thread's warp.
  unsigned lanes_;
  unsigned long long size_, rank_;
  /// The group's place among those that its parent was split into.
  unsigned metaRank_ = 0, metaSize_ = 1;
  unsigned* counter_ = nullptr;

  friend class coalesced_group;
};

class grid_group : public thread_group {
public:
  typedef unsigned arrival_token;

  __CULANTRO_DEVICE grid_group() : thread_group(kGrid, num_threads(), thread_rank()) {}

  __CULANTRO_DEVICE bool is_valid() const { return __culantro_grid_barrier() != 0; }
  __CULANTRO_DEVICE arrival_token barrier_arrive() const { return __culantro::arriveAtGrid(); }
  __CULANTRO_DEVICE void barrier_wait(arrival_token&& token) const {
    __culantro::waitForGrid(token);
  }
  __CULANTRO_DEVICE void sync() const { barrier_wait(barrier_arrive()); }

  static __CULANTRO_DEVICE unsigned long long num_blocks() { return __culantro::gridBlocks(); }
  static __CULANTRO_DEVICE unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __CULANTRO_DEVICE unsigned long long num_threads() {
    return num_blocks() * __culantro::blockThreads();
  }
  static __CULANTRO_DEVICE unsigned long long size() { return num_threads(); }
  static __CULANTRO_DEVICE unsigned long long thread_rank() {
    return block_rank() * __culantro::blockThreads() + __culantro::threadRank();
  }
  static __CULANTRO_DEVICE dim3 dim_blocks() { return gridDim; }
  static __CULANTRO_DEVICE dim3 group_dim() { return gridDim; }
  static __CULANTRO_DEVICE dim3 block_index() { return blockIdx; }
  static __CULANTRO_DEVICE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static __CULANTRO_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

class thread_block : public thread_group {
public:
  struct arrival_token {};

  __CULANTRO_DEVICE thread_block() : thread_group(kBlock, num_threads(), thread_rank()) {}

  static __CULANTRO_DEVICE void sync() { __syncthreads(); }
  __CULANTRO_DEVICE arrival_token barrier_arrive() const { return {}; }
  __CULANTRO_DEVICE void barrier_wait(arrival_token&&) const { sync(); }

  static __CULANTRO_DEVICE unsigned num_threads() { return __culantro::blockThreads(); }
  static __CULANTRO_DEVICE unsigned size() { return num_threads(); }
  static __CULANTRO_DEVICE unsigned thread_rank() { return __culantro::threadRank(); }
  static __CULANTRO_DEVICE dim3 group_index() { return blockIdx; }
  static __CULANTRO_DEVICE dim3 thread_index() { return threadIdx; }
  static __CULANTRO_DEVICE dim3 dim_threads() { return blockDim; }
  static __CULANTRO_DEVICE dim3 group_dim() { return blockDim; }
};

/// Any set of a warp's lanes, ranked in lane order.
class coalesced_group : public thread_group {
public:
  __CULANTRO_DEVICE explicit coalesced_group(unsigned lanes, unsigned metaRank = 0,
                                             unsigned metaSize = 1)
      : thread_group(kLanes, (unsigned)__popc(lanes),
                     (unsigned)__popc(lanes & __culantro::lanesBelow(__culantro_lane())), lanes) {
    metaRank_ = metaRank;
    metaSize_ = metaSize;
  }

  /// The tile of up to `size` consecutive ranks of `parent` that holds this thread.
  __CULANTRO_DEVICE coalesced_group(const thread_group& parent, unsigned size)
      : coalesced_group(tileOf(parent, size), (unsigned)(parent.rank_ / size),
                        (unsigned)((parent.size_ + size - 1) / size)) {}

  __CULANTRO_DEVICE void sync() const { __syncwarp(lanes_); }
  __CULANTRO_DEVICE unsigned num_threads() const { return (unsigned)size_; }
  __CULANTRO_DEVICE unsigned size() const { return (unsigned)size_; }
  __CULANTRO_DEVICE unsigned thread_rank() const { return (unsigned)rank_; }
  __CULANTRO_DEVICE unsigned meta_group_rank() const { return metaRank_; }
  __CULANTRO_DEVICE unsigned meta_group_size() const { return metaSize_; }
  __CULANTRO_DEVICE unsigned __lanes() const { return lanes_; }

  template <class Value>
  __CULANTRO_DEVICE Value shfl(Value value, unsigned rank) const {
    const unsigned lane = __culantro::nthSetBit(lanes_, rank < size() ? rank : rank % size());
    return __culantro::shuffle<__culantro::kShuffleIndex>(lanes_, value, lane, 32);
  }
  template <class Value>
  __CULANTRO_DEVICE Value shfl_up(Value value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class Value>
  __CULANTRO_DEVICE Value shfl_down(Value value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __CULANTRO_DEVICE int any(int predicate) const { return __any_sync(lanes_, predicate); }
  __CULANTRO_DEVICE int all(int predicate) const { return __all_sync(lanes_, predicate); }
  __CULANTRO_DEVICE unsigned ballot(int predicate) const {
    return ranksOf(__ballot_sync(lanes_, predicate));
  }
  template <class Value>
  __CULANTRO_DEVICE unsigned match_any(Value value) const {
    return ranksOf(__match_any_sync(lanes_, value));
  }
  template <class Value>
  __CULANTRO_DEVICE unsigned match_all(Value value, int& same) const {
    return ranksOf(__match_all_sync(lanes_, value, &same));
  }

private:
  __CULANTRO_DEVICE unsigned ranksOf(unsigned lanes) const {
    unsigned ranks = 0;
    for (; lanes != 0; lanes &= lanes - 1) ranks |= 1u << __popc(lanes_ & (lanes - 1) & ~lanes);
    return ranks;
  }

  static __CULANTRO_DEVICE unsigned tileOf(const thread_group& parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0) __builtin_trap();
    if (parent.kind_ != kLanes) {
      const unsigned existing = __culantro::blockThreads() - (__culantro::threadRank() & ~31u);
      return __culantro::tileLanes(size) & (existing < 32 ? __culantro::lanesBelow(existing) : ~0u);
    }
    const unsigned first = (unsigned)parent.rank_ & (0 - size);
    const unsigned last = min(first + size, (unsigned)parent.size_) - 1;
    return parent.lanes_ & ~__culantro::lanesBelow(__culantro::nthSetBit(parent.lanes_, first)) &
           ~0u >> (31 - __culantro::nthSetBit(parent.lanes_, last));
  }
};

} // namespace cooperative_groups

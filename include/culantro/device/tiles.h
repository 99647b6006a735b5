// The groups of cooperative_groups.h whose size is a template argument.
#pragma once

#include "groups.h"

namespace __culantro {

/// What every tile has.
template <unsigned Size>
class Tile : public cooperative_groups::thread_group {
  static_assert(Size != 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "a tile's size is a power of two up to 1024");

public:
  static __CULANTRO_HOST_DEVICE constexpr unsigned num_threads() { return Size; }
  static __CULANTRO_HOST_DEVICE constexpr unsigned size() { return Size; }
  static __CULANTRO_DEVICE unsigned thread_rank() { return threadRank() & (Size - 1); }
  __CULANTRO_DEVICE unsigned meta_group_rank() const { return metaRank_; }
  __CULANTRO_DEVICE unsigned meta_group_size() const { return metaSize_; }
  static __CULANTRO_DEVICE unsigned __lanes() { return tileLanes(Size < 32 ? Size : 32); }

protected:
  template <class Parent>
  __CULANTRO_DEVICE explicit Tile(const Parent& parent)
      : thread_group(Size <= 32 ? kLanes : kWarps, Size, thread_rank(), __lanes()) {
    metaRank_ = (unsigned)(parent.thread_rank() / Size);
    metaSize_ = (unsigned)((parent.size() + Size - 1) / Size);
  }
};

template <unsigned Size, bool WithinWarp = Size <= 32>
class SizedTile : public Tile<Size> {
public:
  using Tile<Size>::__lanes;

  static __CULANTRO_DEVICE void sync() { __syncwarp(__lanes()); }

#define __CULANTRO_TILE_SHUFFLE(name, Kind)                                                        \
  template <class Value>                                                                           \
  __CULANTRO_DEVICE Value name(Value value, unsigned operand) const {                              \
    return shuffle<Kind>(__lanes(), value, operand, Size);                                         \
  }
  __CULANTRO_TILE_SHUFFLE(shfl, kShuffleIndex)
  __CULANTRO_TILE_SHUFFLE(shfl_up, kShuffleUp)
  __CULANTRO_TILE_SHUFFLE(shfl_down, kShuffleDown)
  __CULANTRO_TILE_SHUFFLE(shfl_xor, kShuffleXor)
#undef __CULANTRO_TILE_SHUFFLE

  __CULANTRO_DEVICE int any(int predicate) const { return __any_sync(__lanes(), predicate); }
  __CULANTRO_DEVICE int all(int predicate) const { return __all_sync(__lanes(), predicate); }
  __CULANTRO_DEVICE unsigned ballot(int predicate) const {
    return __ballot_sync(__lanes(), predicate) >> firstLane();
  }
  template <class Value>
  __CULANTRO_DEVICE unsigned match_any(Value value) const {
    return __match_any_sync(__lanes(), value) >> firstLane();
  }
  template <class Value>
  __CULANTRO_DEVICE unsigned match_all(Value value, int& same) const {
    return __match_all_sync(__lanes(), value, &same) >> firstLane();
  }

protected:
  template <class Parent>
  __CULANTRO_DEVICE explicit SizedTile(const Parent& parent) : Tile<Size>(parent) {}

private:
  static __CULANTRO_DEVICE unsigned firstLane() { return __culantro_lane() & (32 - Size); }
};

/// A tile of several warps, which meet in shared memory.
template <unsigned Size>
class SizedTile<Size, false> : public Tile<Size> {
public:
  __CULANTRO_DEVICE void sync() const { syncWarps(counter(), Size / 32); }

  /// Folds the values that the lanes numbered `lane` of warps `first` to `last` hold.
  template <class Value, class Operation>
  __CULANTRO_DEVICE Value __foldWarps(Value value, unsigned lane, unsigned first, unsigned last,
                                      Operation operation) const {
    __shared__ Words<Value> slots[32];
    if (__culantro_lane() == lane) slots[threadRank() / 32] = bitCast<Words<Value>>(value);
    sync();
    const Words<Value>* own = slots + (threadRank() & (0 - Size)) / 32;
    Value result = bitCast<Value>(own[first]);
    for (unsigned warp = first + 1; warp <= last; ++warp)
      result = operation(result, bitCast<Value>(own[warp]));
    sync();
    return result;
  }

  /// Every thread must name the same rank.
  template <class Value>
  __CULANTRO_DEVICE Value shfl(Value value, unsigned rank) const {
    const unsigned warp = rank % Size / 32;
    return __foldWarps(value, rank % 32, warp, warp, [](Value x, Value) { return x; });
  }
  __CULANTRO_DEVICE int any(int predicate) const {
    return __foldWarps(__any_sync(~0u, predicate), 0, 0, Size / 32 - 1,
                       [](int x, int y) { return x | y; });
  }
  __CULANTRO_DEVICE int all(int predicate) const { return !any(!predicate); }

protected:
  template <class Parent>
  __CULANTRO_DEVICE explicit SizedTile(const Parent& parent) : Tile<Size>(parent) {
    this->counter_ = counter();
    if (isSame((const Parent*)nullptr)) return;
    // An earlier tile of this size may still be waiting on the counter.
    parent.sync();
    if (this->thread_rank() == 0) *counter() = 0;
    parent.sync();
  }

private:
  static __CULANTRO_DEVICE bool isSame(const SizedTile*) { return true; }
  static __CULANTRO_DEVICE bool isSame(const void*) { return false; }

  static __CULANTRO_DEVICE unsigned* counter() {
    __shared__ unsigned counters[1024 / Size];
    return counters + threadRank() / Size;
  }
};

} // namespace __culantro

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public __culantro::SizedTile<Size> {
protected:
  template <class Parent>
  __CULANTRO_DEVICE thread_block_tile(const Parent& parent, int)
      : __culantro::SizedTile<Size>(parent) {}
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
public:
  __CULANTRO_DEVICE explicit thread_block_tile(const Parent& parent)
      : thread_block_tile<Size, void>(parent, 0) {}
};

} // namespace cooperative_groups

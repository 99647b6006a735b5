// How kernels find, read and write elements. T is float for all types but double.
#pragma once

#include "indexing.h"
#include "runtime/blas/kernels/numbers.cuh"

namespace culantro::dnn {

using blas::lesser;

template <class T>
DEVICE T get(const Operand& operand, unsigned offset) {
  return blas::load<T>(operand.data, offset, operand.type);
}

template <class T>
DEVICE void put(const Operand& operand, unsigned offset, T value) {
  blas::store(operand.data, offset, operand.type, value);
}

template <class T>
DEVICE void put(const Operand& operand, unsigned offset, T value, const Blend& blend) {
  value *= blend.alpha.as<T>();
  if (blend.beta.as<T>() != 0) value += blend.beta.as<T>() * get<T>(operand, offset);
  put(operand, offset, value);
}

template <class T>
DEVICE T rectified(T x, bool propagateNans) {
  return x > 0 || (propagateNans && x != x) ? x : 0;
}

DEVICE unsigned threadIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

struct Offsets {
  unsigned of[Space::kOperands];

  DEVICE void add(const unsigned (&strides)[Space::kOperands], unsigned times) {
#pragma unroll
    for (int operand = 0; operand < Space::kOperands; operand++)
      of[operand] += times * strides[operand];
  }
};

DEVICE Offsets locate(const Space& space, unsigned index, Offsets offsets = {}) {
#pragma unroll
  for (int level = 0; level < Space::kMaxRank; level++) {
    if (level >= space.rank) break;
    offsets.add(space.strides[level], space.extents[level].peel(index));
  }
  return offsets;
}

/// The indices begin, begin + step and so on, below end.
struct Range {
  unsigned begin, end, step;
};

/// Calls visit(offsets) for each index. It divides only when the innermost dimension wraps.
template <class Visit>
DEVICE void walk(const Space& space, Range range, const Offsets& origin, Visit visit) {
  const Divisor& inner = space.extents[0];
  unsigned index = range.begin;
#pragma unroll 1
  while (index < range.end) {
    Offsets offsets = locate(space, index, origin);
    const unsigned stop = lesser(range.end, (inner.quotient(index) + 1) * inner.value);
#pragma unroll 1
    do {
      visit(offsets);
      offsets.add(space.strides[0], range.step);
      index += range.step;
    } while (index < stop);
  }
}

struct Point {
  int at[kDimensions];

  DEVICE unsigned offset(const Strides& strides) const {
    unsigned sum = 0;
#pragma unroll
    for (int d = 0; d < kDimensions; d++) sum += unsigned(at[d]) * unsigned(strides.at[d]);
    return sum;
  }
};

DEVICE Point locate(const Box& box, unsigned index) {
  Point point;
  if (box.channelsLast) point.at[Channel] = box.extents[Channel].peel(index);
#pragma unroll
  for (int d = Width; d >= Depth; d--) point.at[d] = box.extents[d].peel(index);
  if (!box.channelsLast) point.at[Channel] = box.extents[Channel].peel(index);
  point.at[Batch] = index;
  return point;
}

/// The points from `low` up to `high`, of one image.
struct Region {
  Point low, high;

  DEVICE int volume() const {
    int product = 1;
#pragma unroll
    for (int d = Channel; d < kDimensions; d++) product *= max(high.at[d] - low.at[d], 0);
    return product;
  }

  /// Visits them in order. Those of the dimensions before `First` are taken to be one.
  template <Dimension First = Depth, class Visit>
  DEVICE void forEach(Visit visit) const {
    Point point = low;
    forEachFrom<First>(point, visit);
  }

private:
  template <int D, class Visit>
  DEVICE void forEachFrom(Point& point, Visit& visit) const {
    if constexpr (D == kDimensions)
      visit(point);
    else
#pragma unroll 1
      for (point.at[D] = low.at[D]; point.at[D] < high.at[D]; point.at[D]++)
        forEachFrom<D + 1>(point, visit);
  }
};

/// This thread's place in its team. A thread without a line has an empty range.
class Team {
public:
  unsigned line, split;
  Range range;

  DEVICE explicit Team(const Teams& teams) {
    const unsigned lanes = 1u << teams.laneShift, perBlock = blockDim.x >> teams.laneShift;
    lane_ = teams.linesFirst ? threadIdx.x / perBlock : threadIdx.x & (lanes - 1);
    laneStride_ = teams.linesFirst ? perBlock : 1;
    const unsigned slot =
        teams.linesFirst ? threadIdx.x & (perBlock - 1) : threadIdx.x >> teams.laneShift;
    line = blockIdx.x / teams.splits * perBlock + slot;
    split = blockIdx.x % teams.splits;
    exists_ = line < teams.lines;
    const unsigned begin = split * teams.splitLength;
    range = {begin + lane_, exists_ ? lesser(begin + teams.splitLength, teams.length) : 0, lanes};
  }

  /// True for one thread of each line's team.
  DEVICE bool leads() const { return exists_ && lane_ == 0; }

  /// Gives every lane the merged states of all, in a fixed order. The whole block must call it.
  template <class State, class Merge>
  DEVICE State merged(State state, Merge merge) const {
    __shared__ State states[kThreads];
    states[threadIdx.x] = state;
    __syncthreads();
    for (unsigned half = range.step / 2; half > 0; half /= 2) {
      if (lane_ < half)
        states[threadIdx.x] = merge(states[threadIdx.x], states[threadIdx.x + half * laneStride_]);
      __syncthreads();
    }
    state = states[threadIdx.x - lane_ * laneStride_];
    __syncthreads();
    return state;
  }

  template <class T>
  DEVICE T sum(T value) const {
    return merged(value, [](T a, T b) { return a + b; });
  }

private:
  unsigned lane_, laneStride_;
  bool exists_;
};

} // namespace culantro::dnn

/// A kernel in each precision, named as blas::KernelFamily expects.
#define REAL_KERNELS(function, Arguments)                                                          \
  KERNEL(function##S, kThreads, Arguments, function<float>)                                        \
  KERNEL(function##D, kThreads, Arguments, function<double>)

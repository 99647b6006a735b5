// How kernels find an entry of a sparse matrix.
#pragma once

#include "arguments.h"
#include "runtime/blas/kernels/numbers.cuh"

namespace culantro::sparse {

using blas::conjugated;
using blas::lesser;
using blas::multiplyAdd;
using blas::read;
using blas::readRows;
using blas::Steps;
using blas::valueOf;
using blas::write;

DEVICE Index threadIndex() { return Index{blockIdx.x} * kThreads + threadIdx.x; }

DEVICE Index get(const Integers& array, Index at) {
  if (array.bytes == 4) return static_cast<const int*>(array.data)[at] - array.base;
  if (array.bytes == 8) return static_cast<const Index*>(array.data)[at] - array.base;
  return at * array.step;
}

/// Several at once, from `offset` on. The width is tested once, so that the loads overlap.
template <int Count>
DEVICE void getEach(Index (&values)[Count], const Integers& array, const Index (&at)[Count],
                    Index offset) {
  const auto getAs = [&](auto* data) {
#pragma unroll
    for (int i = 0; i < Count; i++) values[i] = data[offset + at[i]] - array.base;
  };
  if (array.bytes == 4)
    getAs(static_cast<const int*>(array.data));
  else
    getAs(static_cast<const Index*>(array.data));
}

DEVICE void set(const Integers& array, Index at, Index value) {
  if (array.bytes == 4) static_cast<int*>(array.data)[at] = value + array.base;
  if (array.bytes == 8) static_cast<Index*>(array.data)[at] = value + array.base;
}

/// The first i below `count` for which `holds` is false, where it holds up to some point.
template <class Predicate>
DEVICE Index partitionPoint(Index count, Predicate holds) {
  Index low = 0;
  while (low < count) {
    const Index middle = (low + count) / 2;
    if (holds(middle))
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

DEVICE Index startOf(const Sparse& sparse, Index line, Index batch = 0) {
  return get(sparse.lines, line + batch * sparse.lineBatchStride);
}

DEVICE Index lineOf(const Sparse& sparse, Index entry, Index batch = 0) {
  if (!sparse.compressed) return get(sparse.lines, entry + batch * sparse.lineBatchStride);
  return partitionPoint(sparse.lineCount - 1,
                        [&](Index line) { return startOf(sparse, line + 1, batch) <= entry; });
}

DEVICE Index placeOf(const Sparse& sparse, Index entry, Index batch = 0) {
  return get(sparse.places, entry + batch * sparse.values.batchStride);
}

} // namespace culantro::sparse

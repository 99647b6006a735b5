// What all the implicit GEMM kernels share: from an index to offsets, and from a sum to the result.
#pragma once

#include "convolution_arguments.h"
#include "indexing.cuh"

namespace culantro::dnn {

struct Margins {
  unsigned low, high;
};

DEVICE Margins marginsAt(const MarginRule& rule, int coordinate) {
  const auto margin = [&](int distance) {
    return lesser(rule.divisor.quotient(max(distance, 0)), rule.cap);
  };
  return {margin(rule.low - coordinate * rule.step), margin(rule.high + coordinate * rule.step)};
}

/// What a row or a k contributes.
struct Entry {
  unsigned image, margins, other;
};

/// An index beyond the end stands for the last, so that its offsets can be read.
DEVICE Entry entryAt(const Contraction& contraction, const Axis& axis, unsigned index) {
  const Point point = locate(axis.box, lesser(index, axis.box.count - 1));
  Entry entry{point.offset(axis.image), 0, point.offset(axis.other)};
#pragma unroll
  for (int d = 0; d < kSpatial; d++) {
    if (contraction.guards[d] == 0) continue;
    const Margins margins = marginsAt(axis.margins[d], point.at[Depth + d]);
    entry.margins |= margins.low << contraction.marginShifts[d][0] |
                     margins.high << contraction.marginShifts[d][1];
  }
  return entry;
}

DEVICE unsigned offsetOf(const Placement& place, unsigned group, unsigned column = 0) {
  return place.origin + group * place.groupStride + column * place.columnStride;
}

/// The tile of the result that this block computes, and over which range of k.
struct Assignment {
  unsigned row, column, group, resultGroup, begin, length;
};

DEVICE Assignment assignment(const Contraction& contraction, int rows, int columns) {
  const Teams& teams = contraction.teams;
  const unsigned rest = blockIdx.x / contraction.columnTiles;
  Assignment work;
  work.column = blockIdx.x % contraction.columnTiles * columns;
  work.row = rest % contraction.rowTiles * rows;
  work.resultGroup = rest / contraction.rowTiles;
  work.group = work.resultGroup / teams.splits;
  work.begin = work.resultGroup % teams.splits * teams.splitLength;
  work.length = lesser(teams.splitLength, contraction.depth.box.count - work.begin);
  return work;
}

/// Whether the epilogue only scales, into a result of the type T.
template <class T>
DEVICE bool onlyScales(const Epilogue& epilogue) {
  return epilogue.blend.beta.as<T>() == 0 && !epilogue.bias.data && !epilogue.rectify &&
         (sizeof(T) == sizeof(double) || epilogue.result.type == CUDA_R_32F);
}

template <class T>
DEVICE void emit(const Epilogue& epilogue, unsigned offset, unsigned channel, T sum) {
  const T beta = epilogue.blend.beta.as<T>();
  T value = epilogue.blend.alpha.as<T>() * sum;
  if (beta != 0) value += beta * get<T>(epilogue.prior, offset);
  if (epilogue.bias.data) value += get<T>(epilogue.bias, channel * epilogue.biasStride);
  if (epilogue.rectify) value = rectified(value, epilogue.propagateNans);
  put(epilogue.result, offset, value);
}

} // namespace culantro::dnn

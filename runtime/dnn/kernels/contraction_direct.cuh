// The kernels that compute each element of the result on its own: for depthwise convolutions, whose
// products have too few columns to share anything, and to add up the pieces of a split product.
#pragma once

#include "contraction.cuh"

namespace culantro::dnn {

struct Element {
  unsigned row, column, group;
  Point point; ///< Of the row.
};

/// The result's elements, numbered along its contiguous side.
DEVICE Element elementAt(const Contraction& contraction, unsigned index, bool alongColumns) {
  const unsigned rows = contraction.rows.box.count;
  const unsigned minor = alongColumns ? contraction.columns.value * contraction.groups : rows;
  Element element;
  element.row = alongColumns ? index / minor : index % minor;
  element.group = alongColumns ? index % minor : index / minor;
  element.column = contraction.columns.peel(element.group);
  element.point = locate(contraction.rows.box, element.row);
  return element;
}

template <class T>
DEVICE void emit(const Contraction& contraction, const Element& element, unsigned resultGroup,
                 T sum) {
  const unsigned offset = offsetOf(contraction.resultPlace, resultGroup, element.column) +
                          element.point.offset(contraction.rows.other);
  emit(contraction.epilogue, offset, element.group * contraction.columns.value + element.column,
       sum);
}

/// The products of one element of the result.
template <class T>
class Terms {
public:
  DEVICE Terms(const Contraction& contraction, const Element& element)
      : contraction_(contraction), image_(offsetOf(contraction.imagePlace, element.group) +
                                          element.point.offset(contraction.rows.image)),
        factor_(offsetOf(contraction.factorPlace, element.group, element.column)) {
#pragma unroll
    for (int d = 0; d < kSpatial; d++)
      margins[d] = marginsAt(contraction.rows.margins[d], element.point.at[Depth + d]);
  }

  DEVICE T at(const Point& k) const {
    return get<T>(contraction_.image, image_ + k.offset(contraction_.depth.image)) *
           get<T>(contraction_.factor, factor_ + k.offset(contraction_.depth.other));
  }

  Margins margins[kSpatial];

private:
  const Contraction& contraction_;
  unsigned image_, factor_;
};

/// Where rows are pixels, a thread loops over the taps that lie inside the image.
template <class T>
DEVICE void overTaps(const Contraction& contraction) {
  if (threadIndex() >= contraction.teams.lines) return;
  const Element element = elementAt(contraction, threadIndex(), contraction.resultAlongColumns);
  const Terms<T> terms(contraction, element);
  Region taps{};
#pragma unroll
  for (int d = Channel; d < kDimensions; d++) {
    const Margins margins = d == Channel ? Margins{} : terms.margins[d - Depth];
    taps.low.at[d] = margins.low;
    taps.high.at[d] = contraction.depth.box.extents[d].value - margins.high;
  }
  T sum = 0;
  taps.forEach<Channel>([&](const Point& tap) { sum += terms.at(tap); });
  emit(contraction, element, element.group, sum);
}

/// Where rows are taps, a team shares the pixels.
template <class T>
DEVICE void overPixels(const Contraction& contraction) {
  const Team team(contraction.teams);
  const Element element = elementAt(contraction, team.line, contraction.teams.linesFirst);
  const Terms<T> terms(contraction, element);
  T sum = 0;
#pragma unroll 1
  for (unsigned k = team.range.begin; k < team.range.end; k += team.range.step) {
    const Point pixel = locate(contraction.depth.box, k);
    unsigned padding = 0;
#pragma unroll
    for (int d = 0; d < kSpatial; d++) {
      if (contraction.guards[d] == 0) continue;
      const Margins mine = marginsAt(contraction.depth.margins[d], pixel.at[Depth + d]);
      padding |= ((mine.low + terms.margins[d].low) | (mine.high + terms.margins[d].high)) &
                 contraction.guards[d];
    }
    if (padding == 0) sum += terms.at(pixel);
  }
  sum = team.sum(sum);
  if (team.leads())
    emit(contraction, element, element.group * contraction.teams.splits + team.split, sum);
}

/// The pieces are in place of the image, as [group][piece][column][row].
template <class T>
DEVICE void addPieces(const Contraction& contraction) {
  const Team team(contraction.teams);
  const Element element = elementAt(contraction, team.line, false);
  const Placement& place = contraction.imagePlace;
  const unsigned first =
      offsetOf(place, element.group * contraction.teams.length, element.column) + element.row;
  T sum = 0;
#pragma unroll 4
  for (unsigned piece = team.range.begin; piece < team.range.end; piece += team.range.step)
    sum += static_cast<const T*>(contraction.image.data)[first + piece * place.groupStride];
  sum = team.sum(sum);
  if (team.leads()) emit(contraction, element, element.group, sum);
}

} // namespace culantro::dnn

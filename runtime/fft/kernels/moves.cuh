// Between the caller's arrays and the packed complex ones that the passes work on.
#pragma once

#include "passes.cuh"

namespace culantro::fft {

template <class R>
DEVICE Complex<R> read(const Array& array, const Place& place) {
  const Index at = offsetIn(array, place);
  if (!array.complex) return blas::load<R>(array.data, at, array.partType);
  return {blas::load<R>(array.data, 2 * at, array.partType),
          blas::load<R>(array.data, 2 * at + 1, array.partType)};
}

template <class R>
DEVICE void write(const Array& array, const Place& place, Complex<R> value) {
  const Index at = offsetIn(array, place);
  blas::store(array.data, array.complex ? 2 * at : at, array.partType, value.re);
  if (array.complex) blas::store(array.data, 2 * at + 1, array.partType, value.im);
}

template <class R>
DEVICE void move(const MoveArguments& arguments) {
  const Box& box = arguments.box;
  if (threadIndex() >= box.elements()) return;
  const Place place = box.placeOf(threadIndex());
  const unsigned k = place.at[2], size = box.sizes[2];
  const auto inRow = [&](unsigned at) {
    return Place{place.batch, {place.at[0], place.at[1], at}};
  };
  const auto here = [&](unsigned at) { return read<R>(arguments.from, inRow(at)); };
  // The conjugate of an element of the row with the opposite frequencies.
  const auto opposite = [&](unsigned at) {
    const auto negated = [&](int axis) {
      return place.at[axis] ? box.sizes[axis] - place.at[axis] : 0;
    };
    return blas::conjugated(read<R>(arguments.from, {place.batch, {negated(0), negated(1), at}}));
  };
  const auto halved = [](Complex<R> x) { return Complex<R>(x.re / 2, x.im / 2); };

  Complex<R> value;
  if (arguments.move == Move::Pair) {
    value = {here(2 * k).re, here(2 * k + 1).re};
  } else if (arguments.move == Move::Untangle) {
    const unsigned half = size - 1;
    const Complex<R> a = here(k % half), b = opposite((half - k) % half);
    value = halved(a + b + timesMinusI(a - b) * root<R>(k, 2 * Index{half}));
  } else if (arguments.move == Move::Tangle) {
    Complex<R> a = here(k), b = opposite(size - k);
    // These two planes hold both halves, and what is not Hermitian in them is dropped.
    if (k == 0) a = halved(a + opposite(0)), b = halved(b + here(size));
    value = a + b - timesMinusI(a - b) * blas::conjugated(root<R>(k, 2 * Index{size}));
  } else {
    value = arguments.move == Move::Mirror && k > size / 2 ? opposite(size - k) : here(k);
  }
  const bool two = arguments.move == Move::Unpair;
  write(arguments.to, inRow(two ? 2 * k : k), value);
  if (two) write<R>(arguments.to, inRow(2 * k + 1), value.im);
}

} // namespace culantro::fft

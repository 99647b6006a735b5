// What the host passes to cuFFT's kernels. Also compiled as C++.
#pragma once

#include "runtime/blas/kernels/operands.h"

namespace culantro::fft {

using blas::Index;
using blas::kThreads;
using blas::Type;

inline constexpr int kRank = 3;

/// X(radix) for each radix that has a kernel, in the order in which a length is factored.
#define CULANTRO_FFT_RADICES(X) X(16) X(8) X(4) X(2) X(3) X(5) X(7) X(11) X(13)

/// A packed complex array seen as [outer][length][inner], to be transformed along the middle.
struct Axis {
  unsigned outer, length, inner;

  [[nodiscard]] CULANTRO_EVERYWHERE Index elements() const { return Index{outer} * length * inner; }
};

struct PassArguments {
  const void* from;
  void* to;
  Axis axis;
  unsigned done; ///< The product of the earlier passes' radices.
  bool inverse;
};

enum class ChirpStep : unsigned char { Modulate, MakeFilter, Filter, Demodulate };

struct ChirpArguments {
  ChirpStep step;
  const void* from;
  void* to;
  Axis target;
  unsigned length; ///< Of the transform.
  unsigned padded; ///< Of the convolution.
  bool inverse;
};

/// A batch of the caller's arrays. Strides count elements.
struct Array {
  void* data;
  Index strides[kRank];
  Index distance;
  Type partType; ///< Of a real element, or of half a complex one.
  bool complex;
};

/// A position in a batch of arrays.
struct Place {
  unsigned batch;
  unsigned at[kRank];
};

struct Box {
  unsigned batch;
  unsigned sizes[kRank];

  [[nodiscard]] CULANTRO_EVERYWHERE Index elements() const {
    return Index{batch} * sizes[0] * sizes[1] * sizes[2];
  }
  [[nodiscard]] CULANTRO_EVERYWHERE Place placeOf(unsigned index) const {
    const unsigned row = index / sizes[2], plane = row / sizes[1];
    return {plane / sizes[0], {plane % sizes[0], row % sizes[1], index % sizes[2]}};
  }
};

CULANTRO_EVERYWHERE Index offsetIn(const Array& array, const Place& place) {
  return place.batch * array.distance + place.at[0] * array.strides[0] +
         place.at[1] * array.strides[1] + place.at[2] * array.strides[2];
}

/// A real array of even length is transformed as a complex one of half the length, whose parts are
/// its even and odd elements. One of odd length is made complex.
enum class Move : unsigned char {
  Copy,
  Pair,     ///< Two reals to one complex number.
  Unpair,   ///< The reverse; the box is that of the complex numbers.
  Untangle, ///< The spectrum of the pairs to that of the reals.
  Tangle,   ///< The reverse.
  Mirror,   ///< Half a Hermitian spectrum to the whole.
};

struct MoveArguments {
  Move move;
  Array from, to;
  Box box; ///< One thread for each element.
};

} // namespace culantro::fft

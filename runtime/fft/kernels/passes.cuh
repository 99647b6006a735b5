// Stockham's algorithm, a pass per factor, and the steps of Bluestein's for other lengths.
#pragma once

#include "arguments.h"
#include "runtime/blas/kernels/numbers.cuh"

namespace culantro::fft {

using blas::Complex;

DEVICE Index threadIndex() { return Index{blockIdx.x} * kThreads + threadIdx.x; }

/// exp(-2 pi i numerator / denominator)
template <class R>
DEVICE Complex<R> root(Index numerator, Index denominator) {
  R sine, cosine;
  const R halfTurns = R(-2 * numerator) / R(denominator);
  if constexpr (blas::kSame<R, float>)
    sincospif(halfTurns, &sine, &cosine);
  else
    sincospi(halfTurns, &sine, &cosine);
  return {cosine, sine};
}

/// Swapping the parts before and after a forward transform makes it an inverse one.
template <class R>
DEVICE Complex<R> swapped(Complex<R> x, bool when) {
  return {when ? x.im : x.re, when ? x.re : x.im};
}

template <class R>
DEVICE Complex<R> timesMinusI(Complex<R> x) {
  return {x.im, -x.re};
}

/// The cosines and sines of k/N of a turn up to a half, from their series while compiling.
template <int N>
struct Circle {
  double cosine[N] = {}, sine[N] = {};

  constexpr Circle() {
    for (int k = 0; 2 * k <= N; k++) {
      // From the nearer end of the half turn, where the series cancels less.
      const bool far = 4 * k > N;
      const double angle = 3.14159265358979323846 * (far ? N - 2 * k : 2 * k) / N;
      double c = 1, s = 1;
      for (int term = 24; term > 0; term -= 2) {
        c = 1 - c * angle * angle / (term * (term - 1));
        s = 1 - s * angle * angle / (term * (term + 1));
      }
      cosine[k] = cosine[(N - k) % N] = far ? -c : c;
      sine[(N - k) % N] = -s * angle;
      sine[k] = s * angle;
    }
  }
};

/// The forward transform of N numbers in registers, for a power of two or an odd N.
template <int N, class R>
DEVICE void butterfly(Complex<R> (&x)[N]) {
  constexpr Circle<N> kCircle;
  constexpr int kHalf = N / 2;
  if constexpr (N % 2 == 0) {
    Complex<R> even[kHalf], odd[kHalf];
#pragma unroll
    for (int k = 0; k < kHalf; k++) even[k] = x[2 * k], odd[k] = x[2 * k + 1];
    butterfly(even);
    butterfly(odd);
#pragma unroll
    for (int k = 0; k < kHalf; k++) {
      if (4 * k == N)
        odd[k] = timesMinusI(odd[k]);
      else if (k > 0)
        odd[k] = odd[k] * Complex<R>(R(kCircle.cosine[k]), R(-kCircle.sine[k]));
      x[k] = even[k] + odd[k];
      x[k + kHalf] = even[k] - odd[k];
    }
  } else if constexpr (N > 1) {
    const Complex<R> first = x[0];
    Complex<R> sums[kHalf], differences[kHalf];
#pragma unroll
    for (int j = 0; j < kHalf; j++) {
      sums[j] = x[j + 1] + x[N - 1 - j];
      differences[j] = timesMinusI(x[j + 1] - x[N - 1 - j]);
      x[0] = x[0] + sums[j];
    }
#pragma unroll
    for (int k = 1; k <= kHalf; k++) {
      Complex<R> a = first, b = 0;
#pragma unroll
      for (int j = 0; j < kHalf; j++) {
        const R c = R(kCircle.cosine[(j + 1) * k % N]), s = R(kCircle.sine[(j + 1) * k % N]);
        a = {a.re + c * sums[j].re, a.im + c * sums[j].im};
        b = {b.re + s * differences[j].re, b.im + s * differences[j].im};
      }
      x[k] = a + b;
      x[N - k] = a - b;
    }
  }
}

/// Joins each N transforms of length `done` into one.
template <int N, class R>
DEVICE void pass(const PassArguments& arguments) {
  const auto [outer, length, inner] = arguments.axis;
  const unsigned done = arguments.done, lines = length / N;
  if (threadIndex() >= Index{outer} * lines * inner) return;
  const unsigned thread = threadIndex(), line = thread / inner % lines, k = line % done;
  const unsigned start = thread / inner / lines * length * inner + thread % inner;

  Complex<R> x[N];
#pragma unroll
  for (int r = 0; r < N; r++)
    x[r] =
        swapped(static_cast<const Complex<R>*>(arguments.from)[start + (line + r * lines) * inner],
                arguments.inverse);
  if (done > 1) {
    // Only the powers of two are computed, and no factor is the product of more than four.
    Complex<R> factors[N];
#pragma unroll
    for (int r = 1; r < N; r++) {
      const int low = r & -r;
      factors[r] = r == low ? root<R>(k * r, done * N) : factors[low] * factors[r - low];
      x[r] = x[r] * factors[r];
    }
  }
  butterfly(x);
#pragma unroll
  for (int r = 0; r < N; r++)
    static_cast<Complex<R>*>(arguments.to)[start + ((line - k) * N + k + r * done) * inner] =
        swapped(x[r], arguments.inverse);
}

/// With c(j) = exp(-pi i j^2 / n), the transform of x is c times the convolution of x c with 1 / c.
template <class R>
DEVICE void chirp(const ChirpArguments& arguments) {
  using enum ChirpStep;
  const Axis& target = arguments.target;
  if (threadIndex() >= target.elements()) return;
  const unsigned thread = threadIndex(), length = arguments.length, padded = arguments.padded;
  const unsigned j = thread / target.inner % target.length,
                 outer = thread / target.inner / target.length;
  const auto* from = static_cast<const Complex<R>*>(arguments.from);
  Complex<R>& result = static_cast<Complex<R>*>(arguments.to)[thread];
  if (arguments.step == Filter) {
    result = result * from[j];
    return;
  }
  const Index distance = arguments.step == MakeFilter ? min(j, padded - j) : j;
  if (distance >= length) {
    result = 0;
    return;
  }
  const Index period = 2 * Index{length};
  const Complex<R> c =
      blas::conjugated(root<R>(distance * distance % period, period), arguments.inverse);
  if (arguments.step == MakeFilter) {
    result = {c.re / padded, -c.im / padded};
    return;
  }
  const unsigned fromLength = arguments.step == Modulate ? length : padded;
  result = c * from[(outer * fromLength + j) * target.inner + thread % target.inner];
}

} // namespace culantro::fft

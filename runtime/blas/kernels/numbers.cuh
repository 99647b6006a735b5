// The number types that kernels compute in, and their conversions from and to what is stored.
#pragma once

#include "operands.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#define DEVICE __device__ __forceinline__

namespace culantro::blas {

template <class R>
struct alignas(2 * sizeof(R)) Complex {
  R re, im;

  Complex() = default;
  DEVICE Complex(R real, R imaginary = 0) : re(real), im(imaginary) {}
  friend DEVICE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend DEVICE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend DEVICE Complex operator-(Complex a) { return {-a.re, -a.im}; }
  friend DEVICE Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  /// Smith's method, which squares nothing and so does not overflow early.
  friend DEVICE Complex operator/(Complex a, Complex b) {
    if (fabs(b.re) < fabs(b.im)) a = {a.im, -a.re}, b = {b.im, -b.re};
    const R ratio = b.im / b.re, scale = b.re + b.im * ratio;
    return {(a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale};
  }
  friend DEVICE bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
};
using ComplexFloat = Complex<float>;
using ComplexDouble = Complex<double>;

/// The bits of a half or a bfloat16; the operand's type says which.
using Short = unsigned short;
using Byte = signed char;

template <class A, class B>
inline constexpr bool kSame = false;
template <class A>
inline constexpr bool kSame<A, A> = true;
template <class T>
inline constexpr bool kComplex = kSame<T, ComplexFloat> || kSame<T, ComplexDouble>;

template <class T>
DEVICE auto realOf(T x) {
  if constexpr (kComplex<T>)
    return x.re;
  else
    return x;
}
template <class T>
using Real = decltype(realOf(T()));

template <class T>
DEVICE Real<T> imaginaryOf(T x) {
  if constexpr (kComplex<T>)
    return x.im;
  else
    return 0;
}

template <class T>
DEVICE T fromParts(Real<T> real, Real<T> imaginary) {
  if constexpr (kComplex<T>)
    return {real, imaginary};
  else
    return real;
}

template <class T>
DEVICE T conjugated(T x, bool when = true) {
  return fromParts<T>(realOf(x), when ? -imaginaryOf(x) : imaginaryOf(x));
}

/// BLAS's cheap magnitude: the sum of the parts' magnitudes.
template <class T>
DEVICE Real<T> magnitude(T x) {
  if constexpr (kComplex<T>)
    return fabs(x.re) + fabs(x.im);
  else
    return fabs(x);
}

template <class T>
DEVICE T multiplyAdd(T a, T b, T c) {
  if constexpr (kComplex<T>)
    return {a.re * b.re + (c.re - a.im * b.im), a.re * b.im + (c.im + a.im * b.re)};
  else
    return a * b + c;
}

/// A real factor scales each part alone, so an infinite part does not spoil the other.
template <class T>
DEVICE T scaled(T factor, T x) {
  if (imaginaryOf(factor) == 0)
    return fromParts<T>(realOf(factor) * realOf(x), realOf(factor) * imaginaryOf(x));
  return factor * x;
}

template <class T, class Stored>
DEVICE T widen(Stored x, Type type) {
  if constexpr (kSame<Stored, Short>)
    return type == CUDA_R_16BF ? __uint_as_float(unsigned{x} << 16)
                               : __half2float(__ushort_as_half(x));
  else
    return x;
}

/// Reads a T, or for float also a half or a bfloat16.
template <class T>
DEVICE T load(const void* data, Index at, Type type) {
  if constexpr (kSame<T, float>)
    if (type != CUDA_R_32F) return widen<T>(static_cast<const Short*>(data)[at], type);
  return static_cast<const T*>(data)[at];
}

template <class T>
DEVICE void store(void* data, Index at, Type type, T value) {
  if constexpr (kSame<T, float>) {
    if (type != CUDA_R_32F) {
      static_cast<Short*>(data)[at] = type == CUDA_R_16BF
                                          ? __bfloat16_as_ushort(__float2bfloat16(value))
                                          : __half_as_ushort(__float2half(value));
      return;
    }
  }
  static_cast<T*>(data)[at] = value;
}

DEVICE __nv_fp8_interpretation_t fp8Kind(Type type) {
  return type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2;
}

/// Like load and store, but float also stands for the integer and 8-bit types, saturating.
template <class T>
DEVICE T loadAny(const void* data, Index at, Type type) {
  if constexpr (kSame<T, float>) {
    if (type == CUDA_R_32I) return static_cast<const int*>(data)[at];
    if (type == CUDA_R_8I) return static_cast<const signed char*>(data)[at];
    if (isFp8(type))
      return __half2float(__half(
          __nv_cvt_fp8_to_halfraw(static_cast<const unsigned char*>(data)[at], fp8Kind(type))));
  }
  return load<T>(data, at, type);
}

template <class T>
DEVICE void storeAny(void* data, Index at, Type type, T value) {
  if constexpr (kSame<T, float>) {
    if (type == CUDA_R_32I)
      static_cast<int*>(data)[at] = __float2int_rn(value);
    else if (type == CUDA_R_8I)
      static_cast<signed char*>(data)[at] = max(-128, min(127, __float2int_rn(value)));
    else if (isFp8(type))
      static_cast<unsigned char*>(data)[at] =
          __nv_cvt_float_to_fp8(value, __NV_SATFINITE, fp8Kind(type));
    else
      store(data, at, type, value);
  } else {
    store(data, at, type, value);
  }
}

template <class T>
DEVICE T valueOf(const Scalar& scalar) {
  using R = Real<T>;
  T value;
  if (scalar.pointer) {
    const bool complex = scalar.type == CUDA_C_32F || scalar.type == CUDA_C_64F;
    if (kComplex<T> && !complex)
      value = *static_cast<const R*>(scalar.pointer);
    else if (kSame<T, float> && scalar.type == CUDA_R_32I)
      value = *static_cast<const int*>(scalar.pointer);
    else
      value = load<T>(scalar.pointer, 0, scalar.type);
  } else if constexpr (kSame<R, float>) {
    value = fromParts<T>(scalar.realFloat, scalar.imaginaryFloat);
  } else if constexpr (kSame<R, double>) {
    value = fromParts<T>(scalar.real, scalar.imaginary);
  } else {
    value = scalar.integer;
  }
  return conjugated(value, scalar.conjugate);
}

template <class T>
DEVICE T read(const Matrix& matrix, Index row, Index column, Index batch = 0) {
  return conjugated(load<T>(matrix.data, matrix.offset(row, column, batch), matrix.type),
                    matrix.conjugate);
}

/// Several elements of a column. The type is tested once, since loads behind branches of their own
/// would wait for each other.
template <class T, int Count>
DEVICE void readRows(T (&values)[Count], const Matrix& matrix, const Index (&rows)[Count],
                     Index column = 0, Index batch = 0) {
  const auto readAs = [&]<class Stored>(const Stored* data) {
    Stored held[Count];
#pragma unroll
    for (int i = 0; i < Count; i++) held[i] = data[matrix.offset(rows[i], column, batch)];
#pragma unroll
    for (int i = 0; i < Count; i++)
      values[i] = conjugated(widen<T>(held[i], matrix.type), matrix.conjugate);
  };
  if constexpr (kSame<T, float>)
    if (matrix.type != CUDA_R_32F) return readAs(static_cast<const Short*>(matrix.data));
  readAs(static_cast<const T*>(matrix.data));
}

template <class T>
DEVICE void write(const Matrix& matrix, Index row, Index column, Index batch, T value) {
  store(matrix.data, matrix.offset(row, column, batch), matrix.type, value);
}

template <class N>
DEVICE N lesser(N a, N b) {
  return b < a ? b : a;
}

/// Indices `step` apart, of which the first is below `end`. Any beyond repeat the first, so all
/// can be read, and no other thread's element is.
template <int Count>
struct Steps {
  DEVICE Steps(Index first, int step, Index end)
      : step_(step), room_(lesser<Index>(end - first, Count * step)) {
#pragma unroll
    for (int i = 0; i < Count; i++) at[i] = first + (has(i) ? i * step : 0);
  }
  DEVICE bool has(int i) const { return i * step_ < room_; }

  Index at[Count];

private:
  int step_, room_;
};

template <class T>
DEVICE T read(const Matrix& matrix, const Pattern& pattern, Index row, Index column,
              Index batch = 0) {
  if (pattern.unitDiagonal && row == column) return 1;
  const bool mirrored = !pattern.stores(row, column);
  const Index i = mirrored ? column : row, j = mirrored ? row : column;
  if (mirrored && (pattern.mirror == Mirror::None || !pattern.stores(i, j))) return 0;
  const T value = loadAny<T>(matrix.data, matrix.offset(i, j, batch) + pattern.packingOffset(i, j),
                             matrix.type);
  const bool hermitian = pattern.mirror == Mirror::Hermitian;
  if (hermitian && i == j) return realOf(value);
  return conjugated(value, matrix.conjugate != (hermitian && mirrored));
}

struct Place {
  Index row, column, batch;
  bool inside;
};

DEVICE Place placeIn(const Sweep& sweep) {
  const unsigned rowBlock = blockIdx.x % sweep.rowBlocks, rest = blockIdx.x / sweep.rowBlocks;
  const Index row = (Index{rowBlock} << sweep.rowShift) + threadIdx.x % (1u << sweep.rowShift);
  const Index column = Index{rest % sweep.columnBlocks} * (kThreads >> sweep.rowShift) +
                       (threadIdx.x >> sweep.rowShift);
  return {row, column, rest / sweep.columnBlocks, row < sweep.rows && column < sweep.columns};
}

} // namespace culantro::blas

/// Defines the kernel `name`, which passes its one argument to the function given last.
#define KERNEL(name, threads, Arguments, ...)                                                      \
  extern "C" __global__ __launch_bounds__(threads) void name(const Arguments arguments) {          \
    __VA_ARGS__(arguments);                                                                        \
  }

/// One kernel per precision, with its BLAS letter as a suffix.
#define KERNELS(function, Arguments)                                                               \
  KERNEL(function##S, kThreads, Arguments, function<float>)                                        \
  KERNEL(function##D, kThreads, Arguments, function<double>)                                       \
  KERNEL(function##C, kThreads, Arguments, function<ComplexFloat>)                                 \
  KERNEL(function##Z, kThreads, Arguments, function<ComplexDouble>)

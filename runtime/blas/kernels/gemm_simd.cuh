// GEMM for CPUs, where a barrier costs a trip through memory. A block is one thread, which copies a
// strip of A into its cache and multiplies it by columns of B with explicit vectors.
#pragma once

#include "epilogue.cuh"

namespace culantro::blas {

/// `Columns` pairs of vectors of `Bytes` must leave three of the CPU's vector registers free.
/// A complex A is multiplied as a real one of twice the rows, by each part of B in turn.
template <class T, int Bytes, int Columns>
class SimdGemm {
public:
  template <bool Listed>
  static DEVICE void run(GemmArguments arguments) {
    const Assignment work = assignment(arguments, kRows, kSimdTileColumns);
    if constexpr (Listed) selectListed<T, T>(arguments, work);
    const int rows = lesser(kRows, arguments.m - work.row);
    const int columns = lesser(kSimdTileColumns, arguments.n - work.column);
    Vector strip[2 * kDepth], sums[2 * kParts * kSimdTileColumns];
    int begin = work.begin;
    do {
      const int depth = lesser(kDepth, work.end - begin);
      const Matrix &a = arguments.a, &b = arguments.b;
      copyStrip(strip, static_cast<const T*>(a.data) + a.offset(work.row, begin, work.batch), a,
                rows, depth);
      for (int j = 0; j < columns; j += Columns / kParts)
        multiply(sums + 2 * kParts * j, begin == work.begin, strip,
                 static_cast<const T*>(b.data) + b.offset(work.column + j, begin, work.batch),
                 b.rowStride, columns - j, depth, [&](int l) { return l * b.columnStride; });
      begin += depth;
    } while (begin < work.end);
    finish(arguments, work, sums, rows, columns);
  }

protected:
  using Part = Real<T>;
  static constexpr int kParts = kComplex<T> ? 2 : 1;
  static constexpr int kLanes = Bytes / sizeof(T), kRows = 2 * kLanes, kDepth = 192;
  using Vector = Part __attribute__((ext_vector_type(Bytes / sizeof(Part))));
  using Unaligned __attribute__((aligned(sizeof(T)))) = Vector;

  static DEVICE void copyStrip(Vector* strip, const T* from, const Matrix& a, int rows, int depth) {
    if (a.rowStride == 1 && rows == kRows) {
#pragma unroll 1
      for (int l = 0; l < depth; l++, from += a.columnStride) {
        strip[2 * l] = *reinterpret_cast<const Unaligned*>(from);
        strip[2 * l + 1] = *reinterpret_cast<const Unaligned*>(from + kLanes);
      }
      return;
    }
    T* const to = reinterpret_cast<T*>(strip);
    if (rows < kRows)
      for (int l = 0; l < 2 * depth; l++) strip[l] = 0;
    // A cache line from each row in turn, so that the rows' misses overlap.
    constexpr int kLine = 64 / sizeof(T);
    int done = 0;
    for (; a.columnStride == 1 && done + kLine <= depth; done += kLine)
#pragma unroll 1
      for (int i = 0; i < rows; i++)
#pragma unroll
        for (int l = 0; l < kLine; l++)
          to[(done + l) * kRows + i] = from[i * a.rowStride + done + l];
#pragma unroll 1
    for (int l = done; l < depth; l++)
#pragma unroll 1
      for (int i = 0; i < rows; i++) to[l * kRows + i] = from[a.offset(i, l)];
  }

  /// Element l of column j of B is at origin[j * stride + offsetOf(l)].
  template <class OffsetOf>
  static DEVICE void multiply(Vector* sums, bool first, const Vector* strip, const T* origin,
                              Index stride, int columns, int depth, OffsetOf offsetOf) {
    Vector held[2 * Columns];
    Index offsets[Columns];
#pragma unroll
    for (int j = 0; j < Columns; j++) {
      // Columns beyond the edge repeat the last one, and are never stored.
      offsets[j] = lesser(j / kParts, columns - 1) * stride * kParts + j % kParts;
      held[2 * j] = first ? Vector(0) : sums[2 * j];
      held[2 * j + 1] = first ? Vector(0) : sums[2 * j + 1];
    }
#pragma unroll 1
    for (int l = 0; l < depth; l++) {
      const Part* const from = reinterpret_cast<const Part*>(origin + offsetOf(l));
      const Vector upper = strip[2 * l], lower = strip[2 * l + 1];
#pragma unroll
      for (int j = 0; j < Columns; j++) {
        const Vector factor = from[offsets[j]];
        held[2 * j] += upper * factor;
        held[2 * j + 1] += lower * factor;
      }
    }
#pragma unroll
    for (int j = 0; j < 2 * Columns; j++) sums[j] = held[j];
  }

  static DEVICE T sumAt(const GemmArguments& arguments, const Vector* sums, int i, int j) {
    const T* parts = reinterpret_cast<const T*>(sums) + j * kParts * kRows + i;
    if constexpr (kComplex<T>) {
      const T byReal = conjugated(parts[0], arguments.a.conjugate);
      const T byImaginary = conjugated(parts[kRows], arguments.a.conjugate);
      const T turned{-byImaginary.im, byImaginary.re};
      return arguments.b.conjugate ? byReal - turned : byReal + turned;
    } else {
      return *parts;
    }
  }

  static DEVICE void finish(const GemmArguments& arguments, const Assignment& work,
                            const Vector* sums, int rows, int columns) {
    const Epilogue& epilogue = arguments.epilogue;
    const T alpha = valueOf<T>(epilogue.alpha), beta = valueOf<T>(epilogue.beta);
    for (int j = 0; j < columns; j++) {
      const int column = work.column + j;
      const T* c =
          static_cast<const T*>(epilogue.c.data) + epilogue.c.offset(work.row, column, work.output);
      T* d = static_cast<T*>(epilogue.d.data) + epilogue.d.offset(work.row, column, work.output);
      int i = 0;
      if constexpr (!kComplex<T>) {
        for (; arguments.plain && alpha != 0 && i + kLanes <= rows; i += kLanes) {
          Vector value = alpha * sums[2 * j + i / kLanes];
          if (beta != 0) value += beta * *reinterpret_cast<const Unaligned*>(c + i);
          *reinterpret_cast<Unaligned*>(d + i) = value;
        }
      }
#pragma unroll 1
      for (; i < rows; i++)
        finishElement(epilogue, alpha, beta, sumAt(arguments, sums, i, j), work.row + i, column,
                      work.output);
    }
  }
};

} // namespace culantro::blas

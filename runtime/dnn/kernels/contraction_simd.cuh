// Implicit GEMM for CPUs: cuBLAS's vector product, in which a block is one thread, with a strip
// that is gathered from the image.
#pragma once

#include "contraction.cuh"
#include "runtime/blas/kernels/gemm_simd.cuh"

namespace culantro::dnn {

template <class T, int Bytes, int Columns>
class SimdContraction : blas::SimdGemm<T, Bytes, Columns> {
  using Gemm = blas::SimdGemm<T, Bytes, Columns>;
  using Gemm::kDepth, Gemm::kLanes, Gemm::kRows;
  using Vector = typename Gemm::Vector;
  using Unaligned __attribute__((aligned(sizeof(T)))) = Vector;

public:
  static DEVICE void run(const Contraction& contraction) {
    const Assignment work = assignment(contraction, kRows, blas::kSimdTileColumns);
    const int columns =
        lesser<int>(blas::kSimdTileColumns, contraction.columns.value - work.column);
    Entry rows[kRows], depths[kDepth];
#pragma unroll 1
    for (int i = 0; i < kRows; i++) {
      rows[i] = entryAt(contraction, contraction.rows, work.row + i);
      rows[i].image += offsetOf(contraction.imagePlace, work.group);
    }

    Vector strip[2 * kDepth], sums[2 * blas::kSimdTileColumns];
    const T* factor = static_cast<const T*>(contraction.factor.data) +
                      offsetOf(contraction.factorPlace, work.group, work.column);
    const Index stride = contraction.factorPlace.columnStride;
    for (unsigned done = 0; done < work.length; done += kDepth) {
      const int depth = lesser<unsigned>(kDepth, work.length - done);
#pragma unroll 1
      for (int l = 0; l < depth; l++)
        depths[l] = entryAt(contraction, contraction.depth, work.begin + done + l);
#pragma unroll 1
      for (int half = 0; half < 2; half++)
        gather(contraction, strip + half, rows + half * kLanes, depths, depth);
      for (int j = 0; j < columns; j += Columns)
        Gemm::multiply(sums + 2 * j, done == 0, strip, factor + j * stride, stride, columns - j,
                       depth, [&](int l) { return int(depths[l].other); });
    }
    write(contraction, work, rows, sums, columns);
  }

private:
  /// Fills every other vector of the strip.
  static DEVICE void gather(const Contraction& contraction, Vector* strip, const Entry* rows,
                            const Entry* depths, int depth) {
    const T* image = static_cast<const T*>(contraction.image.data);
    const unsigned guardBits = contraction.guardBits;
    T* const to = reinterpret_cast<T*>(strip);
    bool adjacent = true;
#pragma unroll 1
    for (int i = 1; i < kLanes; i++) adjacent &= rows[i].image == rows[0].image + i;

    // Adjacent rows are read as vectors, and their padding is cleared afterwards. That may read
    // between the image's elements, but never outside them all.
    int copied = 0;
#pragma unroll 1
    for (; adjacent && copied < depth; copied++) {
      const unsigned offset = rows[0].image + depths[copied].image;
      if (Index{offset} + kLanes > contraction.imageSpan) break;
      strip[2 * copied] = *reinterpret_cast<const Unaligned*>(image + offset);
    }
#pragma unroll 1
    for (int i = 0; i < kLanes; i++) {
      const Entry row = rows[i];
      const auto isPadding = [&](int l) { return (row.margins + depths[l].margins) & guardBits; };
      if (row.margins != 0)
#pragma unroll 2
        for (int l = 0; l < copied; l++) to[l * kRows + i] = isPadding(l) ? 0 : to[l * kRows + i];
#pragma unroll 4
      for (int l = copied; l < depth; l++)
        to[l * kRows + i] = isPadding(l) ? 0 : image[row.image + depths[l].image];
    }
  }

  static DEVICE void write(const Contraction& contraction, const Assignment& work,
                           const Entry* rows, const Vector* sums, int columns) {
    const Epilogue& epilogue = contraction.epilogue;
    const int count = lesser<int>(kRows, contraction.rows.box.count - work.row);
    const bool plain = onlyScales<T>(epilogue);
    bool vectors = plain && count == kRows;
#pragma unroll 1
    for (int i = 0; i < kRows; i++) vectors &= rows[i].other == rows[i & kLanes].other + i % kLanes;

    T* const result = static_cast<T*>(epilogue.result.data);
    const T alpha = epilogue.blend.alpha.as<T>();
    const unsigned channel = work.group * contraction.columns.value + work.column;
#pragma unroll 1
    for (int j = 0; j < columns; j++) {
      const unsigned origin = offsetOf(contraction.resultPlace, work.resultGroup, work.column + j);
      const T* const column = reinterpret_cast<const T*>(sums + 2 * j);
      if (vectors) {
#pragma unroll
        for (int half = 0; half < 2; half++)
          *reinterpret_cast<Unaligned*>(result + (origin + rows[half * kLanes].other)) =
              alpha * sums[2 * j + half];
      } else if (plain) {
#pragma unroll 1
        for (int i = 0; i < count; i++) result[origin + rows[i].other] = alpha * column[i];
      } else {
#pragma unroll 1
        for (int i = 0; i < count; i++)
          emit(epilogue, origin + rows[i].other, channel + j, column[i]);
      }
    }
  }
};

} // namespace culantro::dnn

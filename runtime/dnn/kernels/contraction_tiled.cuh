// Implicit GEMM for GPUs: cuBLAS's tiled product, with panels that are gathered element by element.
// A block's threads share the divisions, through tables of entries in shared memory.
#pragma once

#include "contraction.cuh"
#include "runtime/blas/kernels/gemm_tiled.cuh"

namespace culantro::dnn {

/// Gathers Extent x Depth panels of an operand. A thread's elements form the same lattice whichever
/// way the operand is contiguous; only the lattice's corner differs. So one kernel serves all
/// layouts.
template <class T, class Stored, int Extent, int Depth, int Threads>
class Gatherer {
public:
  static constexpr int kPitch = Extent + 4, kSize = kPitch * Depth;
  static constexpr int kRowStep = Threads / 8, kRows = Extent / kRowStep, kDepths = Depth / 8;

  DEVICE Gatherer(const Operand& operand, bool alongDepth)
      : data_(static_cast<const Stored*>(operand.data)), type_(operand.type) {
    // The halves of a warp are four apart along k, which is 16 banks in a panel.
    const unsigned band = threadIdx.x / kRowStep;
    row_ = alongDepth ? threadIdx.x / 8 : threadIdx.x % kRowStep;
    depth_ = alongDepth ? threadIdx.x % 8 : band % 2 * 4 + band / 2;
  }

  static constexpr DEVICE int start(int depth) { return depth * kPitch; }
  DEVICE unsigned row(int i) const { return row_ + i * kRowStep; }
  DEVICE unsigned depth(int l) const { return depth_ + l * 8; }

  DEVICE void fetch(int i, int l, unsigned offset, bool exists) {
    held_[l][i] = exists ? data_[offset] : Stored(0);
  }

  DEVICE void stash(T* panel) const {
    panel += depth_ * kPitch + row_;
#pragma unroll
    for (int l = 0; l < kDepths; l++)
#pragma unroll
      for (int i = 0; i < kRows; i++)
        panel[l * 8 * kPitch + i * kRowStep] = blas::widen<T>(held_[l][i], type_);
  }

private:
  const Stored* data_;
  Type type_;
  unsigned row_, depth_;
  Stored held_[kDepths][kRows];
};

template <int Count>
struct EntryTable {
  unsigned image[Count], margins[Count], other[Count];

  DEVICE void set(unsigned index, const Entry& entry) {
    image[index] = entry.image, margins[index] = entry.margins, other[index] = entry.other;
  }
};

template <class T, class Stored, blas::Tile Shape>
class TiledContraction {
public:
  static DEVICE void run(const Contraction& contraction) {
    __shared__ blas::Quad<T> storage[kStorage / 4];
    __shared__ EntryTable<Shape.rows> rows;
    __shared__ EntryTable<2 * kChunk> depths;
    const Assignment work = assignment(contraction, Shape.rows, Shape.columns);
    if (threadIdx.x < Shape.rows)
      rows.set(threadIdx.x, entryAt(contraction, contraction.rows, work.row + threadIdx.x));
    describeChunk(contraction, work, depths, 0);
    __syncthreads();

    Part part;
    multiply(contraction, work, rows, depths, storage[0].at, part);
    __syncthreads();
#pragma unroll
    for (int band = 0; band < kBands; band++) {
      if (band > 0) __syncthreads();
      part.spill(band, storage[0].at, Image::kPitch);
      __syncthreads();
      writeBand(contraction, work, work.column + band * kBandColumns, rows.other, storage[0].at);
    }
  }

private:
  static constexpr int kBlock = Shape.threads();
  using Part = blas::TilePart<T, Shape>;
  using Image = Gatherer<T, Stored, Shape.rows, Shape.depth, kBlock>;
  using Factor = Gatherer<T, Stored, Shape.columns, Shape.depth, kBlock>;
  /// How many k are described at a time.
  static constexpr unsigned kChunk = 128;
  static constexpr int kBands = Shape.threadColumns / 4, kBandColumns = Shape.columns / kBands;
  static constexpr int kStage = Image::kSize + Factor::kSize, kBand = Image::kPitch * kBandColumns;
  static constexpr int kStorage = 2 * kStage > kBand ? 2 * kStage : kBand;
  static_assert(kBlock >= kChunk && kBlock >= Shape.rows && Factor::kRows > 0);
  static_assert(Shape.slices == 1);

  static DEVICE void describeChunk(const Contraction& contraction, const Assignment& work,
                                   EntryTable<2 * kChunk>& depths, unsigned from) {
    const unsigned k = from + threadIdx.x;
    if (threadIdx.x < kChunk && from < work.length)
      depths.set(k % (2 * kChunk), entryAt(contraction, contraction.depth, work.begin + k));
  }

  static DEVICE void multiply(const Contraction& contraction, const Assignment& work,
                              const EntryTable<Shape.rows>& rows, EntryTable<2 * kChunk>& depths,
                              T* shared, Part& part) {
    Image image(contraction.image, contraction.imageAlongDepth);
    Factor factor(contraction.factor, contraction.factorAlongDepth);
    unsigned rowOffsets[Image::kRows], rowMargins[Image::kRows], columnOffsets[Factor::kRows];
#pragma unroll
    for (int i = 0; i < Image::kRows; i++) {
      rowOffsets[i] = offsetOf(contraction.imagePlace, work.group) + rows.image[image.row(i)];
      rowMargins[i] = rows.margins[image.row(i)];
    }
#pragma unroll
    for (int j = 0; j < Factor::kRows; j++) {
      const unsigned column = lesser(work.column + factor.row(j), contraction.columns.value - 1);
      columnOffsets[j] = offsetOf(contraction.factorPlace, work.group, column);
    }

    const auto fetch = [&](unsigned from) {
      const unsigned slot = from % (2 * kChunk);
#pragma unroll
      for (int l = 0; l < Image::kDepths; l++) {
        const unsigned k = image.depth(l);
        const unsigned offset = depths.image[slot + k], margins = depths.margins[slot + k];
#pragma unroll
        for (int i = 0; i < Image::kRows; i++)
          image.fetch(i, l, rowOffsets[i] + offset,
                      (from + k < work.length) &
                          (((rowMargins[i] + margins) & contraction.guardBits) == 0));
        const unsigned other = depths.other[slot + factor.depth(l)];
#pragma unroll
        for (int j = 0; j < Factor::kRows; j++)
          factor.fetch(j, l, columnOffsets[j] + other, from + factor.depth(l) < work.length);
      }
    };

    fetch(0);
    int stage = 0;
    for (unsigned done = 0; done < work.length; done += Shape.depth) {
      T* const panels = shared + stage;
      image.stash(panels), factor.stash(panels + Image::kSize);
      if (done % kChunk == 0) describeChunk(contraction, work, depths, done + kChunk);
      __syncthreads();
      fetch(done + Shape.depth);
      part.template accumulate<Image, Factor>(panels);
      stage = kStage - stage;
    }
  }

  /// Calls visit(i, j) for this thread's elements of a band, along the result's contiguous side.
  template <class Visit>
  static DEVICE void forEachInBand(bool alongColumns, int rows, int columns, Visit visit) {
    if (alongColumns) {
      const int j = threadIdx.x % kBandColumns;
      if (j < columns)
#pragma unroll 2
        for (int i = threadIdx.x / kBandColumns; i < rows; i += kBlock / kBandColumns) visit(i, j);
    } else {
      const int i = threadIdx.x % Shape.rows;
      if (i < rows)
#pragma unroll 4
        for (int j = threadIdx.x / Shape.rows; j < columns; j += kBlock / Shape.rows) visit(i, j);
    }
  }

  static DEVICE void writeBand(const Contraction& contraction, const Assignment& work,
                               unsigned column, const unsigned* rowOffsets, const T* sums) {
    const Epilogue& epilogue = contraction.epilogue;
    const int rows = lesser<int>(Shape.rows, contraction.rows.box.count - work.row);
    const int columns = lesser<int>(kBandColumns, contraction.columns.value - column);
    const unsigned origin = offsetOf(contraction.resultPlace, work.resultGroup, column);
    const unsigned stride = contraction.resultPlace.columnStride;
    if (onlyScales<T>(epilogue)) {
      T* const result = static_cast<T*>(epilogue.result.data);
      forEachInBand(contraction.resultAlongColumns, rows, columns, [&](int i, int j) {
        result[origin + rowOffsets[i] + j * stride] =
            epilogue.blend.alpha.as<T>() * sums[j * Image::kPitch + i];
      });
      return;
    }
    const unsigned channel = work.group * contraction.columns.value + column;
    const bool alongColumns = contraction.resultAlongColumns;
#pragma unroll 1
    for (unsigned e = threadIdx.x; e < Shape.rows * kBandColumns; e += kBlock) {
      const int i = alongColumns ? e / kBandColumns : e % Shape.rows;
      const int j = alongColumns ? e % kBandColumns : e / Shape.rows;
      if (i < rows && j < columns)
        emit(epilogue, origin + rowOffsets[i] + j * stride, channel + j,
             sums[j * Image::kPitch + i]);
    }
  }
};

} // namespace culantro::dnn

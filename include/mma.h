// Warp matrix operations, without tensor cores.
//
// An accumulator is spread over the lanes as on NVIDIA's GPUs: in each 8x8 block, lane l has row
// l / 4 and two columns from l % 4 * 2. An input fragment's layout is unspecified, and here holds
// every row or column that the lane's results need, so a multiplication exchanges nothing.
#pragma once
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#if defined(__CUDACC__)

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

/// Rounds to ten fraction bits, ties away from zero.
__CULANTRO_DEVICE float __float_to_tf32(float x) {
  return __builtin_isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu) : x;
}

} // namespace wmma
} // namespace nvcuda

namespace __culantro {

/// How a matrix element is stored, `Packed` to a `Storage`, and in which type it is summed.
template <class StorageType, class SumType, int Packed = 1>
struct MatrixElement {
  typedef StorageType Storage;
  typedef SumType Sum;
  enum : int { kPacked = Packed };
  static __CULANTRO_DEVICE Sum read(Storage stored, int) { return (Sum)stored; }
  static __CULANTRO_DEVICE Storage store(Sum value) { return (Storage)value; }
  static __CULANTRO_DEVICE Storage repeat(Storage value) { return value; }
};
template <class Element>
struct ElementOf : MatrixElement<Element, decltype(+Element())> {};
template <>
struct ElementOf<__half> : MatrixElement<__half, float> {
  static __CULANTRO_DEVICE float read(__half stored, int) { return widen(stored); }
  static __CULANTRO_DEVICE __half store(float value) { return __float2half(value); }
};
template <>
struct ElementOf<__nv_bfloat16> : MatrixElement<__nv_bfloat16, float> {
  static __CULANTRO_DEVICE float read(__nv_bfloat16 stored, int) { return widen(stored); }
};
template <>
struct ElementOf<nvcuda::wmma::precision::tf32> : MatrixElement<float, float> {
  static __CULANTRO_DEVICE float read(float stored, int) {
    return __uint_as_float(__float_as_uint(stored) & ~0x1fffu);
  }
};
template <class Storage, int Bits>
struct PackedElement : MatrixElement<Storage, int, 32 / Bits> {
  static __CULANTRO_DEVICE int read(Storage stored, int index) {
    return (int)((Storage)((unsigned)stored << (32 - Bits - Bits * index)) >> (32 - Bits));
  }
  static __CULANTRO_DEVICE Storage repeat(Storage value) {
    const unsigned mask = (1u << Bits) - 1;
    return (Storage)(((unsigned)value & mask) * (~0u / mask));
  }
};
template <>
struct ElementOf<nvcuda::wmma::experimental::precision::s4> : PackedElement<int, 4> {};
template <>
struct ElementOf<nvcuda::wmma::experimental::precision::u4> : PackedElement<unsigned, 4> {};
template <>
struct ElementOf<nvcuda::wmma::experimental::precision::b1> : PackedElement<unsigned, 1> {};

/// The row of a lane's nth row, and likewise its columns.
__CULANTRO_DEVICE unsigned fragmentRow(int n) { return __culantro_lane() / 4 + 8 * (unsigned)n; }
__CULANTRO_DEVICE unsigned fragmentColumn(int n) {
  return __culantro_lane() % 4 * 2 + (unsigned)(n % 2 + n / 2 * 8);
}

/// Which of a lane's rows and columns element `i` of an accumulator lies in.
template <int Rows>
struct AccumulatorPlace {
  int row, column;
  __CULANTRO_DEVICE explicit AccumulatorPlace(int i)
      : row(i / 2 % (Rows / 8)), column(i / 2 / (Rows / 8) * 2 + i % 2) {}
  __CULANTRO_DEVICE unsigned offset(unsigned stride, nvcuda::wmma::layout_t layout) const {
    return layout == nvcuda::wmma::mem_row_major
               ? fragmentRow(row) * stride + fragmentColumn(column)
               : fragmentColumn(column) * stride + fragmentRow(row);
  }
};

template <class Sum>
struct DotProduct {
  Sum sum;
  __CULANTRO_DEVICE explicit DotProduct(Sum start) : sum(start) {}
  __CULANTRO_DEVICE void add(Sum x, Sum y) { sum += x * y; }
  __CULANTRO_DEVICE Sum total(bool saturate, bool toHalf) const {
    const Sum largest = toHalf ? 65504 : sizeof(Sum) == 4 ? __FLT_MAX__ : (Sum)__DBL_MAX__;
    return !saturate ? sum : sum != sum ? 0 : minimum(maximum(sum, -largest), largest);
  }
};
/// The products alone cannot overflow.
template <>
struct DotProduct<int> {
  int start, products = 0;
  __CULANTRO_DEVICE explicit DotProduct(int addend) : start(addend) {}
  __CULANTRO_DEVICE void add(int x, int y) { products += x * y; }
  __CULANTRO_DEVICE int total(bool saturate, bool) const {
    return saturate ? __builtin_elementwise_add_sat(start, products)
                    : (int)((unsigned)start + (unsigned)products);
  }
};

} // namespace __culantro

namespace nvcuda {
namespace wmma {

template <class Use, int Rows, int Columns, int Depth, class Element, class Layout = void>
struct fragment {
  static_assert(Rows % 8 == 0 && Columns % 8 == 0 && Rows * Columns <= 256,
                "not a shape that wmma has");
  typedef typename __culantro::ElementOf<Element>::Storage storage_element_type;
  typedef storage_element_type element_type;
  enum : int {
    num_elements = __is_same(Use, matrix_a)   ? Rows / 8 * Depth
                   : __is_same(Use, matrix_b) ? Columns / 4 * Depth
                                              : Rows * Columns / 32,
    num_storage_elements = num_elements / __culantro::ElementOf<Element>::kPacked
  };
  alignas(8) storage_element_type x[num_storage_elements];
};

#define __CULANTRO_SHAPE int Rows, int Columns, int Depth
#define __CULANTRO_FRAGMENT(Use, ...) fragment<Use, Rows, Columns, Depth, __VA_ARGS__>

template <class Use, __CULANTRO_SHAPE, class Element, class Layout>
__CULANTRO_DEVICE void fill_fragment(__CULANTRO_FRAGMENT(Use, Element, Layout) & tile,
                                     typename __culantro::ElementOf<Element>::Storage value) {
#pragma unroll
  for (auto& element : tile.x) element = __culantro::ElementOf<Element>::repeat(value);
}

// Loads and stores are where the warp meets: lanes read what others wrote just before.

template <class Use, __CULANTRO_SHAPE, class Element, class Layout>
__CULANTRO_DEVICE void load_matrix_sync(__CULANTRO_FRAGMENT(Use, Element, Layout) & tile,
                                        const void* source, unsigned stride) {
  typedef __culantro::ElementOf<Element> Traits;
  static_assert(!__is_same(Use, accumulator), "loading an accumulator takes a layout");
  const bool isA = __is_same(Use, matrix_a), contiguous = isA == __is_same(Layout, row_major);
  const int length = Depth / Traits::kPacked;
  stride /= Traits::kPacked;
  // CUDA asks for 32-byte alignment, and a stride that is a multiple of 16 bytes.
  const auto* memory = (const typename Traits::Storage*)source;
  __syncwarp();
#pragma unroll
  for (int line = 0; line < (isA ? Rows / 8 : Columns / 4); ++line) {
    const unsigned index = isA ? __culantro::fragmentRow(line) : __culantro::fragmentColumn(line);
    if (contiguous) {
      __builtin_memcpy((void*)(tile.x + line * length), (const uint2*)(memory + index * stride),
                       length * sizeof *memory);
      continue;
    }
#pragma unroll
    for (int k = 0; k < length; ++k)
      tile.x[line * length + k] = memory[(unsigned)k * stride + index];
  }
  __syncwarp();
}

template <__CULANTRO_SHAPE, class Element>
__CULANTRO_DEVICE void load_matrix_sync(__CULANTRO_FRAGMENT(accumulator, Element) & tile,
                                        const Element* source, unsigned stride, layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int i = 0; i < tile.num_elements; ++i)
    tile.x[i] = source[__culantro::AccumulatorPlace<Rows>(i).offset(stride, layout)];
  __syncwarp();
}

template <__CULANTRO_SHAPE, class Element>
__CULANTRO_DEVICE void store_matrix_sync(Element* target,
                                         const __CULANTRO_FRAGMENT(accumulator, Element) & tile,
                                         unsigned stride, layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int i = 0; i < tile.num_elements; ++i)
    target[__culantro::AccumulatorPlace<Rows>(i).offset(stride, layout)] = tile.x[i];
  __syncwarp();
}

template <__CULANTRO_SHAPE, class Result, class Input, class LayoutA, class LayoutB, class Addend>
__CULANTRO_DEVICE void mma_sync(__CULANTRO_FRAGMENT(accumulator, Result) & d,
                                const __CULANTRO_FRAGMENT(matrix_a, Input, LayoutA) & a,
                                const __CULANTRO_FRAGMENT(matrix_b, Input, LayoutB) & b,
                                const __CULANTRO_FRAGMENT(accumulator, Addend) & c,
                                bool saturate = false) {
  typedef __culantro::ElementOf<Input> Traits;
#pragma unroll
  for (int i = 0; i < d.num_elements; ++i) {
    const __culantro::AccumulatorPlace<Rows> place(i);
    __culantro::DotProduct<typename Traits::Sum> sum(
        __culantro::ElementOf<Addend>::read(c.x[i], 0));
#pragma unroll
    for (int k = 0; k < Depth; ++k)
      sum.add(Traits::read(a.x[(place.row * Depth + k) / Traits::kPacked], k % Traits::kPacked),
              Traits::read(b.x[(place.column * Depth + k) / Traits::kPacked], k % Traits::kPacked));
    d.x[i] = __culantro::ElementOf<Result>::store(sum.total(saturate, __is_same(Result, __half)));
  }
}

__CULANTRO_OVERRIDABLE __CULANTRO_DEVICE void
bmma_sync(fragment<accumulator, 8, 8, 128, int>& d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
          const fragment<accumulator, 8, 8, 128, int>& c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  d = c;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    d.x[i / 4] +=
        __popc(operation == experimental::bmmaBitOpXOR ? a.x[i % 4] ^ b.x[i] : a.x[i % 4] & b.x[i]);
}

#undef __CULANTRO_SHAPE
#undef __CULANTRO_FRAGMENT

} // namespace wmma
} // namespace nvcuda
#endif

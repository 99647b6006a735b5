// wmma multiplies every element type, in each shape and layout.
// FLAGS: -arch=sm_80
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <mma.h>

using namespace nvcuda::wmma;
constexpr int kStride = 32;

template <int Rows, int Columns, int Depth, class Input, class LayoutA, class LayoutB, class Sum,
          class Stored = Input>
struct Product {
  struct alignas(32) Matrices {
    Stored a[kStride * kStride], b[kStride * kStride];
    Sum c[kStride * kStride];
  };

  /// Doubles C in its registers, adds A * B and stores the result transposed.
  static __device__ void run(Matrices& m) {
    fragment<matrix_a, Rows, Columns, Depth, Input, LayoutA> a;
    fragment<matrix_b, Rows, Columns, Depth, Input, LayoutB> b;
    fragment<accumulator, Rows, Columns, Depth, Sum> c;
    load_matrix_sync(a, m.a, kStride);
    load_matrix_sync(b, m.b, kStride);
    load_matrix_sync(c, m.c, kStride, mem_row_major);
    for (int i = 0; i < c.num_elements; ++i) c.x[i] += c.x[i];
    mma_sync(c, a, b, c);
    store_matrix_sync(m.c, c, kStride, mem_col_major);
  }

  template <class Layout>
  static float at(const Stored* matrix, int row, int column) {
    return matrix[std::is_same_v<Layout, row_major> ? row * kStride + column
                                                    : column * kStride + row];
  }
  static void fill(Matrices& m) {
    for (int i = 0; i < kStride * kStride; ++i) {
      m.a[i] = Stored(int(randomBits() % 15) - 7);
      m.b[i] = Stored(int(randomBits() % 15) - 7);
      m.c[i] = Sum(int(randomBits() % 15) - 7);
    }
  }
  static void check(const Matrices& before, const Matrices& after) {
    for (int row = 0; row < Rows; ++row)
      for (int column = 0; column < Columns; ++column) {
        float want = 2 * float(before.c[row * kStride + column]);
        for (int k = 0; k < Depth; ++k)
          want += at<LayoutA>(before.a, row, k) * at<LayoutB>(before.b, k, column);
        EXPECT(float(after.c[column * kStride + row]) == want);
      }
  }
};

#define PRODUCTS(EACH)                                                                             \
  EACH(halves, 16, 16, 16, half, col_major, row_major, half)                                       \
  EACH(bfloats, 32, 8, 16, __nv_bfloat16, row_major, row_major, float)                             \
  EACH(bytes, 8, 32, 16, signed char, row_major, col_major, int)                                   \
  EACH(floats, 16, 16, 8, precision::tf32, col_major, col_major, float, float)                     \
  EACH(doubles, 8, 8, 4, double, row_major, col_major, double)

struct alignas(32) Problems {
#define MEMBER(name, ...) Product<__VA_ARGS__>::Matrices name;
  PRODUCTS(MEMBER)
  unsigned packedA[8][4], packedB[8][4];
  int nibbleSums[8][8], bitCounts[8][8];
};

template <int Depth, class Input, class Multiply>
__device__ void multiplyPacked(Problems& problems, int* out, Multiply multiply) {
  fragment<matrix_a, 8, 8, Depth, Input, row_major> a;
  fragment<matrix_b, 8, 8, Depth, Input, col_major> b;
  fragment<accumulator, 8, 8, Depth, int> c;
  load_matrix_sync(a, problems.packedA, Depth);
  load_matrix_sync(b, problems.packedB, Depth);
  fill_fragment(c, 5);
  multiply(c, a, b);
  store_matrix_sync(out, c, 8, mem_row_major);
}

__global__ void multiply(Problems* problems) {
#define RUN(name, ...) Product<__VA_ARGS__>::run(problems->name);
  PRODUCTS(RUN)
  multiplyPacked<32, experimental::precision::s4>(
      *problems, *problems->nibbleSums, [](auto& c, auto& a, auto& b) { mma_sync(c, a, b, c); });
  multiplyPacked<128, experimental::precision::b1>(
      *problems, *problems->bitCounts, [](auto& c, auto& a, auto& b) { bmma_sync(c, a, b, c); });
}

int main() {
  std::vector<Problems> inputs(1);
  Problems& before = inputs[0];
#define FILL(name, ...) Product<__VA_ARGS__>::fill(before.name);
  PRODUCTS(FILL)
  for (int i = 0; i < 32; ++i) {
    before.packedA[i / 4][i % 4] = randomBits();
    before.packedB[i / 4][i % 4] = randomBits();
  }
  const DeviceArray<Problems> problems(inputs);
  multiply<<<1, 32>>>(problems);
  const Problems after = problems.read()[0];
#define CHECK(name, ...) Product<__VA_ARGS__>::check(before.name, after.name);
  PRODUCTS(CHECK)

  const auto nibble = [](const unsigned* words, int k) {
    return int(words[k / 8] << (28 - k % 8 * 4)) >> 28;
  };
  for (int row = 0; row < 8; ++row)
    for (int column = 0; column < 8; ++column) {
      const unsigned *a = before.packedA[row], *b = before.packedB[column];
      int sum = 5, count = 5;
      for (int k = 0; k < 32; ++k) sum += nibble(a, k) * nibble(b, k);
      for (int k = 0; k < 4; ++k) count += __builtin_popcount(a[k] ^ b[k]);
      EXPECT(after.nibbleSums[row][column] == sum && after.bitCounts[row][column] == count);
    }
  return finish();
}

// One warp multiplies 16x16x16 half tiles through the wmma API, accumulating in float over
// a row-major A and a column-major B.
#include "check.h"
#include <cuda_fp16.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;
constexpr int kDepth = 48;

__global__ void multiply(const __half* a, const __half* b, float* c) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> a_tile;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::col_major> b_tile;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.5f);
  for (int k = 0; k < kDepth; k += 16) {
    wmma::load_matrix_sync(a_tile, a + k, kDepth);
    wmma::load_matrix_sync(b_tile, b + k, kDepth);
    wmma::mma_sync(sum, a_tile, b_tile, sum);
  }
  wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

static int a_at(int row, int k) { return (row * 7 + k * 3) % 31 - 5; }
static int b_at(int k, int column) { return (k * 5 + column * 11) % 29 - 4; }

int main() {
  __half host_a[16][kDepth], host_b[16][kDepth], *a, *b;
  float got[16][16], *c;
  for (int i = 0; i < 16; ++i)
    for (int k = 0; k < kDepth; ++k) {
      host_a[i][k] = __float2half(float(a_at(i, k)));
      host_b[i][k] = __float2half(float(b_at(k, i)));
    }
  CUDA_OK(cudaMalloc(&a, sizeof host_a));
  CUDA_OK(cudaMalloc(&b, sizeof host_b));
  CUDA_OK(cudaMalloc(&c, sizeof got));
  CUDA_OK(cudaMemcpy(a, host_a, sizeof host_a, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemcpy(b, host_b, sizeof host_b, cudaMemcpyHostToDevice));
  multiply<<<1, 32>>>(a, b, c);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, c, sizeof got, cudaMemcpyDeviceToHost));

  for (int row = 0; row < 16; ++row)
    for (int column = 0; column < 16; ++column) {
      int want = 0;
      for (int k = 0; k < kDepth; ++k) want += a_at(row, k) * b_at(k, column);
      EXPECT(got[row][column] == want + 0.5f);
    }
  std::puts("PASS");
}

// A kernel can reach any live allocation through pointers held in a by-value struct or in
// device memory, even hundreds of allocations that are never passed as arguments.
#include "check.h"
#include <vector>

constexpr int kRows = 300;

struct Ragged {
  int count;
  int** rows;
  int* outputs[2];
};

__host__ __device__ inline int length_of(int row) { return 1 + row % 7; }

__global__ void sum_and_negate(Ragged table) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= table.count) return;
  int sum = 0;
  for (int* p = table.rows[row]; p != table.rows[row] + length_of(row); ++p) {
    sum += *p;
    *p = -*p;
  }
  table.outputs[row % 2][row / 2] = sum;
}

int main() {
  std::vector<int*> rows(kRows);
  for (int r = 0; r < kRows; ++r) {
    int values[7];
    for (int i = 0; i < 7; ++i) values[i] = 10 * r + i;
    CUDA_OK(cudaMalloc(&rows[r], (length_of(r) + r % 3) * sizeof(int)));
    rows[r] += r % 3;
    CUDA_OK(cudaMemcpy(rows[r], values, length_of(r) * sizeof(int), cudaMemcpyHostToDevice));
  }
  int sums[2][kRows / 2];
  Ragged table = {kRows};
  CUDA_OK(cudaMalloc(&table.rows, kRows * sizeof(int*)));
  CUDA_OK(cudaMemcpy(table.rows, rows.data(), kRows * sizeof(int*), cudaMemcpyHostToDevice));
  for (int*& output : table.outputs) CUDA_OK(cudaMalloc(&output, sizeof sums[0]));
  sum_and_negate<<<3, 128>>>(table);
  CUDA_OK(cudaGetLastError());

  for (int i = 0; i < 2; ++i)
    CUDA_OK(cudaMemcpy(sums[i], table.outputs[i], sizeof sums[i], cudaMemcpyDeviceToHost));
  for (int r = 0; r < kRows; ++r) {
    int n = length_of(r), last;
    EXPECT(sums[r % 2][r / 2] == 10 * r * n + n * (n - 1) / 2);
    CUDA_OK(cudaMemcpy(&last, rows[r] + n - 1, sizeof last, cudaMemcpyDeviceToHost));
    EXPECT(last == -(10 * r + n - 1));
  }
  std::puts("PASS");
}

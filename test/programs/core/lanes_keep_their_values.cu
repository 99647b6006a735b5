// ONLY: oclgrind rusticl rusticl+resumable
// FORMS: resumable
// Mesa 22 zeroes what a lane loaded in a loop that others are still in, and lets private arrays
// overlap unless their sizes are multiples of 8.
#include "check.h"

struct Values {
  int words[64], last[32], narrow[32];
  long long wide[32];
};

__global__ void keepValues(Values* values) {
  const int lane = threadIdx.x;
  int index = 0, word;
  do word = values->words[index++];
  while (word < lane * 10);
  values->last[lane] = word;

  long long wide[2] = {-1, -2};
  int narrow[3] = {1, 2, 3};
  wide[word / 10 % 2] -= lane;
  narrow[word / 10 % 3] += lane;
  __syncthreads();
  values->wide[lane] = wide[lane % 2] * 1000 + wide[1 - lane % 2];
  values->narrow[lane] = narrow[lane % 3] * 100 + narrow[(lane + 2) % 3];
}

int main() {
  Values* values;
  CUDA_OK(cudaMallocManaged(&values, sizeof *values));
  for (int i = 0; i < 64; ++i) values->words[i] = 10 * i + 5;
  keepValues<<<1, 32>>>(values);
  CUDA_OK(cudaDeviceSynchronize());
  for (int i = 0; i < 32; ++i) {
    EXPECT(values->last[i] == 10 * i + 5);
    EXPECT(values->wide[i] == (-1 - i % 2 - i) * 1000 - 2 + i % 2);
    EXPECT(values->narrow[i] == (1 + i % 3 + i) * 100 + 1 + (i + 2) % 3);
  }
  std::puts("PASS");
}
